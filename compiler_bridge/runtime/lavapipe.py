"""Mesa's software driver ends a thread's loops after 65,535 steps in all, and reports nothing.

So there each kernel with a loop ends with one more, of known length, and fails an assertion if
that one is cut short. The call is then made again with many turns written out in each step.
"""

from __future__ import annotations

import re
from copy import deepcopy
from dataclasses import replace

from compiler_bridge.program.format import Kernel, Program, walk
from compiler_bridge.runtime.device import Device

CUT_SHORT = (
    "a loop is too long for lavapipe, which ends loops early; run it on a GPU or in a browser"
)

_ANY_LOOP = re.compile(r"^ +(?:loop|for \(.*\)) \{$", re.MULTILINE)
_INNERMOST_LOOP = re.compile(
    r"^(?P<indent> +)(?:loop|for \((?P<start>.*); (?P<test>.*); (?P<step>.*)\)) \{\n"
    r"(?P<body>(?:(?P=indent) +(?! |loop \{|for \().*\n)*)(?P=indent)\}$",
    re.MULTILINE,
)
_PROBE = """  var probe = 0u;
  while probe < arrayLength(&loop_status) {{ probe++; }}
  if probe < arrayLength(&loop_status) {{ loop_status[0] = {number}; }}
}}
@group(0) @binding({binding}) var<storage, read_write> loop_status: array<i32>;
"""
_MOST_TURNS = 256
_MOST_LINES = 2000


def cuts_loops(device: Device) -> bool:
    return "llvmpipe" in device.adapter.info["device"]


def _written_out(loop: re.Match[str]) -> str:
    turn = f"{{\n{loop['body']}}}\n"
    if loop["test"]:
        turn = f"if !({loop['test']}) {{ break; }}\n{turn}{loop['step']};\n"
    turns = max(min(_MOST_TURNS, _MOST_LINES // turn.count("\n")), 1)
    return f"for ({loop['start'] or ''};;) {{\n{turn * turns}}}"


def unrolled(kernel: Kernel) -> Kernel:
    return {**kernel, "wgsl": _INNERMOST_LOOP.sub(_written_out, kernel["wgsl"])}


def guarded(program: Program, device: Device) -> Program:
    """The program, with the assertion added to each kernel that needs it and has room."""
    status = len(program.buffers) if program.status is None else program.status
    room = device.limits["max-storage-buffers-per-shader-stage"]
    kernels, assertions, probed = list(program.kernels), list(program.assertions), set()
    for number, kernel in enumerate(kernels):
        bindings, text = kernel["bindings"], kernel["wgsl"]
        if _ANY_LOOP.search(text) and len(bindings) < room:
            assertions.append({"message": CUT_SHORT, "line": kernel["lines"][0]})
            probe = _PROBE.format(number=len(assertions), binding=len(bindings))
            end = text.index("\n}\n", text.index("@compute"))
            kernels[number] = {
                **kernel,
                "wgsl": f"{text[:end]}\n{probe}{text[end + 3 :]}",
                "bindings": [*bindings, {"name": "loop_status", "access": "read_write"}],
            }
            probed.add(number)

    if not probed:
        return program
    result = replace(program, kernels=kernels, assertions=assertions, status=status)
    originals = (program.setup, program.commands, program.other_functions)
    result.setup, result.commands, result.other_functions = deepcopy(originals)
    calls = [command for function in result.functions for command in function["commands"]]
    for command in walk([*result.setup, *calls]):
        if command["op"] == "dispatch" and command["kernel"] in probed:
            command["buffers"].append(status)
    if program.status is None:
        result.buffers = [*program.buffers, {"bytes": 4, "role": "call"}]
    return result
