"""Programs that print. Each NAME.txt is what mlir-runner 22 prints, with 0x0 for its addresses."""

from pathlib import Path

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import RunError, load
from compiler_bridge.runtime.printing import CUT
from tests.engine_fixtures import runner

PROGRAMS = sorted(Path(__file__).with_name("printing_programs").glob("*.mlir"))
PRINTED = """async ([program, isCall]) => {
  const module = await runtime.load(program, {device});
  await (isCall ? module.call([]) : module.run([])).finally(() => module.destroy());
  return module.printed;
}"""


@pytest.fixture(scope="module")
def chromium(browser, page_bundle, tmp_path_factory):
    with browser.new_page() as page:
        runner(page, tmp_path_factory)
        yield page


@pytest.fixture(params=["wgpu", "chromium"])
def printed(request):
    def text(source, is_call=False, **options):
        program = compile_mlir(source, **options)
        if request.param == "chromium":
            page = request.getfixturevalue("chromium")
            return page.evaluate(PRINTED, [program.to_json(), is_call])
        with load(program) as module:
            assert (module.call() if is_call else module()) == []
            return module.printed

    return text


def main(body):
    return f"func.func @main() {{\n{body}\nreturn\n}}"


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_the_text_is_that_of_mlir_runner(printed, path):
    assert printed(path.read_text()) == path.with_suffix(".txt").read_text()


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_a_program_prints_the_same_from_its_first_stages(path):
    for stage in compile_mlir(path.read_text(), stages=True).stages[:2]:
        if "__elided__" not in stage["ir"]:
            with load(compile_mlir(stage["ir"])) as module:
                module()
                assert module.printed == path.with_suffix(".txt").read_text(), stage["name"]


def test_printf_converts_as_c_does(printed):
    conversions = {
        "f32": (
            "2.5",
            "%.0f|%8.3f|%-8.2e|%+g|%G|%010.1f",
            "2|   2.500|2.50e+00|+2.5|2.5|00000002.5",
        ),
        "i32": (
            "-42",
            "%d|%5i|%-5d|%05d|%u|%#x|%.4d",
            "-42|  -42|-42  |-0042|4294967254|0xffffffd6|-0042",
        ),
        "i64": ("65", "%lld|%c|%o|%X|100%%", "65|A|101|41|100%"),
    }
    lines = []
    for dtype, (value, format, _) in conversions.items():
        count = format.replace("%%", "").count("%")
        operands = f"{', '.join([f'%{dtype}'] * count)} : {', '.join([dtype] * count)}"
        lines += [
            f"%{dtype} = arith.constant {value} : {dtype}",
            f'gpu.printf "{format}\\n", {operands}',
        ]
    assert printed(main("\n".join(lines)), is_call=True).splitlines() == [
        text for *_, text in conversions.values()
    ]


def test_output_past_the_limit_is_cut_and_says_so(printed):
    body = """%v = arith.constant dense<1> : vector<999xi32>
              affine.for %i = 0 to 300 { vector.print %v : vector<999xi32> }
              vector.print str "lost" """
    text = printed(main(body))
    assert text.endswith(CUT)
    # Each of the 262 records starts with its format and its size.
    assert text.count("1") == 2**18 - 2 * 262


def test_jax_debug_print_in_a_loop(printed):
    body = """
      %zero = stablehlo.constant dense<0> : tensor<i32>
      %one = stablehlo.constant dense<1> : tensor<i32>
      %two = stablehlo.constant dense<2> : tensor<i32>
      %x = stablehlo.constant dense<[[1.5, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
      %r = stablehlo.while(%i = %zero) : tensor<i32> cond {
        %more = stablehlo.compare LT, %i, %two : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %more : tensor<i1>
      } do {
        stablehlo.custom_call @xla_ffi_python_cpu_callback(%i, %x) {has_side_effect = true}
            : (tensor<i32>, tensor<2x2xf32>) -> ()
        %next = stablehlo.add %i, %one : tensor<i32>
        stablehlo.return %next : tensor<i32>
      }"""
    assert printed(main(body)) == "0 [[1.5 2]\n [3 4]]\n1 [[1.5 2]\n [3 4]]\n"


def test_a_browser_names_an_index_out_of_bounds(chromium):
    body = """%m = memref.alloc() : memref<2xi32>
              affine.for %i = 0 to 3 {
                %x = affine.load %m[%i] : memref<2xi32>
              }"""
    with pytest.raises(Exception, match=r"line 4: .*the index \[2\] is outside"):
        chromium.evaluate(PRINTED, [compile_mlir(main(body), opt_level=0).to_json(), False])


def test_what_was_printed_before_a_failure_is_kept():
    source = """func.func @main(%ok: i1) {
      vector.print %ok : i1
      cf.assert %ok, "not ok"
      return
    }"""
    module = load(compile_mlir(source))
    with pytest.raises(RunError, match="not ok"):
        module(np.bool_(False))
    assert module.printed == "0\n"


def test_only_a_program_that_prints_needs_version_2(refusal):
    silent = """func.func @main(%m: memref<f32>, %x: f32) {
      memref.store %x, %m[] : memref<f32>
      return
    }"""
    assert compile_mlir(silent).version == 1
    assert compile_mlir(main('vector.print str "a"')).version == 2
    assert (
        "program_version 2" in refusal(main('vector.print str "a"'), program_version=1)[0].message
    )


def test_the_clock_gives_0_with_a_warning():
    program = compile_mlir(
        "func.func private @rtclock() -> f64\n"
        + main("%t = call @rtclock() : () -> f64\nvector.print %t : f64")
    )
    assert any("bench" in each.message for each in program.diagnostics)
    module = load(program)
    module()
    assert module.printed == "0\n"
