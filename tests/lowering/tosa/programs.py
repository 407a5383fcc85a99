"""Modules of one TOSA op. An array is an argument, a list a shape, and a tuple a constant."""

import numpy as np

_PREFIXES = {"f": "f", "i": "i", "u": "ui"}


def type_of(x):
    dtype = "i1" if x.dtype == bool else f"{_PREFIXES[x.dtype.kind]}{8 * x.dtype.itemsize}"
    return f"tensor<{''.join(f'{n}x' for n in x.shape)}{dtype}>"


def single_op(name, operands, results, attributes=""):
    parameters, lines, types = [], [], []
    for k, x in enumerate(operands):
        if isinstance(x, np.ndarray):
            types.append(type_of(x))
            parameters.append(f"%x{k}: {types[k]}")
        elif isinstance(x, list):
            types.append(f"!tosa.shape<{len(x)}>")
            value = f"dense<{x}> : tensor<{len(x)}xindex>"
            lines.append(f"%x{k} = tosa.const_shape values({value}) : () -> {types[k]}")
        else:
            types.append(f"tensor<1x{x[1]}>")
            lines.append(
                f"%x{k} = tosa.const values(dense<{x[0]}> : {types[k]}) : () -> {types[k]}"
            )
    given = ", ".join(f"%x{k}" for k in range(len(operands)))
    names, outputs = ", ".join(f"%r{k}" for k in range(len(results))), map(type_of, results)
    returned = ", ".join(outputs)
    lines.append(
        f"{names} = tosa.{name} {given} {attributes} : ({', '.join(types)}) -> ({returned})"
    )
    lines.append(f"return {names} : {returned}")
    return (
        f"func.func @main({', '.join(parameters)}) -> ({returned}) {{\n" + "\n".join(lines) + "\n}"
    )


def normal(*shape):
    return np.random.default_rng(shape).standard_normal(shape).astype(np.float32)


def integers(dtype, *shape):
    limits = np.iinfo(dtype)
    return np.random.default_rng(shape).integers(
        limits.min, limits.max, shape, dtype, endpoint=True
    )
