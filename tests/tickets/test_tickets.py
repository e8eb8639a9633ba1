"""Tickets in the queue: what a link may do, and what becomes of each. In Year 1 Metro is at $124."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from referee.console.draw import plain
from referee.hosting import progress
from referee.table.replies import Asked
from referee.tickets.action_bar import action_bar, pad
from referee.tickets.store import MOST_A_MINUTE, MOST_WAITING
from tests.support.host import BOX, FIRST_THROW, YEAR_ONE, converse

ANN, BOB, CY = "1.0", "1.1", "1.2"
BOARD = FIRST_THROW + "teach space 2 nothing\nteach space 3 nothing\nteach space 4 pay 9000\nteach space 5 sell kodak\n"
_ids = count()


def send(host, player, line, ticket_id=None, seal=""):
    return host.table.queue.send(player, ticket_id or str(next(_ids)), line, seal)


def test_a_ticket_waits_is_listed_with_its_effect_and_is_entered_once(play):
    host = play(YEAR_ONE)
    assert send(host, ANN, "buy 30 metro; pass", "a").status == "waiting"
    assert "$3,720" in host.play("tickets\ncheck ann metro 0")
    host.play("accept\naccept\ncheck ann cash 1280")
    for _ in range(2):
        receipt = send(host, ANN, "buy 30 metro; pass", "a")
        assert (receipt.status, receipt.entry) == ("entered", 5)
        host.reopen()
    source = host.table.history.at(5).record.header.ticket
    assert (source.player, source.accepted, host.table.history.now.number) == (ANN, True, 6)


def test_one_that_has_become_illegal_goes_back_and_the_rest_go_on(play):
    host = play(YEAR_ONE)
    for ticket_id, player in (("1", ANN), ("2", ANN), ("3", BOB), ("4", CY)):
        assert send(host, player, "buy 30 metro", ticket_id).status == "waiting"
    host.play('decline cy "too late"\naccept\ncheck ann metro 30\ncheck bob metro 30\ncheck cy metro 0')
    assert "you have $1,280" in send(host, ANN, "", "2").told and "too late" in send(host, CY, "", "4").told


def test_accept_with_a_name_enters_only_that_players(play):
    host = play(YEAR_ONE)
    send(host, ANN, "buy 10 metro"), send(host, BOB, "buy 10 metro")
    host.play("accept bob\ncheck ann metro 0\ncheck bob metro 10")


def test_the_mode_and_a_waiting_ticket_last_across_a_restart(play):
    host = play(YEAR_ONE)
    send(host, ANN, "buy 10 metro", "a")
    host.reopen()
    host.play("tickets auto\ncheck ann metro 10")
    host.reopen()
    assert send(host, BOB, "buy 10 metro").entry == 6
    host.play("tickets off")
    host.reopen()
    assert "only watch" in send(host, CY, "pass").told


@pytest.mark.parametrize("change", ["next", "amend 3 roll 9", "undo", "finish"])
def test_a_ticket_lapses_for_good_when_its_prices_go(play, change):
    host = play(YEAR_ONE)
    seal = host.table.history.now.seal
    send(host, ANN, "buy 10 metro", "a")
    host.play(change)
    assert send(host, BOB, "buy 10 metro", seal=seal).status == "refused"
    host.play("undo to 4" if change != "undo" else "redo")
    host.play("accept\ncheck ann metro 0")
    assert "Lapsed" in send(host, ANN, "", "a").told


def test_another_players_trade_does_not_make_a_page_stale(play):
    host = play(YEAR_ONE + "tickets auto")
    seal = host.table.history.now.seal
    assert [send(host, player, "buy 10 metro", seal=seal).status for player in (ANN, BOB)] == ["entered"] * 2
    assert send(host, CY, "buy 10 metro", seal="4-0000-0000-0000").status == "refused"


FORBIDDEN = [
    *("bob buy 9000 metro", "buy 9000 metro bob", "buy 10 metro for bob", "buy 10 metro; bob buy 9000 metro"),
    *("buy 10 metro and bob buy 9000 metro", "show bob", "why 4", "check bob cash 1", "qr", "tickets auto", "accept"),
    *("undo", "amend 4 card none", "next", "buy 10 metro; next", "finish", "leave", "roll 7", "note hi"),
    *("teach dividend metro 9", "transfer 1 from bob to ann x", "bye 10 metro", "10 metro", ";", '"', "\x1b", ""),
]


@pytest.mark.parametrize("line", FORBIDDEN)
def test_a_link_may_do_nothing_else_and_learns_nothing_by_trying(play, line):
    host = play(YEAR_ONE + "bob buy 10 shady\ntickets auto")
    receipt = send(host, ANN, line)
    assert (receipt.status, host.table.history.now.number) == ("refused", 5)
    assert "3,910" not in receipt.told and "Did you mean:" not in receipt.told


def test_the_table_screen_only_watches(play):
    assert send(play(YEAR_ONE), "table", "pass").status == "refused"


def test_a_player_withdraws_their_own_ticket_and_nobody_elses(play):
    host = play(YEAR_ONE)
    send(host, ANN, "buy 10 metro", "a")
    send(host, BOB, f"withdraw {ANN}/a")
    assert send(host, ANN, "", "a").status == "waiting"
    assert "withdrew" in send(host, ANN, "withdraw a").told
    host.play("accept\ncheck ann metro 0")


def test_each_limit_is_named(play):
    host = play(YEAR_ONE)
    assert "500 characters" in send(host, ANN, "x" * 501).told
    receipts = [send(host, ANN, "buy 10 metro") for _ in range(MOST_A_MINUTE + 1)]
    assert [receipt.status for receipt in receipts].count("waiting") == MOST_WAITING
    assert "tickets waiting" in receipts[-2].told and "a minute" in receipts[-1].told
    assert send(host, BOB, "pass").status == "waiting"


def test_forty_at_once_each_sent_twice_make_forty_entries(play):
    host = play(f"new stocks-and-bonds {' '.join(f'p{n}' for n in range(40))}\n7\n8\nnone\ntickets auto")
    with ThreadPoolExecutor(40) as pool:
        receipts = list(pool.map(lambda n: send(host, f"1.{n // 2}", "buy 10 metro", "same"), range(80)))
    assert sorted(receipt.entry for receipt in receipts) == sorted([*range(5, 45)] * 2)


def test_undo_takes_back_what_the_host_was_looking_at(play):
    host = play(YEAR_ONE + "tickets auto\nann buy 10 metro")
    send(host, BOB, "buy 10 shady")
    assert "#5 Ann buy 10 Metro" in host.table.preview("undo", seen=5)
    assert converse(host.table, "undo", seen=5).entered == 7
    host.play("check ann metro 0\ncheck bob shady 10")


def test_next_counts_those_who_have_not_finished_only_where_tickets_are_used(play):
    assert converse(play(YEAR_ONE).table, "next").entered == 5
    host = play(YEAR_ONE + "tickets auto")
    send(host, ANN, "pass")
    assert "2 of 3 have not finished: Bob and Cy" in plain(converse(host.table, "next").question.intro)
    send(host, BOB, "pass"), send(host, CY, "pass")
    assert converse(host.table, "next").entered == 8


def test_a_question_comes_with_its_entry_explained_and_the_answer_goes_back(play):
    host = play(YEAR_ONE + "tickets auto\nann buy 10 metro")
    assert send(host, ANN, "question 5", "q").status == "waiting"
    news = plain(host.table.news.take())
    assert "Ann questions entry 5" in news and "$1,240" in news
    host.play('next\nanswer ann "124 is right"')
    assert "124 is right" in send(host, ANN, "", "q").told


@pytest.mark.parametrize(
    "line", ["roll random", "roll 1 2 random", "card nothing", "move ann 3", "warrant kodak for 100"]
)
def test_a_phone_in_bulls_and_bears_cannot_help_itself(play, line):
    host = play(BOARD + "transfer 1 warrant from bank to ann card\ntickets auto")
    assert send(host, ANN, line).status == "refused"


def test_a_throw_is_only_ever_its_own_players(play):
    host = play(BOARD)
    assert "not your turn" in send(host, BOB, "roll 1 2").told
    send(host, ANN, "roll 1 1", "a"), send(host, ANN, "roll 1 1", "b")
    host.play("accept\ncheck ann space 2\ncheck turn ann")  # The double's second throw is not the same ticket again.
    send(host, ANN, "roll 1 2", "c")
    host.play("roll 1 1\naccept\ncheck ann space 4")
    assert [send(host, ANN, "", ticket_id).status for ticket_id in "abc"] == ["entered", "refused", "refused"]


def test_a_throw_typed_while_the_phone_sent_it_is_not_taken_for_the_next_players(play):
    host = play(BOARD + "tickets auto")
    seen = host.table.history.now.number
    send(host, ANN, "roll 1 2")
    assert isinstance(converse(host.table, "12", seen=seen), Asked)


def test_only_the_seller_settles_and_a_refusal_keeps_a_debtors_figures_private(play):
    host = play(BOARD + "tickets auto\nroll 2 3")
    assert [send(host, player, "settle").status for player in (BOB, ANN)] == ["refused", "entered"]
    host.play("bill cy 9000 to bank fine")
    assert "1,500" not in send(host, BOB, "roll 1 2").told


def test_an_offer_binds_nobody_and_tells_nothing_until_it_is_agreed(play):
    host = play(BOARD + "bob sell steel\ntickets auto")
    for ticket_id, line in (("a", "buy steel from bob for 900"), ("b", "sell kodak to bob for 90000")):
        assert send(host, ANN, line, ticket_id).status == "waiting"
    assert "2 " not in send(host, ANN, "trade steel to bob for all kodak", "c").told
    host.play("accept")
    assert [send(host, player, f"agree {ANN}/c").status for player in (ANN, CY)] == ["refused"] * 2
    assert "You have $8,000" in send(host, BOB, f"agree {ANN}/b").told
    assert "8,000" not in send(host, ANN, "", "b").told
    assert send(host, BOB, f"decline {ANN}/a").status == "refused"
    assert send(host, BOB, "agree", "yes").status == "entered"
    host.play("check ann kodak 200\ncheck bob steel 100")
    host.reopen()
    assert send(host, BOB, "agree", "yes").status == "entered"


def test_an_offer_that_the_treasurer_types_is_not_made_twice(play):
    host = play(BOARD + "transfer 1 kodak from bank to ann x\ntickets auto")
    send(host, ANN, "sell kodak to bob for 900", "a")
    host.play("ann sell kodak to bob for 900")
    assert (send(host, ANN, "", "a").status, send(host, BOB, "agree").status) == ("entered", "refused")
    host.play("check ann kodak 100")


def test_the_same_deal_from_both_sides_is_an_agreement(play):
    host = play(BOARD + "tickets auto")
    send(host, ANN, "sell kodak to bob for 900")
    assert send(host, BOB, "buy kodak from ann for 900").status == "entered"
    host.play("check bob cash 6600")


def test_the_same_swap_from_both_sides_is_one_swap(play):
    host = play(BOARD + "tickets auto")
    assert send(host, ANN, "trade 100 and steel to bob for kodak").told == (
        "You offer Bob 1 U.S. Steel and $100 for 1 Eastman Kodak."
    )
    assert send(host, BOB, "trade kodak to ann for steel and 100").status == "entered"
    assert host.table.queue.waiting() == []


def test_an_offer_is_entered_only_on_the_terms_that_were_shown(play):
    host = play(BOARD + "transfer 3 kodak from bank to ann x\ntickets auto")
    assert "4 Eastman Kodak" in send(host, ANN, "sell all kodak to bob for 3000").told
    send(host, ANN, "sell 3 kodak")
    assert send(host, BOB, "agree").status == "refused"
    host.play("check bob cash 7500")


@pytest.mark.parametrize(
    "line", ["trade kodak to bob for kodak", "sell kodak to bob for 950", "pay bob with kodak for 800"]
)
def test_an_offer_that_could_never_be_entered_is_refused_at_once(play, line):
    assert send(play(BOARD), ANN, line).status == "refused"


def test_a_purchase_may_count_on_a_sale_that_waits(play):
    host = play(YEAR_ONE.replace("cy", "cy floor=open") + "ann buy 40 metro")
    assert [send(host, ANN, line).status for line in ("sell all metro", "buy 40 valley")] == ["waiting"] * 2
    host.play("accept\ncheck ann valley 40")


def test_the_host_hears_that_a_ticket_waits_before_it_is_entered(play):
    host = play(YEAR_ONE)
    send(host, ANN, "pass")
    told = host.play("accept")
    assert told.index("waits for") < told.index("#5") and not host.table.news.is_waiting()


def test_a_waiting_claim_does_not_find_out_whether_the_debtor_could_pay(play):
    corner = "teach space 3: buy acme\ntransfer 5 acme from bank to ann x\nroll 1 2"
    game = f"new bulls-and-bears ann bob cy fees=claimed {BOX} treasurer bob\n{corner}\n"
    rich, poor = (send(play(f"{game}transfer {fine} from bob to bank x"), ANN, "claim") for fine in (100, 7100))
    assert rich == poor and rich.status == "waiting"


def test_a_throw_that_would_lose_a_waiting_claim_asks_first(play):
    host = play(FIRST_THROW + 'teach space 3 buy motors\ntransfer 4 motors from bank to ann "x"\nteach space 4 nothing')
    host.play("roll 1 3\nroll 1 2")  # Bob lands on Ann's corner.
    assert send(host, ANN, "claim").status == "waiting"
    for throw in ("1 3", "2 2", *["roll random"] * 40):  # Whatever the dice, or the question would give them away.
        asked = converse(host.table, throw)
        assert isinstance(asked, Asked) and "1 ticket may lapse" in plain(asked.question.intro)
    host.play("accept\ncheck ann cash 9500")  # Five certificates at $400.
    assert send(host, CY, "roll 1 3").status == "waiting"
    assert converse(host.table, "1 3").entered  # The host's throw only takes the place of the phone's.


def test_an_earlier_years_receipt_names_its_year(play):
    host = play(YEAR_ONE)
    send(host, ANN, "buy 10 metro; pass")
    for lines, heading in (
        ("accept", "Entered as #5"),
        ("next\n5\n5\nnone", "Entered as #5 in Year 1"),
        ("amend 4 card metro -2", "#5 in Year 1 was changed"),
    ):
        host.play(lines)
        assert action_bar(host.table, host.table.queue, ANN).latest.heading == heading


def test_the_panel_tells_a_question_from_a_move(play):
    host = play(YEAR_ONE + "ann buy 10 metro")
    send(host, ANN, "question 5"), send(host, BOB, "buy 10 metro")
    shown = " ".join(progress.players(host.table))
    assert "1 question waiting (`tickets` shows it). 1 ticket waiting: Bob 2 missing: Ann Cy" in shown


def test_a_pad_does_not_tell_whether_the_other_player_can_still_meet_an_agreed_deal(play):
    host = play(BOARD)
    send(host, ANN, "trade kodak to bob for steel")
    send(host, BOB, "agree")
    before = pad(host.table, host.table.queue, ANN, "offer", {}, [])
    assert not before.takes("give kodak") and before.takes("give steel")
    host.play("bob sell steel")
    assert pad(host.table, host.table.queue, ANN, "offer", {}, []) == before
    host.play("check bob steel 0\naccept\ncheck ann kodak 100\ncheck ann steel 100")
