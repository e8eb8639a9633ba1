"""Sales and swaps, in whatever order their words come: who deals with whom, and which entry that makes."""

from contextlib import suppress
from itertools import pairwise

from msgspec import Struct

from referee.core.entries import who
from referee.core.state import BANK
from referee.games.bulls_and_bears.language.spoken_goods import (
    GIVING,
    TAKING,
    VERBS,
    Side,
    at_its_rate,
    main_verb,
    sides_of,
)
from referee.games.bulls_and_bears.language.vocabulary import ACCEPT, AT_PAR, CERTS, OFFER, ORDER
from referee.games.bulls_and_bears.rules.state import SEAT, SEAT_PRICE, Exchange
from referee.language.guessing.everyday import MOST_UNKNOWN, account_of
from referee.language.guessing.kinds import Kinds
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, UNKNOWN, DoesNotFit, Meaning, Said, Term

_BETWEEN: Kinds = ("to", "from", "for", "with", "at", "each", "per share", "shares", CERTS, AT_PAR, "up", "dollars")
_OTHERS: Kinds = (
    "all",
    "both",
    "half",
    "everything",
    "own",
    "he",
    "it",
    "bank",
    "price",
    "books",
    "has",
    "short",
    "owe",
)
# Only a deal of this shape is entered at once. In any other, a small word may change who gives what.
_GOODS = "(player )?((own|all|both|everything|number|shares|certificates|asset|and|each|per share|at par) )+"
_OTHER = "((to|with|from) (player|bank) (and |at par )?)?"
_PLAIN_DEAL = f"player (and )?(sell|trade|buy) {_GOODS}{_OTHER}((for|at) {_GOODS})?{_OTHER}"


class _Parties(Struct, frozen=True):
    subject: str  # Who does what the verb says.
    other: str
    are_named: bool = False


def deals(said: Said, state: Exchange) -> list[Meaning]:
    said = _as_agreed(said)
    if said.is_shaped("player unknown player has .*") and said.tokens[1].text.startswith("let"):
        said = said.reading(UNKNOWN, "sell").without("has")  # "Ann lets Bob have it"
    if not said.only(PLAYER, ASSET, NUMBER, UNKNOWN, ORDER, *VERBS, *_BETWEEN, *_OTHERS):
        return []
    to_a_stranger = said.has_run("to", UNKNOWN) or said.has_run("from", UNKNOWN)
    to_a_stranger |= said.uses("him", "me") or said.has_run("to", "for") or said.is_shaped(".*to (own )?")
    if said.unknowns > MOST_UNKNOWN or (to_a_stranger and len(said.all(PLAYER, "bank")) < 2):
        return []  # It may be the name of someone who is not playing.
    if said.has_run("half", NUMBER) or said.is_shaped(".*number from "):
        return []  # The price has still to be worked out: "half of 1,000", "200 off".
    meanings = []
    with suppress(DoesNotFit):
        said = _with_the_stock(_with_a_verb(said, state), state)
        for parties in _parties(said, state):
            with suppress(DoesNotFit):
                meanings.append(_deal(said, parties, state))
    return meanings


def _as_agreed(said: Said) -> Said:
    """An offer is a deal only if the line also says that it was taken."""
    offer, answer = said.first(OFFER), said.first(ACCEPT, "get")
    if not (said.has(OFFER) and said.has(ACCEPT, "get")):
        return said.reading(ACCEPT, "get")
    if answer < offer:  # "Ann accepts Bob's offer of 900"
        return said.without(OFFER).reading(ACCEPT, "get")
    clause_start = max((at for at in range(answer) if said.kind_at(at) == "and"), default=0)
    if clause_start < offer or said.part(clause_start).has(NUMBER, ASSET):
        return said
    return said.part(0, clause_start).reading(OFFER, "give")


def _with_a_verb(said: Said, state: Exchange) -> Said:
    """A few lines need none, because the prompt or the possessives say who is selling."""
    if said.has(*VERBS, "to"):
        return said
    is_a_bid = said.has(NUMBER) and len(said.all(PLAYER)) == 1 and state.turn not in said.ids(PLAYER)
    if state.orders and is_a_bid and said.only(PLAYER, NUMBER, ASSET, "it", "for", "at", "from"):
        return said.with_tokens([*said.all(PLAYER), Term("buy", loose=True), *said.without(PLAYER, "from")])
    is_a_list = state.bills and len(said.all(ASSET, NUMBER)) > 1 and said.only(ASSET, NUMBER, "both", "all", "own")
    is_a_swap = said.has_run(ASSET, "for", PLAYER, ASSET) and said.kind_at(0) == PLAYER
    if is_a_list or is_a_swap:
        return said.with_tokens([Term("sell", loose=True), *said])
    raise DoesNotFit


def _with_the_stock(said: Said, state: Exchange) -> Said:
    """Under a Sell order, "it" and a sale of nothing in particular mean the stock that must be sold."""
    if said.has(ASSET, "everything") and not (state.orders and said.has("it")):
        return said
    if not state.orders:
        raise DoesNotFit
    stock = Term(ASSET, ids=state.orders[:1], loose=True)
    if said.has("it"):
        at = said.first("it")
    elif said.has("sell", "buy"):
        at = said.first("sell", "buy") + 1
    elif said.has(*VERBS):  # "Bob pays 900"
        return said.with_tokens([*said, Term("for"), stock])
    else:
        at = said.first("to")
    return said.with_tokens([*said.tokens[:at], stock, *said.tokens[at:]])


def _named_parties(said: Said) -> tuple[list[str], list[str]]:
    """Who does what the verb says, and who is on the other side."""
    verb = main_verb(said)
    subjects: list[str] = []
    others: list[str] = []
    givers, takers = (others, subjects) if verb in TAKING else (subjects, others)
    for at, token in enumerate(said):
        if token.kind not in (PLAYER, "bank") or (account := account_of(token)) in subjects + others:
            continue
        before = said.kind_at(at - 1)
        owns = token.with_s and said.kind_at(at + 1) in (ASSET, NUMBER, "all", "both")
        if before == "from" or (owns and not said.part(0, at).has("for")):
            givers.append(account)
        elif before == "to":
            takers.append(account)
        elif not (subjects or owns or before == "with"):
            subjects.append(account)
        elif before == "for" and not owns:
            raise DoesNotFit  # It is done on that player's behalf.
        elif verb == "buy" and before == "buy" and not said.uses("by"):
            raise DoesNotFit  # "Ann buys Bob a Kodak" is a present.
        else:
            others.append(account)
    return subjects, others


def _parties(said: Said, state: Exchange) -> list[_Parties]:
    """Each pair that the line could be about."""
    verb, (subjects, others) = main_verb(said), _named_parties(said)
    sell_together = verb == "sell" and (said.has_run(PLAYER, "and", PLAYER) or said.has_run(PLAYER, PLAYER, "sell"))
    if len(subjects) > 1 or len(others) > 1 or sell_together:
        raise DoesNotFit
    if subjects and others:
        return [_Parties(subjects[0], others[0], are_named=True)]
    waited_on = state.turn if state.orders else next(iter(state.bills), None)
    if not subjects:
        if said.has(UNKNOWN) or (verb in TAKING and not (waited_on or said.has("he"))):
            raise DoesNotFit
        likely = waited_on or (state.on_turn() if said.has("he") else None)
        other = others[0] if others else BANK
        return [_Parties(player, other) for player in ([likely] if likely else state.playing) if player != other]
    subject = subjects[0]
    pays_for_it = verb == "pay" or (verb == "give" and said.first(NUMBER) < said.first("for") < said.first(ASSET))
    if subject != BANK and verb in GIVING and (not pays_for_it or subject == waited_on):
        return [_Parties(subject, BANK, are_named=True)]
    if waited_on and waited_on != subject:
        return [_Parties(subject, waited_on)]
    sellers = [BANK] if state.seat_offered else [player for player in state.playing if player != subject]
    return [] if said.has(UNKNOWN) else [_Parties(subject, seller) for seller in sellers]


def _deal(said: Said, parties: _Parties, state: Exchange) -> Meaning:
    verb = main_verb(said)
    goods, price = sides_of(said, parties.subject)
    giver, taker = (parties.other, parties.subject) if verb in TAKING else (parties.subject, parties.other)
    if not goods.goods and price.goods:
        goods, price = price, goods
        if verb not in ("buy", "sell"):  # "Pays 900 for Kodak" is a sale, seen from the other side.
            giver, taker = taker, giver
    is_plain = parties.are_named and said.plain and said.is_shaped(_PLAIN_DEAL) and not said.uses("more", "extra")
    if said.has("everything") and taker == BANK and not said.has(NUMBER, ASSET):
        return Meaning(f"{who(state, giver)} sell everything", is_plain)
    if not goods.goods or said.has("everything"):
        raise DoesNotFit
    if giver == BANK:
        if [good.asset for good in goods.goods] != [SEAT] or price.cash not in (0, SEAT_PRICE) or verb == "give":
            raise DoesNotFit
        return Meaning(f"{who(state, taker)} buy seat")
    if taker != BANK:
        goods.fit_to(price.cash + price.at_par(taker, state), giver, state)
        price.fit_to(goods.cash + goods.at_par(giver, state), taker, state)
    price = at_its_rate(said, price, [good.certificates(giver, state) for good in goods.goods])
    if taker == BANK:
        meaning = _to_the_exchange(giver, goods, price, state)
    elif (verb == "pay" and giver == parties.subject) or (verb == "give" and _owes(state, giver, taker)):
        meaning = _in_kind(giver, taker, goods, price, state)
    else:
        meaning = _between_players(said, giver, taker, goods, price, state)
    return Meaning(meaning.line, meaning.certain and is_plain)


def _owes(state: Exchange, debtor: str, creditor: str) -> bool:
    return debtor in state.bills and creditor in state.bills[debtor].owed


def _to_the_exchange(seller: str, goods: Side, price: Side, state: Exchange) -> Meaning:
    if price.goods or goods.cash or price.cash not in (0, goods.at_par(seller, state)):
        raise DoesNotFit
    given = goods.spelt(seller, state)
    return Meaning(f"{who(state, seller)} sell {given.line}", given.certain and not state.orders)


def _in_kind(debtor: str, creditor: str, goods: Side, price: Side, state: Exchange) -> Meaning:
    if not (_owes(state, debtor, creditor) and price.cash):
        raise DoesNotFit
    given = goods.spelt(debtor, state)
    return Meaning(f"{who(state, debtor)} pay {who(state, creditor)} with {given.line} for {price.cash}")


def _between_players(said: Said, giver: str, taker: str, goods: Side, price: Side, state: Exchange) -> Meaning:
    if said.has(AT_PAR):
        if price.cash not in (0, goods.at_par(giver, state)):
            raise DoesNotFit
        price = Side(price.goods, goods.at_par(giver, state))
    if not (price.goods or price.cash):
        raise DoesNotFit
    given, taken = goods.spelt(giver, state), price.spelt(taker, state)
    # In "for Kodak $200", the sum could be a price or a part of the swap.
    is_a_loose_sum = any(side.goods and side.cash for side in (goods, price)) and not said.has("and")
    has_two_sums = any(first.kind == second.kind == NUMBER for first, second in pairwise(said))
    certain = given.certain and taken.certain and said.has("for", "at") and not (is_a_loose_sum or has_two_sums)
    verb = "trade" if price.goods or goods.cash else "sell"
    return Meaning(f"{who(state, giver)} {verb} {given.line} to {who(state, taker)} for {taken.line}", certain)
