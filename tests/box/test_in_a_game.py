"""A first evening with a new box: wording, `forget`, a lesson on the wrong space, a late guest and an early end."""

import os
from datetime import datetime

import pytest

from referee.console.draw import plain
from referee.core.rules import Refusal
from referee.record.folder import remember
from referee.sitting.timer import asked_for
from referee.table.replies import Asked, Done
from tests.support.host import BOX, FIRST_THROW, converse

IDLE = "".join(f"teach space {space}: nothing\n" for space in range(2, 30))
STORY = "Your broker telephones from Atlantic City, " * 4 + "and you pay $400"


def printed(state):
    return [face.printed for face in (*state.spaces.values(), *state.cards.values())]


def test_wording_reaches_an_edition_a_transcript_and_a_rematch(play, tmp_path):
    host = play(f"{FIRST_THROW}23\nRent: Pay $300\n24\nX\nHot tip: Collect $500\n24\nhot tip: collect 500")
    assert isinstance(converse(host.table, f"teach card {STORY}", "p", "", "4"), Done)
    wordings = printed(host.table.state)
    assert wordings[2:] == ["Rent: Pay $300", "X", "Hot tip: Collect $500", STORY]
    assert "follow the rules" in host.play("verify")
    host.play(f'export "{tmp_path / "game.txt"}"')
    assert printed(play((tmp_path / "game.txt").read_text(encoding="utf-8")).table.state) == wordings
    (tmp_path / "box.txt").write_text(host.play("show edition"), encoding="utf-8")
    assert printed(play(f'new bulls-and-bears a b c edition="{tmp_path / "box.txt"}"').table.state) == wordings
    host.play("rematch")
    assert printed(host.table.state) == wordings


def test_a_forgotten_space_is_asked_again_and_earlier_play_stands(play):
    host = play(f"{FIRST_THROW}23\npay 300\nforget space 5\ncheck ann cash 7200\nwhy 7\nlog all\nshow ann")
    assert "which is new to me" in host.play("23")
    host.play("collect 100\ncheck bob cash 7600\nundo\nundo\nundo\n23\ncheck bob cash 7200\nverify")


def test_forgetting_the_clock_takes_its_service_and_the_sheets_spaces_come_back(play):
    host = play(f"{FIRST_THROW}teach space 24: clock\nteach start salary 200")
    assert "forget space 24" in host.refused("forget space 27")
    host.play("forget space 24\nforget space 0")
    assert (sorted(host.table.state.spaces), host.table.state.salary) == ([0, 1], 0)
    assert "rule sheet" in host.refused("forget space 1")


@pytest.mark.parametrize("name", ["tip", '"Hot tip"', "Hot tip: Collect $500", "hot TIP"])
def test_a_card_is_forgotten_by_its_name_or_words_even_at_the_card_prompt(play, name):
    host = play(f"{FIRST_THROW}teach card Hot tip: Collect $500\nteach card pay 100\n23\nX\nforget card {name}")
    assert [face.spell(host.table.state) for face in host.table.state.cards.values()] == ["pay 100"]
    host.play("forget card pay 100\ncheck ann cash 7500\nverify")
    assert not host.table.state.cards and not isinstance(converse(host.table, "forget card tip"), Asked | Done)


def test_a_card_stays_forgotten_although_an_older_game_knew_more(play):
    for age, lines in enumerate(
        [
            f"{FIRST_THROW}teach card tip: collect 500\nteach card typo: pay 100",
            "new bulls-and-bears ann bob cy edition=learned\nforget card typo",
            "new bulls-and-bears ann bob cy edition=learned",
        ]
    ):
        host = play(lines)
        host.close()
        remember(host.path)
        os.utime(host.path, (age, age))
    assert list(host.table.state.cards) == ["tip"]


def test_forget_is_still_a_name_and_a_cards_first_word(play):
    play(f"new bulls-and-bears Forget bob cy {BOX} treasurer forget\nforget sell kodak\n23\nX").play(
        '"Forget your worries": collect 200\ncheck forget cash 8500'
    )


def test_a_lesson_follows_the_piece_by_default(play):
    host = play(f"{FIRST_THROW}35\nRent: Pay $300")
    question = converse(host.table, "amend 7 roll 3 6").question
    assert question.default == "move" and "teach space 9" in question.choices["move"]
    assert isinstance(converse(host.table, "amend 7 roll 3 6", "", "y"), Done)
    assert 8 not in host.table.state.spaces and host.table.state.spaces[9].printed == "Rent: Pay $300"
    host.play("check ann space 9\ncheck ann cash 7200\ncheck turn bob\nverify")


def test_the_host_may_say_that_the_lesson_was_right(play):
    host = play(f"{FIRST_THROW}35\nRent: Pay $300")
    assert isinstance(converse(host.table, "amend 7 roll 3 6", "keep", "y"), Done)
    assert 8 in host.table.state.spaces and host.table.state.pause.space == 9


def test_a_lesson_is_dropped_by_default_if_the_true_space_is_known_to_say_it(play):
    host = play(f"{FIRST_THROW}36\nRent: Pay $300\n35\nRent: Pay $300")
    assert isinstance(converse(host.table, "amend 9 roll 3 6", "", "y"), Done)
    assert 8 not in host.table.state.spaces
    host.play("check bob cash 7200")


def test_moved_wording_is_not_offered_again_for_the_wrong_space(play):
    host = play(f"{FIRST_THROW}35\nRent: Pay $300\n35\n12")
    question = converse(host.table, "amend 7 roll 3 6", "").question
    assert (question.label, question.default) == ("What does space 8 say", "")


def test_a_late_guest_gets_the_usual_deal_and_plays_in_turn(play):
    host = play(f"{FIRST_THROW}{IDLE}23")
    told = host.play("join Dee")
    assert "Dee joins on Start, and plays after Cy" in told and "Exchange → Dee $7,500, 1 Boston & Maine" in told
    host.play("check dee cash 7500\ncheck dee kodak 100\ncheck dee space 0\n23\n23\ncheck turn dee\nverify")
    assert host.table.state.seats == 3


def test_a_guest_who_takes_a_leavers_place_adds_no_seat(play):
    assert play(f"{FIRST_THROW}{IDLE}23\ncy leave\njoin Dee").table.state.seats == 2


def test_no_guest_joins_while_a_stock_is_sold_out(play):
    host = play(f'{FIRST_THROW}{IDLE}23\ntransfer 600 kodak from bank to ann "luck"')
    assert "no Eastman Kodak to deal" in host.refused("join Dee")
    host.play("ann sell kodak\njoin Dee")


@pytest.mark.parametrize(
    ("before", "last_round"),
    [
        ("23", ["23", "23"]),  # Bob starts, so Cy and Ann are still to play.
        ("23\n23", ["22", "23"]),  # A double is part of the turn.
        ("22", ["23", "23", "23"]),
        ("23\n23\n23", []),
        ("23\n23\n23\n23\njoin Dee", ["23", "23", "23"]),
        ("23", ["ann leave", "23"]),
        ("23\n23", ["ann leave"]),
        ("23\nbob leave", []),  # Those still in are level.
        ("23\n23\nteach space 3: skip\n12\n23", ["23"]),  # Ann's lost turn counts as had.
        ("teach space 3: skip\n12\n23\n23", ["23", "23"]),
        ("teach space 3: again\n12", ["23", "23", "23"]),
    ],
)
def test_finish_after_round_gives_everyone_as_many_turns(play, before, last_round):
    host = play(f"new bulls-and-bears ann bob cy {BOX} treasurer bob\n{IDLE}{before}\nfinish after round")
    for line in last_round:
        assert not host.table.state.finished
        host.play(line)
    assert host.table.state.finished
    host.play("verify\nundo")
    assert not host.table.state.finished


def test_the_last_throws_corner_fee_is_charged_and_paid_before_the_end(play):
    host = play(f'{FIRST_THROW}{IDLE}teach space 3: buy kodak\ntransfer 400 kodak from bank to ann "luck"\n23\n23')
    assert "ends after Cy's turn" in host.play("finish after round")
    assert host.table.game.waiting(host.table.state).headline == "Cy throws (last round)"
    assert "already" in host.refused("finish after round")
    host.play('transfer 4000 from cy to bank "loss"\n12')  # $3,500 less $300 for the stock, against a fee of $4,000.
    assert not host.table.state.finished
    assert "Ann wins" in host.play("cy sell kodak")
    host.play("check ann cash 11500\ncheck cy cash 0")


def test_buying_the_seat_does_not_say_that_it_is_off(play):
    host = play(f"new bulls-and-bears ann bob cy seat=optional {BOX} treasurer ann\n23\nseat")
    told = plain(host.table.enter("yes"))
    assert "1 seat" in told and "offer" not in told and "decline" not in told
    assert "Bob declines the seat" in host.play("23\nno")


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        *[("10pm", 105), ("10 PM", 105), ("10:30pm", 135), ("10.30 p.m.", 135), ("930pm", 75), ("until 22:00", 105)],
        *[("until 10", 105), ("9 o'clock", 45), ("midnight", 225), ("12:15am", 240), ("45m", 45), ("for 45 min", 45)],
        *[("1h", 60), ("1h30", 90), ("1 hour and 30 minutes", 90), ("1.5h", 90), ("1:30:00", 90), ("2:30", 2.5)],
        *[("90", 1.5), ("1m30s", 1.5), ("22:00", 22)],
    ],
)
def test_a_timer_runs_for_a_while_or_to_a_time_of_day(typed, minutes):
    assert asked_for(typed, datetime(2027, 1, 4, 20, 15))[0] == minutes * 60


@pytest.mark.parametrize("typed", ["8pm", "13pm", "until 25", "13h", "7200"])
def test_a_time_that_has_passed_or_is_none_is_refused(typed):
    with pytest.raises(Refusal):
        asked_for(typed, datetime(2027, 1, 4, 20, 15))


def test_a_long_timer_is_shown_in_hours(play):
    host = play(f"{FIRST_THROW}timer 2h")
    assert host.table.timer.shown().startswith(("2:00:00", "1:59:"))
    assert "timer until 22:00" in host.play("timer 22:00")
