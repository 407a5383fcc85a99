"""A real Firefox, whose WebGPU is wgpu on lavapipe. pyproject.toml loads this as a plugin."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import Error

from tests.browser_fixtures import PATIENCE_SECONDS, ROOT

INSTALLED = ROOT / "build/firefox/bin"
PREFERENCES = {"dom.webgpu.enabled": True, "gfx.webgpu.ignore-blocklist": True}
# The function is made by the page's own eval: WebDriver's typed arrays fail `instanceof` there.
EVALUATE = """const [script, argument, done] = arguments;
window.eval(`(async () => JSON.stringify({value: await (${script})(${argument})}))()`)
  .then(done, (error) => done(JSON.stringify({error: `${error}\\n${error?.stack}`})));"""


def program_path(setting, installed):
    path = os.environ.get(setting) or shutil.which(INSTALLED / installed)
    path = path or shutil.which(Path(installed).name)
    assert path, f"run `make system-packages`, or set {setting} to the path of {installed}"
    return str(path)


class FirefoxPage:
    """`goto` and `evaluate` are Playwright's. `driver` is Selenium's, for clicks and keys."""

    def __init__(self, driver):
        self.driver = driver

    def goto(self, url):
        self.driver.get(url)

    def evaluate(self, script, argument=None):
        """Calls a function on JSON. The page's policy must allow `eval`."""
        reply = self.driver.execute_async_script(EVALUATE, script, json.dumps(argument))
        outcome = json.loads(reply)
        if "error" in outcome:
            raise Error(outcome["error"])
        return outcome.get("value")


@pytest.fixture(scope="session")
def firefox():
    """One tab, which tests share: each goes to its own page first."""
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program_path("FIREFOX", "FirefoxApp/firefox")
    options.add_argument("-headless")
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    drivers = sorted(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
    environment = {**os.environ, **({"VK_ICD_FILENAMES": str(drivers[0])} if drivers else {})}
    service = webdriver.FirefoxService(program_path("GECKODRIVER", "geckodriver"), env=environment)
    with webdriver.Firefox(options=options, service=service) as driver:
        driver.set_script_timeout(PATIENCE_SECONDS)
        yield FirefoxPage(driver)
