import re

import numpy as np
import pytest

from compiler_bridge import Program
from compiler_bridge.runtime import load

HOSTILE = [
    "</script><img src=x onerror=alert(1)>",
    "a*/ fn BREAKOUT() {} /*",
    "a\nBREAKOUT\r\nx-injected: 1",
    "a\u2028BREAKOUT\x0bBREAKOUT\x85BREAKOUT\x00",
    "../../BREAKOUT",
    "__filter",
]


def quoted(text):
    return '"' + "".join(f"\\{byte:02X}" for byte in text.encode()) + '"'


@pytest.mark.parametrize("text", HOSTILE)
def test_names_locations_and_messages_do_not_change_the_shader(server, text):
    name = quoted(text)
    source = f"""func.func @{name}(%loop.$-: tensor<2xf32> loc({name}), %ok: i1) -> tensor<2xf32> {{
      cf.assert %ok, {name}
      %fn = arith.negf %loop.$- : tensor<2xf32> loc({name}({name}:1:2))
      return %fn : tensor<2xf32>
    }}"""
    response = server.compile(source, function=text)
    assert response.status_code == 200, response.text
    assert "x-injected" not in response.headers
    program = response.json()["program"]
    assert program["function"] == text
    for kernel in program["kernels"]:
        assert re.fullmatch(r"[A-Za-z]\w*", kernel["name"], re.ASCII)
        assert not re.search(r"^\s*BREAKOUT|[\0\v\f\r\x85\u2028\u2029]", kernel["wgsl"], re.M)
    (result,) = load(Program.from_json(program))(np.float32([1, -2]), np.bool_(True))
    assert result.tolist() == [-1, 2]


@pytest.mark.parametrize("text", HOSTILE)
def test_a_refusal_that_quotes_a_name_is_json(server, text):
    response = server.compile("func.func @main() { return }", function=text)
    assert (response.status_code, response.headers["content-type"]) == (422, "application/json")
    assert "x-injected" not in response.headers
    assert response.json()["diagnostics"][0]["severity"] == "error"
