"""A page in WebKit or Firefox, and the fixture that opens each engine in turn."""

import os
import shutil

import pytest

from tests.support import engines
from tests.support.engines import eventually

ENGINES = {"webkit": (engines.webkit, "WebKitWebDriver"), "firefox": (engines.firefox, "firefox-esr")}
_TEXT = "const found = document.querySelector(arguments[0]); return found && !found.hidden ? found.innerText : '';"
_PRESS = """
const buttons = Array.from(document.querySelectorAll(arguments[0] + ' button'));
const button = buttons.find((one) => one.textContent.trim().startsWith(arguments[1]) && !one.disabled);
if (button) button.click();
return Boolean(button);
"""


class Page:
    def __init__(self, browser):
        self.visit, self.run = browser.visit, browser.run

    def text(self, selector):
        return self.run(_TEXT, selector)

    def shows(self, selector, text):
        eventually(lambda: text in self.text(selector), f"{text!r} in {selector}")

    def press(self, within, label):
        return self.run(_PRESS, within, label)

    def tap(self, within, label, until):
        """A page ignores a tap on a button that has only just appeared, so this taps until one takes effect."""
        selector, text = until

        def took_effect():
            self.press(within, label)
            return text in self.text(selector)

        eventually(took_effect, f"a tap on {label!r} to show {text!r}")


@pytest.fixture(scope="module", params=ENGINES)
def page(request, tmp_path_factory):
    start, program = ENGINES[request.param]
    if not shutil.which(program):
        assert not os.environ.get("CI"), f"CI must have {program} on its PATH."
        pytest.skip(f"No {program} on PATH.")
    with start(tmp_path_factory.mktemp(request.param)) as browser:
        yield Page(browser)
