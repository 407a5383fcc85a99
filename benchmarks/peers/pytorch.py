"""PyTorch on CUDA, without TF32. CUDA events around a graph of calls, so no host time counts."""

from __future__ import annotations

import functools
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch.nn import functional

from benchmarks import models
from benchmarks.peers import Job, Timing

_CALLS_IN_GRAPH = 20
_WARM_UPS = 3


def _matmul(a: Any, b: Any, transposed: Sequence[bool] = (False, False)) -> Any:
    return (a.mT if transposed[0] else a) @ (b.mT if transposed[1] else b)


def _conv(x: Any, w: Any, stride: int = 1) -> Any:
    return functional.conv2d(x, w, stride=stride, padding=1, groups=x.shape[1] // w.shape[1])


KINDS: dict[str, Callable[..., Any]] = {
    "attention": lambda q, k, v: (q @ k.mT / q.shape[-1] ** 0.5).softmax(-1) @ v,
    "conv": _conv,
    "gelu": lambda a, b, c: functional.gelu(a * b + c, approximate="tanh"),
    "layernorm": lambda x, scale, bias: functional.layer_norm(x, scale.shape, scale, bias),
    "matmul": _matmul,
    "maxpool": lambda x: functional.max_pool2d(x, 3, 2, 1),
    "softmax": lambda x: x.softmax(-1),
    "total": lambda x, axis: x.sum(axis),
    "transpose": lambda x: x.mT.contiguous(),
}
_WORTH_COMPILING = ("gelu", "layernorm", "maxpool", "softmax", "total", "transpose")
"""For the other kinds, torch.compile calls the same library kernels."""


def _fused_attention(q: Any, k: Any, v: Any) -> Any:
    return functional.scaled_dot_product_attention(q[None], k[None], v[None])[0]


def run(job: Job) -> Iterator[Timing]:
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
    workload = job.workload
    if workload.kind == "model":
        inputs, ways = models.inputs(workload.name), {"eager": models.build(workload.name).cuda()}
    else:
        inputs = workload.inputs()
        ways = {"eager": functools.partial(KINDS[workload.kind], **workload.options)}
    if workload.kind in _WORTH_COMPILING:
        ways["compiled"] = torch.compile(ways["eager"], dynamic=False)
    if workload.kind == "attention":
        ways["fused"] = _fused_attention
    tensors = [torch.from_numpy(x).cuda() for x in inputs]
    device = f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}"
    for way, function in ways.items():
        call = functools.partial(function, *tensors)
        result = call().cpu().numpy()
        yield Timing(way, _microseconds(call, job.samples), result, device)


def _microseconds(call: Callable[[], Any], samples: int) -> float:
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(_CALLS_IN_GRAPH):
            call()
    times = []
    for _ in range(_WARM_UPS + samples):
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        start.record()
        graph.replay()
        end.record()
        end.synchronize()
        times.append(1e3 * start.elapsed_time(end) / _CALLS_IN_GRAPH)
    return float(statistics.median(times[_WARM_UPS:]))
