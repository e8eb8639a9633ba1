"""The choice of remedies.

On a bull 8, Metro is posted at $124 and Stryker at $95. On a bull 7 they are at $121 and $137.
In Year 2, a bull 7 adds 21 to Metro and 37 to Stryker, and neither pays a dividend.
"""

from contextlib import suppress
from random import Random

import pytest

from referee.console.draw import plain
from referee.core.conversation import Conversation
from referee.core.entries import Roll
from referee.core.rules import Refusal
from referee.core.state import TABLE
from referee.games.stocks_and_bonds import GAME
from referee.papers.exports import transcript
from referee.sitting.sitting import Request
from referee.table.replies import Asked, Done
from tests.support.bots import BOTS
from tests.support.host import FIRST_THROW, YEAR_ONE, converse, referee
from tests.support.scenes import seen

# Ann has $250 and 50 Stryker at $132: $6,850. Bob has $3,760 and 10 Metro at $145: $5,210.
TWO_YEARS = YEAR_ONE + "ann buy 50 stryker\nbob buy 10 metro\nnext\nroll 7\nroll 7\ncard none\n"
# Played again, Ann affords 30 Stryker at $137, which split to 60 at $87: $890 + $5,220 = $6,110, or $740 less.
# Bob pays $1,210 for Metro, which rises to $142: $5,210 again.
REPAIR = "amend 3 roll 7"
# A card that should have added 3 to Metro and taken 2 from Stryker is worth $30 to Bob, and costs Ann $100.
CARD = "amend 10 card metro +3 stryker -2 compensate"


def shown(reply):
    return " ".join(plain(list(reply.question.intro)).split())


def offered(reply):
    return [label.split()[0].strip(":,") for label in reply.question.choices.values()]


def test_each_remedy_is_shown_for_each_player_before_any_other_question(play):
    reply = converse(play(TWO_YEARS).table, REPAIR)
    assert offered(reply) == ["Play", "Let", "Compensate", "Play", "Cancel"]
    assert "#5 Ann buy 50 Stryker becomes Ann buy 30 Stryker." in shown(reply)
    assert "Ann worth down $740, cash up $640 still worth $6,850 pays $250" in shown(reply)
    assert "Bob same worth, cash up $30 still worth $5,210 nothing Cy no change" in shown(reply)
    assert "Ann is let off $490" in shown(reply)


def test_playing_it_again_cuts_the_trades_and_says_why(play):
    host = play(TWO_YEARS)
    converse(host.table, REPAIR, "1")
    host.play("check ann worth 6110\ncheck ann stryker 60")
    assert "With Stryker at $137, Ann could not afford it." in host.play("why 5")


def test_a_slip_that_is_let_stand_is_noted_on_its_entry_and_moves_nothing(play):
    host = play(TWO_YEARS)
    books = host.table.state.books
    converse(host.table, REPAIR, "2")
    host.reopen()
    assert host.table.state.books == books and "amend 3 roll 7" in host.play("why 3")
    for viewer in (TABLE, "bob"):
        assert "a slip at entry 3 of Year 1. The table lets it stand" in seen(host, viewer)
        assert "amend 3" not in seen(host, viewer)
    assert "#3 roll 8  [a slip, let stand by #11]" in host.play("log")
    assert "slip" not in host.play("undo\nwhy 3").partition("#3 roll 8")[2]
    assert "slip" not in seen(host, "bob")


def test_a_repaired_throw_is_named_and_the_new_prices_are_listed(play):
    host = play(YEAR_ONE + "next; 5; 5; none")
    told = host.play("amend 3 roll 7")  # Metro goes from $121 to $149, and no longer from $124 to $152.
    assert "New prices: Growth $" in told and "Metro $149 (no longer splits), Pioneer" in told
    assert "Year 1: the Calculator throw changed from 8 to 7." in seen(host, "bob")


@pytest.mark.parametrize("is_piped", [True, False])
def test_compensation_collects_no_more_than_can_be_spared_and_one_undo_takes_it_back(play, is_piped):
    host = play(TWO_YEARS)
    host.play(f"{REPAIR} compensate") if is_piped else converse(host.table, REPAIR, "3")
    assert host.last == "compensate year 1 calculator roll 7: Ann -250" and host.table.history.now.number == 11
    host.play("check ann cash 0\ncheck ann stryker 50\ncheck price stryker 132\ncheck bob cash 3760")
    assert "That is all that you can spare" in seen(host, "ann")
    assert "[a slip, compensated for by #11]" in host.play("why 3")
    for line in ("amend 3 roll 9 trim", "amend 3 roll 9 compensate", "strike 3"):
        assert "`undo`" in host.refused(line)
    host.play(f"undo\ncheck ann cash 250\n{REPAIR} trim")


def test_each_player_learns_only_their_own_sum(play):
    host = play(TWO_YEARS + CARD)
    screens = {viewer: seen(host, viewer) for viewer in (TABLE, "ann", "bob", "cy")}
    assert all("Year 2's card should have been Metro +3 Stryker -2." in screen for screen in screens.values())
    assert [viewer for viewer, screen in screens.items() if "$30," in screen] == ["bob"]
    assert [viewer for viewer, screen in screens.items() if "Broker $100" in screen] == ["ann"]


def test_the_sums_hold_through_a_later_repair_a_restart_and_a_transcript(play):
    host = play(TWO_YEARS + CARD + "\namend 6 bob buy 20 metro\ncheck bob cash 2550")
    host.reopen()
    assert referee("verify", host.path).returncode == 0
    again = play("\n".join(transcript(host.table.game, host.table.history.now.head)))
    assert again.table.state.books == host.table.state.books
    card = next(step for step in reversed(again.table.history.now.head.path()) if step.canonical == "card none")
    assert "has compensated" in again.refused(f"amend {card.number} card metro +1")


def test_a_later_repair_can_remove_a_player_or_trim_what_was_collected(play):
    host = play(TWO_YEARS + CARD + "\nremove bob\ncheck ann cash 150")
    assert "can spare $50, not $100" in host.refused("insert 5 transfer 200 from ann to cy loan")
    host.play("insert 5 transfer 200 from ann to cy loan trim\ncheck ann cash 0")


def test_the_reserve_against_margin_is_not_collected(play):
    # After Year 1 Ann has $3,760. She pays $3,300 down on 50 Stryker, and must keep $165 of the $460 that is left.
    host = play(TWO_YEARS.replace("cy", "cy margin=on").replace("50 stryker", "10 metro"))
    host.play("next\nann buy 50 stryker margin\namend 10 card metro -50 compensate\ncheck ann cash 165")


def test_each_stocks_own_throw_is_compensated_for_by_itself(play):
    host = play("new stocks-and-bonds Ann Bob dice=every-year\n7\n" + "8\n" * 9 + "none\namend 4 roll 7 compensate")
    assert host.last == "compensate year 1 calculator Metro roll 7"
    host.play(f"undo\n{host.last}\namend 5 roll 7\n#! amend 4 roll 7")


def test_compensation_is_not_offered_once_the_game_is_over(play):
    host = play(TWO_YEARS + "finish")
    assert "The game is over" in host.refused(CARD)
    assert "Compensate" not in offered(converse(host.table, REPAIR))


def test_compensation_is_not_offered_if_the_replay_would_change_who_is_bankrupt(play):
    host = play(TWO_YEARS.replace("cy", "cy margin=on").replace("50 stryker", "10 metro"))
    host.play("next\nann buy 50 stryker margin\nnext\n7\n7\nnone")
    assert "who is bankrupt: Ann" in host.refused("amend 16 card stryker -200 compensate")
    assert "Compensate" not in offered(converse(host.table, "amend 16 card stryker -200"))


@pytest.mark.parametrize(
    "line",
    ["amend 5 ann buy 10 stryker compensate", "strike 3 compensate", "amend 3 roll random compensate", "compensate"],
)
def test_compensation_is_only_for_a_throw_or_card_that_is_typed(play, line):
    assert "throw or card" in play(TWO_YEARS).refused(line)


def test_the_word_can_still_end_a_note_and_bulls_and_bears_has_two_remedies(play):
    assert "must compensate" in play(TWO_YEARS).play("insert 5 note we must compensate")
    host = play(FIRST_THROW + "teach space 6: pay 100\nteach space 9: nothing\nroll 2 4\nroll 2 4")
    assert "Stocks & Bonds" in host.refused("amend 9 roll 4 5 compensate")
    assert offered(converse(host.table, "amend 7 teach space 6: pay 200")) == ["Play", "Let", "Cancel"]


def test_a_repair_that_changes_no_later_play_asks_only_whether_to_make_it(play):
    assert converse(play(TWO_YEARS).table, "amend 6 bob buy 20 metro").question.is_yes_or_no


@pytest.mark.parametrize(
    ("line", "answer"), [("amend 4 card metro -20", "1"), ("amend 4 card metro -20", "3"), ("remove cy", "y")]
)
@pytest.mark.parametrize("is_touched", [True, False])
def test_an_answer_counts_only_for_the_consequences_that_were_shown(play, line, answer, is_touched):
    host = play(YEAR_ONE + "ann buy 10 metro")
    answers = {converse(host.table, line).question.key: answer}
    host.play("cy buy 10 metro" if is_touched else "bob buy 10 valley")
    reply = host.table.submit(Request(line, Conversation(answers)))
    assert isinstance(reply, Asked if is_touched else Done)
    assert not is_touched or ("Play went on while you chose" in shown(reply) and "Cy" in shown(reply))


def test_a_guessed_repair_is_not_made_on_a_stale_preview(play):
    host, line = play(YEAR_ONE), "ammend 4 card metro -20"
    answers = {converse(host.table, line).question.key: "y"}
    host.play("bob buy 10 metro")
    assert "Bob" in shown(host.table.submit(Request(line, Conversation(answers))))


def test_a_missing_step_can_be_picked_from_the_choices(play):
    host = play(FIRST_THROW + "teach space 6: nothing\nteach space 9: pay 8000\nroll 2 4\nroll 2 4")
    question = converse(host.table, "amend 9 roll 4 5").question
    assert question.choices["1"] == 'Ann sell "U.S. Steel"' and question.takes_text
    converse(host.table, "amend 9 roll 4 5", "1", "1")
    host.play("check ann cash 0\ncheck ann steel 0")


@pytest.mark.parametrize("seed", range(6))
def test_compensation_gives_each_player_the_worth_of_a_trimmed_replay_or_takes_all_their_spare_cash(play, seed):
    rng = Random(seed)
    host, bot = play(f"new stocks-and-bonds Ann Bob Cy margin={'on' if seed % 2 else 'off'}"), BOTS[GAME.key](rng)
    while host.table.state.period < 5:
        state = host.table.state
        line = (rng.random() < 0.7 and bot.trade(state)) or bot.lead_on(state, GAME.waiting(state).need)
        with suppress(Refusal):
            host.table.enter(line)
    now, compared = host.table.state, 0
    for wrong in (step for step in host.table.history.now.head.path() if isinstance(step.entry, Roll)):
        repair = f"amend {wrong.number} roll {sum(wrong.entry.dice) % 11 + 2}"
        try:
            compensated = host.table.plan(Request(f"{repair} compensate"))[-1].state
        except Refusal:
            continue
        replayed, compared = host.table.plan(Request(f"{repair} trim"))[-1].state, compared + 1
        assert compensated.prices == now.prices
        for player in now.playing:
            assert compensated.books[player] | {"cash": 0} == now.books[player] | {"cash": 0}
            spare = max(0, now.held(player, "cash") - now.margin(player) // 20)
            assert compensated.worth(player) == max(replayed.worth(player), now.worth(player) - spare)
    assert compared


@pytest.mark.parametrize("ending", ["trim compensate", "compensate trim"])
def test_trim_beside_compensate_changes_nothing(play, ending):
    assert play(f"{TWO_YEARS}{REPAIR} {ending}").last == "compensate year 1 calculator roll 7: Ann -250"


def test_a_host_who_does_not_look_is_still_told_what_the_whole_table_would_see(play):
    board = "teach space 6: draw\nteach space 9: sell motors\nautoplay all pause\nautoplay bob fair\nhost cy\n"
    host = play(FIRST_THROW + board + "bob sell kodak\nroll 2 4\ncard everyone collect 300")
    choices = converse(host.table, "amend 11 roll 4 5").question.choices
    told = shown(converse(host.table, "amend 11 roll 4 5", next(key for key in choices if "without" in choices[key])))
    assert "#11 roll 2 4 becomes roll 4 5. #12 card everyone collect 300 is dropped." in told
    assert "Play is then at Turn 1. Ann has a Sell order." in told and "Bob" not in told
