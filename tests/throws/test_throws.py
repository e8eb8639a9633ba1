"""`throws=`: Enter for a table with no dice, and one market for several games."""

import json
from random import Random

import pytest

from referee.core.rules import Refusal
from referee.core.state import TABLE
from referee.papers.exports import transcript
from tests.support.host import BOX, referee
from tests.support.scenes import seen
from tests.support.served import text_of

TWO_YEARS = "3 4\n8\nstryker +17\nnext\n2\n5 6\ngrowth +10 dividend 2\n"


def default_line(host):
    return host.table.game.waiting(host.table.state).default


def press_enter_to_the_end(host):
    while not host.table.state.finished:
        host.play(default_line(host) or "next")


def copy_of(play, source, rules=""):
    return play(f'new stocks-and-bonds Cy Dee throws="{source.path}" {rules}')


def test_enter_throws_nothing_at_a_table_with_dice(play):
    assert default_line(play("new stocks-and-bonds Ann Bob")) == ""
    assert default_line(play(f"new bulls-and-bears Ann Bob Cy {BOX}")) == ""


def test_enter_throws_and_draws_and_a_typed_throw_still_counts(console):
    host = console("new stocks-and-bonds Ann Bob throws=referee")
    host.enter("7").sees("Bull market").enter("").sees("#3 roll", " random").enter("").sees("#4 card", "buying")


def test_enter_throws_in_bulls_and_bears_which_cannot_copy(play):
    host = play(f"new bulls-and-bears Ann Bob Cy throws=referee {BOX}")
    assert default_line(host) == "roll random"
    assert "table or referee" in host.refused(f"throws={host.path}")
    host.refused("roll 3 4 copied")


@pytest.mark.parametrize("rules", ["", "market=card", "dice=first-year", "dice=every-year market=card"])
def test_a_copy_has_the_same_prices_in_every_year(play, rules):
    source = play(f"new stocks-and-bonds Ann Bob throws=referee floor=open years=4 {rules}")
    press_enter_to_the_end(source)
    copy = copy_of(play, source, f"years=4 margin=on {rules}")
    press_enter_to_the_end(copy)
    assert copy.table.state.postings == source.table.state.postings
    assert len(copy.table.state.postings["metro"]) == 5
    assert referee("verify", copy.path).returncode == 0


def test_the_record_says_what_was_copied_and_a_typed_throw_counts(play):
    copy = copy_of(play, play(f"new stocks-and-bonds Ann Bob\n{TWO_YEARS}"))
    assert "roll 3 4 copied" in (answer := copy.play("roll random")) and "Copied from another game" in answer
    copy.play("roll 12")
    assert copy.last == "roll 12"
    copy.play("card random")
    assert copy.last == "card Stryker +17 copied"
    copy.play("amend 3 roll random")
    assert copy.last == "amend 3 roll 8 copied"
    copy.play("next\nrandom\nrandom\nrandom")
    assert copy.last == "card Growth +10 dividend 2 copied"


def test_what_stands_is_copied_even_while_that_game_goes_on(play):
    source = play("new stocks-and-bonds Ann Bob\n7\n9\nundo")
    copy = copy_of(play, source)
    copy.play("roll random")
    assert "has not got this far" in copy.refused("roll random")
    source.play("4\nnone\namend 5 roll 5")
    copy.play("roll random")
    assert copy.last == "roll 5 copied"


def test_other_dice_rules_throw_nothing(play):
    copy = copy_of(play, play("new stocks-and-bonds Ann Bob dice=every-year\n7"))
    assert "`dice=every-year`" in copy.refused("roll random")
    copy.play("dice=every-year\nroll random")
    assert copy.last == "roll 7 copied"


def test_a_game_that_has_moved_or_been_replaced_throws_nothing_until_it_is_named_again(play, tmp_path):
    source, stranger = play("new stocks-and-bonds Ann Bob\n7"), play("new stocks-and-bonds Ann Bob\n9")
    copy = copy_of(play, source)
    source.close(), stranger.close()
    moved = source.path.rename(tmp_path / "Period 1.game")
    assert "There is no game at" in copy.refused("roll random")
    stranger.path.rename(source.path)
    assert "another game" in copy.refused("roll random")
    copy.play(f'throws="{moved}"\nyears=5')
    copy.reopen()
    copy.play("roll random")
    assert copy.last == "roll 7 copied"


def test_a_file_that_is_no_such_game_is_refused_at_once(play):
    host, other = play("new stocks-and-bonds Ann Bob"), play("new bulls-and-bears Ann Bob Cy")
    assert "`referee`" in host.refused("throws=refree")
    assert "not a game of Stocks & Bonds" in host.refused(f"throws={other.path}")


def test_nothing_shows_what_has_not_come_or_where_it_is_kept(play, tmp_path):
    source = play(f"new stocks-and-bonds Ann Bob\n{TWO_YEARS}")
    copy = copy_of(play, source)
    copy.play("roll random\nroll random")
    assert copy.table.preview("card random") == "The referee's own throw or draw."
    with pytest.raises(Refusal, match="comes last"):
        copy.table.preview("card random; next")
    assert "Stryker" not in copy.refused("card random; cy buy 99 metro")
    shown = json.loads(referee("show", copy.path, "--json").stdout)
    assert shown["house_rules"]["throws"] == "copied"
    assert referee("export", copy.path, "-o", tmp_path / "report.html").returncode == 0
    assert source.path.name not in (tmp_path / "report.html").read_text(encoding="utf-8") + copy.play("log\nrules")


@pytest.mark.parametrize("seed", range(3))
def test_a_transcript_replays_without_the_other_game(play, seed):
    chance = Random(seed)
    source = play("new stocks-and-bonds Ann Bob throws=referee floor=open years=3")
    press_enter_to_the_end(source)
    copy = copy_of(play, source, "years=3")
    while not copy.table.state.finished:
        copy.play(default_line(copy) or "next")
        if chance.random() < 0.2:
            copy.play("undo")
            copy.reopen()
    source.close()
    source.path.unlink()
    again = play("\n".join(transcript(copy.table.game, copy.table.history.now.head)))
    assert again.table.state == copy.table.state
    assert again.table.state.postings == source.table.state.postings


def test_a_rematch_changes_house_rules_keeps_the_title_and_leaves_a_known_market(play):
    source = play(f"new stocks-and-bonds Ann Bob\n{TWO_YEARS}")
    host = copy_of(play, source, "years=5")
    host.play('title "Period 2"\nfinish')
    assert "same players" in host.refused("rematch Eve")
    assert "off or on" in host.refused("rematch margin=maybe")
    host.play("rematch margin=on")
    state = host.table.state
    assert [state.title, *map(state.house.get, ("margin", "years", "throws"))] == ["Period 2", "on", "5", "referee"]
    host.play(f"rematch throws={source.path}\nroll random")
    assert host.last == "roll 3 4 copied"


def test_no_phone_is_shown_the_path(served, play):
    source = play("new stocks-and-bonds Ann Bob years=1\n7\n8\nnone")
    (box := source.path.with_name("box.txt")).write_text("teach dividend shady 9\n")
    served.play(
        f"new stocks-and-bonds Cy Dee throws={source.path} edition={box}\nroll random\nroll random\ncard random"
    )
    served.play(f"throws=referee\nthrows={source.path}\nfinish")
    phone = served.link("cy")
    pages = [text_of(link) for link in (phone, f"{phone}/statement", f"{phone}/report", served.link("table"))]
    pages += [text_of(f"{phone}/entry/{number}") for number in range(1, 8)]
    assert "Cy" in pages[1] and "Seal" in pages[2] and "$5,000" in pages[4]
    assert not any(source.path.parent.name in page for page in pages)


def test_an_undo_that_takes_back_throws_is_announced_while_they_are_made_again(play):
    host = play("new stocks-and-bonds Ann Bob throws=referee\n7\n8\nnone\nann buy 10 metro\nnext")
    host.play("roll random\nroll random\ncard random\nundo to 5\nundo\nredo\nundo\nredo\nnext\nroll 7")
    notice = "An undo went back to entry 5. It took back 2 throws and 1 card of Year 2."
    assert notice in seen(host, TABLE) and notice in seen(host, "bob")
    host.play("8\nnone\nnext\nnext")
    assert "undo" not in seen(host, TABLE)


def a_copy_of_year_one(play, source):
    copy = copy_of(play, source)
    copy.play("roll random\nroll random\ncard random\nnext")
    return copy


@pytest.mark.parametrize(("choice", "metro"), [("amend 3 roll 9 copied", 124 - 6), ("amend 3 roll 8", 124)])
def test_a_source_that_was_amended_after_it_was_copied_is_named_with_both_ways_on(play, choice, metro):
    source = play(f"new stocks-and-bonds Ann Bob\n{TWO_YEARS}")
    copy = a_copy_of_year_one(play, source)
    source.play("amend 3 roll 9")
    assert f"`{choice}`" in copy.refused("roll random")
    copy.play(f"{choice}\ncheck price metro {metro}\nroll random\nroll random\ncard random")


def test_an_amendment_of_the_source_that_moves_no_price_does_not_stop_the_copying(play):
    source = play(f"new stocks-and-bonds Ann Bob\n{TWO_YEARS}")
    copy = a_copy_of_year_one(play, source)
    source.play("amend 2 roll 9")  # It is still a bull market.
    copy.play("roll random\nroll random\ncard random")
    assert copy.table.state.postings == source.table.state.postings


@pytest.mark.parametrize("is_taught_late", [False, True])
def test_a_source_with_another_calculator_is_refused_with_the_line_that_makes_them_alike(play, is_taught_late):
    source, lesson = play(f"new stocks-and-bonds Ann Bob\n{TWO_YEARS}"), "insert 1 teach calculator bull 8 metro +1"
    copy = copy_of(play, source)
    copy.play("roll random\nroll random")
    if is_taught_late:
        copy.play("card random\nnext")
    source.play(lesson)
    line = "roll random" if is_taught_late else "card random"
    copy.play(f"{copy.refused(line).splitlines()[-1]}\n{line}\ncheck price metro 101")
