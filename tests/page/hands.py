"""A mouse and a keyboard, in Playwright's Chromium and in Selenium's Firefox alike."""

from selenium.webdriver import ActionChains, Keys

from tests.browser_fixtures import wait_until

# The last element that matches a selector and has a text, editors' shadow roots included.
FIND = """([selector, text]) => {
  const roots = [document, ...[...document.querySelectorAll(".editor")].map((e) => e.shadowRoot)];
  const all = roots.flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])]);
  return all.findLast((e) => e.checkVisibility() && !e.disabled && e.textContent.includes(text));
}"""
# The middle of a text's first place in an element, once that is in view.
POINT = f"""([selector, text]) => {{
  const element = ({FIND})([selector, text]);
  if (!element) return null;
  element.scrollIntoView({{ block: "nearest" }});
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let target = element;
  while (text && walker.nextNode() && target === element) {{
    const at = walker.currentNode.data.indexOf(text);
    if (at < 0) continue;
    target = new Range();
    target.setStart(walker.currentNode, at);
    target.setEnd(walker.currentNode, at + text.length);
  }}
  const {{ x, y, width, height }} = target.getBoundingClientRect();
  // A tooltip is out of sight until it has been measured.
  return y < 0 ? null : [Math.round(x + width / 2), Math.round(y + height / 2)];
}}"""
SELECT = """([selector, value]) => {
  const menu = document.querySelector(selector);
  menu.value = value;
  menu.dispatchEvent(new Event("change"));
}"""


class Hands:
    """A subclass has `evaluate`, `move`, `tap`, `type` and `key`."""

    def _point(self, selector, text):
        return wait_until(lambda: self.evaluate(POINT, [selector, text]))

    def see(self, selector, text=""):
        wait_until(lambda: self.evaluate(f"(sought) => !!({FIND})(sought)", [selector, text]))

    def hover(self, selector, text=""):
        x, y = self._point(selector, text)
        self.move(x - 1, y)
        self.move(x, y)

    def click(self, selector, text=""):
        self.hover(selector, text)
        self.tap()

    def press(self, name):
        self.click("button", name)

    def show(self, tab):
        self.click("[role=tab]", tab)

    def select(self, selector, value):
        self.evaluate(SELECT, [selector, value])

    def open(self, sample, text):
        self.select("#sample", sample)
        self.see(".cm-content", text)
        self.show("Results")
        self.see(".standing", "Ran on")

    def overtype(self, editor, old, new):
        """A double click takes the word."""
        self.hover(f"[aria-label='{editor}'] .cm-line", old)
        self.tap(2)
        self.type(new)


class ChromiumHands(Hands):
    def __init__(self, page):
        self.page, self.evaluate = page, page.evaluate
        self.type, self.key = page.keyboard.type, page.keyboard.press

    def move(self, x, y):
        self.page.mouse.move(x, y)

    def tap(self, count=1):
        for number in range(1, count + 1):
            self.page.mouse.down(click_count=number)
            self.page.mouse.up(click_count=number)


class FirefoxHands(Hands):
    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, script, argument=None):
        return self.driver.execute_script(f"return ({script})(arguments[0])", argument)

    def move(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y)
        actions.perform()

    def tap(self, count=1):
        actions = ActionChains(self.driver)
        (actions.click() if count == 1 else actions.double_click()).perform()

    def type(self, text):
        ActionChains(self.driver).send_keys(text).perform()

    def key(self, name):
        ActionChains(self.driver).send_keys(getattr(Keys, name.upper())).perform()
