"""`why`, `log` and `rules`."""

import re
from contextlib import closing

import pytest

from referee.audit.log import Filter, as_data
from referee.console.draw import plain
from tests.support.bots import BOTS
from tests.support.host import FIRST_THROW, YEAR_ONE, converse
from tests.support.simulations.games import simulate

SPLIT = YEAR_ONE + "a b 20 stry\nbob buy 10 valley\nnext\nroll 5\nroll 5\ncard none\n"


def test_an_entry_is_answered_with_its_arithmetic(play):
    answer = play(SPLIT.removesuffix("card none\n")).play("card none")
    assert "Stryker 95 + 56 = 151: splits to 76. Ann's 20 Stryker shares become 40." in answer
    assert "Bob collects 10 Valley × $3 = $30." in answer
    assert answer.endswith("Broker → Ann 20 Stryker\n")


def test_why_an_entry_gives_what_was_typed_when_the_rule_and_the_balances(play):
    answer = play(SPLIT).play("why 5")
    assert re.search(r'Typed as "a b 20 stry" at \d{4}-\d\d-\d\d \d\d:\d\d', answer)
    assert "20 Stryker at $95 = $1,900" in answer and "buying: printed rule" in answer
    assert re.search(r"Ann +cash +\$5,000 +\$3,100", answer) and re.search(r"Ann +Stryker +0 +20", answer)


def changes(statement):
    return [int(re.sub("[$,]", "", change)) for change in re.findall(r"^ +#\d+ +([+-][$\d,]+)", statement, re.M)]


def test_why_a_figure_lists_the_lines_that_make_it(play):
    host = play(SPLIT)
    assert changes(host.play("why bob cash")) == [5000, -1150, 30]
    assert changes(host.play("why ann stryker")) == [20, 20]
    assert changes(host.play("why price stryker")) == [100, -5, -19]
    assert re.search(r"worth: \$6,140.*\$3,100 +cash.*\$3,040 +40 Stryker at \$76", host.play("why ann worth"), re.S)


@pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in BOTS for seed in range(20, 26)])
def test_every_statement_adds_up_and_every_entry_can_be_explained(game, seed, tmp_path):
    with closing(simulate(game, seed, tmp_path / "g.game")[0]) as table:
        state = table.state
        for player, name in state.names.items():
            for asset in ("cash", *state.quotes()):
                statement = plain(table.enter(f'why "{name}" "{state.label(asset)}"'))
                assert sum(changes(statement)) == state.held(player, asset)
        for stock, price in state.quotes().items():
            assert sum(changes(plain(table.enter(f'why price "{state.label(stock)}"')))) == price
        for number in range(1, table.history.now.number + 1):
            assert plain(table.enter(f"why {number}")).startswith(f"#{number} ")
            assert f"After entry {number} " in plain(table.enter(f"at {number}"))


def numbers(log):
    return [int(number) for number in re.findall(r"^#(\d+)", log, re.M)]


def test_log_filters_by_player_stock_and_year(play):
    host = play(SPLIT)
    assert numbers(host.play("log bob")) == [1, 6, 10]
    assert numbers(host.play("log ann stryker")) == [5, 10]
    assert numbers(host.play("log year 2")) == [8, 9, 10]
    assert numbers(play(FIRST_THROW + "12\nnothing\n13\nnothing").play("log turn 2")) == [9, 10]


def test_log_keeps_undone_and_amended_entries_and_marks_hand_transfers(play):
    answer = play(SPLIT + "undo\namend 5 ann buy 30 stryker\nstrike 6\ntransfer 5 from bank to cy tip").play("log")
    assert "#10 card none  [undone]" in answer
    assert "#5 Ann buy 20 Stryker  [amended by #12 to: Ann buy 30 Stryker]" in answer
    assert "#6 Bob buy 10 Valley  [struck by #13]" in answer
    assert re.search(r"#14 transfer .*\[BY HAND\]", answer)


def test_rules_say_whether_they_are_printed_ours_or_this_tables(play):
    host = play(FIRST_THROW.replace("cy", "cy fees=auto"))
    assert host.play("rules corner").startswith("corner: printed rule\n")
    assert "our ruling, against the sheet's letter" in host.play("rules solvency")
    assert re.search(r"fees: our ruling.*fees=: house rule.*This table: auto", host.play("rules fees"), re.S)


def test_log_and_why_mark_an_added_step(play):
    host = play(FIRST_THROW + "teach space 3: nothing\nroll 1 2\nroll 1 2\nann sell kodak\nroll 1 2\nroll 1 2")
    host.play("amend 7 teach space 3: sell steel trim")  # Each of the first three throws needs a `settle`.
    assert "#15 settle  [added by #16]" in host.play("log cy steel")
    assert "Cy sells 1 U.S. Steel to the Exchange for $300" in host.play("why 15")
    assert re.search(r"#15 +\+\$300 +\$7,800", host.play("why cy cash"))
    assert "#15 settle goes in after #11" in host.play("why 16")
    assert "#15 settle  [added by #16]  [undone]" in host.play("undo\nlog all")


def test_log_and_why_follow_an_amended_first_entry(play):
    host = play(YEAR_ONE + "ann buy 10 metro\namend 1 new stocks-and-bonds Cy Bob Ann cash=6000")
    assert "[amended by #6 to: new stocks-and-bonds Cy Bob Ann" in host.play("log all")
    assert "Ann starts with $6,000" in host.play("why 1") and "cash=6000, not 5000" in host.play("why 6")
    assert host.play("why ann cash").startswith("Ann's cash: $4,760")


def test_at_a_terminal_a_long_statement_shows_its_end_and_the_way_to_the_rest(play):
    host = play(YEAR_ONE + "transfer 1 from bank to ann tip\n" * 30)
    short = plain(converse(host.table, "why ann cash").told)
    assert changes(short) == [1] * 15 and re.search(r"\$5,015 +Brought forward", short) and "cash all`" in short
    for line in ("why ann cash all", "why ann all"):
        assert changes(plain(converse(host.table, line).told)) == [5000] + [1] * 30
    assert len(changes(host.play("why ann cash"))) == 31


def test_why_and_log_say_whose_phone_an_entry_came_from_and_how_it_got_in(play):
    host = play(YEAR_ONE)
    host.table.queue.send("1.0", "a", "buy 10 metro", "")
    host.play("accept\ntickets auto")
    host.table.queue.send("1.1", "b", "buy 10 metro", "")
    answer = host.play("cy buy 10 metro\nlog")
    assert "#5 Ann buy 10 Metro  [from Ann's phone, accepted by the host]" in answer
    assert "#6 Bob buy 10 Metro  [from Bob's phone, entered automatically]" in answer
    assert "from Ann's phone, accepted by the host" in host.play("why 5") and "phone" not in host.play("why 7")
    phones = [entry["phone"] for entry in as_data(host.table.history, Filter())[4:]]
    assert [phone and (phone["name"], phone["accepted"]) for phone in phones] == [("Ann", True), ("Bob", False), None]


def test_the_log_marks_as_by_hand_only_what_was_moved_by_hand(play):
    host = play(YEAR_ONE + "autoplay all pause\nautoplay cy fair\ntransfer 100 from ann to bob tip")
    marked = [line for line in host.play("log").splitlines() if "BY HAND" in line]
    assert len(marked) == 1 and "transfer" in marked[0]
