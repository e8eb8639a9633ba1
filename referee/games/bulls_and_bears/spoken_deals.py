"""Sales and swaps, in whatever order their words come: who gives what, to whom, and for what."""

from itertools import pairwise

from msgspec import Struct

from referee.core.entries import who
from referee.core.state import BANK
from referee.core.text import quoted
from referee.games.bulls_and_bears.state import CERTIFICATE, CERTIFICATES, SEAT, SEAT_PRICE, Exchange
from referee.language.everyday import MOST_UNKNOWN, account_of
from referee.language.said import ASSET, NUMBER, PLAYER, UNKNOWN, Meaning, Said, Token

_GIVING, _TAKING = ("sell", "trade", "give", "pay"), ("buy", "get")
_BETWEEN = ("to", "from", "for", "with", "at", "each", "per share", "shares", "certificates", "at par", "up", "dollars")
_OTHERS = ("all", "both", "everything", "own", "he", "it", "bank", "price", "books", "has", "short", "owe", "order")


class _Good(Struct):
    asset: str
    count: int | None  # In certificates. None if the line does not say.
    all_of_it: bool = False  # Said outright.
    theirs: bool = False  # "Her steel", which is probably all of it.


class _Side(Struct):
    goods: list[_Good] = []
    cash: int = 0


class _DoesNotFit(Exception):
    """Some word or figure of the line is left unexplained."""


def deals(said: Said, state: Exchange) -> list[Meaning]:
    if not said.only(PLAYER, ASSET, NUMBER, UNKNOWN, *_GIVING, *_TAKING, *_BETWEEN, *_OTHERS):
        return []
    if len(said.all(UNKNOWN)) > MOST_UNKNOWN or not (said.has(*_GIVING, *_TAKING) or said.has("to")):
        return []
    to_a_stranger = any(token.kind in ("to", "from") and after.kind == UNKNOWN for token, after in pairwise(said))
    if to_a_stranger and not said.has("short", "pay") and len(said.all(PLAYER, "bank")) < 2:
        return []  # It may be the name of someone who is not playing.
    try:
        said = _with_what_is_implied(said, state)
        return [
            meaning
            for subject, other, sure in _parties(said, state)
            for meaning in _deal(said, state, subject, other, sure)
        ]
    except _DoesNotFit:
        return []


def _with_what_is_implied(said: Said, state: Exchange) -> Said:
    """Under a Sell order, "it" and a sale of nothing in particular mean the stock that must be sold."""
    if said.has(ASSET, "everything") and not (state.orders and said.has("it")):
        return said
    if not state.orders or not said.has("it", "sell", "buy", "to", "pay"):
        raise _DoesNotFit
    marker = (said.all("it") or said.all("sell", "buy", "pay") or said.all("to"))[0]
    stock, at = Token(ASSET, ids=state.orders[:1], start=marker.start), said.tokens.index(marker)
    if marker.kind == "pay":
        return Said(said.line, (*said.tokens, Token("for"), stock))
    kept = (marker, stock) if marker.kind in ("sell", "buy") else (stock, marker)
    return Said(said.line, (*said.tokens[:at], *kept, *said.tokens[at + 1 :]))


def _verb(said: Said) -> str:
    """The first verb, unless it only leads up to another, as in "wants to sell"."""
    verbs = said.all(*_GIVING, *_TAKING)
    for verb, following in pairwise(verbs):
        between = said.tokens[said.tokens.index(verb) + 1 : said.tokens.index(following)]
        if verb.kind != "get" or any(token.kind != "to" for token in between):
            return verb.kind
    return verbs[-1].kind if verbs else "sell"


def _parties(said: Said, state: Exchange) -> list[tuple[str, str, bool]]:
    """Who does what the verb says, with whom, and whether that is certain."""
    taking = _verb(said) in _TAKING
    subjects: list[str] = []
    others: list[str] = []
    for at, token in enumerate(said):
        if token.kind not in (PLAYER, "bank") or account_of(token) in subjects + others:
            continue
        before = said.kind_at(at - 1)
        owns = token.with_s and said.kind_at(at + 1) in (ASSET, NUMBER, "all", "both")
        past_the_terms = any(earlier.kind == "for" for earlier in said.tokens[:at])
        if before == "from" or (owns and not past_the_terms):
            (others if taking else subjects).append(account_of(token))
        elif before == "to":
            (subjects if taking else others).append(account_of(token))
        else:
            (others if subjects or owns or before == "with" else subjects).append(account_of(token))
    waited_on = state.turn if state.orders else next(iter(state.bills), None)
    if len(subjects) == 2 and not others and _verb(said) == "sell":
        raise _DoesNotFit
    if len(subjects) > 1 or len(others) > 1:
        raise _DoesNotFit
    if not subjects:
        if said.has(UNKNOWN) or not (waited_on or said.has("he") or not taking):
            raise _DoesNotFit
        likely = waited_on or (state.on_turn() if said.has("he") else None)
        sellers = [likely] if likely else state.playing
        return [(player, others[0] if others else BANK, False) for player in sellers if player not in others]
    if others:
        return [(subjects[0], others[0], True)]
    if subjects[0] == BANK or taking or _verb(said) == "pay":
        if waited_on and waited_on != subjects[0]:
            return [(subjects[0], waited_on, False)]
        sellers = [player for player in state.playing if player != subjects[0]]
        offered = [BANK] if state.seat_offered else sellers
        return [(subjects[0], seller, False) for seller in offered if not said.has(UNKNOWN)]
    return [(subjects[0], BANK, True)]


def _sides(said: Said) -> tuple[_Side, _Side]:
    """What the verb is about, and what goes the other way."""
    first, second = _Side(), _Side()
    side, count, marks = first, None, set[str]()
    rates: list[tuple[int, str]] = []
    for at, token in enumerate(said):
        before, after = said.kind_at(at - 1), said.kind_at(at + 1)
        if token.kind in ("for", *_GIVING, *_TAKING) and (first.goods or first.cash):
            if token.kind != "for" and token.kind == _verb(said) and not (first.cash or before == PLAYER):
                continue  # The same player is adding to the list.
            side = second
        elif token.kind in ("all", "both", "own") or (token.kind == PLAYER and token.with_s):
            marks.add(token.kind)
        elif token.kind == ASSET:
            count = count or (2 if "both" in marks else None)
            theirs = bool(marks & {"own", PLAYER}) or token.with_s
            side.goods.append(_Good(token.id, count, "all" in marks, theirs))
            count, marks = None, set()
        elif token.kind == NUMBER:
            ahead = [
                later.kind for later in said.tokens[at + 1 :] if later.kind not in ("shares", "certificates", "own")
            ]
            counts = ahead[:1] == [ASSET] or (ahead[:2] == [PLAYER, ASSET] and token.number <= CERTIFICATES)
            if after in ("per share", "each"):
                rates.append((token.number, after))
            elif counts and not token.in_dollars:
                count = _certificates(token.number, after)
            elif side.goods and not token.in_dollars and (token.number <= CERTIFICATES or after == "shares"):
                if side.goods[-1].count or before in ("at", "for"):
                    raise _DoesNotFit
                side.goods[-1].count = _certificates(token.number, after)
            else:
                # A sum that is not joined to the goods by "and" or "plus" is their price.
                joined = before == "up" or (before == "and" and said.tokens[at - 1].text != ",")
                paid = second if side is first and first.goods and not (joined and said.has("for")) else side
                if paid.cash:
                    raise _DoesNotFit
                paid.cash = token.number
    if "all" in marks and side.goods:
        side.goods[-1].all_of_it = True
    for rate, unit in rates:
        goods = first.goods or second.goods
        paid = second if first.goods else first
        if any(good.all_of_it or (good.theirs and not good.count) for good in goods) and unit == "each":
            raise _DoesNotFit
        total = rate * sum(good.count or 1 for good in goods) * (CERTIFICATE if unit == "per share" else 1)
        if paid.cash not in (0, total):
            raise _DoesNotFit
        paid.cash = total
    return first, second


def _certificates(number: int, unit: str) -> int:
    if 0 < number <= CERTIFICATES and unit != "shares":
        return number
    if number and number % CERTIFICATE == 0 and number <= CERTIFICATES * CERTIFICATE and unit != "certificates":
        return number // CERTIFICATE
    raise _DoesNotFit


def _deal(said: Said, state: Exchange, subject: str, other: str, certain: bool) -> list[Meaning]:
    verb = _verb(said)
    first, second = _sides(said)
    if not said.has("for") and first.cash and first.goods and verb in ("sell", "buy"):
        first, second = _Side(first.goods), _Side(second.goods, first.cash)
    giver, taker = (other, subject) if verb in _TAKING else (subject, other)
    if verb == "trade" and len(first.goods) == 2 and not (second.goods or second.cash):
        return []  # Which of the two goes which way?
    if not first.goods and second.goods:  # "Pays 900 for Kodak" is a sale, seen from the other side.
        giver, taker, first, second = taker, giver, second, first
    if said.has("everything"):
        return [Meaning(f"{who(state, giver)} sell everything", certain)] if taker == BANK and not said.numbers else []
    if not first.goods:
        return []
    if giver == BANK:
        buys_a_seat = [good.asset for good in first.goods] == [SEAT] and second.cash in (0, SEAT_PRICE)
        return [Meaning(f"{who(state, taker)} buy seat")] if buys_a_seat and verb != "give" else []
    given, sure = _spelt(first, giver, state)
    certain = certain and sure and verb in ("sell", "buy", "trade") and len(said.all(*_GIVING, *_TAKING)) == 1
    certain = certain and not said.has("has", "books", "owe", "it", "he", "order", "up")
    at_par = sum(_count(good, giver, state) * state.par(good.asset) for good in first.goods)
    if taker == BANK:
        if second.goods or first.cash or second.cash not in (0, at_par):
            return []
        return [Meaning(f"{who(state, giver)} sell {given}", certain and not state.orders)]
    owed = state.bills[giver].owed.get(taker, 0) if giver in state.bills else 0
    if (verb == "pay" and giver == subject) or (verb == "give" and owed):
        if not (owed and second.cash):
            return []
        return [Meaning(f"{who(state, giver)} pay {who(state, taker)} with {given} for {second.cash}")]
    if said.has("at par"):
        if second.cash not in (0, at_par):
            return []
        second.cash = at_par
    if not (second.goods or second.cash):
        return []
    taken, sure = _spelt(second, taker, state)
    word = "trade" if second.goods else "sell"
    certain = certain and sure and (said.has("for", "at") and not (first.cash and verb != "trade"))
    if second.goods and second.cash and not said.has("and"):
        certain = False  # In "for Kodak $200", the sum could be a price or a part of the swap.
    return [Meaning(f"{who(state, giver)} {word} {given} to {who(state, taker)} for {taken}", certain)]


def _count(good: _Good, owner: str, state: Exchange) -> int:
    held = state.held(owner, good.asset) // state.unit(good.asset)
    if good.all_of_it and good.count not in (None, held):
        raise _DoesNotFit
    return good.count or (held if good.all_of_it or good.theirs else 1) or 1


def _spelt(side: _Side, owner: str, state: Exchange) -> tuple[str, bool]:
    """The side in the referee's own words, and whether every count is certain."""
    parts, certain = [], True
    for good in side.goods:
        count, name = _count(good, owner, state), quoted(state.label(good.asset))
        certain = certain and (count == 1 or bool(good.count) or good.all_of_it)
        parts.append(f"all {name}" if good.all_of_it else name if count == 1 else f"{count} {name}")
    if side.cash:
        parts.append(f"${side.cash}")
    return " and ".join(parts), certain
