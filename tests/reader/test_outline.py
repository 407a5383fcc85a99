from compiler_bridge.limits import Limits
from compiler_bridge.reader.outline import outline

SOURCE = """func.func @main(%x: f32, %n: index) -> f32 {
  %nan = arith.constant 0x7FC00000 : f32
  %sum = scf.for %i = %n to %n step %n iter_args(%s = %x) -> f32 {
    %t = arith.addf %s, %nan : f32
    scf.yield %t : f32
  }
  return %sum : f32
}"""


def by_name(source):
    return {value.pop("name"): value for value in outline(source, Limits())}


def test_each_value_has_its_type_definition_scope_and_uses():
    values = by_name(SOURCE)
    assert set(values) == {"%x", "%n", "%nan", "%sum", "%i", "%s", "%t"}
    assert values["%nan"] == {
        "type": "f32",
        "at": [2, 3],
        "since": [3, 3],
        "until": [8, 2],
        "uses": [[4, 25]],
        "non_finite": ["NaN"],
    }
    assert (values["%i"]["type"], values["%t"]["until"][0]) == ("index", 7)


def test_a_syntax_error_leaves_the_values_before_it():
    assert set(by_name(SOURCE.replace("scf.yield %t", "scf.yield %"))) >= {"%x", "%s", "%t"}
