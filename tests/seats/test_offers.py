"""Deals between a seat and people, through the ticket queue."""

from itertools import pairwise
from random import Random

import pytest

from referee.console.draw import plain
from referee.games.bulls_and_bears.seats.strategy import raising_cash
from referee.tickets.kinds import Fate, Offer
from web_mirror.panels import action_bar

ANN, BOB, CY = "1.0", "1.1", "1.2"
TABLE = "new bulls-and-bears ann bob cy edition=practice {}\ntreasurer ann\n"


@pytest.mark.parametrize(("price", "status", "kodak"), [(700, "entered", 2), (900, "refused", 1)])
def test_it_answers_a_phones_offer_at_once(play, price, status, kodak):
    table = play(TABLE.format("") + "autoplay bob\ntickets auto").table
    table.queue.send(ANN, "a", f"sell kodak to bob for {price}")
    assert table.queue.store.all[ANN, "a"].status == status and table.state.certificates(BOB, "kodak") == kodak


def test_a_deal_that_it_agrees_to_still_waits_for_the_host(play):
    host = play(TABLE.format("") + "autoplay bob")
    host.table.queue.send(ANN, "a", "sell kodak to bob for 700")
    assert host.table.state.certificates(BOB, "kodak") == 1
    host.play("accept")
    assert host.table.state.certificates(BOB, "kodak") == 2


def by_phone(host, seed, answer, most_lines=2000):
    """Ann and Cy send every line from their phones. The host only draws their cards."""
    dice, table = Random(seed), host.table
    for count in range(most_lines):
        state, waiting = table.state, table.game.waiting(table.state)
        if state.finished:
            return
        player = next(one for one in waiting.players if one not in state.autoplay or waiting.need != "bill")
        throw = f"roll {dice.randint(1, 6)} {dice.randint(1, 6)}"
        if offers := [offer for person in (ANN, CY) for offer in table.queue.offers_to(person)]:
            table.queue.send(offers[0].terms.other, str(count), f"{answer} {offers[0].reference}")
        elif waiting.need == "card":
            host.play(f'card "{dice.choice([face.label for face in state.cards.values()])}"')
        elif player in state.autoplay:
            host.play(throw)
        else:
            sale = waiting.need == "bill" and raising_cash(state, player).spell(state).partition(" ")[2]
            line = sale or {"throw": throw, "order": "settle"}[waiting.need]
            assert table.queue.send(player, str(count), line).status == "entered"


def offers_made(table):
    return [ticket for ticket in table.queue.store.all.values() if isinstance(ticket, Offer)]


def test_two_people_and_a_seat_play_to_the_end_by_phone(play):
    host = play(TABLE.format("") + "autoplay bob strong\ntickets auto")
    by_phone(host, 1, "agree")
    assert host.table.state.finished
    assert any(offer.fate is Fate.ENTERED for offer in offers_made(host.table))


@pytest.mark.parametrize(("word", "kodak"), [("accept", 4), ("decline", 3)])
def test_the_host_answers_a_bid_for_a_person_with_no_phone(play, word, kodak):
    host = play(TABLE.format("") + "transfer 2 kodak from bank to bob gift\nautoplay bob strong")
    while not (bids := offers_made(host.table)):
        host.play(f"move {host.table.state.name(host.table.state.turn)} 0\nroll 2 3")  # Office Rent.
    assert "1 Eastman Kodak" in plain(host.table.news.take())
    host.play(f"{word} {host.table.state.name(bids[0].terms.other)}")
    assert host.table.state.certificates(BOB, "kodak") == kodak and not host.table.queue.waiting()


def test_it_never_pesters(play):
    host = play(
        TABLE.format("cash=90000") + "transfer 2 kodak from bank to bob gift\nautoplay bob strong\ntickets auto"
    )
    by_phone(host, 2, "decline", most_lines=120)
    made = offers_made(host.table)
    assert len({offer.terms for offer in made}) == len(made) > 2
    for person in (ANN, CY):
        turns = [host.table.history.sealed_with(one.seal).state.period for one in made if one.terms.other == person]
        assert all(later - earlier >= 6 for earlier, later in pairwise(turns))


def test_an_offer_that_a_seat_has_agreed_to_cannot_be_withdrawn(play):
    host = play(TABLE.format("") + "autoplay bob")
    host.table.queue.send(ANN, "a", "buy kodak from bob for 7500")
    assert "binds" in host.table.queue.send(ANN, "b", "withdraw a").told
    assert "Withdraw" not in action_bar(host.table, ANN)
    host.play("accept\ncheck ann cash 0\ncheck ann kodak 200")


def test_a_seat_considers_one_offer_from_a_player_in_a_turn(play):
    host = play(TABLE.format("") + "autoplay bob")
    queue = host.table.queue
    queue.send(ANN, "a", "buy 2 kodak from bob for 7500")  # He has only one.
    assert "one offer from you in a turn" in queue.send(ANN, "b", "buy kodak from bob for 7500").told
    host.reopen()
    queue = host.table.queue
    assert queue.send(ANN, "c", "buy kodak from bob for 7500").status == "refused"
    assert queue.send(CY, "d", "buy steel from bob for 7500").status == "waiting"
    host.play("roll 2 3")
    assert queue.send(ANN, "e", "buy kodak from bob for 5000").status == "waiting"
