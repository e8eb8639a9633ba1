"""Nobody is shown at the bottom of a class."""

import pytest

from referee.core.state import TABLE
from referee.papers.exporting import exported, report_page
from referee.papers.report import LinkedReports, Reports
from tests.support.scenes import seat, seen, text_in, words

PUPILS = ("Abel", "Bria", "Cleo", "Dirk", "Edna", "Finn", "Gwen", "Hugo", "Iris", "Joao")
TOP_FIVE = set(PUPILS[:5])


def year_two(play, books, pupils=PUPILS):
    """Metro rises from $124 to $140 and pays nothing. Abel holds 100 shares, Bria 90, and so on down."""
    purchases = "".join(f"{name} buy {100 - 10 * at} metro\n" for at, name in enumerate(pupils))
    opening = f"new stocks-and-bonds {' '.join(pupils)} cash=20000 books={books}\n7\n8\nnone\n"
    return play(opening + purchases + "next\n7\n8\ncard metro -8")


def named(text):
    return {name for name in PUPILS if name in text}


def all_that_is_shown(host, pupil):
    history, player = host.table.history, seat(host, pupil)
    pages = [seen(host, pupil), words(host.table.screens.statement(player)), report_page(history, player)]
    if host.table.state.finished:
        pages.append(LinkedReports().page(history, player))
    return " ".join(pages)


@pytest.mark.parametrize(("books", "ending"), [("leaderboard", ""), ("leaderboard", "finish"), ("private", "finish")])
def test_only_the_top_five_are_named_and_each_pupil_sees_their_own_place(play, books, ending):
    host = year_two(play, books)
    host.play(ending)
    history = host.table.history
    assert named(seen(host, TABLE)) == named(words(host.table.screens.past(history.now))) == TOP_FIVE
    assert named(all_that_is_shown(host, "iris")) == {*TOP_FIVE, "Iris"}
    for text in (seen(host, "iris"), text_in(report_page(history, seat(host, "iris")))):
        assert "Your place 9 of 10" in text and "Middle of the class $20,880" in text  # 55 shares at $16.
    if ending:
        assert named(LinkedReports().page(history, TABLE)) == TOP_FIVE
    for for_the_host in (host.play("show"), report_page(history), exported(history, "results")):
        assert named(for_the_host) == set(PUPILS)


def test_private_books_give_no_place_before_the_end(play):
    host = year_two(play, "private")
    shown = all_that_is_shown(host, "iris")
    assert named(shown) == {"Iris"} and "Your place" not in shown and "Middle" not in shown


@pytest.mark.parametrize(("books", "pupils"), [("open", PUPILS), ("leaderboard", PUPILS[:8])])
def test_open_books_and_a_table_of_eight_show_everyone(play, books, pupils):
    host = year_two(play, books, pupils)
    assert named(seen(host, TABLE)) == set(pupils)
    host.play("finish")
    assert named(seen(host, "abel")) == named(LinkedReports().page(host.table.history, "1.0")) == set(pupils)


def test_whoever_goes_out_is_not_named(play):
    host = year_two(play, "leaderboard")
    host.play("joao leave")
    for text in (
        seen(host, TABLE),
        all_that_is_shown(host, "abel"),
        words(host.table.screens.past(host.table.history.now)),
    ):
        assert "A player has left the game." in text and "Joao" not in text


def test_a_tie_cannot_single_out_the_last(play):
    host = play(f"new stocks-and-bonds {' '.join(PUPILS)} books=leaderboard\n7\n8\nnone\njoao buy 10 metro")
    host.play("next\n7\n8\ncard metro -40\nfinish")
    table = seen(host, TABLE)
    assert "9 players share the win" in table and "1. A tie of 9 players $5,000" in table and not named(table)


def test_a_sheet_is_headed_by_its_owner(play):
    host = year_two(play, "private")
    host.play("finish")
    sheets = Reports(host.table.history).all_sheets().split("<article")[1:]
    assert [f"<h1>{name}</h1>" in sheet for name, sheet in zip(PUPILS, sheets, strict=True)] == [True] * 10
    joaos = text_in(sheets[-1])
    assert "Worth $20,160 Gain on $20,000 +$160 +0.8%" in joaos and "wins" not in joaos
    assert "All bonds You made $840 less." in joaos and "Even spread" in joaos and "Metro 10 10" in joaos


@pytest.mark.parametrize("line", ["remove iris", f"amend 1 new stocks-and-bonds {' '.join(PUPILS[:8])} trim"])
def test_a_class_of_nine_stays_a_class_of_eight(play, line):
    host = year_two(play, "leaderboard", PUPILS[:9])
    host.play(f"strike 13\n{line}")
    assert len(host.table.state.names) == 8 and named(seen(host, TABLE)) <= {*TOP_FIVE, "Iris"}
    host.play("next\nfinish")
    host.reopen()
    assert named(LinkedReports().page(host.table.history, TABLE)) <= {*TOP_FIVE, "Iris"}
    host.play("rematch")
    assert host.table.state.is_a_class


@pytest.mark.parametrize("line", ["undo", "undo to 9", "strike {}", "remove iris"])
def test_a_ninth_who_joins_makes_a_class_for_good(play, line):
    host = year_two(play, "leaderboard", PUPILS[:8])
    assert not host.table.state.is_a_class
    host.play("join Iris")
    host.play(line.format(host.table.history.now.number))
    assert "Hugo" not in seen(host, TABLE)
    host.play("note later")
    host.reopen()
    assert "Hugo" not in seen(host, TABLE) and host.table.history.now.head.state.is_a_class


def test_a_small_group_can_be_set_up_as_a_class_and_that_can_be_corrected(play):
    host = year_two(play, "leaderboard class=on", PUPILS[:7])
    assert named(seen(host, TABLE)) == TOP_FIVE
    host.play("amend 1 class=off")
    assert named(seen(host, TABLE)) == set(PUPILS[:7])
