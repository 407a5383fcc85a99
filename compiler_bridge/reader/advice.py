"""What to do about an op that this compiler does not have."""

from __future__ import annotations

from compiler_bridge.reader.dialects import DIALECTS

_BEFORE = "give the program as it was before the `--convert-*-to-{}` passes"
_PORTABLE = "it needs one vendor's hardware; write it with the vector or gpu dialect"
_ADVICE = {
    "llvm": "WebGPU has no pointers and no C library; " + _BEFORE.format("llvm"),
    "sparse_tensor": (
        "sparse storage needs buffers that grow while a program runs; "
        "drop the encodings and the sparse_tensor ops, to compute on dense tensors"
    ),
    "nvvm": _BEFORE.format("nvvm"),
    "rocdl": _BEFORE.format("rocdl"),
    "omp": _BEFORE.format("openmp") + ", with scf.parallel",
    "async": "give the program as it was before `--async-parallel-for`, with scf.parallel",
    "transform": "apply the script with `mlir-opt --transform-interpreter`, and give the result",
    "std": "the std dialect has become arith, func, cf and memref",
    **dict.fromkeys(("nvgpu", "amdgpu", "amx", "x86vector", "xegpu"), _PORTABLE),
    **dict.fromkeys(("arm_neon", "arm_sve", "arm_sme"), _PORTABLE),
}
_OP_ADVICE = {
    "vector.vscale": "WebGPU has no scalable vectors; write fixed sizes",
    "vector.scalable": "WebGPU has no scalable vectors; write fixed sizes",
    "gpu.subgroup_mma": "write the product with vector.contract or linalg.matmul",
    "gpu.binary": "give the program as it was before `--gpu-module-to-binary`",
    "func.call_indirect": "WGSL has no function values; call the function by name",
    "func.constant": "WGSL has no function values; call the function by name",
}
# Ops that were once written without a dialect, and the dialects that they went to.
_OLD_NAMES = {
    "func": "func",
    **dict.fromkeys(("br", "cond_br", "assert"), "cf"),
    **dict.fromkeys(("alloc", "alloca", "dealloc", "load", "store", "dim", "subview"), "memref"),
    **dict.fromkeys(("constant", "select", "cmpi", "cmpf", "index_cast", "sitofp"), "arith"),
    **dict.fromkeys(("addf", "subf", "mulf", "divf", "addi", "subi", "muli"), "arith"),
}


def unsupported_op(name: str) -> str:
    dialect = name.partition(".")[0]
    advice = _ADVICE.get(dialect)
    advice = next((text for start, text in _OP_ADVICE.items() if name.startswith(start)), advice)
    if advice is None and dialect not in DIALECTS:
        advice = (
            "if its dialect is a project's own, as toy is, "
            "lower it with that project's tool to linalg, affine or scf first"
        )
    return "this op is not supported" + (f": {advice}" if advice else "")


def advice_on_bare_name(name: str) -> str | None:
    if name not in _OLD_NAMES:
        return None
    return f"expected an op with its dialect: today this is written {_OLD_NAMES[name]}.{name}"
