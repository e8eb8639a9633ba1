"""Sales and swaps, in whatever order their words come: who deals with whom, and which entry that makes."""

from contextlib import suppress

from msgspec import Struct

from referee.core.state import BANK
from referee.games.bulls_and_bears.language.spoken_goods import (
    GIVING,
    TAKING,
    VERBS,
    DealSide,
    at_its_rate,
    main_verb,
    sides_of,
)
from referee.games.bulls_and_bears.language.vocabulary import AT_PAR, CERTS, ORDER
from referee.games.bulls_and_bears.rules.entries import Deal, SellBack, TakeSeat
from referee.games.bulls_and_bears.rules.state import SEAT, SEAT_PRICE, Exchange
from referee.games.bulls_and_bears.rules.trading import everything_held
from referee.language.guessing.everyday import MOST_UNKNOWN, account_of
from referee.language.speech.kinds import Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, UNKNOWN, DoesNotFit, OrderWords, Proposal, Term

_BETWEEN: Kinds = ("to", "from", "for", "with", "at", "each", "per share", "shares", CERTS, AT_PAR, "up", "dollars")
_OTHERS: Kinds = ("all", "both", "half", "everything", "own", "he", "it", "bank", "price", "books", "has", "short")
# Only a deal of this shape is entered at once. In any other, a small word may change who gives what.
_GOODS = "(player )?((own|all|both|everything|number|shares|certificates|asset|and|each|per share|at par) )+"
_OTHER = "((to|with|from) (player|bank) (and |at par )?)?"
_PLAIN_DEAL = f"player (and )?(sell|trade|buy) {_GOODS}{_OTHER}((for|at) {_GOODS})?{_OTHER}"


class _Parties(Struct, frozen=True):
    subject: str  # Who does what the verb says.
    other: str
    are_named: bool = False


def deals(words: OrderWords, state: Exchange) -> list[Proposal]:
    if not words.only(PLAYER, ASSET, NUMBER, UNKNOWN, ORDER, *VERBS, *_BETWEEN, *_OTHERS) or not words.has(
        *VERBS, "to"
    ):
        return []
    to_a_stranger = words.has_run("to", UNKNOWN) or words.has_run("from", UNKNOWN)
    to_a_stranger |= words.uses("him", "me") or words.has_run("to", "for") or words.is_shaped(".*to (own )?")
    if words.unknowns > MOST_UNKNOWN or (to_a_stranger and len(words.all(PLAYER, "bank")) < 2):
        return []  # The unknown word may be the name of someone who is not playing.
    if (
        words.has_run("half", NUMBER)
        or words.is_shaped(".*number (from|unknown) ")
        or words.line.endswith(("more", "extra"))
    ):
        return []  # The price has still to be worked out: "half of 1,000", "200 off", "200 profit".
    proposals = []
    with suppress(DoesNotFit):
        words = _with_the_stock(words, state)
        for parties in _parties(words, state):
            with suppress(DoesNotFit):
                proposals.append(_deal(words, parties, state))
    return proposals


def _with_the_stock(words: OrderWords, state: Exchange) -> OrderWords:
    """Under a Sell order, "it" and a sale of nothing in particular mean the stock that must be sold."""
    if words.has(ASSET, "everything") and not (state.orders and words.has("it")):
        return words
    if not state.orders:
        raise DoesNotFit
    stock = Term(ASSET, ids=state.orders[:1], loose=True)
    if words.has("it"):
        at = words.first("it")
    elif words.has("sell", "buy"):
        at = words.first("sell", "buy") + 1
    elif words.has(*VERBS):  # "Bob pays 900"
        return words.with_tokens([*words, Term("for"), stock])
    else:
        at = words.first("to")
    return words.with_tokens([*words.tokens[:at], stock, *words.tokens[at:]])


def _named_parties(words: OrderWords) -> tuple[list[str], list[str]]:
    """Who does what the verb says, and who is on the other side."""
    verb = main_verb(words)
    subjects: list[str] = []
    others: list[str] = []
    givers, takers = (others, subjects) if verb in TAKING else (subjects, others)
    for at, token in enumerate(words):
        if token.kind not in (PLAYER, "bank") or (account := account_of(token)) in subjects + others:
            continue
        before = words.kind_at(at - 1)
        owns = token.with_s and words.kind_at(at + 1) in (ASSET, NUMBER, "all", "both")
        if before == "from" or (owns and not words.part(0, at).has("for")):
            givers.append(account)
        elif before == "to":
            takers.append(account)
        elif not (subjects or owns or before == "with"):
            subjects.append(account)
        elif before == "for" and not owns:
            raise DoesNotFit  # The deal is made on that player's behalf.
        elif verb == "buy" and before == "buy" and not words.uses("by"):
            raise DoesNotFit  # "Ann buys Bob a Kodak" is a present.
        else:
            others.append(account)
    return subjects, others


def _parties(words: OrderWords, state: Exchange) -> list[_Parties]:
    """Each pair that the line could be about."""
    verb, (subjects, others) = main_verb(words), _named_parties(words)
    sell_together = verb == "sell" and (words.has_run(PLAYER, "and", PLAYER) or words.has_run(PLAYER, PLAYER, "sell"))
    if len(subjects) > 1 or len(others) > 1 or sell_together:
        raise DoesNotFit
    if subjects and others:
        return [_Parties(subjects[0], others[0], are_named=True)]
    waited_on = state.turn if state.orders else next(iter(state.bills), None)
    if not subjects:
        if words.has(UNKNOWN) or (verb in TAKING and not (waited_on or words.has("he"))):
            raise DoesNotFit
        likely = waited_on or (state.on_turn() if words.has("he") else None)
        other = others[0] if others else BANK
        return [_Parties(player, other) for player in ([likely] if likely else state.playing) if player != other]
    subject = subjects[0]
    pays_for_it = verb == "pay" or (verb == "give" and words.first(NUMBER) < words.first("for") < words.first(ASSET))
    if subject != BANK and verb in GIVING and (not pays_for_it or subject == waited_on):
        return [_Parties(subject, BANK, are_named=True)]
    if waited_on and waited_on != subject:
        return [_Parties(subject, waited_on)]
    sellers = [BANK] if state.seat_offered else [player for player in state.playing if player != subject]
    return [] if words.has(UNKNOWN) else [_Parties(subject, seller) for seller in sellers]


def _deal(words: OrderWords, parties: _Parties, state: Exchange) -> Proposal:
    verb = main_verb(words)
    goods, price = sides_of(words, parties.subject)
    giver, taker = (parties.other, parties.subject) if verb in TAKING else (parties.subject, parties.other)
    if not goods.goods and price.goods:
        goods, price = price, goods
        if verb not in ("buy", "sell"):  # "Pays 900 for Kodak" is a sale, seen from the other side.
            giver, taker = taker, giver
    certain = parties.are_named and words.plain and words.is_shaped(_PLAIN_DEAL)
    if words.has("everything") and taker == BANK and not words.has(NUMBER, ASSET):
        return Proposal((SellBack(giver, everything_held(state, giver) or ((SEAT, 1),), everything=True),), certain)
    if not goods.goods or words.has("everything"):
        raise DoesNotFit
    if giver == BANK:
        if [good.asset for good in goods.goods] != [SEAT] or price.cash not in (0, SEAT_PRICE) or verb == "give":
            raise DoesNotFit
        return Proposal((TakeSeat(taker),))
    price = at_its_rate(words, price, [good.certificates(giver, state) for good in goods.goods])
    given, par = goods.as_goods(giver, state), goods.at_par(giver, state)
    certain &= goods.is_certain(giver, state)
    if taker == BANK or words.has(AT_PAR):
        if price.goods or goods.cash or price.cash not in (0, par):
            raise DoesNotFit
        price = DealSide([], par)
    if taker == BANK:
        return Proposal((SellBack(giver, given, goods.whole),), certain and not state.orders)
    if not (price.goods or price.cash):
        raise DoesNotFit
    # In "for Kodak $200", the sum could be a price or a part of the swap.
    is_a_loose_sum = any(side.goods and side.cash for side in (goods, price)) and not words.has("and")
    certain &= price.is_certain(taker, state) and words.has("for", "at")
    certain &= not (is_a_loose_sum or words.has_run(NUMBER, NUMBER))
    return Proposal((Deal(giver, taker, given, price.as_goods(taker, state), goods.whole),), certain)
