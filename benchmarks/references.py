"""What each kind of workload should give, worked out by NumPy in f64."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from benchmarks.workloads import Array, Workload

TOLERANCE = 1e-4


def matmul(a: Array, b: Array, transposed: Sequence[bool] = (False, False)) -> Any:
    return (a.mT if transposed[0] else a) @ (b.mT if transposed[1] else b)


def _windows(x: Array, stride: int, padding: float) -> Array:
    padded = np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=padding)
    windows: Array = np.lib.stride_tricks.sliding_window_view(padded, (1, 1, 3, 3))
    return windows[:, :, ::stride, ::stride, 0, 0]


def conv(x: Array, w: Array, stride: int = 1) -> Any:
    is_depthwise = w.shape[1] != x.shape[1]
    formula = "nchwij,cxij->nchw" if is_depthwise else "nchwij,ocij->nohw"
    return np.einsum(formula, _windows(x, stride, 0), w, optimize=True)


def softmax(x: Array) -> Any:
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def layernorm(x: Array, scale: Array, bias: Array) -> Any:
    centred = x - x.mean(-1, keepdims=True)
    return centred / np.sqrt(x.var(-1, keepdims=True) + 1e-5) * scale + bias


def gelu(a: Array, b: Array, c: Array) -> Any:
    x = a * b + c
    return x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + 0.044715 * x * x * x)))


KINDS: dict[str, Callable[..., Any]] = {
    "attention": lambda q, k, v: softmax(q @ k.mT / np.sqrt(q.shape[-1])) @ v,
    "conv": conv,
    "gelu": gelu,
    "layernorm": layernorm,
    "matmul": matmul,
    "maxpool": lambda x: _windows(x, 2, -np.inf).max((-2, -1)),
    "softmax": softmax,
    "total": np.sum,
    "transpose": np.transpose,
}


def expected(workload: Workload) -> Array:
    if workload.kind == "model":
        from benchmarks import models

        return models.expected(workload.name)
    inputs = [x.astype(np.float64) for x in workload.inputs()]
    return np.asarray(KINDS[workload.kind](*inputs, **workload.options))


def error(result: Array, wanted: Array) -> float:
    """The largest difference, as a share of the largest value. Infinite for a NaN or a misfit."""
    if result.shape != wanted.shape or not np.isfinite(result).all():
        return np.inf
    return float(np.abs(result - wanted).max() / np.abs(wanted).max())
