"""A host who has read nothing: they tap what the page shows, and never type a verb."""

import re

from playwright.sync_api import expect

IDLE = "window.dialogs && !dialogs.kept.unanswered && !document.querySelector('[class*=settling], [aria-busy]')"


class HostsBrowser:
    def __init__(self, page):
        self.page, self.taps = page, 0

    @property
    def front(self):
        """The pad or the dialog that is open, or else the page."""
        return self.page.locator(next((one for one in ("#sheet", "#dialog") if self.page.is_visible(one)), "body"))

    @property
    def is_asked(self):
        return self.page.is_visible("#dialog .question")

    @property
    def heading(self):
        return self.page.inner_text("#dialog-title" if self.page.is_visible("#dialog") else "#keys h2")

    def button(self, label):
        """The first that can be seen and begins with the label."""
        pattern = re.compile(rf"^\s*{re.escape(label)}(?!\d)")
        return self.front.locator("button:visible, a:visible").filter(has_text=pattern).first

    def tap(self, *labels):
        for label in labels:
            self.press(self.button(label))

    def press(self, button):
        opens = button.evaluate("key => key.dataset.pad ? '#sheet' : key.dataset.open ? '#dialog' : ''")
        before = self.page.inner_html(opens) if opens and self.page.is_visible(opens) else ""
        self.taps += 1
        button.click()
        if opens:
            expect(self.page.locator(opens)).to_be_visible()
            self._until(f"document.querySelector('{opens}').innerHTML !== before", before)
        self.settle()

    def settle(self):
        self._until(IDLE)

    def _until(self, condition, before=""):
        """The page's policy forbids Playwright's own `wait_for_function`. A new game reloads the page meanwhile."""
        for _ in range(1500):
            try:
                if self.page.evaluate(f"before => Boolean({condition})", before):
                    return
            except Exception as error:
                assert "context was destroyed" in str(error)
            self.page.wait_for_timeout(10)
        raise AssertionError(f"Still not {condition}")

    def write(self, text):
        self.front.locator("textarea:visible, .blank input:visible").first.fill(text)
        self.press(self.front.locator(".blank button:visible").first)

    def upload(self, path):
        self.taps += 1
        self.page.set_input_files("#dialog [type=file]", path)
        self.settle()

    def take_the_suggestions(self):
        while self.is_asked:
            assert not self.page.is_visible("#said.refused"), self.page.inner_text("#said")
            suggested = self.page.locator("#dialog .main")
            self.press(suggested.first if suggested.count() else self.page.locator("#dialog [data-answer]").first)

    def throw(self, *faces):
        for die, face in zip(("First die", "Second die"), faces, strict=True):
            self.press(self.front.get_by_role("group", name=die).get_by_role("button", name=str(face)))
