"""The results: plans, gains, corners, and the files that carry them home."""

import csv
import io
import re
from contextlib import closing

import pytest

from referee.core.state import TABLE
from referee.papers.exporting import export_to, exported, report_page
from referee.views.comparisons import final_blocks
from referee.views.results import player_results, results
from tests.support.bots import BOTS
from tests.support.host import FIRST_THROW, YEAR_ONE, entries_of
from tests.support.scenes import seen, text_in
from tests.support.simulations.games import simulate

# Ann's 20 Stryker, bought at $95, split and stand at $76. Bob's $4,000 of bonds pay $200.
TWO_YEARS = YEAR_ONE + "ann buy 20 stryker\nbob buy 4000 bonds\nnext\nroll 5\nroll 5\ncard none\n"


def results_of(table):
    return results(table.game, table.history.now.head)


def rows_of(table):
    return list(csv.DictReader(io.StringIO(exported(table.history, "results"))))


def test_results_have_a_row_a_player_in_rank_order(play):
    rows = rows_of(play(TWO_YEARS + "cy leave\nfinish").table)
    assert [list(row.values())[:10] for row in rows] == [
        ["1", "Ann", "6140", "3100", "22.80", "0", "1", "playing", "5000", "6140"],
        ["2", "Bob", "5200", "1200", "4.00", "200", "1", "playing", "5000", "5200"],
        ["", "Cy", "0", "0", "", "0", "0", "left", "5000", ""],
    ]
    assert list(rows[0])[10:] == ["choices", "luck", "by_hand", "written_off", "score_percent"]
    assert list(rows[0])[:4] == ["place", "player", "worth", "cash"]


@pytest.mark.parametrize("ending", ["finish", "roll 7\nfinish", "roll 7"])
def test_a_year_whose_prices_were_never_posted_is_left_out(play, ending):
    table = play(TWO_YEARS + "next\nnext\n" + ending).table
    assert [column for column in rows_of(table)[0] if column.startswith("worth_")] == ["worth_year_1", "worth_year_2"]
    assert ">2</text>" in (page := report_page(table.history)) and ">3</text>" not in page


def test_all_bonds_reinvests_its_interest_in_whole_bonds(play):
    host = play(YEAR_ONE + "next\n7\n7\nnone\nnext\n" * 5)
    bonds, _ = results_of(host.table).yardsticks
    assert bonds.worths[-1] == 5000 + 4 * 250 + 300  # The fourth payment buys a sixth bond.


def test_an_even_spread_puts_a_ninth_in_each_stock(play):
    host = play(YEAR_ONE)
    bought = host.table.state.quotes()
    host.play("next\nroll 5\nroll 5\ncard none")
    state = host.table.state
    expected = 0
    for stock, price in state.quotes().items():
        shares = 5000 / 9 / bought[stock] * (2 if state.postings[stock][-1].split else 1)
        expected += shares * (price + state.dividends[stock])
    assert abs(results_of(host.table).yardsticks[1].worths[-1] - expected) < 1


def test_a_gain_is_split_by_its_source(play):
    table = play(TWO_YEARS + "transfer 10 stryker from ann to bob gift\nfinish").table
    _, plans, gains = final_blocks(table.game, table.history.now.head, "1.1")
    assert {item.name: item.value for item in gains.items} == {
        "Prices": "$0",
        "Dividends": "$0",
        "Interest": "+$200",
        "By hand": "+$760",
    }
    assert plans.items[0].value == "$5,250" and plans.items[0].detail.startswith("You made $710 more.")


def test_a_corner_earns_the_fees_that_were_claimed(play):
    host = play(FIRST_THROW + "transfer 4 kodak from exchange to bob corner")
    state = host.table.state
    fee = state.certificates("1.1", "kodak") * state.par("kodak")
    host.play("12\nbuy kodak\nbob claim")
    (corner,) = results_of(host.table).earnings
    assert (corner.player, corner.amount) == ("1.1", fee)


@pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in BOTS for seed in range(50, 53)])
def test_any_game_can_be_taken_home(game, seed, tmp_path):
    with closing(simulate(game, seed, tmp_path / "g.game")[0]) as table:
        state = table.state
        worths = [int(row["worth"]) for row in rows_of(table) if row["place"]]
        assert worths == sorted(map(state.worth, state.playing), reverse=True)
        assert len(export_to(tmp_path / "reports", table.history, "reports")) == len(state.names)
        assert all(block.items for block in final_blocks(table.game, table.history.now.head, None))
        assert report_page(table.history)


def test_a_gain_is_measured_from_the_worth_that_the_deal_gave(play):
    host = play(FIRST_THROW + "transfer 500 from ann to bob bet\nteach space 3: nothing\n12\nfinish")
    rows = {row["player"]: (row["worth"], row["return_percent"]) for row in rows_of(host.table)}
    assert rows == {"Ann": ("10600", "-4.50"), "Bob": ("11600", "4.50"), "Cy": ("11100", "0.00")}
    assert "corner" not in seen(host, TABLE) and "Worth by turn" in seen(host, TABLE)
    assert "You finish 3rd of 3" in seen(host, "ann")
    assert "Gain on $11,100 -$500 -4.5%" in text_in(report_page(host.table.history, "1.0"))
    level = re.search(r'<polyline points="\d+,(\d+) \d+,(\d+)"', report_page(host.table.history, "1.2"))
    assert level[1] == level[2]  # Cy's line starts where it ends.


def test_a_latecomer_and_a_changed_par_count_in_the_deal(play):
    table = play(FIRST_THROW.replace("treasurer", 'join dee\nteach stock "Acme Copper" 400\ntreasurer')).table
    assert [result.starting_worth for result in player_results(table.game, table.history.now.head)] == [11_200] * 4


def test_a_players_sheet_gives_holdings_by_year(play):
    table = play(TWO_YEARS).table
    grid = "Holdings by year Year 1 2 Stryker 20 40 Cash $3,100 $3,100 Worth $5,000 $6,140"
    assert grid in text_in(report_page(table.history, "1.0"))
    whole = text_in(report_page(table.history))
    assert "Bonds $4,000 $4,000" in text_in(report_page(table.history, "1.1"))
    assert "Stock Board Year 1 2" in whole and "Stryker 95 76*" in whole


def test_a_deal_belongs_to_the_turn_in_which_it_was_made(play):
    host = play(
        "new bulls-and-bears ann bob cy edition=practice\ntreasurer ann\nroll 2 3\ncy sell steel to ann for 900"
    )
    for line in ("note so far", "roll 2 3"):
        host.play(line)
        (cy,) = (row for row in rows_of(host.table) if row["player"] == "Cy")
        assert (cy["worth_turn_1"], cy["worth_turn_2"]) == ("11100", "11500")


def test_the_ending_puts_the_standings_first_and_the_last_one_out_second(play):
    host = play("\n".join(entries_of("bb-whole-game.txt")))
    assert list(map(host.table.state.name, host.table.state.out)) == ["Dee", "Ann", "Cy"]
    order = r"Final standings.*Bob.*Cy +bankrupt.*Ann +bankrupt.*Dee +bankrupt"
    for shown in (
        seen(host, TABLE),
        seen(host, "dee"),
        host.play("undo\nredo"),
        text_in(report_page(host.table.history)),
    ):
        assert re.search(order, shown.split("What each corner earned")[0], re.DOTALL)
    assert [row["player"] for row in rows_of(host.table)] == ["Bob", "Cy", "Ann", "Dee"]


def test_the_analysis_follows_the_standings(play):
    host = play(TWO_YEARS)
    for shown in (host.play("finish"), seen(host, TABLE), seen(host, "cy")):
        assert shown.index("Final standings") < shown.index(" luck") < shown.index("Under the same throws")


def test_a_latecomer_is_set_against_plans_that_begin_when_they_joined(play):
    """$5,000 of bonds pay $250 a year, and Dee is in the game for one payment of the two."""
    table = play(TWO_YEARS + "next\njoin Dee\ndee buy 5000 bonds\nnext\nroll 7\nroll 8\ncard none\nfinish").table
    dee = table.state.playing[-1]
    (anns, *_), (dees, *_) = (final_blocks(table.game, table.history.now.head, one)[1].items for one in ("1.0", dee))
    assert (anns.value, dees.value) == ("$5,500", "$5,250") and dees.detail.startswith("You made the same.")
    assert "Dee $5,250 $0 " in text_in(report_page(table.history))


def test_a_compensation_is_a_source_of_its_own(play):
    table = play(YEAR_ONE + "ann buy 10 valley\nnext\n5\n5\nnone\namend 9 card valley +4 compensate\nfinish").table
    *_, gains = final_blocks(table.game, table.history.now.head, "1.0")
    sources = {item.name: item.value for item in gains.items}
    assert sources["Compensation"] == "+$40" and "By hand" not in sources


def test_every_screen_is_told_which_card_a_repair_changed(play):
    assert "Year 1: card none became card Metro +5." in seen(play(YEAR_ONE + "amend 4 card metro +5"), TABLE)
