"""A screen gets few words, and all that the table must act on."""

import re

import pytest

from referee.console.draw import draw, plain
from referee.core.sight import Sight
from referee.core.state import CASH
from referee.views.narration import narrate
from tests.support.host import FIRST_THROW, YEAR_ONE, converse, entries_of
from tests.support.host_page import paired
from tests.support.scenes import seat, text_in

SCREEN = Sight(is_a_screen=True)
STOCKS = ("Growth", "Metro", "Pioneer", "Shady", "Stryker", "Tri-City", "United", "Uranium", "Valley")


def said(host, line, *answers):
    return plain(converse(host.table, line, *answers).told)


def before_a_posting(players, *rules):
    """Each holds three stocks. The card that follows splits Tri-City."""
    names = [f"Player{chr(65 + at // 26)}{chr(97 + at % 26)}" for at in range(players)]
    trades = "".join(f"{name} buy 10 shady, 10 valley, 10 tri-city\n" for name in names)
    return f"new stocks-and-bonds {' '.join(names)} {' '.join(rules)}\n7\n8\nnone\n{trades}next\n7\n8\n"


@pytest.mark.parametrize("game", ["sb-whole-game.txt", "bb-whole-game.txt"])
def test_a_screen_gets_half_a_pipes_words_and_every_handover(play, game):
    history = play("\n".join(entries_of(game))).table.history
    in_full, in_brief = (
        [plain(narrate(history, moment, sight)) for moment in history.moments] for sight in (Sight(), SCREEN)
    )
    assert len("".join(in_brief).split()) <= len("".join(in_full).split()) / 2
    for full, brief in zip(in_full, in_brief, strict=True):
        for line in (line for line in full.splitlines() if "→" in line):
            things = re.findall(r"\$[\d,]*\d|\d+ [A-Za-z]+", line)
            assert things and all(thing in brief for thing in things), (full, brief)


def test_a_posting_is_a_table_and_why_keeps_the_sums(play):
    host = play(YEAR_ONE + "ann buy 10 shady, 1000 bonds\nbob buy 10 tri-city\nnext\n7\n8")
    told = " ".join(said(host, "tri-city +15").split())
    assert told.startswith("#10 card Tri-City +15 Year 2: Decade-long haulage deal won Growth +19 $138")
    assert "Tri-City +41 $84*" in told and "* Tri-City splits two for one." in told
    assert told.endswith("Income Ann +$120 Bob $0 Cy $0 Broker → Bob 10 Tri-City")
    assert "Tri-City 126 + 26 + 15 (card) = 167: splits to 84" in said(host, "why 10")


@pytest.mark.parametrize("players", [4, 8, 40])
def test_a_posting_fits_a_small_screen_with_the_prompt_and_the_panel(console, players):
    host = console(before_a_posting(players) + "tickets ask").enter("qr table").sees("Code for").enter("")
    host.at("Year 2 of 10 card>").enter("tri-city +15").sees("Year 2 of 10 selling", "── Year 2")
    assert "Decade-long haulage deal won" in host.text
    assert all(re.search(rf"{stock} +[+-]\d+ +\$\d+", host.text) for stock in STOCKS)
    assert host.text.count("+$100") == (players if players <= 8 else 0)


@pytest.mark.parametrize("game", [before_a_posting(9), before_a_posting(3, "class=on")])
def test_a_class_is_shown_no_handovers_and_no_cash_unasked(play, game):
    host = play(game)
    table, pupil = host.table, seat(host, "PlayerAa")
    shown = [said(host, "tri-city +15"), said(host, "next"), table.preview("PlayerAa buy 10 metro")]
    shown += [converse(table, "PlayerAa buy 90 metro").reason, str(table.game.views.status(table.state, table.sight()))]
    assert (
        "dividends" in shown[0].lower()
        and shown[3].startswith("PlayerAa's books do not allow")
        and "Metro" not in shown[3]
    )
    assert table.state.held(pupil, CASH) == 1600
    table.queue.send(seat(host, "PlayerAb"), "1", "buy 10 metro")
    shown += [said(host, line) for line in ("tickets", "accept", "PlayerAa buy 10 metro", "undo")]
    shown.append(said(host, "finish", "y"))
    assert not re.search(r"→|\$1,600|\$120\b", " ".join(shown))
    assert "cash $1,600" in said(host, "show PlayerAa")


def test_only_unusual_house_rules_are_echoed(play):
    history = play("new stocks-and-bonds ann bob years=5 margin=on dice=once").table.history
    assert narrate(history, history.now, SCREEN)[0].text == "#1 new stocks-and-bonds Ann Bob margin=on years=5"


def test_the_panel_has_no_seal_and_show_has(console):
    host = console(YEAR_ONE)
    assert "seal" not in host.text
    host.enter("show").sees("seal 4-")


def test_a_corner_is_announced_as_it_is_made_doubled_and_lost(play):
    host = play(FIRST_THROW + 'transfer 3 steel from bank to ann "gift"')
    assert "Ann makes a corner in U.S. Steel." in said(host, "bob sell steel to ann for 500")
    host.play('transfer 2 steel from bank to ann "gift"')
    assert "Ann doubles the corner in U.S. Steel." in said(host, "cy sell steel to ann for 500")
    assert "Ann loses the corner in U.S. Steel." in said(host, "ann sell 4 steel")
    assert "Ann makes a double corner" in host.play("undo")


def test_next_asks_only_about_those_who_could_have_said_that_they_are_done(play):
    host = play(YEAR_ONE + "tickets ask\nann buy 10 metro\nbob buy 10 metro")
    host.table.host.note_an_opened_page(seat(host, "bob"))
    assert "2 of 3 have not finished: Bob and Cy." in plain(converse(host.table, "next").question.intro)
    host.play("bob pass\ncy buy 10 metro")
    assert "Year 1 is over" in said(host, "next")
    host.play("7\n8\nnone\nbob pass")  # A trade on an earlier floor does not count.
    assert "Ann and Cy." in plain(converse(host.table, "next").question.intro)


def test_accept_is_offered_only_if_a_ticket_waits(play):
    host = play(YEAR_ONE + "tickets ask")
    assert list(converse(host.table, "next").question.choices) == ["y", "n"]
    host.table.queue.send(seat(host, "bob"), "1", "buy 10 metro")
    assert "accept" in converse(host.table, "next").question.choices


def test_a_sale_that_meets_a_bill_gives_both_sums(play):
    told = said(play(FIRST_THROW + 'bill bob 7900 to bank "fine"'), "bob sell steel")
    assert "Sold for $500. The $7,900 is paid." in told
    assert "Bob → Exchange $7,400, 1 U.S. Steel" in told


def test_a_new_space_is_not_said_twice(play):
    assert said(play(FIRST_THROW + "23"), 'teach space 5 "Pool": draw').endswith("\n  Draw a card.\n")


def test_a_page_draws_every_column_of_a_table_that_has_no_heading(served):
    served.play(YEAR_ONE.replace("card none", ""))
    page = paired(served.play)
    page.play("card none")
    assert "Metro +24 $124" in text_in(page.page())


def test_a_line_of_handovers_breaks_only_between_two_of_them(play):
    host = play(YEAR_ONE.replace("ann bob", '"Ann; Jr" bob') + "ann buy 10 tri-city\nbob buy 10 tri-city\nnext\n7\n8")
    lines = [line for tone, line in draw(converse(host.table, "none").told, 40) if tone == "handover"]
    assert lines == ["  Broker → Ann; Jr 10 Tri-City;", "  Broker → Bob 10 Tri-City"]
