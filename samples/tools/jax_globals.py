"""JAX has no globals, so a function takes and returns its state. This moves that to globals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any


def function_text(
    name: str, lowered: Any, arguments: Sequence[str], results: Sequence[str], state: Sequence[str]
) -> str:
    """The function and its private ones. `arguments` and `results` name JAX's leaves, in order.

    Those that are named in `state` become loads and stores. The rest keep their names.
    """
    text = re.sub(r"@(\w+)", rf"@{name}_\1", lowered.as_text())
    _, heading, *lines, _ = text.strip().split("\n")
    end = next(k for k, line in enumerate(lines) if line.startswith("    return"))
    taken = dict(zip(arguments, re.findall(r"(%arg\d+): (tensor<\w+>)", heading), strict=True))
    values, types = (part.split(", ") for part in lines[end].split("return ")[1].split(" : "))
    given = dict(zip(results, zip(values, types, strict=True), strict=True))

    loads, stores = [], []
    for each in state:
        if each in taken:
            value, type = taken.pop(each)
            loads.append(f"    {value} = ml_program.global_load @{each} : {type}")
        if each in given:
            value, type = given.pop(each)
            stores.append(f"    ml_program.global_store @{each} = {value} : {type}")
    declared = ",".join(f'\n      {x}: {type} loc("{own}")' for own, (x, type) in taken.items())
    named = ", ".join(f'{type} {{jax.result_info = "{own}"}}' for own, (_, type) in given.items())
    returned = " : ".join(", ".join(column) for column in zip(*given.values(), strict=True))
    return "\n".join(
        [
            f"  func.func @{name}({declared})\n      -> ({named}) {{",
            *loads,
            *lines[:end],
            *stores,
            f"    return {returned}".rstrip(),
            *lines[end + 1 :],
            "",
        ]
    )


def zeroed_global(name: str, shape: Sequence[int], dtype: str) -> str:
    type = f"tensor<{''.join(f'{extent}x' for extent in shape)}{dtype}>"
    zero = "0.0" if dtype.startswith("f") else "0"
    return f"  ml_program.global private mutable @{name}(dense<{zero}> : {type}) : {type}\n"
