"""What is fuzzed, and from which seeds. A target may raise nothing: a refusal is a result."""

from contextlib import suppress
from pathlib import Path

import compiler_bridge
from compiler_bridge.diagnostics import CompileError, Refusal
from compiler_bridge.ir.printer import print_module
from compiler_bridge.limits import Limits
from compiler_bridge.reader import read
from compiler_bridge.runtime.errors import ArgumentError
from compiler_bridge.values import format_value, parse_value
from tests.reader.spellings import SPELLINGS

_LIMITS = Limits(max_ops=5000, max_tensor_elements=2**22)
_SAMPLES = Path(__file__).parents[2] / "samples"
_LONGEST_SEED = 6000
_DECLARED = [
    None,
    {"dtype": "i8", "shape": []},
    {"dtype": "bf16", "shape": [None, 2]},
    {"dtype": "complex<f32>", "shape": [2]},
]
_VALUES = [
    "2x2xf32=[[1 2][3 -4.5e1]]",
    "-1.23",
    "3xf16=inf,-inf,nan",
    "2xi1=true 01",
    "2xui64=0x10 18446744073709551615",
    "4x2xbf16=random(7)",
    "3xindex=iota",
    "2xcomplex<f32>=(1,2) (3,4)",
    "0x3xi32",
]


def _check_located(error, source):
    assert error.diagnostics
    for diagnostic in error.diagnostics:
        assert 1 <= diagnostic.line <= source.count("\n") + 1 and diagnostic.column >= 1


def read_and_print(source):
    try:
        print_module(read(source, _LIMITS))
    except CompileError as error:
        _check_located(error, source)


def compile_whole(source):
    try:
        compiler_bridge.compile_mlir(source, limits=_LIMITS, stages=len(source) % 4 == 0)
    except CompileError as error:
        # The pipeline reports a fault of its own as a diagnostic, with the exception as its cause.
        if error.__cause__ and not isinstance(error.__cause__, Refusal):
            raise error.__cause__ from None
        _check_located(error, source)


def parse_values(text):
    # "@" would open files, and a shape of many digits is valid but only fills memory.
    if "@" in text or sum(map(str.isdigit, text.partition("=")[0])) > 7:
        return
    for declared in _DECLARED:
        with suppress(ArgumentError):
            array = parse_value(text, declared)
            if declared:
                format_value(array, declared["dtype"])


def program_seeds():
    samples = [path.read_text(encoding="utf-8") for path in sorted(_SAMPLES.glob("*.mlir"))]
    spellings = [source for pair in SPELLINGS for source in pair]
    return [source for source in samples + spellings if len(source) < _LONGEST_SEED]


def stage_seeds():
    samples = [path.read_text(encoding="utf-8") for path in sorted(_SAMPLES.glob("*.mlir"))]
    texts = []
    for source in (source for source in samples if len(source) < _LONGEST_SEED):
        with suppress(CompileError):
            texts += [
                x["ir"] for x in compiler_bridge.compile_mlir(source, stages=True).stages[1::3]
            ]
    return [text for text in texts if len(text) < 3 * _LONGEST_SEED]


TARGETS = {
    "read": (read_and_print, program_seeds),
    "compile": (compile_whole, program_seeds),
    "stages": (compile_whole, stage_seeds),
    "values": (parse_values, lambda: _VALUES),
}
