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
_TOTALS = {2: [1, 1], 3: [1, 2], 11: [5, 6], 12: [6, 6]}  # The totals that only one pair of dice can make.


def _propose(words: OrderWords, context: ParseContext[Exchange]) -> list[Proposal]:
    state = context.state
    if words.has("not", "nothing", "oops", "keep", "save"):
        return []
    for propose in (_throw, _treasurer, _claim, _warrant, _settle):
        if proposals := propose(words, state):
            return proposals
    return deals(words, state)


def _throw(words: OrderWords, state: Exchange) -> list[Proposal]:
    thrown, certain = everyday.dice(words), everyday.is_a_plain_throw(words)
    if not thrown or not everyday.is_about_dice(words, TREASURER) or set(words.ids(PLAYER)) - {state.on_turn()}:
        return []
    if words.has(UNKNOWN) and words.kind_at(0) == UNKNOWN and words.kind_at(1) == "roll":
        return []  # The unknown word may be the name of someone who is not playing.
    if len(thrown) == 1:
        thrown, certain = _TOTALS.get(thrown[0], []) if words.has("roll") else [], False
    return [Proposal((Roll(tuple(thrown)),), certain)] if thrown else []


def _treasurer(words: OrderWords, state: Exchange) -> list[Proposal]:
    if state.under_way or len(words.all(PLAYER)) != 1 or not words.has(TREASURER, START):
        return []
    if not words.only(PLAYER, TREASURER, START, "get", "make that"):
        return []
    return [Proposal((Appoint(words.ids(PLAYER)[0]),))]


def _claim(words: OrderWords, state: Exchange) -> list[Proposal]:
    """Each open fee that agrees with every name and figure in the line."""
    if words.has("buy", "sell", "trade", "bank") or words.unknowns > everyday.MOST_UNKNOWN:
        return []
    if words.has(CLAIM, CORNER, FEE):
        # A verb that is not known may say the opposite: "Sam shrugs off the fee".
        opening = words.part(0, words.first(CLAIM, CORNER, FEE))
        is_a_claim = words.uses("claims") or not opening.has_run(PLAYER, UNKNOWN)
    else:
        is_paid = words.has(*_OWING, *_COLLECTING) and not words.has(ASSET, UNKNOWN)
        is_a_claim = is_paid and words.has(PLAYER)
    fees = [fee for fee in state.fees if is_a_claim and _is_about(fee, words)]
    certain = words.is_shaped("player claim (own )?(corner )?(fee )?((from )?player )?")
    return [Proposal((Claim(fee.holder, fee.debtor),), certain) for fee in fees]


def _is_about(fee: Fee, words: OrderWords) -> bool:
    verb = words.first(*_COLLECTING, *_OWING)
    doers = words.part(0, verb).without("has", "to").tokens[-1:] if words.kind_at(verb) else ()
    rightful = fee.holder if words.kind_at(verb) in _COLLECTING else fee.debtor
    if any(doer.kind == PLAYER and doer.id != rightful for doer in doers):
        return False
    names_fit = set(words.ids(PLAYER)) <= {fee.holder, fee.debtor} and set(words.ids(ASSET)) <= {fee.stock}
    return names_fit and set(words.numbers) <= {fee.amount, fee.certificates}


def _warrant(words: OrderWords, state: Exchange) -> list[Proposal]:
    assets, players = words.ids(ASSET), words.ids(PLAYER)
    stocks = [asset for asset in assets if asset not in (SEAT, WARRANT)]
    if WARRANT not in assets or len(stocks) != 1 or len(players) > 1 or words.unknowns > 1:
        return []
    sums = [token.number for token in words.all(NUMBER) if token.in_dollars or token.number not in (1, 100)]
    sells_both = words.uses("sell", "sells", "sold") and not words.has("for", "buy")
    # What follows "with" or "uses" is what is given up.
    given = words.part(words.first("with", USE)).ids(ASSET)[:1]
    pays_with_the_stock = given == stocks and words.has("buy")
    if len(sums) > 1 or any(figure < 100 for figure in sums) or sells_both or pays_with_the_stock or words.has("has"):
        return []
    is_used = words.is_shaped("(player )?use (own )?asset (for |to buy )?asset ") and assets[0] == WARRANT
    certain = is_used or words.is_shaped("player buy asset with (own )?asset ")
    holders = players or [player for player in state.playing if state.held(player, WARRANT)]
    return [Proposal((UseWarrant(player, stocks[0], *sums),), certain) for player in holders]


def _settle(words: OrderWords, state: Exchange) -> list[Proposal]:
    """The Sell order goes to the Exchange, however that is put."""
    if not state.orders:
        return [Proposal((Settle(),))] if words.has(SETTLE) and words.only(SETTLE, "it") else []
    verbs: Kinds = (SETTLE, ACCEPT, "sell", "get", "buy", "pay", "give", "has")
    things: Kinds = (PLAYER, ASSET, NUMBER, "bank", ORDER, "price", "books", OFFER, "shares", CERTS, "nobody")
    if not words.only(*verbs, *things, "he", "it", "own", "to", "for", "at", "from", "with", "per share", UNKNOWN):
        return []
    if (
        words.unknowns > 1
        or words.has_run("to", UNKNOWN)
        or words.uses("par")
        or not _agrees_with_the_order(words, state)
    ):
        return []
    takes_the_price = words.has("get") and words.has(NUMBER, "price", "books", "it")
    return [Proposal((Settle(),))] if words.has(SETTLE, ACCEPT, "sell", "bank", "nobody") or takes_the_price else []


def _agrees_with_the_order(words: OrderWords, state: Exchange) -> bool:
    for at, token in enumerate(words):
        is_the_count = token.number in (1, CERTIFICATE) and not token.in_dollars
        total = token.number * CERTIFICATE if words.kind_at(at + 1) == "per share" else token.number
        if token.kind == NUMBER and total != state.throw_price and not is_the_count:
            return False
    return set(words.ids(PLAYER)) <= {state.turn} and set(words.ids(ASSET)) <= {state.orders[0]}


def _advice(words: OrderWords) -> str:
    is_of_a_space = words.has_run(SPACE, NUMBER) and not words.has(PLAYER)
    return f"To correct what the box says, `teach space {words.numbers[0]}: …`." if is_of_a_space else ""


PHRASEBOOK = Phrasebook(
    words=vocabulary.WORDS,
    loose_words=vocabulary.LOOSE_WORDS,
    nicknames=vocabulary.NICKNAMES,
    propose=_propose,
    amend=amended,
    advice=_advice,
    awaits_wording=lambda state: need(state) in ("stock", "board", "space", "card"),
)
