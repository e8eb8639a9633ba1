"""What the bottom of a player's page says: little, once, and in plain words."""

import pytest

from referee.sitting.playing_alone import rematch
from referee.tickets.action_bar import action_bar as bar_of
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.scenes import seen, text_in
from tests.tickets.test_tickets import ANN, BOB, send
from web_mirror.panels import action_bar


def test_a_receipt_says_each_payment_once_and_goes_when_it_is_old(play):
    host = play(f"{FIRST_THROW}teach space 3 buy motors\nteach space 2 nothing\ntickets auto")
    assert send(host, ANN, "roll 1 2").told.count("$300") == 1
    latest = bar_of(host.table, host.table.queue, ANN).latest
    assert latest.told == "You throw 3. You pay the Exchange $300 for a Buy order. You receive 1 General Motors."
    for _ in range(6):
        host.play(f"move {host.table.state.name(host.table.state.turn)} 0\nroll 1 2")
    assert not bar_of(host.table, host.table.queue, ANN).latest


@pytest.mark.parametrize(
    ("game", "line", "words"),
    [
        (FIRST_THROW, "roll 6 5", "your throw of 6 and 5"),
        (FIRST_THROW + "teach space 3 sell steel\nroll 1 2", "settle", "sell 1 U.S. Steel"),
        (FIRST_THROW, 'sell "Eastman Kodak"', "sell 1 Eastman Kodak"),
        (YEAR_ONE, "buy 10 Metro, 10 Valley; pass", "buy 10 Metro and 10 Valley, then I'm done"),
    ],
    ids=["throw", "settle", "sale", "purchase"],
)
def test_a_ticket_is_named_in_plain_words_while_it_waits_and_when_it_lapses(play, game, line, words):
    host = play(game)
    send(host, ANN, line)
    assert f"Waiting: {words}" in text_in(action_bar(host.table, ANN))
    host.play("finish" if "settle" not in line else "undo")
    text = text_in(action_bar(host.table, ANN))
    assert f"Too late: {words}" in text and "Refused" not in text


def test_an_offer_comes_before_every_notice(play):
    host = play(FIRST_THROW)
    send(host, ANN, "claim"), send(host, ANN, "sell kodak"), send(host, BOB, "sell steel to ann for 900")
    assert text_in(action_bar(host.table, ANN)).startswith("Bob offers you")


def test_a_muted_player_is_told_so_and_a_removed_one_is_offered_nothing(play):
    host = play(YEAR_ONE + "mute ann")
    assert "muted" in action_bar(host.table, ANN) and "<button" not in action_bar(host.table, ANN)
    send(host, BOB, "buy 10 metro")
    host.play("remove bob")
    assert "<button" not in action_bar(host.table, BOB) and not host.table.queue.may_send(BOB)
    assert "redo" not in str(host.table.screens.now(BOB))


def test_someone_who_plays_alone_starts_a_rematch_and_the_referee_throws_its_first_year(play):
    host = play("new stocks-and-bonds ann bob years=1 throws=referee\nautoplay bob\ntickets auto")
    table, link = host.table, host.table.links.token(ANN)
    assert rematch(table, link).status == "refused" and "Play again" not in action_bar(table, ANN)
    host.play("finish")
    assert "Play again" in action_bar(table, ANN)
    assert [rematch(table, link).status for _ in range(2)] == ["entered", "refused"]
    assert table.path != host.path and "Year 1: buying is open" in seen(host, "ann")


@pytest.mark.parametrize("table", ["ann bob cy\nautoplay bob", "ann bob\nautoplay bob\nmute ann"])
def test_nobody_else_can(play, table):
    host = play(f"new stocks-and-bonds {table}\nfinish")
    assert "Play again" not in action_bar(host.table, ANN)
    assert rematch(host.table, host.table.links.token(ANN)).status == "refused"


def test_a_waiting_ticket_is_named_once_with_its_net_cash(play):
    host = play(FIRST_THROW + "bill ann 8000 to bank fine")
    send(host, ANN, "sell steel and kodak")  # It raises $1,300, and the bill is then paid.
    text = text_in(action_bar(host.table, ANN))
    assert text.count("Kodak") == 1 and "Cash -$6,700, once the host accepts." in text


def test_a_muted_player_is_not_told_to_give_moves_once_the_game_is_over(play):
    assert "muted" not in action_bar(play(YEAR_ONE + "mute ann\nfinish").table, ANN)
