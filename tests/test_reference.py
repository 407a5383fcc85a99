"""What the editor is told of each op."""

import re

from compiler_bridge.diagnostics import CompileError
from compiler_bridge.limits import Limits
from compiler_bridge.reader import read
from compiler_bridge.reference import op_reference, read_table, supported

OPS = op_reference()
VALUES = {
    "a b": "f32",
    "m n": "i32",
    "i j": "index",
    "c": "i1",
    "z w": "complex<f32>",
    "x y": "tensor<4xf32>",
    "k l": "tensor<4xi32>",
    "p": "tensor<4xi1>",
    "s": "tensor<f32>",
    "t": "tensor<i32>",
    "A B C": "tensor<4x4xf32>",
    "X Y Z": "tensor<1x4x4x1xf32>",
    "v": "vector<4xf32>",
    "mem": "memref<4xf32>",
}
TYPES = {f"%{name}": type_ for names, type_ in VALUES.items() for name in names.split()}
CALLEE = "func.func @callee(%x: tensor<4xf32>) -> tensor<4xf32> { return %x : tensor<4xf32> }"


def test_every_example_can_be_read():
    faults = {}
    for op in OPS:
        name, text = op["name"], f"{op['name']} {op['example']}"
        if not op["example"] or name.endswith((".return", ".yield", ".condition")):
            continue
        used = ", ".join(f"{x}: {TYPES[x]}" for x in set(re.findall(r"%\w+", text)) & set(TYPES))
        function = f"func.func @main({used}) {{\n{text}\nreturn\n}}\n{CALLEE}"
        try:
            read(text if name == "func.func" else function, Limits())
        except CompileError as error:
            faults[name] = str(error)
    assert not faults, "\n".join(f"{name}: {fault}" for name, fault in faults.items())


def test_the_ops_that_people_write_all_have_a_meaning():
    meanings = {op["name"]: op["meaning"] for op in OPS}
    dialects = "affine arith chlo complex linalg math memref scf stablehlo tensor tosa vector gpu"
    assert [name for d in dialects.split() for name in supported(d) if not meanings[name]] == []
    assert meanings["arith.addf"] != meanings["arith.addui_extended"]


def test_an_entry_may_run_over_several_lines():
    [text] = [text for pattern, text in read_table("examples.txt") if pattern.match("scf.for")]
    assert text.endswith("{\n  scf.yield %carried : f32\n}")
