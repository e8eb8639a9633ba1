"""The effects that reach other players, give or take goods, or depend on the throw or on Start."""

import pytest

from tests.support.host import FIRST_THROW

CORNER = 'transfer 400 electric from exchange to bob "corner"\n'


@pytest.fixture
def draws(play):
    """Ann, the Treasurer, throws a five and draws these effects."""
    return lambda effects, before="": play(f"{FIRST_THROW}{before}\nteach space 5: draw\nroll 2 3\ncard {effects}")


@pytest.mark.parametrize(
    ("effects", "gains"),
    [
        ("everyone pay 200", (-200, -200, -200)),
        ("everyone else collect 300", (0, 300, 300)),
        ("everyone collect 2 per share of electric", (200, 1000, 200)),
        ("everyone pay 100 to treasurer", (200, -100, -100)),
        ("pay 300 to treasurer", (0, 0, 0)),
        ("pay 500 to left", (-500, 500, 0)),
        ("collect 500 from right", (500, 0, -500)),
        ("collect 100 times the throw", (500, 0, 0)),
        ("everyone if seat pay 100 else pay 400", (-400, -400, -400)),
        ("if holding kodak collect 700", (700, 0, 0)),
    ],
)
def test_money_goes_between_the_players_named(draws, effects, gains):
    host = draws(effects, CORNER)
    for name, gain in zip(("ann", "bob", "cy"), gains, strict=True):
        host.play(f"check {name} cash {7500 + gain}")
    written = host.last
    host.play(f"undo\n{written}")
    assert host.last == written
    host.reopen()


def test_a_neighbour_is_the_nearest_player_still_in(draws):
    draws("pay 500 to left", "bob leave").play("check cy cash 8000")


def test_one_card_opens_several_bills_and_the_dice_wait_for_all(draws):
    host = draws("everyone pay 300", 'bill bob 7400 to bank "x"\nbill cy 7400 to bank "x"')
    host.play("#! roll 1 2\ncy sell kodak\n#! roll 1 2\nbob sell kodak\ncheck bob cash 600\ncheck turn bob")


def test_a_card_that_nobody_can_pay_leaves_one_winner(draws):
    draws("everyone pay 90000").play("check winner ann")


def test_shares_pass_only_as_far_as_the_giver_has_them(draws):
    draws("take 900 electric", CORNER).play("check ann electric 300\ncheck ann cash 7500")


def test_surrendered_shares_are_not_paid_for(draws):
    draws("surrender 300 kodak to left").play("check ann kodak 0\ncheck bob kodak 200\ncheck ann cash 7500")


def test_a_certificate_under_a_sell_order_is_not_surrendered(draws):
    draws("sell kodak, surrender 100 kodak").play("settle\ncheck ann cash 8000")


def test_free_seats_stop_at_one_each_and_at_the_supply(draws):
    draws("take seat, everyone take seat").play("check ann seat 1\ncheck bob seat 1\ncheck cy seat 0")


@pytest.mark.parametrize(("move", "cash"), [('go "Office Rent"', 6800), ("back to 3", 7000)])
def test_a_named_space_is_reached_forward_past_the_toll_or_backward_without_it(draws, move, cash):
    draws(move, f'{CORNER}teach space 3 "Office Rent": pay 500').play(f"check ann space 3\ncheck ann cash {cash}")


@pytest.mark.parametrize(("move", "cash"), [("go start", 7700), ("go 2", 7700), ("back to start", 7500)])
def test_the_salary_is_paid_for_reaching_or_passing_start_going_forward(draws, move, cash):
    draws(move, "teach start salary 200\nteach space 2: nothing").play(f"check ann cash {cash}")


def test_again_gives_one_more_throw(draws):
    draws("again", "teach space 8: nothing").play("check turn ann\nroll 1 2\ncheck turn bob")


@pytest.mark.parametrize("effects", ["everyone go 3", "salary 200", "take 150 steel", "back to 40"])
def test_an_effect_that_cannot_be_played_is_refused(play, effects):
    play(FIRST_THROW).refused(f"teach card {effects}")


def test_a_throw_is_answered_in_two_lines_with_each_sum_once_and_why_has_the_rest(play):
    host = play(f"{FIRST_THROW}teach space 7: buy kodak")
    answer = host.play("roll 3 4")
    assert answer.count("$700") == 1 and len(answer.strip().splitlines()[1:]) == 2
    assert "at the throw's $7" in host.play(f"why {host.table.history.now.record.header.number}")


def test_a_lapsed_fee_gives_away_neither_the_count_nor_the_amount(play):
    host = play(f"{FIRST_THROW}{CORNER}teach space 2: buy electric\nteach space 5: nothing\nroll 1 1")
    said = host.play("roll 1 2") + host.play("show ann")
    assert "lapsed" in said and "$1,000" not in said and "5 ×" not in said


def test_a_posting_for_a_class_fits_the_screen(play):
    names = [f"{letter * 2}name" for letter in "abcdefghijklmnopqrstuvwxyz"]
    orders = "\n".join(f"{name} buy 10 growth" for name in names)
    host = play(f"new stocks-and-bonds {' '.join(names)}\nroll 7\nroll 8\ncard none\n{orders}\nnext\nroll 7\nroll 8")
    answer = host.play("card bull growth +30")
    assert sum(len(line) // 80 + 1 for line in answer.splitlines()) <= 20 and "26 players" in answer
