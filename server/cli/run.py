from __future__ import annotations

from argparse import Namespace
from itertools import zip_longest

import numpy as np

from compiler_bridge.runtime import ArgumentError
from compiler_bridge.runtime.elements import Array
from compiler_bridge.values import format_number, format_value, parse_value
from server.cli.calling import prepared_call
from server.cli.source import Failure, Source

_TOLERANCE = 1e-4
_NARROW_TOLERANCES = {"f16": 1e-3, "bf16": 1e-2}


def command(flags: Namespace) -> None:
    source = Source(flags.file)
    with prepared_call(source, flags) as (module, arguments):
        dtypes = [output["dtype"] for output in module.program.outputs]
        _check_flags(flags, module.program.function, len(dtypes))
        try:
            results = module(*arguments)
        finally:
            print(module.printed, end="", flush=True)
        if results and module.printed and not module.printed.endswith("\n"):
            print()
    for result, dtype, output in zip_longest(results, dtypes, flags.output):
        if output in (None, "-"):
            print(format_value(result, dtype))
        else:
            with open(output[1:], "wb") as file:
                np.save(file, result)
    differences = [
        str(source.failure(f"result {k + 1}: {difference}"))
        for k, text in enumerate(flags.expected_output)
        if (difference := _difference(results[k], dtypes[k], text, flags))
    ]
    if differences:
        raise Failure("\n".join(differences))


def _check_flags(flags: Namespace, function: str, count: int) -> None:
    gives = f"@{function} gives {count} result{'' if count == 1 else 's'}"
    if len(flags.expected_output) not in (0, count):
        raise ArgumentError(f"{gives}, but got {len(flags.expected_output)} --expected_output")
    if len(flags.output) > count:
        raise ArgumentError(f"{gives}, but got {len(flags.output)} --output")
    for output in flags.output:
        if output != "-" and not (output.startswith("@") and output.lower().endswith(".npy")):
            raise ArgumentError(f"--output takes @NAME.npy or -, not {output!r}")


def _difference(result: Array, dtype: str, text: str, flags: Namespace) -> str | None:
    try:
        expected = parse_value(text, {"shape": result.shape, "dtype": dtype})
    except ArgumentError as error:
        return f"--expected_output does not fit it: {error}"
    if result.dtype.kind in "fc":
        default = _NARROW_TOLERANCES.get(dtype, _TOLERANCE)
        rtol, atol = (default if given is None else given for given in (flags.rtol, flags.atol))
        wide = np.promote_types(result.dtype, np.float64)
        with np.errstate(all="ignore"):
            same = np.isclose(result.astype(wide), expected.astype(wide), rtol, atol, True)
    else:
        same = result == expected
    wrong = np.flatnonzero(~same)
    if not wrong.size:
        return None
    got, wanted = (format_number(x.flat[wrong[0]].item(), dtype) for x in (result, expected))
    return (
        f"{wrong.size} of {result.size} elements differ from --expected_output; "
        f"element {wrong[0]} is {got}, expected {wanted}"
    )
