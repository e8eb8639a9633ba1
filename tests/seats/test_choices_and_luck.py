"""The expectation of a posting, and the split of a gain into choices and luck."""

import csv
import re
from fractions import Fraction
from statistics import mean, stdev

import pytest

from referee.core.entries import Roll
from referee.core.state import TABLE
from referee.games.stocks_and_bonds import GAME
from referee.games.stocks_and_bonds.rules.entries import Draw
from referee.games.stocks_and_bonds.seats.luck import splits
from referee.games.stocks_and_bonds.seats.outlook import outlook
from referee.papers import exports
from referee.papers.report import Reports
from referee.views.comparisons import final_blocks
from tests.support.scenes import seen, text_in
from tests.support.simulations.practice import PLAIN, market

WAYS = {throw: 6 - abs(throw - 7) for throw in range(2, 13)}
# Metro goes to 124 and Ann buys 40. Then 124 + 28 = 152 splits to 76, so her 80 shares gain $1,120.
ONE_CHOICE = "new stocks-and-bonds ann bob years=1\n7\n8\nnone\nann buy 40 metro\nbob buy 1000 bonds\nnext\n5\n5\n"


def rows(host):
    text = exports.results_sheet(host.table.game, host.table.history.now.head).as_csv()
    return {row["player"]: row for row in csv.DictReader(text.splitlines())}


def test_what_one_share_expects_at_the_opening_prices(play):
    expected = outlook(play("new stocks-and-bonds ann bob").table.state).expected
    given = "893/72 923/72 32/3 641/72 5563/432 923/72 10153/864 343/36 269/24 1/20"
    assert list(expected.values()) == [Fraction(figure) for figure in given.split()]


def test_a_two_or_a_twelve_sets_a_stock_one_time_in_five_when_each_has_its_own_throw(play):
    odds = outlook(play("new stocks-and-bonds ann bob dice=every-year").table.state).odds
    assert sum(odds) == 1
    assert 2 * max(odds) == (1 - Fraction(34, 36) ** 9) / 2 == pytest.approx(0.201, abs=0.0005)


@pytest.mark.parametrize("house", ["", "dividends=before", "market=card", "years=3"])
def test_the_expectation_is_the_mean_of_every_posting_that_the_rules_could_make(play, house):
    """Near a split, a bankruptcy and the $50 line, with a loan, bonds and a card gone."""
    host = play(f"""new stocks-and-bonds ann bob margin=on cash=20000 {house}""")
    by_card = house == "market=card"
    for year, card in enumerate(["uranium -75 shady -60 growth +20", "growth +8", "valley +1"]):
        host.play(f"card bull {card}\nroll 2" if by_card else f"roll 7\nroll 2\ncard {card}")
        host.play("next" if year else "")
        if year == 0:
            host.play("ann buy 100 uranium, 20 shady, 30 growth, 2000 bonds")
        if year == 1:
            host.play("ann buy 20 united margin")
        if year == 2:
            host.play("ann buy 100 uranium, 10 pioneer")
        host.play("next")
    start, total = host.table.state, Fraction()
    cards = [card for card in start.deck.values() if card.effects != "Growth +8"]
    assert len(cards) == 35
    for card in cards:
        for throw, ways in WAYS.items():
            posting = [[Roll((market,)), Roll((throw,)), Draw(card)] for market in (7, 8)]
            for entries in [[Draw(card), Roll((throw,))]] * 2 if by_card else posting:
                state = start
                for entry in entries:
                    state = GAME.decide(state, entry).state
                total += Fraction(ways, 36 * 2 * 35) * (state.worth("1.0") - start.worth("1.0"))
    assert outlook(start).change_in_worth(start, "1.0") == total


@pytest.mark.parametrize(
    "house", ["", "margin=on", "dice=first-year", "dice=every-year", "market=card", "dividends=before", "floor=open"]
)
def test_luck_averages_to_nothing_and_the_parts_add_up(house):
    lucks = []
    for seed in range(100):
        table = market(seed, PLAIN[1:3], f"years=4 {house}")
        found = splits(table.head.path())
        assert [split.gain for split in found.values()] == [table.state.worth(player) - 5000 for player in found]
        lucks.append(mean(split.luck for split in found.values()))
    assert abs(mean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


def test_nothing_is_shown_until_the_game_ends_and_then_every_paper_has_it(play):
    host = play(ONE_CHOICE)
    reports = Reports(host.table.history)
    assert "choices" not in rows(host)["Ann"]
    assert "luck" not in (reports.for_the_host() + reports.for_a_player("1.0")).lower()
    host.play("none")
    # At Closing no dividend is paid, and Metro has none: it expects 923/72 and half a dollar for each odd split.
    ann, bob = rows(host)["Ann"], rows(host)["Bob"]
    assert int(ann["choices"]) + int(ann["luck"]) == 1120
    assert 40 * 923 / 72 <= int(ann["choices"]) <= 40 * (923 / 72 + 0.5)
    assert (bob["choices"], bob["luck"], bob["score_percent"]) == ("0", "0", "0")
    reports = Reports(host.table.history)
    assert f"With average dice, your choices would have gained ${ann['choices']}." in reports.for_a_player("1.0")
    assert f"Good luck added ${ann['luck']}." in reports.all_sheets()
    papers = text_in(reports.for_the_host() + reports.for_a_player("1.0")) + seen(host, "ann") + seen(host, TABLE)
    assert "luck" in papers and not re.search("[Ss]core|decision", papers)
    ranked = final_blocks(host.table.game, host.table.history.now.head, None)[0]
    assert [item.name for item in ranked.items] == ["Ann"]  # The market did nothing to Bob.


def test_transfers_by_hand_and_debt_written_off_are_lines_of_their_own(play):
    host = play("""new stocks-and-bonds ann bob cy margin=on
        7; 8; none; ann buy 10 stryker; next
        7; 8; none; next; ann buy 80 stryker margin
        transfer 100 from bob to ann "a gift"
        cy leave; next
        7; 8; stryker -99
        finish""")
    # Ann has $550 and 90 Stryker at $90, and owes $3,600. The stock fails, and she is charged $180.
    ann = rows(host)["Ann"]
    assert int(ann["choices"]) + int(ann["luck"]) == -50 - 8100 - 180
    assert (ann["by_hand"], ann["written_off"]) == ("100", "3230")
    sheet = text_in(Reports(host.table.history).for_a_player("1.0"))
    assert "Gain on $5,000 -$5,000" in sheet and "Written off +$3,230" in sheet
    assert "Written off +$3,230 -$5,000" in seen(host, TABLE)
    assert rows(host)["Bob"]["by_hand"] == "-100"
    assert (rows(host)["Cy"]["choices"], rows(host)["Cy"]["luck"]) == ("0", "0")


def test_the_score_does_not_follow_the_size_of_the_fortune(play):
    host = play(ONE_CHOICE.replace("bob buy 1000 bonds", "transfer 5000 from bank to bob gift\nbob buy 80 metro"))
    host.play("none")
    ann, bob = splits(host.table.history.now.head.path()).values()
    assert bob.expected == 2 * ann.expected and bob.score == pytest.approx(ann.score)


def test_borrowing_for_a_good_stock_raises_the_score_since_it_ignores_risk(play):
    host = play("""new stocks-and-bonds ann bob margin=on years=3
        7; 8; none; ann buy 10 metro; bob buy 10 metro; next
        7; 8; none; next; ann buy 20 metro; bob buy 40 metro margin; next
        7; 8; none""")
    assert "Good and bad luck" in host.play("finish")
    ann, bob = splits(host.table.history.now.head.path()).values()
    assert ann.score < bob.score < 1
