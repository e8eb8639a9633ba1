"""What the whole table saw is on every phone."""

import pytest

from referee.core.state import TABLE
from tests.support.host import FIRST_THROW
from tests.support.scenes import seen

PRACTICE = "new bulls-and-bears ann bob cy edition=practice\n"


@pytest.mark.parametrize("viewer", ["ann", TABLE])
def test_the_market_the_throw_and_the_cards_headline_are_shown(play, viewer):
    text = seen(play("new stocks-and-bonds ann bob\n7\n8\ngrowth +10"), viewer)
    assert "Market Bull Calculator 8 Card Breakthrough in shaping metal Growth +10" in text


def test_last_years_market_stays_on_a_phone_until_the_next_is_thrown(play):
    host = play("new stocks-and-bonds ann bob\n7\n8\ngrowth +10\nnext")
    assert "Year 1 Market Bull" in seen(host, "ann")
    host.play("roll 6")
    assert "Year 2 Market Bear" in seen(host, "ann") and "Breakthrough" not in seen(host, "ann")


def test_a_phone_tells_what_each_rival_threw_landed_on_and_drew_in_the_last_round(play):
    host = play(f'{PRACTICE}treasurer ann\nroll 2 3\nroll 1 2\ncard "Commissions"\nroll 1 1\nroll 2 1')
    text = seen(host, "ann")
    for told in (
        "Bob throws 1 + 2 = 3. Bob lands on space 3: Stock Pool. Bob draws: Commissions",
        "Cy throws 1 + 1 = 2, a double. Cy lands on space 2: Buy Boston & Maine",
        "Cy throws 2 + 1 = 3. Cy lands on space 5: Office Rent",
        "Pieces A Ann Office Rent space 5 B Bob Stock Pool space 3",
    ):
        assert told in text
    host.play("roll 1 2")
    assert "Bob draws: Commissions" in seen(host, "ann")
    host.play("roll 1 2")
    assert "Commissions" not in seen(host, "ann")


@pytest.mark.parametrize("viewer", ["cy", TABLE])
def test_the_opening_throws_are_shown(play, viewer):
    text = seen(play(f"{PRACTICE}roll 1 2\nroll 6 5"), viewer)
    assert "Ann throws 1 + 2 = 3 for Treasurer." in text and "Bob throws 6 + 5 = 11 for Treasurer." in text


@pytest.mark.parametrize("viewer", ["cy", TABLE])
def test_a_corner_is_told_as_it_is_made_doubled_and_lost(play, viewer):
    host = play(f"{FIRST_THROW}teach space 4 nothing\nroll 1 3\ntransfer 3 motors from bank to bob x")
    for lines, told in (
        ("ann sell motors to bob for 500", "Bob makes a corner in General Motors."),
        ("transfer 3 motors from bank to bob x", "Bob doubles the corner in General Motors."),
        ("bob sell motors", "Bob's corner in General Motors is no longer double."),
        ("bob sell 3 motors", "Bob loses the corner in General Motors."),
    ):
        assert told not in seen(host, viewer)
        host.play(lines)
        assert told in seen(host, viewer)


@pytest.mark.parametrize("books", ["private", "open"])
def test_nothing_hints_at_an_unclaimed_fee(play, books):
    host = play(f"{PRACTICE.strip()} books={books}\ntransfer 4 motors from bank to bob x\ntreasurer ann\nroll 2 4")
    table = host.table
    assert table.state.fees
    with_the_fee = table.screens.now("1.1")
    table.state.fees = ()
    assert type(table.screens)(table.history).now("1.1") == with_the_fee
    assert "fee" not in seen(host, "cy").partition("The last round")[2]


def test_a_typed_card_that_could_be_either_of_two_gets_no_headline(play):
    host = play("new stocks-and-bonds ann bob\n7\n8")
    twins = [label for label, card in host.table.state.deck.items() if card.effects == "Valley +5"]
    shown = host.play("card bull valley +5") + seen(host, "ann") + seen(host, TABLE)
    assert len(twins) == 2 and "Card Valley +5" in shown
    assert not [label for label in twins if label in seen(host, "ann") + seen(host, TABLE)]


def test_a_charge_that_has_been_paid_is_not_said_to_be_owed(play):
    text = seen(play(f"{PRACTICE}transfer 4 motors from bank to bob x\ntreasurer ann\nroll 2 4\nbob claim"), "cy")
    assert "Bob charges Ann a corner fee." in text and "owes" not in text


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("roll 3 4\nsettle", "Ann sells 1 Eastman Kodak to the Exchange for $700."),
        ("roll 3 4\nann sell kodak to cy for 900", "Ann fills the Sell order by a deal with another player."),
        ("ann sell kodak\nroll 3 4", "The Exchange charges Ann the difference from par, for having none to sell."),
    ],
    ids=["to the Exchange", "to a player", "with none"],
)
def test_a_phone_tells_how_a_rivals_sell_order_ended(play, lines, told):
    text = seen(play(f"{PRACTICE}treasurer ann\n{lines}"), "bob")
    assert told in text and "$900" not in text


@pytest.mark.parametrize("answer", ["ann buy seat", "settle"])
def test_a_rival_is_not_told_whether_an_optional_seat_was_bought(play, answer):
    host = play(FIRST_THROW.replace(" cy ", " cy seat=optional ") + f"teach space 5: seat\nroll 2 3\n{answer}")
    assert "Ann may buy a seat." in seen(host, "bob") and "declines" not in seen(host, "bob")
