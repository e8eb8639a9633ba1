"""What a host types before learning the language."""

import pytest

from referee.language.completion import complete
from referee.table.replies import Asked
from tests.support.host import BOX, FIRST_THROW, YEAR_ONE, converse


@pytest.mark.parametrize(
    ("wording", "meaning"),
    [
        ("Office Rent Due - Pay $500", "pay 500"),
        ("Your broker has absconded. Pay $300 to the Exchange", "pay 300"),
        ("Extra dividend! Receive $500", "collect 500"),
        ("Advance to 10 A.M. Clock", "go 0"),
        ("Transfer Tax $1.00 Per Share", "pay 1 per share"),
        ("You pick a winner. Collect $500", "collect 500"),
        ("Poker game. Pay $200", "pay 200"),
        ("Salary cut. Pay $100", "pay 100"),
        ("You don't read the fine print. Pay $400", "pay 400"),
        ("Receive a fee of $200", "collect 200"),
        ("Move back 3 spaces", "back 3"),
        ("Strike at the mill. Lose a turn", "skip"),
        ("If you own a Seat receive $1000, otherwise pay $200", "if seat collect 1000 else pay 200"),
    ],
)
def test_wording_with_a_story_or_a_commands_first_word_takes_one_more_enter_at_most(play, wording, meaning):
    host = play(FIRST_THROW + "23")
    if isinstance(converse(host.table, wording), Asked):
        converse(host.table, wording, "")
    assert host.last == f'teach space 5 "{wording}": {meaning}'


@pytest.mark.parametrize("line", ["Members only. Pay $500", "U.S. Steel booms! Receive $500", "teach spce 9: pay 500"])
def test_a_story_that_may_be_a_condition_is_not_guessed_at(play, line):
    assert play(FIRST_THROW + "23").refused(line)


def test_a_stock_may_begin_with_new(play):
    assert play("new bulls-and-bears ann bob cy\nNew York Central 300").last == 'teach stock "New York Central" 300'


def test_a_throw_may_name_its_thrower_and_a_name_alone_is_the_treasurer(play):
    host = play(f"new bulls-and-bears ann bob cy {BOX} bob\ncheck turn bob")
    assert "It is Bob's throw" in host.refused("ann 6 5")
    host.play("bob rolls 6 5\ncheck bob space 11")


def test_a_debtor_is_offered_a_sale_that_covers_the_bill_and_spares_a_large_holding(play):
    host = play(FIRST_THROW + "transfer 2 kodak from bank to ann corner\n23\npay 8700")
    host.play(complete("", host.table.context())[0].text + "\ncheck turn bob\ncheck ann kodak 300\ncheck ann cash 0")


def test_everything_can_be_sold_at_once(play):
    play(FIRST_THROW + "ann sell everything\ncheck ann cash 11100")


def test_a_payment_names_its_space_and_a_new_lesson_says_that_old_landings_stand(play):
    host = play(FIRST_THROW + "23\nRent: pay 500")
    assert 'pays the Exchange $500 for "Rent"' in host.play("why ann cash")
    assert "Rent (pay $500)" in host.play("show board")
    assert "Earlier landings stand" in host.play("teach space 5: pay 300\ncheck ann cash 7000")


def test_a_stated_price_is_checked(play):
    host = play(YEAR_ONE + "ann buy 10 uranium @ 93\nbob buys a $1000 bond\ncheck bob bonds 1000")
    assert "Uranium is at $93, not $118" in host.refused("ann buy 10 uranium at 118")
    host.play("next year\n7\n7\nnone\n#! next year\nann sells all her uranium\ncheck ann uranium 0")


@pytest.mark.parametrize(("line", "verb"), [("Eve joins", "join"), ("end game", "finish"), ("delete 4", "strike")])
def test_another_word_for_a_command_points_to_it(play, line, verb):
    assert f"`{verb}" in play(YEAR_ONE).refused(line)


def test_the_lots_of_a_sale_pay_their_balances_together(play):
    # Stryker falls from 76 to 36: 100 shares bring $3,600 against a balance of $3,800, and cash is short of the gap.
    host = play(YEAR_ONE.replace("cy", "cy margin=on") + "ann buy 10 metro\nnext\n5\n5\nnone\nnext")
    host.play("transfer 230 from bank to ann gift\nann buy 100 stryker margin\nnext\n6\n5\nnone\ncheck ann cash 0")
    host.play("#! ann sell all stryker\nann sell all stryker, all metro\ncheck ann cash 1480")


def test_figures_past_64_bits_are_stored_exactly(play):
    host = play("new stocks-and-bonds ann bob years=80 floor=open\nteach calculator bull 2 metro +100\n7\n3\nnone")
    host.play("ann buy 10 metro\n" + "next\n7\n2\nnone\n" * 70)
    host.reopen()
    assert f"Ann's Metro: {10 * 2**70:,}" in host.play("why ann metro")
