"""A withheld dividend, a sold-out Buy space, an excused toll, a lost turn and a lapsed fee."""

from contextlib import closing

import pytest

from referee.cli.common import GRAMMARS
from referee.papers.exporting import report_page
from referee.sitting.sitting import Sitting
from referee.views.statement import Statements
from tests.support.asking import answer, situation
from tests.support.host import ROOT


def statement(host, name):
    """Everything that the player's phone can show of each entry, by its number."""
    history, player = host.table.history, next(key for key, one in host.table.state.names.items() if one == name)
    lines = Statements(history).whole(history.now, player).lines
    return {line.number: " ".join((line.summary, *line.workings, line.mark, line.old_words)) for line in lines}


def test_a_withheld_dividend_is_in_the_log_why_and_the_statement(play):
    host = play(situation("sb-past"))
    told = "Uranium stood at $36, under $50, and so paid Lily nothing."
    assert told in host.play("log lily year 4") and told in host.play("log uranium year 4")
    assert told in host.play("why 23") and "dividends: printed rule" in host.play("why 23")
    assert "Uranium stood at $36, under $50, and so paid you nothing." in statement(host, "Lily")[23]
    assert "Uranium" not in statement(host, "Bob")[23]


def test_nothing_is_withheld_at_50_from_a_stock_with_no_dividend_or_at_closing(play):
    start = "new stocks-and-bonds ann bob years=2\nroll 7\nroll 8\ncard none\nann buy 10 uranium, 10 stryker\nnext\n"
    # A bear 7 takes Uranium from $93 to $85, and Stryker from $95 to $80.
    assert "stood at" not in play(start + "roll 8\nroll 7\ncard uranium -35 stryker -40").play("log all")
    host = play(start + "roll 8\nroll 7\ncard uranium -36\nnext\nnext\nroll 8\nroll 7\ncard none")
    assert host.play("log all").count("stood at") == 1 and "stood at $49" in host.play("log year 2")


def test_dividends_that_are_paid_before_the_posting_go_by_the_old_price(play):
    host = play(situation("sb-past").replace("margin=on", "margin=on dividends=before"))
    assert "stood at" not in host.play("log lily year 3")
    assert "stood at $46" in host.play("log lily year 4") and "stood at $36" in host.play("log lily year 5")


def test_a_repair_marks_a_withheld_dividend_on_the_statement(play):
    host = play(situation("sb-past") + "amend 17 card uranium -26")
    assert "by entry 31" in statement(host, "Lily")[17] and "stood at $45" in statement(host, "Lily")[17]


@pytest.mark.parametrize(
    ("name", "number", "in_the_log", "on_the_phone"),
    [
        ("Bob", 8, "no Eastman Kodak left, so Bob buys nothing", "so you buy nothing"),
        ("Ann", 11, "Ann is excused the toll", "You are excused the toll"),
        ("Bob", 11, "Bob's toll of $800 on Eastman Kodak is not due from Ann", "Your toll of $800"),
        ("Cy", 12, "Cy loses this turn", "You lose this turn"),
    ],
)
def test_what_a_throw_left_undone_is_told_to_the_one_whom_it_concerns(play, name, number, in_the_log, on_the_phone):
    host = play(situation("bb-missed"))
    assert in_the_log in host.play(f"log {name}") and in_the_log in host.play(f"why {number}")
    assert on_the_phone in statement(host, name)[number]


def test_an_excused_toll_does_not_show_whose_corner_it_was(play):
    assert "Kodak" not in statement(play(situation("bb-missed")), "Ann")[11]


def test_the_host_learns_what_a_lapsed_fee_came_to_and_no_player_does(play):
    host = play(situation("bb-past"))
    assert "It came to $2,000" in host.play("why 10") and "It came to $2,000" in host.play("log walt turn 5")
    for name in ("Ruth", "Walt"):
        assert "lapsed" in statement(host, name)[10] and "2,000" not in statement(host, name)[10]
    assert not any("It came to" in report_page(host.table.history, player) for player in host.table.state.names)


def test_a_fee_that_is_still_open_is_never_hinted_at(play):
    output = play(situation("bb-claim")).play("ask fees\nask payments ruth with sam\nask debt ruth")
    assert "3,000" not in output and "missed" not in output


def test_a_game_that_an_earlier_release_saved_is_explained_too(tmp_path):
    path = tmp_path / "old.game"
    path.write_bytes((ROOT / "tests" / "audit" / "format-2-lapsed-fee.game").read_bytes())
    with closing(Sitting(path, GRAMMARS, playing=True)) as table:
        assert "It came to $2,000" in answer(table, "why 10") and "Ruth is excused the toll" in answer(
            table, "log ruth"
        )


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("why did amelia get no dividend", "Years 1 and 2: Amelia held no stock when dividends were paid"),
        ("why ben no dividend year 2", "Year 2: Metro pays no dividend. Ben held no other stock."),
        ("why ben dividend year 2", "Year 2: Metro pays no dividend. Ben held no other stock."),
        ("why farid pioneer dividend year 2", "Year 2: Farid held no Pioneer when dividends were paid"),
        ("why cy no dividend year 2", "Year 2: Cy did get a dividend."),
        ("why di no dividend year 2", "under $50, and so paid Di nothing."),
        ("why ed no dividend year 2", "Year 2: Valley went bankrupt."),
        ("why cy no dividend year 3", "No dividends fell due"),
    ],
)
def test_a_player_who_got_no_dividend_is_told_the_true_reason(play, question, reason):
    host = play(
        "new stocks-and-bonds Amelia Ben Farid Cy Di Ed\nroll 7\nroll 8\ncard none\n"
        "ben buy 10 metro\ncy buy 10 pioneer\ndi buy 10 uranium\ned buy 10 valley\nnext\n"
        "roll 8\nroll 7\ncard uranium -36 valley -120\nnext\nfarid buy 10 pioneer\nnext"
    )
    told = answer(host.table, question)
    assert reason in told and "It stood at" not in told
