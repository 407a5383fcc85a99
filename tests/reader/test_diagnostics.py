import pytest

from tests.reader.reading import errors, function_of, read_ops, structure

CLEAN = "func.func @f(%x: f32) -> f32 {\n  %0 = math.exp %x : f32\n  return %0 : f32\n}\n"


@pytest.mark.parametrize(
    ("body", "place", "message"),
    [
        ("%0 = arith.addf %f, %q : f32", (2, 21), "%q is not defined"),
        (
            "%0 = arith.addf %f, %n : f32",
            (2, 21),
            "used as f32, but line 1 defines it as i32",
        ),
        ("%0 = arith.addf %f %g : f32", (2, 20), "expected ',', but found '%g'"),
        ("%0 = arith.addf %f : f32", (2, 6), "takes 2 operand(s), but has 1"),
        ("%0 = arith.addf %f, %g", (3, 1), "expected ':'"),
        ("%f = math.exp %g : f32", (2, 1), "%f is already defined, on line 1"),
        ("%a, %b = math.exp %g : f32", (2, 1), "has 1 result(s), but 2 are named"),
        ("math.exp %g#1 : f32", (2, 10), "%g has no result #1"),
        ("math.exp %g : float", (2, 15), "expected a type, but found 'float'"),
        ("math.exp %t : tensor<4f32>", (2, 22), "as in tensor<2x?xf32>"),
        ("arith.cmpf lt, %f, %g : f32", (2, 12), "one of false, oeq"),
        ("tensor.extract %m[%i] : tensor<4x4xf32>", (2, 1), "takes 2 indices, not 1"),
        ("tensor.extract %t[%n] : tensor<4xf32>", (2, 19), "%n is used as index"),
        ('cf.assert %c, "open', (2, 15), "no closing quote"),
        ("scf.if %c { %a = math.exp %f : f32 }\nmath.exp %a : f32", (3, 10), "%a is not defined"),
        ("scf.if %c { scf.yield %f : f32 }", (2, 13), "yields (f32), but its scf.if needs ()"),
        ("scf.if %c -> f32 { scf.yield %f : f32 }", (3, 1), "expected 'else'"),
        ("tensor.generate { ^b(%k: index): math.exp %f : f32 } : tensor<1xf32>", (2, 34), "yield"),
        ('my.op ["\\"]', (2, 8), "no closing quote"),
        ("my.op %n : (f32) -> ()", (2, 7), "%n is used as f32"),
        ("return", (2, 1), "must be the last op"),
        ("call @nowhere() : () -> ()", (2, 1), "there is no function @nowhere"),
        ("call @main(%f) : (f32) -> ()", (2, 1), "but is given (f32)"),
        ('"arith.constant"() {value = 1.5} : () -> i32', (2, 1), "not of its type"),
        ("addf %f, %g : f32", (2, 1), "expected an op"),
    ],
)
def test_an_error_names_its_place_and_cause(body, place, message):
    (error,) = errors(function_of(body))
    assert message in error.message
    assert (error.line, error.column) == place


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        (CLEAN[:-2], 1, "this '{' is never closed"),
        (CLEAN.replace("-> f32", "-> i32"), 3, "returns (f32), but @f is declared to return (i32)"),
        (CLEAN.replace("return %0 : f32", ""), 2, "@f must end with a return"),
        (CLEAN * 2, 5, "@f is already defined, on line 1"),
        (f"{CLEAN}// -----\n{CLEAN}", 6, "`// -----` splits this file"),
        ("%0 = arith.constant 1 : i32", 1, "must stand in a function"),
        ("ML\xefR\x0bStableHLO", 1, "bytecode"),
        ("ML\ufffdR\x0bStableHLO", 1, "bytecode"),
        (CLEAN.encode("utf-16").decode(errors="replace"), 1, "UTF-8"),
        ('"util.global"() {sym_name = []} : () -> ()', 1, "must be a string"),
        ("HloModule jit_f", 1, "as_text()"),
        (function_of("%0 = torch.constant.int 1"), 2, 'output_type="linalg-on-tensors"'),
        (function_of("arith.constant dense_resource<__elided__> : tensor<9xf32>"), 2, "export"),
        (function_of("arith.truncf %f : f32 to f6E2M3FN"), 2, "f6E2M3FN is not supported"),
        (function_of("arith.constant dense<1> : tensor<2xi3>"), 2, "i3 is not supported"),
        (function_of("tensor.empty() : tensor<!quant.any<i8:f32>>"), 2, "quantized"),
        ("func @f() { return }", 1, "func.func"),
        ("func.func @f(%x: vector<[4]xf32>) { return }", 1, "vector<4xf32> for vector<[4]xf32>"),
    ],
    ids=lambda value: str(value)[-30:].encode("unicode_escape").decode(),
)
def test_a_refusal_says_what_to_do(source, line, message):
    error = errors(source)[0]
    assert message in error.message
    assert error.line == line


def test_unknown_ops_are_listed_beside_unsupported_types():
    body = 'my.first %f\narith.trunci %n : i32 to i3\n"my.second"() : () -> ()'
    found = errors(function_of(body))
    assert [(error.line, error.message.split(":")[0]) for error in found] == [
        (2, "my.first"),
        (3, "arith.trunci"),
        (4, "my.second"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", " // a comment\r"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace("\n", ' // 注釈 تعليق 🙂 " { \u2028 {-#\n'),
        CLEAN + "// RUN: mlir-opt %s | FileCheck %s",
    ],
    ids=["bom", "crlf", "cr", "tabs", "comments", "run"],
)
def test_a_file_as_people_save_it(saved):
    assert structure(saved) == structure(CLEAN)
    assert [op.position for op in read_ops(saved)] == [op.position for op in read_ops(CLEAN)]


def test_a_split_file_whose_parts_differ_is_one_module():
    parts = [f"#a = {k}\nfunc.func @f{k}() attributes {{a = #a}} {{ return }}\n" for k in range(2)]
    functions = read_ops("// -----\n".join(parts))[::2]
    assert [function.attrs["a"] for function in functions] == [0, 1]


@pytest.mark.parametrize(
    ("location", "origin"),
    [
        ('"model.py":3:4', "model.py:3"),
        ("#before", "early.py:1"),
        ("#named", "model.py:12"),
        ("callsite(#library at #named)", "model.py:12"),
        ("#library", "/site-packages/nn.py:7"),
        ('fused<"why">["name"("a (1).py":5:1 to :9), unknown]', "a (1).py:5"),
        (r'"two\0Alines.py":1:1', r"two\nlines.py:1"),
        ("unknown", None),
        ("#undefined", None),
    ],
)
def test_locations_give_the_python_line(location, origin):
    ops = read_ops(
        '#before = loc("early.py":1:1)\n'
        + function_of(f"math.exp %f : f32 loc({location})")
        + '#file = loc("model.py":12:4 to :20)\n#named = loc("jit(f)/exp"(#file))\n'
        + '#library = loc("/site-packages/nn.py":7:0)'
    )
    assert ops[1].position == (3, 1, origin)


def test_reading_goes_on_after_a_syntax_error():
    body = """%a = arith.addf %f %g : f32
              %b = math.exp %a : f32
              scf.if %c {
                %d = math.exp %b : float
              }
              %e2 = arith.mulf %b, %nowhere : f32"""
    assert [error.line for error in errors(function_of(body))] == [2, 5, 7]


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("cf.br ^nowhere\n^end:", 2, "there is no block ^nowhere"),
        ("cf.br ^end(%f : f32)\n^end:", 2, "^end takes (), but is given (f32)"),
        (
            "cf.cond_br %c, ^a, ^b\n^a:\ncf.br ^b\n^b:\ncf.cond_br %c, ^a, ^end\n^end:",
            4,
            "--lift-cf-to-scf",
        ),
        (
            "cf.cond_br %c, ^a, ^end\n^a:\n%x = math.exp %f : f32\ncf.br ^end\n"
            "^end:\nmath.exp %x : f32",
            7,
            "not defined on every path",
        ),
    ],
    ids=["unknown", "arguments", "irreducible", "dominance"],
)
def test_a_graph_of_blocks_that_cannot_run(body, line, message):
    (error,) = errors(function_of(body))
    assert (error.line, message in error.message) == (line, True)


@pytest.mark.parametrize(
    ("op", "advice"),
    [
        ("llvm.call", "--convert-*-to-llvm"),
        ("sparse_tensor.convert", "dense"),
        ("toy.mul", "project's tool"),
    ],
)
def test_an_op_of_another_dialect_gets_advice(refusal, op, advice):
    assert advice in refusal(function_of(f'"{op}"(%t) : (tensor<4xf32>) -> ()'))[0].message
