"""A seat as a client of the writer: when it moves, and how it meets undo, repairs, transcripts and restarts."""

from contextlib import closing

import pytest

from referee.audit.verify import verify
from referee.cli.common import GRAMMARS
from referee.core import autoplay
from referee.record.file import GameFile
from referee.seats import client
from referee.table.replies import Done
from tests.support.host import converse, referee
from tests.support.simulations.games import figures, transcript
from web_mirror.panels import task

BEFORE_THE_CARD = "new stocks-and-bonds ann bob cy margin=on\nautoplay bob strong\nroll 7\nroll 8\n"
PRACTICE = "new bulls-and-bears ann bob cy edition=practice"
BOB = "1.1"


def moves(host):
    headers = (standing.record.header for standing in host.table.history.now.last_in_force.stack())
    return [header.canonical for header in headers if header.by_referee][::-1]


def test_the_forms_of_the_entry(play):
    host = play("new stocks-and-bonds ann bob")
    for line, level in (("bob", "fair"), ("bob gentle", "gentle"), ("b strong", "strong"), ("bob off", None)):
        host.play(f"autoplay {line}")
        assert host.table.state.autoplay.get(BOB) == level
    assert "`gentle`, `fair`, `strong` or `off`" in host.refused("autoplay bob brilliant")
    host.play("bob leave")
    assert "out of the game" in host.refused("autoplay bob")


def test_a_player_may_be_called_autoplay(play):
    host = play("new stocks-and-bonds autoplay bob\n7\n8\nnone\nautoplay buy 10 metro\nautoplay autoplay")
    assert host.table.state.held("1.0", "metro") == 10 and host.table.state.autoplay == {"1.0": "fair"}


def test_it_trades_as_the_floor_opens_and_the_host_is_told(play):
    host = play(BEFORE_THE_CARD)
    said = host.play("card none")
    assert moves(host)[0].startswith("Bob buy") and moves(host)[1:] == ["Bob pass"]
    assert said.index("The floor is open") < said.index("Bob pass (by the referee)")
    assert host.table.state.unfinished() == ["1.0", "1.2"]


def test_it_moves_between_the_entries_of_one_line_as_it_does_between_lines(play):
    lines = "card none\nnext\n5\n5\nnone\nnext\nnext"
    apart, together = play(BEFORE_THE_CARD + lines), play(BEFORE_THE_CARD + lines.replace("\n", "; "))
    assert transcript(together.table) == transcript(apart.table)
    assert moves(together) == moves(apart) and moves(apart).count("Bob pass") == 3


def test_undo_takes_back_the_hosts_entry_with_the_moves_that_followed_and_redo_restores_them(play):
    host = play(BEFORE_THE_CARD)
    before = host.table.state
    host.play("card none")
    after, made = host.table.state, moves(host)
    host.play("undo")
    assert host.table.state == before and not moves(host)
    host.play("redo")
    assert host.table.state == after and moves(host) == made and host.last == "redo"


@pytest.mark.parametrize("line", ["undo to 5", "strike 7"])
def test_a_move_that_is_taken_back_is_not_made_again_until_it_is_asked_for(play, line):
    host = play(BEFORE_THE_CARD + "card none")
    assert "`autoplay`" in host.play(line) and host.last == line
    host.reopen()
    host.play("show")
    assert host.last == line
    host.play("autoplay")
    assert host.last == "Bob pass"


def test_opening_replaying_and_verifying_never_ask_the_strategy(play, monkeypatch):
    host = play(BEFORE_THE_CARD + "card none\nnext\n5\n5\nnone\nnext\namend 4 roll 12")
    was, lines = figures(host.table), transcript(host.table)
    monkeypatch.setattr(autoplay, "move_of", lambda *_: pytest.fail("The strategy was asked."))
    host.reopen()
    with closing(GameFile(host.path, GRAMMARS.game)) as file:
        verify(file, host.table.history.now.seal)
    assert figures(host.table) == figures(play("\n".join(lines)).table) == was


def test_a_pipe_plays_a_seat_and_its_transcript_gives_the_same_figures(tmp_path):
    posting = "roll random\nroll random\ncard random\n"
    script = f"new stocks-and-bonds ann bob years=2\nautoplay bob\n{posting}next\n{posting}next\nnext\n{posting}"
    assert "(by the referee)" in referee("play", tmp_path / "a.game", stdin=script).stdout
    referee("play", tmp_path / "a.game", stdin=f'export transcript "{tmp_path / "a.txt"}"')
    assert referee("play", tmp_path / "b.game", "--from", tmp_path / "a.txt").returncode == 0
    first, second = (referee("play", tmp_path / name, stdin="show bob").stdout for name in ("a.game", "b.game"))
    assert first == second


def test_after_a_transcript_the_seat_plays_on(play):
    again = play("\n".join(transcript(play(BEFORE_THE_CARD).table)))
    again.play("card none")
    assert again.last == "Bob pass"


def test_a_repair_trims_its_later_trades_without_asking(play):
    host = play(BEFORE_THE_CARD + "card none\nnext\n5\n5\nnone\nnext")
    reply = converse(host.table, "insert 2 transfer 3000 from bob to bank slip", "y")
    assert isinstance(reply, Done)
    first_year = next(step for step in host.table.history.now.head.path() if step.canonical == "Bob pass")
    assert first_year.state.worth(BOB) == 2000 and first_year.state.held(BOB, "cash") < 2000
    host.play("ann buy 10 metro")
    assert "would then be refused" in host.refused("insert 2 transfer 5000 from ann to bank slip")


def test_a_seat_meets_a_bill_that_a_repair_gives_it(play, monkeypatch):
    host = play(f"{PRACTICE} cash=1000\nautoplay bob\ntreasurer ann\nbill bob 100 to bank fine\nroll 2 3")
    host.play("amend 4 bill bob 1500 to bank fine")
    state = host.table.state
    assert not state.bills and state.worth(BOB) == 1000 + 3600 - 1500 and state.position("1.0") == 5
    added = [moment.record.header for moment in host.table.history.moments if moment.added_by]
    assert added and all(header.by_referee for header in added)
    monkeypatch.setattr(autoplay, "move_of", lambda *_: pytest.fail("The strategy was asked."))
    with closing(GameFile(host.path, GRAMMARS.game)) as file:
        verify(file, host.table.history.now.seal)


@pytest.mark.parametrize("seats", ["", "autoplay cy"])
def test_with_the_referees_dice_a_phones_throw_brings_its_card(play, seats):
    host = play(f"{PRACTICE} throws=referee\n{seats}\ntreasurer ann\ntickets auto")
    host.table.queue.send("1.0", "a", "roll 1 2")  # Stock Pool.
    assert moves(host)[0].startswith("card ")
    host.play("undo\nroll 1 2")  # The host may have a card in hand.
    assert host.table.game.waiting(host.table.state).need == "card"


def test_a_phones_ticket_makes_it_move(play):
    host = play(f"{PRACTICE}\ntransfer 4 lantern from bank to bob gift\nautoplay bob\ntreasurer ann\ntickets auto")
    host.table.queue.send("1.0", "a", "roll 1 3")
    assert moves(host) == ["Bob claim"] and host.table.state.held(BOB, "cash") == 7500 + 5 * 300


def test_somebody_throws_the_real_dice_for_it(play):
    host = play(f"{PRACTICE}\nautoplay ann\ntreasurer ann")
    assert not moves(host)
    host.play("roll 3 4")  # Sell Eastman Kodak.
    assert moves(host) == ["settle"] and host.table.state.on_turn() == BOB


def test_a_space_that_is_not_known_waits_for_the_host(play):
    box = "teach stock A1 300; teach stock B1 600; teach stock C1 700; teach board 40 toll 30"
    host = play(f"new bulls-and-bears ann bob cy throws=referee\n{box}\ntreasurer ann\nroll 6 5\nautoplay ann")
    assert host.table.game.waiting(host.table.state).need == "space" and not moves(host)


def test_a_table_of_seats_plays_to_the_end_or_rests(play, monkeypatch):
    monkeypatch.setattr(client, "MOST_MOVES_IN_A_ROW", 20)
    host = play(f"{PRACTICE} throws=referee\nautoplay all pause\nautoplay ann; autoplay bob; autoplay cy")
    assert "rest after 20 moves" in host.play("autoplay") and len(moves(host)) == 20
    monkeypatch.setattr(client, "MOST_MOVES_IN_A_ROW", 5000)
    host.play("autoplay")
    assert host.table.state.finished
    assert figures(play("\n".join(transcript(host.table))).table) == figures(host.table)


def test_a_rematch_keeps_the_referees_seats(play):
    host = play(BEFORE_THE_CARD + "rematch")
    assert host.table.state.autoplay == {BOB: "strong"}
    host.play("7\n8\nnone")
    assert host.last == "Bob pass"


def test_one_person_plays_a_whole_game_from_a_phone_with_nobody_at_the_console(play):
    host = play("new stocks-and-bonds ann bob throws=referee years=3\nautoplay bob\ntickets auto\n7\n8\nnone")
    for ticket in range(5):
        assert (
            host.table.queue.send("1.0", str(ticket), "pass" if ticket else "buy 1000 bonds; pass").status == "entered"
        )
    assert host.table.state.finished and host.table.state.worth("1.0") == 5100


@pytest.mark.parametrize(("names", "awaited"), [("ann bob", "referee"), ("ann bob cy", "host")])
def test_someone_who_plays_alone_is_not_told_to_wait_for_a_host(play, names, awaited):
    host = play(f"new stocks-and-bonds {names} throws=referee\nautoplay bob")
    assert task(host.table, "1.0").words.endswith(f"Wait for the {awaited}")


def test_at_a_terminal_its_throws_come_one_at_a_time(console):
    terminal = console(f"{PRACTICE} throws=referee\nautoplay bob; autoplay cy")
    terminal.enter("1 2").sees("Bob throws for Treasurer>").sees("Cy throws for Treasurer>").sees("(by the referee)")


def test_the_demo_offers_a_game_alone(terminal):
    demo = terminal("demo").sees("against two referee seats").enter("solo").sees("Sam pass (by the referee)")
    demo.enter("10 metro").sees("Guest buy 10 Metro").sees("Robin (referee)")
