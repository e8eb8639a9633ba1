"""What a repair asks about the later entries. Each player starts with $7,500, and Ann throws first."""

from referee.console.draw import plain
from referee.table.replies import Done, Refused
from tests.support.host import FIRST_THROW, YEAR_ONE, converse

BOARD = FIRST_THROW + "teach space 6: draw\nteach space 9: draw\nteach space 7: nothing\n"
WRONG_CARD = BOARD + "roll 2 4\ncard collect 300\nroll 3 4"  # Entries 10 to 12.
NEW_SPACE = FIRST_THROW + "teach space 7: nothing\nroll 3 4\nroll 3 4"  # Ann's throw is entry 8.


def asked(reply):
    return plain(list(reply.question.intro))


def test_a_corrected_throw_that_also_draws_asks_whether_the_card_is_the_true_one(play):
    host = play(WRONG_CARD)
    assert "#11 card collect 300" in asked(converse(host.table, "amend 10 roll 4 5"))
    converse(host.table, "amend 10 roll 4 5", "retype", "card pay 500", "y")
    host.play("check ann cash 7000\ncheck ann space 9\nundo")
    converse(host.table, "amend 10 roll 4 5", "drop", "pay 700", "y")
    host.play("check ann cash 6800\nundo")
    converse(host.table, "amend 10 roll 4 5", "", "y")
    host.play("check ann cash 7800\ncheck turn cy")


def test_a_card_is_not_asked_about_when_its_throw_is_as_it_was(play):
    host = play(BOARD + "ann sell kodak\nroll 2 4\ncard collect 300")
    assert isinstance(converse(host.table, "amend 10 ann sell steel", "y"), Done)
    host.play("check ann cash 8300")


def test_a_sale_made_for_a_bill_that_has_changed_is_asked_about(play):
    host = play(FIRST_THROW + "teach space 3: pay 8200\nroll 1 2\nann sell kodak")
    converse(host.table, "amend 7 teach space 3: pay 7600", "retype", "ann sell boston", "y")
    host.play("check ann cash 0\ncheck ann kodak 100\ncheck ann boston 0")


def test_a_sale_made_for_a_margin_call_that_never_came_is_asked_about(play):
    # Stryker is posted at 95, then at 95 again. The wrong card sinks it to 25, and the $2,375 balance is called.
    host = play(
        "new stocks-and-bonds Ann Bob margin=on\nroll 7\nroll 8\ncard none\nann buy 10 stryker\nnext\n"
        "roll 7\nroll 8\ncard stryker +5\nnext\nann buy 50 stryker margin\nnext\n"
        "roll 7\nroll 8\ncard stryker -65\nann sell all stryker"
    )
    assert "no longer has to" in asked(converse(host.table, "amend 15 card none"))
    converse(host.table, "amend 15 card none", "drop", "y")
    host.play("check ann stryker 60")


def test_a_missing_space_and_its_card_are_taught_in_the_boxs_words_through_the_menu(play):
    host = play(NEW_SPACE)
    menu = converse(host.table, "amend 8 roll 4 5", "Lucky dip")
    assert menu.question.label == 'What does "Lucky dip" do?'
    steps = ("Lucky dip", "o", "d", "Flood at the works", "p", "1", "400")
    assert isinstance(converse(host.table, "amend 8 roll 4 5", *steps, "y"), Done)
    host.play("check ann cash 7100\ncheck ann space 9\ncheck turn cy")


def test_a_missing_step_in_loose_words_is_guessed_at(play):
    host = play(NEW_SPACE + "\nteach space 9: pay 8200")
    guessed = converse(host.table, "amend 8 roll 4 5", "", "ann sels kodack")
    assert 'Did you mean: Ann sell "Eastman Kodak"' in asked(guessed)
    converse(host.table, "amend 8 roll 4 5", "", "ann sels kodack", "", "y")
    host.play("check ann cash 100\ncheck ann kodak 0")


def test_cancelling_or_saying_nothing_at_a_missing_step_changes_nothing(play):
    host = play(NEW_SPACE)
    for answer in ("cancel", ""):
        assert isinstance(converse(host.table, "amend 8 roll 4 5", answer), Refused)
    assert host.table.history.now.number == 9


def test_an_entry_inserted_too_early_is_offered_at_the_first_place_where_it_is_legal(play):
    assert play(WRONG_CARD).refused("insert 10 roll 3 4").endswith("Did you mean: insert 11 roll 3 4")
    host = play(YEAR_ONE + "next")
    converse(host.table, "insert 2 ann buy 10 metro", "")
    host.play("check ann cash 3760")


def test_one_enter_too_many_does_not_throw_away_the_added_steps(play):
    host = play(NEW_SPACE + "\nteach space 9: pay 100")
    assert converse(host.table, "amend 8 roll 4 5", "", "") == Refused("Type a number from 1 to 3.")


def test_a_pipe_is_told_what_a_repair_in_the_boxs_words_seems_to_mean(play):
    answer = play(WRONG_CARD).refused("amend 11 Your uncle leaves you $500")
    assert "Did you mean: amend 11 card" in answer and answer.endswith("collect 500")


def test_the_names_alone_are_offered_as_the_seating_order(play):
    assert play(YEAR_ONE).refused("amend 1 cy, ann, bob").endswith("amend 1 new stocks-and-bonds cy, ann, bob")


def test_a_pipe_names_the_card_that_it_kept_without_asking(play):
    assert "#11 card collect 300 is kept" in play(WRONG_CARD).play("amend 10 roll 4 5")


def test_a_repair_that_was_only_guessed_at_still_asks_about_the_card(play):
    host = play(WRONG_CARD)
    line = "ammend 10 roll 4 5"
    assert "Was it really this one?" in asked(converse(host.table, line, ""))
    converse(host.table, line, "", "retype", "card pay 500", "y")
    host.play("check ann cash 7000")


def test_a_card_is_amended_in_the_boxs_words_through_the_menu(play):
    host = play(WRONG_CARD)
    assert isinstance(converse(host.table, "amend 11 Flood at the works", "p", "1", "400", ""), Done)
    host.play("check ann cash 7100")


def test_a_space_taught_again_through_the_menu_offers_to_repair_the_earlier_landings(play):
    host = play(NEW_SPACE)
    steps = ("teach space 7: Flood at the works", "p", "1", "400", "")
    assert "2 earlier moves" in asked(converse(host.table, *steps))
    converse(host.table, *steps, "", "y")
    host.play("check ann cash 7100\ncheck bob cash 7100")


def test_a_pipe_is_given_the_line_that_repairs_the_earlier_landings(play):
    host = play(NEW_SPACE)
    line = host.play("teach space 7: pay 400").partition("To repair the earlier play too: ")[2]
    host.play(f"{line}\ncheck ann cash 7100\ncheck bob cash 7100")
