"""The Record Sheet. The figures of the first two years are those of the rule sheet's own samples."""

from contextlib import closing

import pytest

from referee.views.record_sheet import record_sheet, sheet_periods
from tests.support.bots import BOTS
from tests.support.host import FIRST_THROW, YEAR_ONE, converse
from tests.support.simulations.games import simulate

ANN = "1.0"
SAMPLE = f"""{YEAR_ONE}
ann buy 20 stryker, 10 uranium
ann buy 10 valley
next; roll 5; roll 5; card none
ann sell all stryker
next
ann buy 30 metro
"""


def rows(host, line="show ann sheet"):
    return [" ".join(row.split()) for row in host.play(line).splitlines()[2:]]


def test_the_sheet_goes_by_year_as_the_papers_samples_do(play):
    assert rows(play(SAMPLE)) == [
        "Start +$5,000 $5,000 Ann starts with $5,000. #1",
        "Year 1 -$3,980 $1,020 Bought: 20 Stryker at $95, 10 Uranium at $93, 10 Valley at $115. #5 #6",
        "Year 2 Ann's 20 Stryker shares become 40. #10",
        "+$90 Dividends and interest. #10",
        "+$3,040 Sold: 40 Stryker at $76. #11",
        "-$2,280 $1,870 Bought: 30 Metro at $76. #13",
    ]


def test_half_of_a_margin_purchase_is_paid_and_the_next_year_is_charged(play):
    host = play(SAMPLE.replace("cy", "cy margin=on").replace("30 metro", "30 metro margin") + "next; 7; 7; none")
    assert rows(host)[-3:] == [
        "-$1,140 $3,010 Bought: 30 Metro at $76 on margin. #13",
        "Year 3 +$90 Dividends and interest. #17",
        "-$57 $3,043 Margin charges. #17",
    ]


def test_a_year_has_a_row_once_it_is_posted_and_a_latecomer_has_none_from_before(play):
    host = play(SAMPLE + "join Dee\nnext\nroll 7")
    assert rows(host, "show bob sheet")[1:] == ["Year 1 $5,000 No change.", "Year 2 $5,000 No change."]
    assert rows(host, "show dee sheet")[1:] == ["Year 2 $5,000 No change."]


def test_the_sheet_is_of_the_books_as_they_stand_after_a_repair(play):
    assert (
        rows(play(SAMPLE + "strike 6"))[1] == "Year 1 -$2,830 $2,170 Bought: 20 Stryker at $95, 10 Uranium at $93. #5"
    )


def test_in_bulls_and_bears_it_has_her_own_turns_and_any_other_that_moved_her_books(play):
    host = play(FIRST_THROW + "teach space 6: pay 300\nroll 2 4\nroll 2 4\nann sell steel to bob for 900\nroll 2 4")
    assert rows(host)[1:] == [
        "Turn 1 -$300 $7,200 Ann pays the Exchange $300 for the space. #8",
        "Turn 3 +$900 $8,100 Ann sells 1 U.S. Steel to Bob for $900. #10",
    ]


def test_each_figure_has_the_entries_behind_it(play):
    history = play(SAMPLE).table.history
    balance, _, income, *_ = record_sheet(history.game, history.now.head, ANN, as_you=True).periods[-1]
    assert income.entries == ((10, "You collect 10 Uranium × $6 = $60."), (10, "You collect 10 Valley × $3 = $30."))
    ((number, told),) = balance.entries
    assert number == 13 and told.startswith("$1,020 + $90 + $3,040 - $2,280 = $1,870. You then had $1,870, 10 Uranium")


def test_a_terminal_shows_the_latest_part_of_a_long_game(play):
    host = play(YEAR_ONE.replace("cy", "cy years=20 floor=open") + "next; 7; 7; none\n" * 13)
    sheet, more = converse(host.table, "show ann sheet").told
    assert sheet.rows[0][0] == "Year 3" and "`show Ann sheet all`" in more.text
    assert converse(host.table, "show ann sheet all").told[0].rows[0][0] == "Start"


@pytest.mark.parametrize("line", ["show ann record sheet", "show ann's sheet", "SHOW A SHEET"])
def test_the_sheet_can_be_asked_for_as_people_say_it(play, line):
    assert play(SAMPLE).play(line).startswith("Ann: Record Sheet")


@pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in BOTS for seed in range(40, 43)])
def test_the_lines_add_up_to_each_balance_and_the_last_is_the_players_cash(game, seed, tmp_path):
    with closing(simulate(game, seed, tmp_path / "g.game")[0]) as table:
        for player in table.state.names:
            cash = 0
            for period in sheet_periods(table.game, table.history.now.head, player):
                cash += sum(line.amount for line in period.lines)
                assert cash == period.cash
            assert cash == table.state.held(player, "cash")
