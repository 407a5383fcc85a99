"""A visitor who knows the page's controls, and the programs that several tests type."""

import base64
import copy
import io
import json

import numpy as np
from playwright.sync_api import expect

from tests.browser_fixtures import wait_until
from tests.page.models import PASTE
from tests.server.visitor import PATIENCE_MS, Visitor

expect.set_options(timeout=PATIENCE_MS)

KEY_MS = 30

# Watches the real WebGPU: nothing is replaced.
WATCH_THE_GPU = """if (globalThis.GPUDevice) {
  window.gpu = { buffers: new Set(), devices: [], shaders: 0, uploaded: 0 };
  const after = (type, name, note) => {
    const original = type.prototype[name];
    type.prototype[name] = function (...given) {
      const result = original.apply(this, given);
      note(result, this, given);
      return result;
    };
  };
  after(GPUDevice, "createBuffer", (buffer) => gpu.buffers.add(buffer));
  after(GPUBuffer, "destroy", (_, buffer) => gpu.buffers.delete(buffer));
  after(GPUDevice, "createShaderModule", () => gpu.shaders++);
  after(GPUQueue, "writeBuffer", (_, __, given) => (gpu.uploaded += given[2].byteLength));
  after(GPUAdapter, "requestDevice", async (device) => gpu.devices.push(await device));
}"""

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, type, base64] of files) {
    dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name, { type }));
  }
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def square(type_, name="main"):
    return (
        f"func.func @{name}(%x: tensor<{type_}>) -> tensor<{type_}> {{\n"
        f"  %y = arith.mulf %x, %x : tensor<{type_}>\n"
        f"  return %y : tensor<{type_}>\n}}\n"
    )


# Two results of different shapes, so two kernels: lines 2 and 3.
TWO_KERNELS = """\
func.func @main(%a: tensor<4xf32>, %b: tensor<3xf32>) -> (tensor<4xf32>, tensor<3xf32>) {
  %twice = arith.addf %a, %a : tensor<4xf32>
  %ratio = arith.divf %b, %b : tensor<3xf32>
  return %twice, %ratio : tensor<4xf32>, tensor<3xf32>
}
"""


def saved(save, *arrays, **named):
    """The bytes that np.save or np.savez writes."""
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


class Player(Visitor):
    def __init__(self, browser, url, **profile):
        super().__init__(browser, **profile)
        self.url, self.compiles = url, []
        self.context.add_init_script(WATCH_THE_GPU)
        self._find_controls()

    def second_tab(self, address=""):
        """The same visitor, with the same storage."""
        other = copy.copy(self)
        other.page = self.context.new_page()
        other._find_controls()
        other.visit(address)
        return other

    def _find_controls(self):
        self.page.on("request", self._note_compile)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.menu = self.page.get_by_label("Sample")
        self.function = self.page.get_by_label("Function")
        self.arguments = self.page.get_by_label("Arguments")
        self.outputs = self.page.locator("#outputs")
        self.problems = self.page.locator("#problems")
        self.failure = self.page.locator("#failure")
        self.notices = self.page.locator("#notices")
        self.attached = self.page.locator("#attached")
        self.outdated = self.page.get_by_text("These results are from before your last change")
        self.view = self.page.get_by_role("tabpanel")

    def _note_compile(self, request):
        if request.url.endswith("/api/compile"):
            self.compiles.append(request.post_data_json)

    def visit(self, address="?sample=simple_abs"):
        self.page.goto(f"{self.url}/{address}")
        self.await_compile()

    def await_compile(self):
        expect(self.page.locator("#times")).to_contain_text("compile")
        expect(self.page.locator("#times")).not_to_contain_text("compile \N{EN DASH}")

    def await_every_view(self):
        """The other tabs' code is fetched behind the first view."""

        def fetched():
            done = self.page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
            scripts = {url for url in self.requests if url.endswith(".js")}
            return any("/dispatches-" in url for url in scripts) and scripts <= set(done)

        wait_until(fetched)

    def start_with(self, source, arguments=None):
        self.visit()
        self.write(source)
        if arguments is not None:
            self.arguments.fill(arguments)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def show(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def await_rest(self):
        expect(self.button("Stop")).to_be_disabled()

    def await_saving(self):
        expect(self.attached).to_be_visible()
        expect(self.attached).not_to_contain_text("Saving")

    def paste(self, source):
        self.editor.press("ControlOrMeta+a")
        self.editor.evaluate(PASTE, source)

    def type_comment(self, text):
        self.editor.press("ControlOrMeta+End")
        self.page.keyboard.type(f"// {text}\n", delay=KEY_MS)

    def write_pattern(self, code):
        self.page.get_by_label("Pattern", exact=True).press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def replace_in_kernel(self, old, new):
        """Gives the number of the line."""
        code = self.page.get_by_label("Kernel code")
        expect(code).to_contain_text(old)
        text = "\n".join(code.locator(".cm-line").all_text_contents())
        code.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text.replace(old, new))
        return text[: text.index(old)].count("\n") + 1

    def drafts(self):
        return [json.loads(text) for text in self.page.evaluate("Object.values(localStorage)")]

    def line(self, number):
        return self.editor.locator(".cm-line").nth(number - 1)

    def gpu(self, expression):
        return self.page.evaluate(f"gpu.{expression}")

    def drop(self, files, media_type=""):
        listed = [
            [name, media_type, base64.b64encode(data).decode()] for name, data in files.items()
        ]
        self.page.evaluate(DROP, listed)

    def download(self, button):
        with self.page.expect_download() as event:
            self.press(button)
        return event.value

    def result(self, index=0):
        return np.load(self.download(f"Save .npy of Result {index}").path())

    def share(self):
        self.press("Share")
        return self.page.get_by_label("Link", exact=True).input_value()
