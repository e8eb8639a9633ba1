"""A seat's dealings with people. They go through the ticket desk, as a phone's do."""

from contextlib import suppress

from referee.core import autoplay
from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.record.history import History
from referee.tickets.desk import Desk
from referee.tickets.kinds import Fate, Offer

ROUNDS_BETWEEN_OFFERS = 2  # To one person, from all the seats together.


def answer_offers(desk: Desk, history: History) -> None:
    for player in autoplay.seats(history.now.state):
        for offer in desk.offers_to(player):
            desk.reply(offer, autoplay.accepts(history.game, history.now.state, player, desk.entry_of(offer)))


def withdraw_stale_offers(desk: Desk, history: History) -> None:
    """One that has stood for a round, or that the seat would no longer make."""
    state = history.now.state
    for offer in desk.waiting():
        if isinstance(offer, Offer) and offer.player in autoplay.seats(state):
            is_old = not offer.agreed and _rounds_since(offer, history) >= 1
            if is_old or not autoplay.accepts(history.game, state, offer.player, desk.entry_of(offer)):
                desk.end([offer], Fate.WITHDRAWN)


def make_offers(desk: Desk, history: History) -> None:
    for player, deal in autoplay.offers(history.game, history.now.state):
        if _is_welcome(player, deal, desk, history):
            with suppress(Refusal):
                desk.offer(player, deal)


def _is_welcome(player: str, deal: Entry, desk: Desk, history: History) -> bool:
    """A person is left in peace for a while after any offer, and never hears again one that they did not take."""
    state, deals = history.now.state, history.game.tickets.deals
    terms = deals.terms(player, deal) if deals else None
    if not terms or terms.other in state.autoplay:
        return False
    for old in desk.book.all.values():
        if isinstance(old, Offer) and old.player in state.autoplay and old.terms.other == terms.other:
            was_not_taken = (old.player, old.terms) == (player, terms) and old.fate is not Fate.ENTERED
            if was_not_taken or _rounds_since(old, history) < ROUNDS_BETWEEN_OFFERS:
                return False
    return True


def _rounds_since(offer: Offer, history: History) -> float:
    state, then = history.now.state, history.sealed_with(offer.seal) if offer.seal else None
    return (state.period - (then.state.period if then else 0)) / len(state.playing)
