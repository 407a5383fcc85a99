"""StableHLO's binary forms, which jaxlib reads."""

from __future__ import annotations

from pathlib import Path

from compiler_bridge.extras import require


def from_artifact(path: Path, _: list[str]) -> str:
    return str(require("jax", "jax").export.deserialize(bytearray(path.read_bytes())).mlir_module())


def from_bytecode(path: Path, _: list[str]) -> str:
    data, ir = path.read_bytes(), require("jaxlib.mlir.ir", "jax")
    with require("jax.interpreters.mlir", "jax").make_ir_context() as context:
        # A portable artifact is in the versioned dialect, which must be turned back into StableHLO.
        if b"vhlo" in data:
            dialect = require("jaxlib.mlir.dialects.stablehlo", "jax")
            module = dialect.deserialize_portable_artifact(context, data)
        else:
            module = ir.Module.parse(data)
        return str(module.operation.get_asm(enable_debug_info=True))
