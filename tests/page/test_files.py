"""Files that are dropped, picked, pasted and downloaded."""

import base64
import json
import re
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.page.player import saved, square

COUNT = 1 << 16
WEIGHTS = np.arange(COUNT, dtype=np.float32) % 251
BIAS = np.arange(COUNT, dtype=np.float32) % 7
TYPE = f"tensor<{COUNT}xf32>"
# Weights in both forms, and a small integer resource that the compiler has to read.
MODEL = f"""func.func @main(%x: {TYPE}) -> tensor<?x?xf32> {{
  %w = arith.constant dense_resource<layer.weight> : {TYPE}
  %b = arith.constant dense<"0x{BIAS.tobytes().hex()}"> : {TYPE}
  %shape = arith.constant dense_resource<shape> : tensor<2xi32>
  %p = arith.mulf %x, %w : {TYPE}
  %y = arith.addf %p, %b : {TYPE}
  %z = tensor.reshape %y(%shape) : ({TYPE}, tensor<2xi32>) -> tensor<?x?xf32>
  return %z : tensor<?x?xf32>
}}
{{-#
  dialect_resources: {{
    builtin: {{
      shape: "0x04000000{np.int32([256, 256]).tobytes().hex()}",
      layer.weight: "0x04000000{WEIGHTS.tobytes().hex().upper()}"
    }}
  }}
#-}}
"""
WATCH_FOR_PROGRESS = """() => new MutationObserver(() => {
  window.sawProgress ||= Boolean(document.querySelector("#notices progress"));
}).observe(document.body, { childList: true, subtree: true })"""
# Two pixels: red, then blue.
MAKE_PNG = """async () => {
  const canvas = new OffscreenCanvas(2, 1);
  const pixels = new ImageData(Uint8ClampedArray.of(255, 0, 0, 255, 0, 0, 255, 255), 2);
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return (await (await canvas.convertToBlob()).bytes()).toBase64();
}"""


def assert_the_model_runs_without_its_weights_leaving(player):
    expect(player.page.locator("#attached")).to_contain_text("2 weight tensors")
    player.arguments.fill(f"{COUNT}xf32=2")
    player.run("256x256xf32=[")
    np.testing.assert_array_equal(player.result().ravel(), 2 * WEIGHTS + BIAS)
    assert len(player.editor.inner_text()) < 1000
    assert max(len(json.dumps(request)) for request in player.compiles) < 2000


def test_a_models_weights_stay_in_the_page_and_survive_a_reload(player):
    player.visit()
    player.page.evaluate(WATCH_FOR_PROGRESS)
    as_saved = ("\N{BOM}" + MODEL.replace("\n", "\r\n")).encode()
    with player.page.expect_file_chooser() as chooser:
        player.press("Open…")
    chooser.value.set_files({"name": "model.mlir", "mimeType": "", "buffer": as_saved})
    assert_the_model_runs_without_its_weights_leaving(player)
    assert player.page.evaluate("window.sawProgress")
    expect(player.line(5)).to_contain_text("arith.mulf")

    with zipfile.ZipFile(player.download("Download").path()) as folder:
        names = {name.rpartition("/")[2]: name for name in folder.namelist()}
        binary = b"".join(
            folder.read(path) for name, path in names.items() if name.endswith(".bin")
        )
    assert {"index.js", "index.html"} <= set(names)
    assert any(name.endswith(".wgsl") for name in names)
    assert WEIGHTS.tobytes() in binary

    player.page.reload()
    assert_the_model_runs_without_its_weights_leaving(player)
    player.share()
    expect(player.notices).to_contain_text("does not hold your weights")


def test_pasted_weights_are_folded_too(player):
    player.visit()
    player.paste(MODEL)
    expect(player.editor).to_contain_text("tensor.reshape")
    assert_the_model_runs_without_its_weights_leaving(player)


def test_an_npz_gives_the_arguments_and_each_results_largest_error(player):
    player.visit()
    x = np.float32([1, 2, 3])
    archive = saved(np.savez_compressed, in0=x, out0=np.float32([1, 4.25, 9]))
    player.drop({"case.npz": archive, "case.mlir": square("3xf32").encode()})
    expect(player.arguments).to_have_value("@in0.npy")
    player.run("3xf32=1 4 9")
    expect(player.view).to_contain_text("Largest error against the .npz: 0.25, at element 1")

    player.drop({"x.npy": saved(np.save, 2 * x)})
    expect(player.arguments).to_have_value("@x.npy")
    player.run("3xf32=4 16 36")
    player.drop({"raw.bin": (3 * x).tobytes()})
    expect(player.arguments).to_have_value("3xf32=@raw.bin")
    player.run("3xf32=9 36 81")


@pytest.mark.parametrize(
    ("type_", "pixels"),
    [("?x?x3xf32", [[[1, 0, 0], [0, 0, 1]]]), ("1x3x1x2xf32", [[[[1, 0]], [[0, 0]], [[0, 1]]]])],
)
def test_an_image_takes_the_layout_of_its_argument(player, type_, pixels):
    player.start_with(square(type_))
    player.drop({"flag.png": base64.b64decode(player.page.evaluate(MAKE_PNG))}, "image/png")
    expect(player.arguments).to_have_value("@flag.png")
    player.run("xf32=[")
    assert player.result().tolist() == pixels


def test_a_bad_file_is_explained_and_changes_nothing(player):
    player.start_with(square("3xf32"), "3xf32=2")
    bad = {
        "wide.npy": (saved(np.save, np.zeros(5, np.float32)), "no argument takes the 5xf32"),
        "torn.npz": (saved(np.savez, np.zeros(3))[:40], "npz"),
        "cut.mlir": (MODEL[:-1000].encode(), "layer.weight on line 14 are cut short"),
        "binary.mlirbc": (b"ML\xefR\0\0", "bytecode"),
    }
    for name, (content, cause) in bad.items():
        player.drop({name: content})
        expect(player.notices).to_contain_text(re.compile(f"Cannot open {name}: .*{cause}"))
    player.run("3xf32=4 4 4")
