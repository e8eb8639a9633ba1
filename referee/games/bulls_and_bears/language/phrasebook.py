"""What people say at a table of Bulls and Bears, and the entries that it may mean."""

from referee.core.entries import Roll
from referee.games.bulls_and_bears.language import vocabulary
from referee.games.bulls_and_bears.language.spoken_deals import deals
from referee.games.bulls_and_bears.language.spoken_goods import amended
from referee.games.bulls_and_bears.language.vocabulary import (
    ACCEPT,
    CERTS,
    CLAIM,
    CORNER,
    FEE,
    OFFER,
    ORDER,
    SETTLE,
    SPACE,
    START,
    TREASURER,
    USE,
)
from referee.games.bulls_and_bears.rules.entries import Appoint, Claim, Settle, UseWarrant
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, SEAT, WARRANT, Exchange, Fee
from referee.games.bulls_and_bears.rules.waiting import need
from referee.language.grammar import ParseContext, Phrasebook
from referee.language.guessing import everyday
from referee.language.speech.kinds import Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, UNKNOWN, OrderWords, Proposal

_OWING: Kinds = ("pay", "owe", "give")
_COLLECTING: Kinds = (CLAIM, "get", "charge")
_TOTALS = {2: [1, 1], 3: [1, 2], 11: [5, 6], 12: [6, 6]}  # Those that only one pair of dice can make.


def _propose(said: OrderWords, context: ParseContext[Exchange]) -> list[Proposal]:
    state = context.state
    if said.has("not", "nothing", "oops", "keep", "save"):
        return []
    for propose in (_throw, _treasurer, _claim, _warrant, _settle):
        if proposals := propose(said, state):
            return proposals
    return deals(said, state)


def _throw(said: OrderWords, state: Exchange) -> list[Proposal]:
    thrown, certain = everyday.dice(said), everyday.is_a_plain_throw(said)
    if not thrown or not everyday.is_about_dice(said, TREASURER) or set(said.ids(PLAYER)) - {state.on_turn()}:
        return []
    if said.has(UNKNOWN) and said.kind_at(0) == UNKNOWN and said.kind_at(1) == "roll":
        return []  # It may be the name of someone who is not playing.
    if len(thrown) == 1:
        thrown, certain = _TOTALS.get(thrown[0], []) if said.has("roll") else [], False
    return [Proposal((Roll(tuple(thrown)),), certain)] if thrown else []


def _treasurer(said: OrderWords, state: Exchange) -> list[Proposal]:
    if state.under_way or len(said.all(PLAYER)) != 1 or not said.has(TREASURER, START):
        return []
    if not said.only(PLAYER, TREASURER, START, "get", "make that"):
        return []
    return [Proposal((Appoint(said.ids(PLAYER)[0]),))]


def _claim(said: OrderWords, state: Exchange) -> list[Proposal]:
    """Each open fee that agrees with every name and figure in the line."""
    if said.has("buy", "sell", "trade", "bank") or said.unknowns > everyday.MOST_UNKNOWN:
        return []
    if said.has(CLAIM, CORNER, FEE):
        # A verb that is not known may say the opposite: "Sam shrugs off the fee".
        opening = said.part(0, said.first(CLAIM, CORNER, FEE))
        is_a_claim = said.uses("claims") or not opening.has_run(PLAYER, UNKNOWN)
    else:
        is_paid = said.has(*_OWING, *_COLLECTING) and not said.has(ASSET, UNKNOWN)
        is_a_claim = is_paid and said.has(PLAYER)
    fees = [fee for fee in state.fees if is_a_claim and _is_about(fee, said)]
    certain = said.is_shaped("player claim (own )?(corner )?(fee )?((from )?player )?")
    return [Proposal((Claim(fee.holder, fee.debtor),), certain) for fee in fees]


def _is_about(fee: Fee, said: OrderWords) -> bool:
    verb = said.first(*_COLLECTING, *_OWING)
    doers = said.part(0, verb).without("has", "to").tokens[-1:] if said.kind_at(verb) else ()
    rightful = fee.holder if said.kind_at(verb) in _COLLECTING else fee.debtor
    if any(doer.kind == PLAYER and doer.id != rightful for doer in doers):
        return False
    names_fit = set(said.ids(PLAYER)) <= {fee.holder, fee.debtor} and set(said.ids(ASSET)) <= {fee.stock}
    return names_fit and set(said.numbers) <= {fee.amount, fee.certificates}


def _warrant(said: OrderWords, state: Exchange) -> list[Proposal]:
    assets, players = said.ids(ASSET), said.ids(PLAYER)
    stocks = [asset for asset in assets if asset not in (SEAT, WARRANT)]
    if WARRANT not in assets or len(stocks) != 1 or len(players) > 1 or said.unknowns > 1:
        return []
    sums = [token.number for token in said.all(NUMBER) if token.in_dollars or token.number not in (1, 100)]
    sells_both = said.uses("sell", "sells", "sold") and not said.has("for", "buy")
    # What follows "with" or "uses" is what is given up.
    given = said.part(said.first("with", USE)).ids(ASSET)[:1]
    pays_with_the_stock = given == stocks and said.has("buy")
    if len(sums) > 1 or any(figure < 100 for figure in sums) or sells_both or pays_with_the_stock or said.has("has"):
        return []
    is_used = said.is_shaped("(player )?use (own )?asset (for |to buy )?asset ") and assets[0] == WARRANT
    certain = is_used or said.is_shaped("player buy asset with (own )?asset ")
    holders = players or [player for player in state.playing if state.held(player, WARRANT)]
    return [Proposal((UseWarrant(player, stocks[0], *sums),), certain) for player in holders]


def _settle(said: OrderWords, state: Exchange) -> list[Proposal]:
    """The Sell order goes to the Exchange, however that is put."""
    if not state.orders:
        return [Proposal((Settle(),))] if said.has(SETTLE) and said.only(SETTLE, "it") else []
    verbs: Kinds = (SETTLE, ACCEPT, "sell", "get", "buy", "pay", "give", "has")
    things: Kinds = (PLAYER, ASSET, NUMBER, "bank", ORDER, "price", "books", OFFER, "shares", CERTS, "nobody")
    if not said.only(*verbs, *things, "he", "it", "own", "to", "for", "at", "from", "with", "per share", UNKNOWN):
        return []
    if said.unknowns > 1 or said.has_run("to", UNKNOWN) or said.uses("par") or not _agrees_with_the_order(said, state):
        return []
    takes_the_price = said.has("get") and said.has(NUMBER, "price", "books", "it")
    return [Proposal((Settle(),))] if said.has(SETTLE, ACCEPT, "sell", "bank", "nobody") or takes_the_price else []


def _agrees_with_the_order(said: OrderWords, state: Exchange) -> bool:
    for at, token in enumerate(said):
        is_the_count = token.number in (1, CERTIFICATE) and not token.in_dollars
        total = token.number * CERTIFICATE if said.kind_at(at + 1) == "per share" else token.number
        if token.kind == NUMBER and total != state.throw_price and not is_the_count:
            return False
    return set(said.ids(PLAYER)) <= {state.turn} and set(said.ids(ASSET)) <= {state.orders[0]}


def _advice(said: OrderWords) -> str:
    is_of_a_space = said.has_run(SPACE, NUMBER) and not said.has(PLAYER)
    return f"To correct what the box says, `teach space {said.numbers[0]}: …`." if is_of_a_space else ""


PHRASEBOOK = Phrasebook(
    words=vocabulary.WORDS,
    loose_words=vocabulary.LOOSE_WORDS,
    nicknames=vocabulary.NICKNAMES,
    propose=_propose,
    amend=amended,
    advice=_advice,
    awaits_wording=lambda state: need(state) in ("stock", "board", "space", "card"),
)
