"""`check`. In Year 1 here, Metro is $124, Stryker $95 and Valley $115."""

import re

import pytest

from tests.disputes.planting import OPENINGS, place_of_the_true_repair
from tests.support.host import YEAR_ONE, referee

YEAR_TWO = "next\nroll 5\nroll 5\ncard none\n"  # Stryker splits to $76, and Valley pays $3 a share.
SPLIT = YEAR_ONE + "ann buy 20 stryker\nbob buy 10 valley\n" + YEAR_TWO
BULLS = "new bulls-and-bears Ann Bob Cy edition=practice\ntreasurer ann\n"


def tries(message):
    return re.findall(r"^Try: (.+)$", message, re.M)


@pytest.mark.parametrize(
    "line", ["ann stryker 20", "price stryker 151", "year 1", "ann out", "winner ann", "ann worth -5", "ann margin 1"]
)
def test_a_wrong_check_fails(play, line):
    assert play(SPLIT).refused(f"check {line}").startswith("Check failed.")


@pytest.mark.parametrize(
    "line", ["bob sheet 3850 3880", "bob sheet 3,850, $3,880", "bob sheet 3880", "bob sheet 5000 3850 3880", "bob sh 0"]
)
def test_a_right_check_passes_however_the_paper_is_read_out(play, line):
    assert play(SPLIT).play(f"check {line}").startswith("Checked.")


def test_a_paper_need_have_no_line_for_closing(play):
    host = play(SPLIT.replace("cy", "cy years=2") + "next\n" + YEAR_TWO)
    assert host.table.state.finished and host.play("check bob sheet 3850 3880").startswith("Checked.")
    assert host.refused("check bob sheet 3850 3850").startswith("Check failed. Year 2 is the first that differs.")


def test_a_latecomers_paper_has_no_line_from_before_they_joined(play):
    host = play(YEAR_ONE + "join Dee\ndee buy 10 valley\n" + YEAR_TWO)
    assert host.play("check dee sheet 3850 3880").startswith("Checked.")
    assert "That is 3 figures, and Dee's sheet has 2 years" in host.refused("check dee sheet 5000 3850 3880")


def test_a_figure_without_the_years_before_it_does_not_say_where_the_gap_began(play):
    message = play(SPLIT + "next\nnext\nroll 7\nroll 8\ncard none").refused("check bob sheet 3880")
    assert "first that differs" not in message and "may have begun in any year" in message
    assert "Year 2's dividends" in message and "Year 3's dividends" in message


def test_one_figure_too_few_never_gives_the_cash_now_as_last_years(play):
    """Bob ends Year 1 with $3,850, Year 2 with $3,880 and Year 3, so far, with $3,910."""
    host = play(SPLIT + "next\nnext\nroll 7\nroll 8\ncard none")
    latest_two = host.refused("check bob sheet 3880 3000")
    assert "Year 3 is the first that differs. Bob's cash is then $3,910 in the books" in latest_two
    not_yet_written_up = host.refused("check bob sheet 3850 3880")
    assert "agree with the books up to the end of Year 2" in not_yet_written_up and not tries(not_yet_written_up)
    assert "In Year 2, Bob's cash is $3,880 in the books" in host.refused("check bob sheet 3850 3910")
    assert "from Year 2 on" in host.play("check bob sheet 3880 3910")
    assert "Year 0" not in host.refused("check bob sheet 3850 3880 3910 3910")
    host.play("undo to 10")
    assert "In Year 2, Bob's cash is $3,880 in the books" in host.refused("check bob sheet 3000")


def test_the_books_are_never_said_to_hold_without_naming_what_the_search_cannot_find(play):
    left_out_dividends = play(SPLIT).refused("check bob sheet 3850 3850")
    assert "Unless a price was posted wrongly, the books hold, and the mistake is on" in left_out_dividends
    assert "or a claim or a deal was never entered" in play(BULLS).refused("check bob cash 7511")


def test_a_count_too_small_for_shares_is_of_certificates(play):
    assert "is 100" in play(BULLS).play("check ann motors 1")


def test_more_figures_than_years_are_refused(play):
    assert "That is 4 figures, and Bob's sheet has 2 years" in play(SPLIT).refused("check bob sheet 1 2 3 4")


@pytest.mark.parametrize(
    ("typed", "repair"),
    [
        ("bob buy 30 valley", "amend 5 Bob buy 10 Valley"),
        ("bob buy 10 metro", "amend 5 Bob buy 10 Valley"),
        ("cy buy 10 valley", "amend 5 Bob buy 10 Valley"),
        ("note pizza", "insert 5 Bob buy 10 Valley"),
        ("bob buy 10 valley\ncy buy 10 metro\nbob buy 10 valley", "strike 7"),
    ],
)
@pytest.mark.parametrize("count", ["sheet 3850 3880", "cash 3880", "cash 3880 valley 10"])
def test_each_kind_of_slip_is_found_and_its_repair_gives_the_count(play, typed, repair, count):
    host = play(f"{YEAR_ONE}{typed}\n{YEAR_TWO}")
    assert tries(host.refused(f"check bob {count}"))[0] == repair
    host.play(f"{repair}\ncheck bob {count}")


def test_margin_that_was_not_typed_is_found_through_its_charge(play):
    start = SPLIT.replace("cy", "cy margin=on") + "next\nbob buy 1000 bonds\nnext\nroll 7\nroll 8\ncard none"
    host = play(start)  # On margin, Bob would have paid $500 less, and then a charge of $25.
    books = host.table.state.held("1.1", "cash")
    assert tries(host.refused(f"check bob sheet 3850 3380 {books + 475}")) == ["amend 12 Bob buy 1000 Bonds margin"]


def test_a_sheet_names_the_first_year_that_differs_and_shows_it(tmp_path):
    done = referee("play", tmp_path / "g.game", stdin=SPLIT + "check bob sheet 2700 2760")
    assert done.returncode and re.findall(r"Year (\d+)", done.stderr)[0] == "1"
    assert re.search(r"-\$1,150 +Bought: 10 Valley at \$115", done.stderr)
    assert re.search(r"^\s*Try: amend 6 Bob buy 20 Valley$", done.stderr, re.M)


def test_a_wrong_quantity_is_found_in_cash_and_in_shares_since_split(play):
    host = play(SPLIT)
    assert tries(host.refused("check ann cash 4050"))[0] == "amend 5 Ann buy 10 Stryker"
    assert tries(host.refused("check ann stryker 60"))[0] == "amend 5 Ann buy 30 Stryker"
    assert "No single slip" in host.refused("check ann cash 3195")  # One share is no lot.


def test_a_wrong_quantity_is_found_with_or_without_its_dividends(play):
    host = play(SPLIT)
    assert tries(host.refused(f"check bob cash {5000 - 30 * 115 + 30 * 3}"))[0] == "amend 6 Bob buy 30 Valley"
    assert "`amend 6 Bob buy 30 Valley` explains it, if" in host.refused(f"check bob cash {5000 - 30 * 115 + 10 * 3}")


def test_a_wrong_quantity_is_found_after_it_was_sold_as_all(play):
    host = play(YEAR_ONE + "ann buy 20 stryker\nnext\nroll 7\nroll 8\ncard none\nann sell all stryker")
    # Bought at $95 and sold at $90, so 30 shares leave $4,850.
    assert "amend 5 Ann buy 30 Stryker" in tries(host.refused("check ann cash 4850"))


def test_a_repair_that_later_play_was_built_on_is_offered_with_trim(play):
    # Bob's paper has an earlier purchase, which the books let him spend again.
    host = play(YEAR_ONE + "bob buy 10 valley\nbob buy 30 metro")
    assert "amend 5 Bob buy 20 Valley trim" in tries(host.refused("check bob valley 20"))


@pytest.mark.parametrize(("counted", "slip"), [(5030, "left out"), (2730, "made twice"), (6180, "the wrong way")])
def test_a_failed_check_gives_the_gap_and_the_payment_that_explains_it(play, counted, slip):
    message = play(SPLIT).refused(f"check bob cash {counted}")
    assert f"$3,880 in the books, and you counted ${counted:,}: ${abs(counted - 3880):,}" in message
    assert re.findall(r"#(\d+) .*" + slip, message) == ["6"]


def test_income_that_the_paper_left_out_is_named_by_its_year_and_no_card_is_blamed(play):
    host = play(YEAR_ONE + "bob buy 10 valley, 1000 bonds\n" + YEAR_TWO + "next\n" + YEAR_TWO)
    message = host.refused(f"check bob sheet 2850 2850 {host.table.state.held('1.1', 'cash') - 80}")
    assert "Year 2's dividends and interest as a whole, $80. It may have been left out." in message
    assert not tries(message) and "card" not in message


def test_a_gap_that_nothing_explains_leaves_the_books_standing(play):
    host = play(SPLIT)
    assert re.search("the books hold.*adding up", host.refused("check bob sheet 3857 3887"), re.S)
    assert re.search("the books hold.*miscopied", host.refused("check bob sheet 3580 3880"), re.S)


def test_one_figure_says_what_else_to_count(play):
    host = play(YEAR_ONE + "cy buy 10 valley")
    message = host.refused("check bob cash 3850")
    assert "`check Bob cash 3850 Valley N`" in message and "count Cy's Valley" in message


def test_a_repair_is_spelt_with_todays_names(play):
    host = play(SPLIT + "rename bob Robert")
    host.play(tries(host.refused("check robert valley 20"))[0] + "\ncheck robert valley 20")


@pytest.mark.parametrize(
    ("typed", "count", "repair"),
    [
        ("bob sell steel to cy for 900", "cash 8200", 'amend 3 Bob sell "U.S. Steel" to Cy for 700'),
        ("ann sell steel to cy for 900", "cash 8400 steel 0", 'amend 3 Bob sell "U.S. Steel" to Cy for 900'),
        ("bob sell kodak to cy for 900", "steel 0 kodak 100", 'amend 3 Bob sell "U.S. Steel" to Cy for 900'),
        ("note pizza", "cash 8500 steel 0", 'insert 4 Bob sell "U.S. Steel" to Cy for 1000'),
    ],
)
def test_bulls_and_bears_has_the_same_search(play, typed, count, repair):
    host = play(f"{BULLS}{typed}\nroll 2 3")
    assert repair in tries(host.refused(f"check bob {count}"))
    host.play(f"{repair}\ncheck bob {count}")


@pytest.mark.parametrize("variant", OPENINGS)
def test_a_planted_slip_is_among_those_offered_and_nearly_always_first(variant, tmp_path):
    places = [place_of_the_true_repair(variant, seed, tmp_path) for seed in range(6)]
    assert None not in places and places.count(1) >= 5
