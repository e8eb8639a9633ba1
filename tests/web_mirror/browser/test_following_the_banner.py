"""Phones play each game to its end knowing no rules: they only do what each banner says."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.host import YEAR_ONE
from tests.support.served import text_of

NAMES = ("Ann", "Bob", "Cy")
# The pause after a button changes is tested elsewhere, and would make a whole game slow.
_NO_PAUSES = "const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms === 500 ? 0 : ms);"
_ENABLED = "button:visible:enabled:not([aria-disabled=true])"


class Phone:
    def __init__(self, page, rng, folder):
        self.page, self._rng, self._folder = page, rng, folder
        page.add_init_script(_NO_PAUSES)
        page.reload()

    @property
    def banner(self):
        return self.page.inner_text("header .now")

    def catch_up(self, link):
        """Waits until the open page is what a fresh one would be."""
        fresh = text_of(link)
        expect(self.page.locator("#seal")).to_have_text(re.search(r'id="seal">([^<]+)', fresh)[1])
        expect(self.page.locator("#tray .ticket")).to_have_count(fresh.count('<div class="ticket'))

    def look(self, state):
        """Leaves a picture of each state in the test's folder."""
        path = self._folder / f"{re.sub('[^A-Za-z]+', '-', re.sub('|'.join(NAMES), '', state))[:40]}.png"
        if not path.exists():
            self.page.screenshot(path=path)

    def do_as_told(self):
        """False if the banner names no button."""
        self.look(banner := self.banner)
        if not (told := re.search(r"Tap (.+)", banner)):
            return False
        first, *then = self._rng.choice(told[1].split(", or ")).split(", then ")
        sent = self.page.get_attribute("#tray", "data-sent")
        button = self.page.locator("#panel").get_by_role("button", name=first, exact=True)
        opens_a_pad = button.get_attribute("form") == "open"
        button.click()
        if opens_a_pad and not self._fill_in_the_pad(then):
            return True
        expect(self.page.locator("#tray")).not_to_have_attribute("data-sent", sent)
        expect(self.page.locator(".refused")).to_have_count(0)
        return True

    def _fill_in_the_pad(self, keys):
        """Taps the keys that the banner named, and then any, until something can be sent."""
        sheet = self.page.locator("#sheet:not([aria-busy])")
        expect(sheet).to_be_visible()
        for _ in range(12):
            if not keys and (sends := sheet.locator(f".buttons {_ENABLED}").all()):
                self.look(f"pad {sheet.locator('h2').inner_text()}")
                self._rng.choice(sends).click()
                return True
            rows = [row for row in sheet.locator(".row").all() if row.locator(_ENABLED).count()]
            unanswered = [row for row in rows if not row.locator("[aria-pressed=true]").count()]
            choices = (unanswered or rows)[0].locator(_ENABLED)
            (sheet.get_by_role("button", name=keys.pop(0)) if keys else self._rng.choice(choices.all())).click()
            expect(sheet).to_be_visible()
        sheet.locator(".close").click()
        return False


def host_of_stocks_and_bonds(banners, rng):
    if "Card" in banners[0]:
        return "card none"
    return f"roll {rng.randint(2, 12)}" if "throw" in banners[0] else "next"


def host_of_bulls_and_bears(banners, rng):
    return f'card "{rng.choice(["Bad rumour", "Forced sale", "Stand a round", "Audit"])}"'


# Little cash and some ruinous spaces, so that the game soon ends by itself.
_SHORT_BOARD = (
    "teach space 7: pay 4000\nteach space 13: pay 9000\nteach space 15: pay 9000\nteach space 16: pay 9000\n"
    "teach space 17: pay 9000\nteach space 6: seat\nteach space 8: sell steel\nteach space 9: draw"
)
_BULLS = f"new bulls-and-bears ann bob cy edition=practice seat=optional cash=500\n{_SHORT_BOARD}\ntickets auto"
GAMES = {
    "stocks-and-bonds": ("new stocks-and-bonds ann bob cy years=2 margin=on\ntickets ask", host_of_stocks_and_bonds),
    "bulls-and-bears": (_BULLS, host_of_bulls_and_bears),
}


def play_to_the_end(served, visit, names, host, folder, is_slow=False):
    """`host` gives a line from the banners, whenever none of them names a button.

    A slow host also accepts at random times, and sometimes only one player's tickets.
    """
    rng, links = Random(1), [served.link(name) for name in names]
    phones = [Phone(visit(link), rng, folder) for link in links]
    for _ in range(400):
        for phone, link in zip(phones, links, strict=True):
            phone.catch_up(link)
        if phones[0].page.is_visible("#report"):
            break
        if is_slow and rng.random() < 0.25:
            assert "goes back" not in served.play(f"accept {rng.choice(['', *names])}")
        elif not any(phone.do_as_told() for phone in (rng.sample(phones, len(phones)) if is_slow else phones)):
            banners = [phone.banner for phone in phones]
            assert all(re.search("|".join(("host", "referee", "bankrupt", *NAMES)), banner) for banner in banners), (
                banners
            )
            served.play(host(banners, rng))
    for phone in phones:
        phone.look(f"the end {phone.banner}")
        expect(phone.page.locator("#report")).to_be_visible()
        expect(phone.page.locator("#sending")).to_be_hidden()


@pytest.mark.parametrize("is_slow", [False, True], ids=["prompt host", "slow host"])
@pytest.mark.parametrize("game", GAMES)
def test_whoever_does_what_the_banner_says_is_never_refused_or_stuck(served, visit, game, is_slow, tmp_path):
    opening, entry = GAMES[game]

    def host(banners, rng):
        assert any("host" in banner for banner in banners), banners
        return "accept" if any("accept" in banner for banner in banners) else entry(banners, rng)

    served.play(f"{opening}\ntickets ask" if is_slow else opening)
    play_to_the_end(served, visit, NAMES, host, tmp_path, is_slow)


def test_two_people_and_a_referee_seat_play_to_the_end_with_nobody_at_the_console(served, visit, tmp_path):
    # The referee's dice have no seed, so the game is kept short by a stretch that no throw can clear.
    ruin = "\n".join(f"teach space {space}: pay 9000" for space in range(14, 28))
    served.play(f"{_BULLS}\n{ruin}\nthrows=referee\nautoplay cy strong")
    play_to_the_end(served, visit, NAMES[:2], lambda banners, rng: "", tmp_path)
    assert "played by the referee" in served.play("log")


def test_two_phones_on_one_seat_see_the_same_tickets(served, visit):
    served.play(YEAR_ONE)
    ava, ben = visit(served.link("ann")), visit(served.link("ann"))
    ava.get_by_role("button", name="I'm done").click()
    expect(ben.locator("#tray")).to_contain_text("Waiting: I'm done")
    expect(ben.get_by_role("button", name="I'm done")).to_be_disabled()
    ben.get_by_role("button", name="Withdraw").click()
    expect(ava.locator("#receipt")).to_contain_text("You withdrew it")


def test_back_leads_to_a_form_that_works(served, visit):
    served.play(YEAR_ONE + "tickets auto")
    page = visit(f"{served.link('ann')}/pad")
    for line in ("buy 10 valley", "buy 10 stryker"):
        page.fill("[name=line]", line)
        page.get_by_role("button", name="Send").click()
        expect(page.locator("#receipt")).to_contain_text(line.title()[4:])
        page.go_back()
    served.play("check ann valley 10\ncheck ann stryker 10")


def test_an_open_page_of_past_holdings_goes_blank_when_the_link_ends(served, visit):
    served.play(YEAR_ONE + "ann buy 10 valley")
    page = visit(f"{served.link('ann')}/entry/5")
    expect(page.locator("body")).to_contain_text("$3,850")
    served.link("ann new")
    expect(page.locator("body")).not_to_contain_text("$3,850")
