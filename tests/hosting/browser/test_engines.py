"""The download opens the computer's own browser, so the host's page must work in WebKit and Firefox too."""

from tests.support.engine_page import page
from tests.support.engines import eventually
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.host_browser import IDLE

__all__ = ["page"]

# Each script does nothing, and gives false, until the page is still and has what it looks for.
_IN_FRONT = f"""
if (!({IDLE})) return false;
const front = ["#sheet", "#dialog", "body"].map((one) => document.querySelector(one)).find((one) => !one.hidden);
const shown = (selector) => Array.from(front.querySelectorAll(selector)).filter((one) => one.checkVisibility());
"""
_TAP = f"""{_IN_FRONT}
const key = shown(arguments[0]).find((one) => one.textContent.trim().startsWith(arguments[1]) && !one.disabled);
if (key) key.click();
return Boolean(key);
"""
_WRITE = f"""{_IN_FRONT}
const [field] = shown(".blank textarea, .blank input");
if (!field) return false;
field.value = arguments[0];
field.dispatchEvent(new Event("input", {{ bubbles: true }}));
field.form.requestSubmit();
return true;
"""


def tap(page, *labels, among="button"):
    for label in labels:
        eventually(lambda label=label: page.run(_TAP, among, label), f"a key {label!r}")


def write(page, text):
    eventually(lambda: page.run(_WRITE, text), "a field")


def test_a_family_sets_up_trades_and_finishes(page, running):
    page.visit(running().link)
    tap(page, "Stocks & Bonds")
    write(page, "Ann, Bob")
    tap(page, "Play it", "The host does not play", "No phones")
    tap(page, "7", "8", "No card", among="#keys button")
    tap(page, "Ann", among="#table button")
    tap(page, "Metro", "+10", "Send")  # At $124.
    page.shows("#table", "$3,760")
    tap(page, "More", "Finish now", "Yes")
    page.shows("#keys", "Ann and Bob win")


def test_an_older_entry_is_struck_and_its_dialog_outlasts_a_reload(page, running):
    host = running()
    host.play(*f"{YEAR_ONE}ann buy 10 metro\nbob buy 10 shady".strip().splitlines())
    page.visit(host.link)
    tap(page, "Record", "#5")
    page.shows("#dialog", "Strike it")
    page.visit(host.link)
    tap(page, "Strike it", "Yes")
    page.shows("#record", "struck")
    assert "Checked" in host.play("check ann metro 0", "check bob shady 10")


def test_two_dice_are_tapped_and_a_new_space_is_taught(page, running):
    host = running()
    host.play(*FIRST_THROW.splitlines())
    page.visit(host.link)
    tap(page, "1", among="[aria-label='First die'] button")
    tap(page, "2", among="[aria-label='Second die'] button")
    page.shows("#keys", "space 3")
    write(page, "Rent: Pay $500")
    page.shows("#table", "$7,000")
