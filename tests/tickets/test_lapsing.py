"""When each kind of ticket lapses, and what its phone is told. In Year 1 Metro is at $124."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.console.draw import plain
from referee.record.errors import FileTrouble
from referee.record.folder import data_folder
from referee.table.replies import Instead
from referee.table.requests import Request, Shown
from referee.tickets import action_bar as action_bars
from tests.support.host import FIRST_THROW, ROOT, YEAR_ONE, Host, converse, referee
from tests.support.simulations.ticket_promises import full_disk
from tests.tickets.test_tickets import ANN, BOARD, BOB, CY, send
from web_mirror.panels import action_bar, task

# Ann has five Motors at $400, so the fee on space 3 is $2,000. It is Bob's throw.
CORNER = (
    f'{FIRST_THROW}teach space 3 buy motors\ntransfer 4 motors from bank to ann "x"\nteach space 4 nothing\nroll 1 3\n'
)
SAVED = ROOT / "tests" / "saved"


def status(host, player, ticket_id):
    return send(host, player, "", ticket_id).status


def test_with_the_disk_full_nothing_is_said_to_have_happened(play):
    host = play(YEAR_ONE)
    send(host, ANN, "buy 10 metro", "a")
    with full_disk():
        withdrawal = send(host, ANN, "withdraw a")
        assert withdrawal.status == "waiting" and "still waits" in withdrawal.told
        assert send(host, BOB, "buy 10 metro").status == "refused"
        assert "cannot be saved" in plain(host.table.news.take())
        with pytest.raises(FileTrouble):
            host.table.enter("decline ann")
    host.reopen()
    host.play("accept\ncheck ann metro 10\ncheck bob metro 0")


def test_a_known_id_with_another_line_never_passes_for_entered(play):
    host = play(YEAR_ONE + "tickets auto")
    send(host, ANN, "buy 10 valley", "a")
    assert send(host, ANN, "buy 10 stryker", "a").status == "refused"
    assert send(host, ANN, "buy 10 valley", "a").entry == 5


@pytest.mark.parametrize(("typed", "expected"), [("13", "entered"), ("3 1", "entered"), ("2 2", "refused")])
def test_a_throw_that_the_host_types_too_is_entered(play, typed, expected):
    host = play(BOARD.replace("pay 9000", "pay 500"))
    send(host, ANN, "roll 1 3", "a")
    host.play(typed)
    assert status(host, ANN, "a") == expected


def test_a_purchase_that_the_host_types_too_is_made_once_even_across_a_crash(play):
    host = play(YEAR_ONE)
    send(host, ANN, "buy 10 metro; pass", "a"), send(host, BOB, "buy 10 metro; pass", "b")
    with full_disk():
        host.play("ann buy 10 metro\nbob pass")
    host.reopen()
    host.play("accept\ncheck ann metro 10\ncheck bob metro 10")
    assert "send the rest again" in send(host, ANN, "", "a").told
    assert host.table.history.now.number == 7  # Bob's second "I'm done" is not recorded.


@pytest.mark.parametrize("mode", ["ask", "auto"])
def test_a_second_im_done_is_not_recorded(play, mode):
    host = play(f"{YEAR_ONE}tickets {mode}")
    assert [send(host, ANN, "pass").status == "refused" for _ in range(2)] == [False, True]
    host.play("accept")
    assert host.table.history.now.number == 5


def test_accept_takes_what_was_shown_and_decline_leaves_a_question(play):
    host = play(YEAR_ONE)
    send(host, ANN, "buy 10 metro"), send(host, CY, "question 4", "q")
    shown = Shown(frozenset(host.table.queue.waiting()))
    send(host, BOB, "buy 10 metro"), send(host, CY, "buy 10 metro", "late")
    host.table.submit(Request("accept", shown=shown))
    host.play("check ann metro 10\ncheck bob metro 0")
    host.play("decline cy too late")
    assert (status(host, CY, "late"), status(host, CY, "q")) == ("refused", "waiting")
    assert "`answer Cy your reply`" in host.refused("decline cy too late")


@pytest.mark.parametrize("repair", ["amend 5 ann buy 20 metro", "strike 5", "undo"])
def test_a_repair_of_its_entry_answers_a_question(play, repair):
    host = play(YEAR_ONE + "ann buy 10 metro")
    send(host, ANN, "question 5", "five"), send(host, ANN, "question 4", "four")
    host.play(repair)
    assert "corrected it, by entry 6" in send(host, ANN, "", "five").told and status(host, ANN, "four") == "waiting"


def test_an_older_copy_lists_a_question_about_an_entry_that_it_lacks(play, tmp_path):
    host = play(YEAR_ONE)
    host.close()
    older = Host(shutil.copy(host.path, tmp_path / "older.game"))
    host.reopen()
    host.play("ann buy 10 metro")
    send(host, ANN, "question 5"), send(host, BOB, "buy 10 metro")
    older.reopen()
    listing = older.play("tickets\naccept\ncheck bob metro 0")
    older.close()
    assert "Ann questions entry 5" in listing and "not in this copy" in listing


def test_the_question_of_a_player_whose_joining_is_undone_is_never_recorded(play):
    host = play(YEAR_ONE + "join Dee")
    send(host, "5.0", "question 2")
    host.play("undo\naccept\ntickets\nlog")
    assert host.table.history.now.number == 6 and not host.table.queue.waiting()


def test_a_game_in_which_such_a_question_was_recorded_opens(tmp_path, terminal):
    path = shutil.copy(SAVED / "format-2-question-from-nobody.game", tmp_path / "g.game")
    assert "Dee questions entry 2" in referee("log", path).stdout
    assert referee("log", path, "--json").returncode == 0
    assert referee("play", path, stdin=f"why 7\nexport {tmp_path / 'report.html'}").returncode == 0
    assert "Dee questions entry 2" in (tmp_path / "report.html").read_text(encoding="utf-8")
    terminal("play", path).sees("── ").enter("show").sees("seal 7-")


def test_the_tickets_that_the_last_release_left_waiting_are_moved_in_once(tmp_path):
    old = data_folder("tickets") / "ba6e1b9bc75ddce48c0f67cab22d0d24.jsonl"
    old.write_bytes((SAVED / "format-2-tickets-waiting.jsonl").read_bytes() + b'\n{"player":"1.')
    host = Host(shutil.copy(SAVED / "format-2-tickets-waiting.game", tmp_path / "g.game"))
    for _ in range(2):
        host.reopen()
        assert [ticket.id for ticket in host.table.queue.waiting()] == ["sale", "offer", "agreed", "q"]
        assert not old.exists()
    assert [status(host, BOB, ticket_id) for ticket_id in ("sold", "back", "w")] == ["entered", "refused", "refused"]
    send(host, BOB, "agree")
    assert "Bob questions entry 8: why so little" in host.play("tickets")
    host.play("accept\ncheck cy cash 7200\ncheck ann cash 9100\ncheck bob cash 7400")
    host.close()


def test_finish_asks_about_a_waiting_claim_and_the_phone_is_told(play):
    host = play(CORNER + "roll 1 2")
    send(host, ANN, "claim"), send(host, BOB, "sell kodak to cy for 900")
    assert "2 tickets may lapse" in plain(converse(host.table, "finish").question.intro)
    converse(host.table, "finish", "y")
    assert all("the game is over" in action_bar(host.table, player) for player in (ANN, BOB, CY))


@pytest.mark.parametrize("line", ["next", "finish"])
def test_the_warning_about_tickets_takes_the_accept_that_it_names(play, line):
    host = play(YEAR_ONE)
    send(host, ANN, "buy 10 metro")
    assert converse(host.table, line, "Accept") == Instead("accept")


def test_a_reply_and_a_reason_keep_their_semicolons(play):
    host = play(YEAR_ONE + "ann buy 10 metro")
    send(host, ANN, "question 5"), send(host, BOB, "buy 10 metro")
    host.refused('decline bob "too dear"; next')
    host.play("answer ann $124 a share; ten make $1,240.\ndecline bob too dear; try Shady")
    assert "$124 a share; ten make $1,240." in action_bar(host.table, ANN)
    assert "too dear; try Shady" in action_bar(host.table, BOB)


def test_every_ticket_that_lapses_together_is_shown(play):
    host = play(YEAR_ONE)
    for _ in range(7):
        send(host, ANN, "buy 10 metro")
    host.play("next")
    assert action_bar(host.table, ANN).count("Lapsed") == 7


@pytest.mark.parametrize("accepts", ["accept", "accept ann\naccept bob\naccept", "12\naccept"])
def test_a_claim_queues_behind_the_throw(play, accepts):
    host = play(CORNER)
    send(host, BOB, "roll 1 2")
    assert send(host, ANN, "claim").status == "waiting"
    host.play(f"{accepts}\ncheck ann cash 9500")


def test_a_claim_outlasts_a_throw_that_is_sent_again_and_other_players_throws(play):
    host = play(CORNER)
    send(host, BOB, "roll 1 3"), send(host, ANN, "claim"), send(host, BOB, "withdraw"), send(host, BOB, "roll 1 2")
    host.play("accept bob\nroll 1 3\naccept\ncheck ann cash 9500")


def test_accepting_only_the_debtors_throw_asks_about_the_claim_that_came_first(play):
    host = play(CORNER + "roll 1 2\nroll 1 3\nteach space 8 nothing\nroll 1 3")
    send(host, ANN, "claim"), send(host, BOB, "roll 2 3")
    assert "1 ticket may lapse" in plain(converse(host.table, "accept bob").question.intro)
    converse(host.table, "accept")
    host.play("check ann cash 9500")


def test_under_auto_a_claim_waits_until_the_space_is_taught(play):
    host = play(CORNER + "tickets auto")
    send(host, BOB, "roll 2 3")
    assert send(host, ANN, "claim", "a").status == "waiting"
    host.play("teach space 5 buy motors\ncheck ann cash 9500")
    for _ in range(5):
        send(host, ANN, "claim")
    assert "Entered as #" in action_bar(host.table, ANN) and "no such fee" in action_bar(host.table, ANN)


def test_a_sale_does_not_lapse_for_coming_behind_a_throw(play):
    host = play(CORNER)
    send(host, BOB, "roll 1 3"), send(host, CY, "sell kodak")
    host.play("accept\ncheck cy cash 8300")


def test_an_offer_outlives_throws_until_it_cannot_be_met_and_both_phones_are_told(play):
    host = play(CORNER + "tickets auto")
    send(host, ANN, "sell kodak to cy for 900", "kodak"), send(host, ANN, "sell steel to cy for 900", "steel")
    host.play("roll 1 3\nroll 1 3\nann sell steel")
    assert (status(host, ANN, "kodak"), status(host, ANN, "steel")) == ("waiting", "refused")
    assert "no longer stands" in action_bar(host.table, CY) and "You have no" in action_bar(host.table, ANN)
    assert send(host, CY, "agree").status == "entered"


@pytest.mark.parametrize("mode", ["ask", "auto"])
@pytest.mark.parametrize(
    "line", ["claim; buy kodak from cy for 88800", "claim; sell 9 steel", "roll 1 3; sell 9 steel"]
)
def test_a_ticket_that_is_not_entered_tells_nothing_of_a_rivals_books(play, mode, line):
    told = []
    for fine in (100, 7100):
        host = play(f"{CORNER}roll 1 2\nroll 1 3\ntransfer {fine} from bob to bank x\ntickets {mode}")
        told.append((send(host, ANN, line, "a"), action_bar(host.table, ANN)))
    assert told[0] == told[1] and told[0][0].status == "refused"


def test_a_new_link_sends_back_what_the_old_phone_sent_or_agreed_to(play):
    host = play(BOARD)
    old = host.table.links.token(ANN)
    send(host, ANN, "sell kodak"), send(host, BOB, "sell steel to ann for 900"), send(host, ANN, "agree")
    host.table.links.token(ANN, renew=True)
    assert host.table.queue.send(ANN, "late", "sell kodak", link=old).status == "refused"
    host.play("accept\ncheck ann cash 7500")


def test_a_muted_phone_only_watches_across_a_restart_and_a_rematch(play):
    host = play(YEAR_ONE)
    send(host, ANN, "buy 10 metro")
    host.play("mute ann\naccept\ncheck ann metro 0")
    host.reopen()
    assert [send(host, player, "pass").status for player in (ANN, BOB)] == ["refused", "waiting"]
    assert "Buy" not in action_bar(host.table, ANN) and "Tap" not in task(host.table, ANN).words
    host.play("rematch\nroll 7\nroll 8\ncard none")
    assert send(host, ANN, "pass").status == "refused"
    host.play("mute ann off")
    assert send(host, ANN, "pass").status == "waiting"


def test_a_throw_that_waits_changes_the_banner_and_no_second_is_taken(play):
    host = play(BOARD)
    assert task(host.table, ANN).words == "Your throw. Tap Throw"
    send(host, ANN, "roll 1 2")
    assert "host" in task(host.table, ANN).words and send(host, ANN, "roll 1 1").status == "refused"


def test_a_table_with_no_dice_throws_from_the_phone_and_nobody_sees_the_dice_early(play):
    host = play(BOARD.replace("cy", "cy throws=referee", 1))
    throw = action_bars.action_bar(host.table, host.table.queue, ANN).actions[0]
    assert send(host, ANN, "roll 6 6 random").status == "refused"
    assert send(host, ANN, throw.line, "a").told == "It waits for the host."
    assert " = " not in host.play("tickets")
    host.play("accept")
    assert "the referee's dice" in send(host, ANN, "", "a").told


def pad(host, choices, *taps):
    return action_bars.pad(host.table, host.table.queue, ANN, "trade", choices, taps)


def test_a_draft_is_for_one_floor_and_a_grey_margin_key_says_why(play):
    host = play(YEAR_ONE.replace("cy", "cy margin=on"))
    draft = pad(host, {}, "metro", "more")
    assert draft.draft == "Buy 10 Metro" and "You may buy on margin only from the year after" in draft.note
    host.play("ann buy 10 valley\nnext\nroll 7\nroll 8\ncard none")
    assert "Only selling is open" in pad(host, {}, "metro").note
    assert pad(host, draft.choices, "valley", "all").sends[0].line == "sell all Valley"


def test_the_pad_does_not_hide_a_shortage_behind_the_cash(play):
    host = play(YEAR_ONE.replace("cy", "cy margin=on years=3 floor=open") + "ann buy 10 metro")
    year = "next\nroll 7\nroll 8\ncard none\n"
    host.play(f"{year}ann buy 50 valley margin\n{year}")
    assert pad(host, {}).outcome.startswith("Sell to raise $") and "Tap Sell" in task(host.table, ANN).words


def test_an_offer_that_its_sender_cannot_meet_ends_as_if_withdrawn(play):
    """So it tells the other player only what the sender was free to say."""
    seen = []
    for line in ("withdraw a", "sell steel"):
        host = play(CORNER + "tickets auto")
        send(host, ANN, "sell steel to cy for 900", "a"), send(host, ANN, line)
        seen.append(action_bar(host.table, CY))
    assert seen[0] == seen[1] and "no longer stands" in seen[0]


def test_the_banner_never_says_to_agree_to_an_offer_that_cannot_be_met(play):
    host = play(CORNER + "cy sell kodak\ntickets auto")
    send(host, ANN, "buy kodak from cy for 900", "a")
    assert task(host.table, CY) is None and status(host, ANN, "a") == "waiting"
    assert "You have no Eastman Kodak." in action_bar(host.table, CY) and "disabled>Agree" in action_bar(host.table, CY)
    host.play("bob sell kodak to cy for 100")
    assert "Tap Agree" in task(host.table, CY).words and "disabled>Agree" not in action_bar(host.table, CY)


@pytest.mark.parametrize(
    ("game", "ticket", "line"),
    [
        (YEAR_ONE, "buy 10 metro", "undo"),
        (YEAR_ONE, "buy 10 metro", "leave ann"),
        (YEAR_ONE, "buy 10 metro", "rematch"),
        (YEAR_ONE + "finish", "question 4", "rematch"),
        (CORNER, "sell kodak to cy for 900", "leave cy"),
        (CORNER, "sell kodak to cy for 900", "rematch"),
    ],
    ids=lambda value: value.split()[-1],
)
def test_the_host_is_asked_before_a_ticket_lapses_and_its_phone_is_told(play, game, ticket, line):
    host = play(game)
    send(host, ANN, ticket, "a")
    assert "1 ticket may lapse" in plain(converse(host.table, line).question.intro)
    converse(host.table, line, "n")
    assert status(host, ANN, "a") == "waiting"
    converse(host.table, line, "y")
    assert status(host, ANN, "a") == "refused" and "ticket ended" in action_bar(host.table, ANN)
    host.reopen()  # After a rematch, this is the old game.
    assert not host.table.queue.waiting()


def test_an_undo_that_loses_no_ticket_asks_nothing(play):
    host = play(YEAR_ONE + "bob buy 10 shady")
    send(host, ANN, "buy 10 metro")
    converse(host.table, "undo")
    host.play("check bob shady 0\naccept\ncheck ann metro 10")


def test_a_throws_receipt_names_the_card_that_it_drew(play):
    host = play("new bulls-and-bears ann bob cy edition=practice\ntreasurer ann\ntickets auto")
    send(host, ANN, "roll 1 2")  # Stock Pool.
    host.play('card "Long weekend"')
    assert "Long weekend" in action_bar(host.table, ANN) and "You will lose a turn" in action_bar(host.table, ANN)
    host.play('undo\ncard "Commissions"\nroll 1 2\ncard "Long weekend"')  # The second is Bob's.
    assert "Commissions" in action_bar(host.table, ANN) and "Long weekend" not in action_bar(host.table, ANN)


def test_a_ticket_that_the_record_cannot_take_is_refused_and_the_host_is_told(play):
    host = play(YEAR_ONE + "tickets auto")
    with closing(sqlite3.connect(host.path, isolation_level=None)) as other_program:
        host.table.saved._file._store.recorder.pragma("busy_timeout=0")
        other_program.execute("BEGIN EXCLUSIVE")
        answer = send(host, ANN, "buy 10 metro")
    assert answer.status == "refused" and "could not save it" in answer.told
    assert "Not recorded" in plain(host.table.news.take())
    host.play("accept\ncheck ann metro 0\ncheck ann cash 5000")


def test_the_host_hears_of_each_ticket_as_it_was_made_however_late_they_look(play):
    host = play(YEAR_ONE + "tickets auto")
    send(host, ANN, "buy 10 metro"), send(host, ANN, "buy 20 metro")
    host.table.enter("rematch")
    news = plain(host.table.news.take())
    assert news.index("leaves Ann $3,760") < news.index("leaves Ann $1,280")


def test_last_years_receipt_does_not_say_that_its_player_is_done(play):
    host = play(YEAR_ONE + "tickets auto")
    send(host, ANN, "buy 10 metro; pass")
    assert "You are done buying" in action_bar(host.table, ANN)
    host.play("next\n7\n7\nnone")
    assert "You buy 10 Metro at $124" in action_bar(host.table, ANN) and "You are done" not in action_bar(
        host.table, ANN
    )
