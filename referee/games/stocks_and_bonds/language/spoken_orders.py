"""Purchases, sales and repayments, in whatever order their words come: who trades, and which way."""

from contextlib import suppress

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.games.stocks_and_bonds.language.spoken_lots import AMOUNTS, SpokenLot, lots_in, repayment, with_lots
from referee.games.stocks_and_bonds.language.vocabulary import IN_CASH, LOTS, MARGIN, REPAY
from referee.games.stocks_and_bonds.rules.entries import Buy, Sell
from referee.games.stocks_and_bonds.rules.state import Market
from referee.language.grammar import ParseContext
from referee.language.guessing.everyday import MOST_UNKNOWN
from referee.language.speech.kinds import Kind, Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, UNKNOWN, DoesNotFit, OrderWords, Proposal, Term

_VERBS: dict[Kind, str] = {"buy": "buy", "sell": "sell", REPAY: REPAY, "up": "buy", "down": "sell", "add": "buy"}
_WEAK_VERBS: Kinds = ("get", "put", "pay", "spend")  # They mean buying, unless another verb is there: "wants to sell".
_ANY_VERB: Kinds = (*_VERBS, *_WEAK_VERBS)
_BETWEEN: Kinds = ("to", "from", "for", "at", "with", "each", "per share", "shares", LOTS, "own", "it", "he", "bank")
_OTHERS: Kinds = (MARGIN, IN_CASH, "price", "books", "has", "everyone", "dollars", "afford", "same", UNKNOWN)
# Only orders of this shape are entered at once. In any other, a small word may change who trades, or what.
_LOT = "(own )?(number |all |max )?(shares |own )*asset (shares |number )*((at |for |and )number (each |per share )?)?"
_GOODS = f"(everything |({_LOT}(margin |in cash )?(and )?)+)"
_SUBJECT = "(player (and )?|player (and player )+(each |both ))?"
_DEAL = f"(buy {_GOODS}(from bank )?|sell {_GOODS}(to bank )?)"
_PLAIN_ORDERS = f"({_SUBJECT}{_DEAL}((for )?player )?(and )?)+|sell (all |number )?player asset "
_BROKERS_SIDE: dict[Kind, Kind] = {"sell": "buy", "give": "buy", "buy": "sell", "get": "sell", "pay": "sell"}
_TOWARDS: Kinds = ("to", "from")
_FLOOR_VERBS = {"selling": "sell", "buying": "buy"}


class _SpokenOrder(Struct):
    players: list[str]
    verb: str
    lots: list[SpokenLot]

    @property
    def is_outright(self) -> bool:
        margin_may_cover_all = len(self.lots) > 1 and any(lot.margin for lot in self.lots)
        return all(lot.is_outright(self.verb == "buy") for lot in self.lots) and not margin_may_cover_all

    def entry(self, player: str, state: Market) -> Entry:
        if self.verb == "repay":
            return repayment(player, self.lots, state)
        return with_lots((Buy if self.verb == "buy" else Sell)(player, ()), self.lots, state)


def orders(words: OrderWords, context: ParseContext[Market]) -> list[Proposal]:
    words = _as_a_sale_and_a_purchase(_from_the_players_side(_with_a_plain_verb(words)))
    if not _is_about_trading(words):
        return []
    try:
        parsed = _orders_in(words, context.state)
    except DoesNotFit:
        return []
    certain = words.plain and words.is_shaped(_PLAIN_ORDERS) and all(order.is_outright for order in parsed)
    proposals = []
    for subjects in _subjects(words, parsed[0], context):
        with suppress(DoesNotFit, Refusal):
            proposals.append(Proposal(_entries(parsed, subjects, context), certain))
    return proposals


def _entries(parsed: list[_SpokenOrder], subjects: list[str], context: ParseContext[Market]) -> tuple[Entry, ...]:
    """Each is worked out in the state that those before it lead to, so `max` can spend what a sale brought."""
    state, entries = context.state, list[Entry]()
    for order in parsed:
        for player in order.players or subjects:
            if entries and context.game.allows(state, entries[-1]):
                state = context.game.decide(state, entries[-1]).state
            entries.append(order.entry(player, state))
    return tuple(entries)


def _is_about_trading(words: OrderWords) -> bool:
    if not words.tokens or not words.only(PLAYER, ASSET, NUMBER, *_ANY_VERB, *AMOUNTS, *_BETWEEN, *_OTHERS):
        return False
    others: Kinds = (PLAYER, UNKNOWN, "everyone", MARGIN)
    if any(words.has_run(word, other) for word in _TOWARDS for other in others) or words.tokens[-1].kind == "to":
        return False  # Players deal only with the Broker.
    if words.has("sell") and words.uses("a", "more") and not words.has(NUMBER, *AMOUNTS) and not words.uses("bond"):
        return False  # "Sells a Metro" is some of the holding, and no quantity is given.
    if len(words.all(PLAYER)) > 1 and words.uses("total", "in total", "share") and words.has_run(PLAYER, "and", PLAYER):
        return False  # The line does not say how the players divide the total.
    if words.has_run("to", NUMBER) or words.uses("had"):
        return False  # "Down to 10" is not how many change hands, and "had bought" is long ago.
    if words.has(*_ANY_VERB, "max"):
        return words.unknowns <= MOST_UNKNOWN
    is_a_lot = words.has(ASSET) and words.has(NUMBER, *AMOUNTS)
    return is_a_lot and words.unknowns < MOST_UNKNOWN and not words.has("has", "price", "books", "afford")


def _with_a_plain_verb(words: OrderWords) -> OrderWords:
    """Some words are verbs only in their place: "Dad cash bonds", "let Bob have 10". Others only look like one."""
    if words.has_run(PLAYER, "books", ASSET) and words.uses("cash"):
        return words.reading("books", "sell")
    if words.has_run(PLAYER, "has") and words.uses("let"):
        return words.reading("has", "get")
    if words.has(UNKNOWN, *_WEAK_VERBS, "buy", "sell") and words.uses("up", "down"):  # "Put Bob down for 10"
        return words.with_tokens(Term("for", loose=True) if token.text in ("up", "down") else token for token in words)
    return words


def _from_the_players_side(words: OrderWords) -> OrderWords:
    """What the Broker sells or gives, the player buys. A player who gets money for shares is selling."""
    at = words.first(*_BROKERS_SIDE)
    verb, before, after = words.kind_at(at), words.part(0, at), words.part(at + 1)
    if verb == "get" and after.kind_at(0) in (NUMBER, "books") and after.kind_at(1) == "for" and before.has(PLAYER):
        return words.reading("get", "sell")
    if len(words.all(PLAYER)) != 1 or not words.has(ASSET) or (verb and before.has(PLAYER, "he")):
        return words
    if words.has_run("to", PLAYER):
        own_verb: Kind = "buy"
    elif words.has_run("from", PLAYER):
        own_verb = "sell"
    elif verb and (before.has("bank") or (verb in ("give", "pay") and after.kind_at(0) == PLAYER)):
        own_verb = _BROKERS_SIDE[verb]
    else:
        return words
    goods = words.without(PLAYER, "bank", "to", "from", verb)
    return words.with_tokens([*words.all(PLAYER), Term(own_verb, loose=True), *goods])


def _as_a_sale_and_a_purchase(words: OrderWords) -> OrderWords:
    """Turns "swaps her Uranium for 10 Metro" into a sale followed by a purchase."""
    turn = words.first("for", "to")
    given, taken = words.part(0, turn).without("from"), words.part(turn + 1)
    if not (given.has("trade", "sell") and given.has(ASSET) and taken.has(ASSET)) or taken.has(*_ANY_VERB, PLAYER):
        return words
    return words.with_tokens([*given.reading("trade", "sell"), Term("buy", loose=True), *taken])


def _orders_in(words: OrderWords, state: Market) -> list[_SpokenOrder]:
    """An order with no player, no verb or no goods of its own has those of the one before."""
    parsed: list[_SpokenOrder] = []
    for part in _parts(words):
        before = parsed[-1] if parsed else _SpokenOrder([], _FLOOR_VERBS.get(state.floor, ""), [])
        lots = before.lots if part.has("same") else lots_in(part)
        order = _SpokenOrder(_players(part) or before.players, _verb(part, lots) or before.verb, lots)
        if not order.verb or (parsed and not (lots and before.players)):
            raise DoesNotFit
        parsed.append(order)
    return parsed


def _parts(words: OrderWords) -> list[OrderWords]:
    """Once an order has its goods, another name or verb starts the next. Names may also come last."""
    names_come_last = words.first(ASSET) < words.first(PLAYER) < len(words.tokens)
    parts, start = [], 0
    for at, token in enumerate(words):
        so_far, ahead = words.part(start, at), words.part(at)
        if not so_far.has(ASSET, "everything"):
            continue
        if names_come_last:
            starts_afresh = so_far.has(PLAYER) and token.kind in (NUMBER, ASSET, *_ANY_VERB) and ahead.has(ASSET)
        else:
            starts_afresh = token.kind in (PLAYER, "same") or (token.kind in _ANY_VERB and ahead.has(ASSET))
        if starts_afresh:
            parts.append(so_far)
            start = at
    return [*parts, words.part(start)]


def _players(part: OrderWords) -> list[str]:
    """Several must be joined by "and" or commas. Otherwise one is dealing with the other."""
    places = [at for at, token in enumerate(part) if token.kind == PLAYER]
    if any(part.kind_at(at - 1) != "and" for at in places[1:]):
        raise DoesNotFit
    return part.ids(PLAYER)


def _verb(part: OrderWords, lots: list[SpokenLot]) -> str:
    if part.has(MARGIN) and part.has("pay") and not any(lot.count for lot in lots):
        return "repay"
    verbs = {_VERBS[token.kind] for token in part.all(*_VERBS)}
    if len(verbs) > 1:
        raise DoesNotFit
    return verbs.pop() if verbs else "buy" if part.has(*_WEAK_VERBS) else ""


def _subjects(words: OrderWords, first: _SpokenOrder, context: ParseContext[Market]) -> list[list[str]]:
    """Each choice of players that a line could be about, if it names nobody."""
    state = context.state
    if first.players:
        return [first.players]
    if words.has(UNKNOWN) or words.kind_at(0) == "bank":
        return []  # An unknown word may be the name of someone who is not playing.
    if words.has("everyone"):
        return [list(state.playing)]
    if words.has("he") and context.last:
        actors = {actor for event in context.last.events if (actor := event.actor())}
        if len(actors) == 1:
            return [list(actors)]
    return _unnamed(first, context)


def _unnamed(order: _SpokenOrder, context: ParseContext[Market]) -> list[list[str]]:
    """The player whom the prompt names, or else anyone who holds what is being sold."""
    state = context.state
    goods = [lot.security.id for lot in order.lots if lot.security]
    players = state.unfinished()[:1] if context.at_terminal else []
    if order.verb in ("sell", "repay") and goods:
        holders = [player for player in state.playing if all(state.held(player, key) for key in goods)]
        players = [player for player in players if player in holders] or holders
    return [[player] for player in players]
