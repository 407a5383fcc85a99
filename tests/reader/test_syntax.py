import pytest

from compiler_bridge.ir.ops import arguments
from tests.reader.reading import read_body, read_ops, structure
from tests.reader.spellings import NAMES, SPELLINGS

PLAIN = "func.func @f(%x: f32) -> f32 { return %x : f32 }"


@pytest.mark.parametrize(("custom", "generic"), SPELLINGS, ids=NAMES)
def test_both_syntaxes_read_alike(custom, generic):
    assert structure(custom) == structure(generic)


@pytest.mark.parametrize(
    "source",
    [
        f"module {{ {PLAIN} }}",
        f"module @outer attributes {{a = 1}} {{ builtin.module {{ {PLAIN} }} }}",
        'func.func public @f(%x: f32 {a = 1} loc("x.py":1:2)) -> (f32 {b = "c"}) '
        "{ func.return %x : f32 }",
        "util.func public @f(%x: f32) -> f32 { util.return %x : f32 }",
        "!real = f32\nfunc.func @f(%x: !real) -> !real { return %x : f32 }",
        '"builtin.module"() ({ "func.func"() <{function_type = (f32) -> f32, sym_name = "f"}> ({'
        '^bb0(%x: f32): "func.return"(%x) : (f32) -> () }) : () -> () }) : () -> ()',
    ],
)
def test_ways_to_write_a_function(source):
    assert structure(source) == structure(PLAIN)


def test_spirv_functions_are_functions():
    function, constant, _ = read_ops(
        "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {"
        'spirv.func @f() -> vector<2xi32> "None" {'
        "%0 = spirv.Constant dense<7> : vector<2xi32>\n spirv.ReturnValue %0 : vector<2xi32> } }"
    )
    assert function.name == "func.func"
    assert constant.attrs["value"].values() == [7, 7]


def test_a_declaration_has_no_body():
    (function,) = read_ops("func.func private @f(f32, tensor<2xi8> {a}) -> i1")
    assert function.blocks == []
    assert str(function.attrs["function_type"]) == "([f32, tensor<2xi8>], [i1])"


@pytest.mark.parametrize(
    ("text", "initial"),
    [
        ("ml_program.global private mutable @g(dense<3> : tensor<i64>) : tensor<i64>", "value"),
        ("util.global private mutable @g {noinline} = dense<3> : tensor<i64>", "initial_value"),
    ],
)
def test_globals(text, initial):
    (op,) = read_ops(text)
    assert (op.attrs["sym_name"], op.attrs["is_mutable"]) == ("g", True)
    assert (str(op.attrs["type"]), op.attrs[initial].values()) == ("tensor<i64>", [3])


def test_names_are_kept_and_numbers_are_not():
    function, named, numbered, _ = read_ops(
        "func.func @f(%image: f32) { %half = math.sqrt %image : f32\n"
        "%1 = math.sqrt %half : f32\n return }"
    )
    values = [*arguments(function.body), named.result, numbered.result]
    assert [value.name_hint for value in values] == ["image", "half", None]


def test_grouped_results_are_picked_by_number():
    pair, add = read_body("%p:2 = arith.mului_extended %n, %n : i32\narith.addi %p#1, %p#0 : i32")
    assert list(add.inputs) == [pair.outputs[1], pair.outputs[0]]


def test_sibling_regions_may_repeat_a_name():
    inner = "{ %a = math.exp %f : f32\n scf.yield %a : f32 }"
    (branch,) = read_body(f"%a = scf.if %c -> f32 {inner} else {inner}")
    assert len(branch.blocks) == 2


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("tensor<2 x ? x f16>", "tensor<2x?xf16>"),
        ("tensor<0x3xf32>", "tensor<0x3xf32>"),
        ("tensor<*xf32>", "tensor<*xf32>"),
        ("tensor<2xsi8>", "tensor<2xi8>"),
        ("tensor<2xcomplex<f64>>", "tensor<2xcomplex<f64>>"),
        ("tensor<?xf32, #stablehlo.bounds<4>>", "tensor<?xf32>"),
        ("tuple<f32, tuple<>>", "tuple<f32, tuple<>>"),
        ("!tosa.shape<4>", "!tosa.shape<4>"),
    ],
)
def test_types(written, read):
    function = read_ops(f"func.func @f(%x: {written}) {{ return }}")[0]
    assert str(function.body.args[0].type) == read


def test_an_unknown_op_of_the_usual_shape_is_read_whole():
    (op,) = read_body("%0 = my.op %f, %n {k = 2} : (f32, i32) -> i1")
    assert (len(op.inputs), op.attrs, str(op.result.type)) == (2, {"k": 2}, "i1")


def test_reading_goes_on_after_ops_of_unknown_syntax():
    ops = read_body(
        "%a, %b = my.loop over %t with(<odd>, [1]) {\n  my.inner %what\n} until\n  done\n"
        'my.effect "}" // {\n'
        "%r = math.exp %b : f16"
    )
    assert [(op.name, op.position.line) for op in ops] == [
        ("my.loop", 2),
        ("my.effect", 6),
        ("math.exp", 7),
    ]
    assert str(ops[0].outputs[1].type) == "f16"
