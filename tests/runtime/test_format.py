from compiler_bridge.program.typescript import typescript
from tests.browser_fixtures import ROOT


def test_the_typescript_types_are_those_of_the_format():
    assert (ROOT / "static/runtime/program.ts").read_text() == typescript()
