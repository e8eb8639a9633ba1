"""How the seats play."""

from random import Random
from statistics import median

import pytest

from referee.core import autoplay
from referee.core.state import LEVELS
from tests.support.simulations.practice import market
from tests.support.simulations.tuning import against_three_gentle, among_plain_players

BOB = "1.1"
# Bob has a corner in Lantern Oil (par $300), and one certificate of each other stock.
CORNERED = """new bulls-and-bears ann bob cy edition=practice cash=1000
    transfer 4 lantern from bank to bob gift
    treasurer ann"""


def test_each_level_of_stocks_and_bonds_does_better_than_the_last():
    games = {level: list(among_plain_players(level, range(100))) for level in LEVELS}
    gentle, fair, strong = (median(worths[level] for worths in games[level]) for level in LEVELS)
    assert 5000 < gentle < fair < strong
    assert median(worths["random"] - worths["gentle"] for worths in games["gentle"] if "random" in worths) > 0


@pytest.mark.parametrize("seed", range(12))
def test_no_seat_holds_up_a_year_under_any_house_rules(seed):
    """`market` enters `next` after the seats have moved, and that is refused while one of them is short."""
    choice = Random(seed).choice
    house = (
        f"margin=on dice={choice(['once', 'first-year', 'every-year'])} market={choice(['dice', 'card'])} "
        f"dividends={choice(['after', 'before'])} floor={choice(['ordered', 'open'])} cash={choice([900, 5000, 10**9])}"
    )
    assert market(seed, LEVELS, house).state.finished


def test_strong_meets_a_margin_call_and_leaves_the_floor(play):
    host = play("""new stocks-and-bonds ann bob margin=on
        7; 8; none; bob buy 10 metro; next
        7; 8; none; next; bob buy 20 stryker margin, 2000 bonds; next
        autoplay bob strong
        7; 8; stryker -65""")
    state = host.table.state
    assert state.prices["stryker"] == 20 and not state.held(BOB, "debt") and BOB not in state.unfinished()


@pytest.mark.parametrize("level", LEVELS)
def test_a_rivals_private_books_change_none_of_its_moves(play, level):
    def moves(anns_trade):
        host = play(
            f"new stocks-and-bonds ann bob\n7; 8; none\n{anns_trade}\nautoplay bob {level}\nnext\n4; 9; none\nnext"
        )
        return [moment.head.entry for moment in host.table.history.moments if moment.record.header.by_referee]

    assert moves("ann buy 50 stryker; ann pass") == moves("transfer 900 from ann to bank fine") != []


def test_a_seat_is_shown_only_what_the_table_screen_shows(play):
    def seen(secrets):
        table = play(f"{CORNERED}\n{secrets}\nroll 1 3").table
        return table.game.strategy().seen_from(table.state, "1.2")

    plain = seen("note nothing")
    assert plain == seen("transfer 2 lantern from bank to bob gift\ntransfer 3 kodak from bank to ann gift")
    assert not plain.fees and plain.books[BOB] == {"stock6": 500} and not plain.books["1.0"]


@pytest.mark.parametrize("level", LEVELS)
def test_it_raises_cash_without_breaking_its_corner_until_it_must(play, level):
    host = play(f"{CORNERED}\nautoplay bob {level}\nbill bob 4300 to bank fine")  # All his cash and other stock.
    assert not host.table.state.bills and host.table.state.certificates(BOB, "stock6") == 5
    host.play("bill bob 300 to bank fine")
    assert not host.table.state.bills and host.table.state.certificates(BOB, "stock6") == 4


def test_only_gentle_forgets_a_fee(play):
    def claims(level, name):
        host = play(f"{CORNERED}\nrename bob {name}\nautoplay {name} {level}\nroll 1 3")
        return not host.table.state.fees

    names = [f"Bob{letter}" for letter in "abcdefghijkl"]
    assert {claims("gentle", name) for name in names} == {True, False}
    assert all(claims("fair", name) for name in names[:4])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("deal", "is_taken"),
    [
        ("ann sell kodak to bob for 700", True),
        ("bob sell boston to ann for 300", True),
        ("ann sell lantern to bob for 400", True),
        ("ann sell kodak to bob for 900", False),
        ("bob sell kodak to ann for 700", False),
        ("bob sell kodak to ann for 800", False),
        ("bob trade kodak to ann for boston", False),
        ("bob sell lantern to ann for 3000", False),
    ],
)
def test_a_deal_typed_at_the_console_is_an_offer_to_the_seat(play, level, deal, is_taken):
    host = play(f"{CORNERED.replace('1000', '7500')}\nautoplay bob {level}")
    if is_taken:
        host.play(deal)
        assert host.table.history.now.number == 5
    else:
        assert "Bob (referee) declines" in host.refused(deal)
        host.play(f"autoplay bob off\n{deal}")


def test_a_seat_uses_its_warrant_toward_a_corner(play):
    host = play(f"{CORNERED}\ntransfer 1 warrant from bank to bob gift\nautoplay bob\nroll 2 3")
    assert host.table.state.certificates(BOB, "stock6") == 6 and not autoplay.next_move(
        host.table.game, host.table.state
    )


def test_strong_wins_two_games_in_five_against_three_gentle():
    assert against_three_gentle("strong", range(20)) >= 0.4
