"""The banner and the buttons are right even while tickets wait for the host."""

from collections import Counter
from random import Random

import pytest

from referee.games.bulls_and_bears.rules.entries import Claim, SellBack
from referee.tickets import action_bar as action_bars
from referee.tickets.kinds import Fate, Offer
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.tickets.test_random_taps import do_as_told
from tests.tickets.test_tickets import ANN, BOB, CY, send
from web_mirror.panels import action_bar, task

# Bob has five Motors at $400. Cy has $500, and has just landed on Motors, so the fee is $2,000. It is Ann's throw.
FEE_DUE = f"""{FIRST_THROW}teach space 3 buy motors\nteach space 4 nothing\ntransfer 4 motors from bank to bob x
    roll 1 3\nroll 1 3\nroll 1 2\ntransfer 6700 from cy to bank x\n"""
IN_DEBT = f"{FIRST_THROW}bill ann 8700 to bank fine\n"  # She is $1,200 short.


def status(host, player, ticket_id):
    return send(host, player, "", ticket_id).status


@pytest.mark.parametrize("accepted_first", [False, True])
def test_a_throw_waits_while_a_claim_leaves_a_rival_short(play, accepted_first):
    host = play(FEE_DUE)
    send(host, BOB, "claim")
    assert task(host.table, ANN).words == "Your throw. Tap Throw"
    host.play("accept" if accepted_first else "")
    assert send(host, ANN, "roll 1 3", "throw").status == "waiting"
    assert "goes back" not in host.play("accept")
    assert "goes in as soon as" in send(host, ANN, "", "throw").told
    send(host, CY, "sell kodak and harbor")
    host.play("accept\ncheck ann space 8")
    assert status(host, ANN, "throw") == "entered"


def test_under_auto_a_held_throw_goes_in_once_the_host_has_typed_the_sale(play):
    host = play(FEE_DUE + "tickets auto")
    send(host, BOB, "claim"), send(host, ANN, "roll 1 3")
    host.play("check ann space 4\ncy sell kodak and harbor\ncheck ann space 8")


def test_a_throw_that_is_not_due_is_still_refused(play):
    host = play(f"{FIRST_THROW}teach space 2 pay 9000\nroll 1 1")
    assert [send(host, player, "roll 1 3").status for player in (ANN, BOB)] == ["refused"] * 2


def test_a_debtor_whose_deal_is_agreed_is_told_to_wait(play):
    host = play(IN_DEBT)
    send(host, ANN, "sell kodak to bob for 1200")
    assert task(host.table, ANN).words.startswith("Wait for Bob to answer")
    send(host, BOB, "agree")
    assert task(host.table, ANN).words == "Wait for the host to accept your ticket"
    host.play("accept\ncheck ann cash 0\ncheck ann steel 100")


def test_a_debtor_waits_for_someone_who_owes_her_unless_each_owes_the_other(play):
    host = play(IN_DEBT + "bill bob 8000 to ann fine")
    assert "Wait for Bob to pay you" in task(host.table, ANN).words and "Tap Sell" in task(host.table, BOB).words
    host.play("bill ann 100 to bob fine")
    assert ["Tap Sell" in task(host.table, player).words for player in (ANN, BOB)] == [True, False]


def test_what_a_waiting_sale_or_an_agreed_deal_sells_is_not_offered_again(play):
    host = play(FIRST_THROW)
    send(host, ANN, "sell kodak"), send(host, BOB, "buy steel from ann for 900"), send(host, ANN, "agree")
    pad = action_bars.pad(host.table, host.table.queue, ANN, "sell", {}, [])
    assert {key.label for key in pad.rows[0].keys if not key.enabled} == {"Eastman Kodak", "U.S. Steel", "Seat"}
    send(host, CY, "buy kodak from ann for 900")
    assert "disabled>Agree" in action_bar(host.table, ANN)


@pytest.mark.parametrize("offer", ["sell seat to ann for 300", "pay ann with seat for 300"])
def test_agree_is_not_offered_for_a_second_seat(play, offer):
    seats = "transfer 1 seat from bank to ann x\ntransfer 1 seat from bank to bob x"
    host = play(f"{FIRST_THROW}{seats}\nbill bob 8000 to ann x")
    assert send(host, BOB, offer).status == "waiting"
    assert "only one seat" in action_bar(host.table, ANN) and "disabled>Agree" in action_bar(host.table, ANN)


def test_agree_is_not_offered_for_a_deal_that_would_leave_a_debtor_unable_to_pay(play):
    host = play(f"{FIRST_THROW}bill ann 11000 to bank fine")  # She is worth $11,100.
    send(host, BOB, "buy kodak from ann for 100")
    assert "disabled>Agree" in action_bar(host.table, ANN)


def test_phones_hear_at_once_when_accept_only_sends_tickets_back(play):
    host, updates = play(YEAR_ONE), []
    send(host, ANN, "buy 40 metro")
    host.play("ann buy 10 valley")
    host.table.watchers.append(lambda: updates.append(action_bar(host.table, ANN)))
    host.play("accept")
    assert "Not entered" in updates[-1]


@pytest.mark.parametrize("seed", range(4))
def test_with_a_host_who_accepts_late_and_at_random_nobody_is_refused_or_sells_needlessly(play, monkeypatch, seed):
    monkeypatch.setattr("referee.tickets.queue.MOST_A_MINUTE", 10_000)
    corners = (f"transfer 4 {stock} from bank to {name} x" for name, stock in (("ann", "motors"), ("bob", "steel")))
    lines = ["new bulls-and-bears ann bob cy dee edition=practice cash=1500", *corners, "treasurer ann"]
    host, rng, tally = play("\n".join(lines)), Random(seed), Counter()
    table = host.table
    for _ in range(900):
        if table.state.finished:
            break
        player, other = rng.sample(table.state.playing, 2)
        chance, first = rng.random(), table.history.now.number
        if chance < 0.12:
            host.play(f"accept {rng.choice(['', table.state.name(player)])}")
        elif chance < 0.3 and any(fee.holder == player for fee in table.state.fees):
            send(host, player, "claim")
        elif chance < 0.4 and player in table.state.bills:
            send(host, player, f"sell {rng.choice(list(table.state.stocks))} to {table.state.name(other)} for 900")
        elif table.queue.offers_to(player):
            send(host, player, f"{rng.choice(['agree', 'decline'])} {table.queue.offers_to(player)[0].reference}")
        elif table.game.waiting(table.state).need == "card" and chance < 0.7:
            host.play(f'card "{rng.choice(sorted(table.state.cards))}"')
        else:
            do_as_told(table, player, rng)
        for moment in table.history.moments[first:]:
            entry, before = moment.record.header.entry, moment.head.before
            tally[type(entry)] += 1
            if isinstance(entry, SellBack):
                assert entry.player in before.bills, moment.record.header.canonical
    for ticket in table.queue.store.all.values():
        was_asked_for = not isinstance(ticket, Offer) and ticket.line.startswith(("roll", "settle", "sell"))
        if was_asked_for and " to " not in ticket.line and ticket.player in table.state.playing:
            assert ticket.fate in (Fate.ENTERED, Fate.WAITING, Fate.GAME_OVER), ticket
    assert tally[SellBack] and (tally[Claim] or table.state.finished)


@pytest.mark.parametrize("accept", ["accept", "accept bob"])
def test_a_thrower_whom_a_waiting_claim_bankrupts_is_told_so(play, accept):
    host = play(FEE_DUE + "move ann 0\nroll 1 3\nmove bob 0\nroll 1 3")
    host.play("cy sell everything\ntransfer 4000 from cy to bank x")
    send(host, BOB, "claim"), send(host, CY, "roll 1 3", "throw")
    host.play(accept)
    assert "You went bankrupt before it could go in" in send(host, CY, "", "throw").told
