"""Someone at the page, in a browser profile of their own."""

from contextlib import AbstractContextManager

from playwright.sync_api import expect

from tests.browser_fixtures import PATIENCE_SECONDS, wait_until

PATIENCE_MS = PATIENCE_SECONDS * 1000
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`${event.violatedDirective} blocked ${event.blockedURI}`);
})"""


class Visitor(AbstractContextManager):
    """Records every request, the workers' too, and fails on a script error or a CSP violation."""

    def __init__(self, browser, **profile):
        self.context = browser.new_context(**profile)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(REPORT_VIOLATIONS)
        self.requests, self.errors = [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("weberror", lambda event: self.errors.append(event.error.message))
        self.page = self.context.new_page()

    def __exit__(self, *_):
        self.context.close()
        assert self.errors == [], self.errors

    def open(self, url):
        self.page.goto(f"{url}?sample=simple_abs&compiler=browser")
        expect(self.editor).to_contain_text("math.absf", timeout=PATIENCE_MS)

    @property
    def editor(self):
        return self.page.get_by_role("textbox", name="Source", exact=True)

    def write(self, source):
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, expected):
        self.page.get_by_role("button", name="Run", exact=True).click()
        expect(self.page.locator("#outputs")).to_contain_text(expected, timeout=PATIENCE_MS)

    def run_an_edit(self, factor):
        """Replaces simple_abs with a program that no server or site has seen."""
        self.write(
            "func.func @abs(%x: tensor<f32>) -> tensor<f32> {\n"
            f"  %c = arith.constant dense<{factor}.0> : tensor<f32>\n"
            "  %y = arith.mulf %x, %c : tensor<f32>\n  return %y : tensor<f32>\n}\n"
        )
        self.page.get_by_label("Arguments").fill("f32=-1.5")
        self.run(f"f32={-1.5 * factor:g}")

    def stored_releases(self):
        return [name.split()[-1] for name in self.page.evaluate("caches.keys()")]

    def await_offline_copy(self):
        wait_until(lambda: self.page.evaluate("navigator.serviceWorker.controller !== null"))
