"""Purchases, sales and repayments, in whatever order their words come."""

from msgspec import Struct

from referee.core.entries import who
from referee.games.stocks_and_bonds.state import BONDS, LABELS, Market
from referee.language.everyday import MOST_UNKNOWN
from referee.language.grammar import ParseContext
from referee.language.said import ASSET, NUMBER, PLAYER, UNKNOWN, Meaning, Said, Token

_VERBS = {"buy": "buy", "sell": "sell", "repay": "repay", "up": "buy", "down": "sell", "add": "buy"}
_WEAK_VERBS = ("get", "put", "pay")  # They mean buying, unless another verb follows: "wants to sell".
_AMOUNTS = ("all", "everything", "both", "half", "max")
_BETWEEN = ("to", "from", "for", "at", "with", "each", "per share", "shares", "lots", "own", "it", "he", "bank")
_OTHERS = ("margin", "in cash", "price", "books", "has", "everyone", "dollars", UNKNOWN)
_BOND = 1000


class _Lot(Struct):
    security: Token | None = None
    count: int | None = None
    amount: str = ""  # One of `_AMOUNTS`.
    sums: list[int] = []  # Each must be the price or the whole cost.
    margin: bool = False


class _Order(Struct):
    players: list[str] = []
    verb: str = ""
    weak: bool = False
    named_last: bool = False
    lots: list[_Lot] = []

    @property
    def has_goods(self) -> bool:
        return any(lot.security or lot.amount == "everything" for lot in self.lots)


class _DoesNotFit(Exception):
    """Some word or figure of the line is left unexplained."""


def orders(said: Said, context: ParseContext[Market]) -> list[Meaning]:
    kinds = (PLAYER, ASSET, NUMBER, *_VERBS, *_WEAK_VERBS, *_AMOUNTS, *_BETWEEN, *_OTHERS)
    has_verb = said.has(*_VERBS, *_WEAK_VERBS, "max")
    if not said.only(*kinds) or len(said.all(UNKNOWN)) > (MOST_UNKNOWN if has_verb else 1):
        return []
    if not (has_verb or (said.has(ASSET) and said.has(NUMBER, *_AMOUNTS) and not said.has("has", "price", "books"))):
        return []
    try:
        parsed = _parted(said, context.state)
    except _DoesNotFit:
        return []
    meanings = []
    for subjects, sure_of_them in _subjects(said, parsed[0], context):
        try:
            spelt = [_spelt(player, order, context.state) for order in parsed for player in order.players or subjects]
        except _DoesNotFit:
            continue
        plain_verbs = said.has("buy", "sell", "repay") and not said.has("up", "down", "pay", "books", "has", "everyone")
        certain = sure_of_them and plain_verbs and all(part.certain for part in spelt)
        meanings.append(Meaning("; ".join(part.line for part in spelt), certain))
    return meanings


def _subjects(said: Said, first: _Order, context: ParseContext[Market]) -> list[tuple[list[str], bool]]:
    """Who a line that names nobody could be about, and whether that would be certain."""
    state = context.state
    if first.players:
        return [(first.players, True)]
    if said.has(UNKNOWN, PLAYER):
        return []  # The word may be the name of someone who is not playing.
    if said.has("everyone"):
        return [(list(state.playing), False)]
    if said.has("he") and context.last:
        actors = {actor for event in context.last.events if (actor := event.actor())}
        if len(actors) == 1:
            return [(list(actors), False)]
    goods = [lot.security.id for lot in first.lots if lot.security]
    floor = state.unfinished()[:1] if context.at_terminal else []
    if first.verb in ("sell", "repay") and goods:
        holders = [player for player in state.playing if all(state.held(player, key) for key in goods)]
        return [([player], True) for player in [player for player in floor if player in holders] or holders]
    return [(floor, not said.has("he"))] if floor else []


def _parted(said: Said, state: Market) -> list[_Order]:
    parsed = [_Order()]
    for at, token in enumerate(said):
        order, before = parsed[-1], said.kind_at(at - 1)
        starts_goods = token.kind in (NUMBER, ASSET, *_AMOUNTS) and before == "and"
        if token.kind == PLAYER:
            if order.players and order.has_goods:
                if before != "and" and said.kind_at(at + 1) not in _VERBS:
                    raise _DoesNotFit  # Players deal only with the Broker.
                parsed.append(order := _Order(verb=order.verb, weak=True))
            elif order.players and before != "and":
                raise _DoesNotFit
            if before in ("to", "from") and order.verb:
                raise _DoesNotFit
            order.named_last = order.has_goods
            order.players.append(token.id)
        elif token.kind in _VERBS:
            verb = _VERBS[token.kind]
            if order.verb and order.has_goods and (before == "and" or verb != order.verb or not order.weak):
                parsed.append(order := _Order(_inherited(order, said, at)))
            elif order.verb not in ("", verb) and not order.weak:
                raise _DoesNotFit
            order.verb, order.weak = verb, False
        elif token.kind in _WEAK_VERBS:
            if order.has_goods and said.kind_at(at + 1) != "to" and _goods_follow(said, at):
                parsed.append(order := _Order(_inherited(order, said, at)))
            if not order.verb or (order.weak and not order.has_goods):
                order.verb, order.weak = "buy", True
        elif token.kind in ("to", "from") and said.kind_at(at + 1) == UNKNOWN:
            raise _DoesNotFit
        else:
            if starts_goods and order.named_last and _goods_follow(said, at - 1):
                parsed.append(order := _Order(verb=order.verb, weak=True))
            _add_to_lots(order, said, at)
    if parsed[0].players and not all(order.players for order in parsed):
        raise _DoesNotFit
    for order in parsed:
        if said.has("margin") and said.has("pay") and not any(lot.count for lot in order.lots):
            order.verb = "repay"
        order.verb = order.verb or {"selling": "sell", "buying": "buy"}.get(state.floor, "")
        if not order.verb or not (order.lots or order.verb == "repay"):
            raise _DoesNotFit
    return parsed


def _inherited(order: _Order, said: Said, at: int) -> list[str]:
    """A new verb keeps the last one's players, unless players are being named after their orders."""
    named_later = any(token.kind == PLAYER for token in said.tokens[at:])
    return [] if order.named_last and named_later else list(order.players)


def _goods_follow(said: Said, at: int) -> bool:
    """Whether a security comes before the next comma, player or number but one."""
    ahead = [token.kind for token in said.tokens[at + 1 :] if token.kind in (ASSET, "and", PLAYER, NUMBER)]
    return ASSET in ahead[:2] and "and" not in ahead[: ahead.index(ASSET)]


def _add_to_lots(order: _Order, said: Said, at: int) -> None:
    token, before, after = said.tokens[at], said.kind_at(at - 1), said.kind_at(at + 1)
    if token.kind not in (ASSET, NUMBER, "margin", *_AMOUNTS):
        return
    lot = order.lots[-1] if order.lots else None
    is_a_sum = token.kind == NUMBER and (token.in_dollars or before in ("at", "price") or after == "per share")
    if token.kind == NUMBER and lot and lot.security and (before in ("for", "pay") or lot.count or lot.amount):
        is_a_sum = is_a_sum or not _goods_follow(said, at - 1)
    if lot and token.kind == ASSET:
        full = bool(lot.security)
    elif lot and token.kind != "margin":
        opens_the_next = bool(lot.security) and _goods_follow(said, at - 1)
        if is_a_sum:
            full = opens_the_next and before == "and"
        else:
            full = (opens_the_next and bool(before == "and" or lot.count or lot.amount)) or bool(lot.count)
    else:
        full = False
    if not lot or full:
        order.lots.append(lot := _Lot())
    if token.kind == ASSET:
        lot.security = token
        earlier = order.lots[-2] if len(order.lots) > 1 else None
        if earlier and said.has("each") and not (lot.count or lot.amount or lot.sums) and after != NUMBER:
            lot.count = earlier.count
    elif token.kind == "margin":
        lot.margin = True
    elif token.kind in _AMOUNTS:
        if not (token.kind == "both" and before == PLAYER):
            lot.amount = token.kind
    elif is_a_sum:
        lot.sums.append(token.number)
    else:
        lot.count = token.number * 10 if after == "lots" and token.number < 10 else token.number
    if token.kind == NUMBER and after == "each" and not is_a_sum:
        for earlier in order.lots:
            earlier.count = earlier.count or token.number


def _spelt(player: str, order: _Order, state: Market) -> Meaning:
    name, lots = who(state, player), order.lots
    held = [security for security in LABELS if state.held(player, security)]
    if order.verb == "repay":
        return _repayment(name, order)
    if order.verb == "sell" and len(lots) == 1 and not lots[0].security:
        lot = lots[0]
        if lot.amount in ("all", "everything") and not (lot.count or lot.sums) and held:
            everything = ", ".join(f"all {LABELS[security]}" for security in held)
            return Meaning(f"{name} sell {everything}", certain=lot.amount == "everything")
        if len(held) != 1:
            raise _DoesNotFit
        only = _Lot(Token(ASSET, ids=(held[0],)), lot.count, lot.amount, lot.sums)
        return Meaning(f"{name} sell {_spelt_lot(player, order.verb, only, state).line}")
    spelt = [_spelt_lot(player, order.verb, lot, state) for lot in lots]
    # A last `on margin` could be meant for every lot.
    certain = all(part.certain for part in spelt) and not (len(lots) > 1 and any(lot.margin for lot in lots))
    return Meaning(f"{name} {order.verb} {', '.join(part.line for part in spelt)}", certain)


def _repayment(name: str, order: _Order) -> Meaning:
    lot = order.lots[0] if order.lots else _Lot()
    sums = [*lot.sums, *([lot.count] if lot.count else [])]
    if len(order.lots) > 1 or len(sums) > 1 or lot.amount == "half":
        raise _DoesNotFit
    security = [LABELS[lot.security.id]] if lot.security else []
    return Meaning(" ".join([name, "repay", *security, *map(str, sums)]))


def _spelt_lot(player: str, verb: str, lot: _Lot, state: Market) -> Meaning:
    if not lot.security:
        raise _DoesNotFit
    security, count, sums = lot.security.id, lot.count, list(lot.sums)
    price, held = state.prices[security], state.held(player, security)
    certain = True
    if security == BONDS:
        if count is not None and count < _BOND // 10:  # So many certificates.
            each = sums.pop(0) if sums and sums[0] % _BOND == 0 and sums[0] != count * _BOND else _BOND
            count, certain = count * each, False
        elif count is None and sums:
            count = sums.pop(0)
        elif count is None and not lot.amount and lot.security.text.endswith("bond"):
            count, certain = _BOND, False
    elif count is None and not lot.amount and verb == "buy" and len(sums) == 1 and price and sums[0] % price == 0:
        count, certain = sums[0] // price, False
    quantity = str(count)
    if lot.amount == "half" and verb == "sell" and count in (None, held // 2):
        count, quantity, certain = held // 2, str(held // 2), False
    elif verb == "sell" and (lot.amount or count is None):
        if count not in (None, held) or lot.amount == "half":
            raise _DoesNotFit
        count, quantity, certain = held, "all", certain and lot.amount == "all"
    elif lot.amount in ("max", "all", "everything") and count is None:
        quantity, certain = "max", lot.amount == "max"
    elif count is None or lot.amount:
        raise _DoesNotFit
    cost = (count or 0) * price
    if any(figure not in (price, cost, cost // 2 if lot.margin else cost) for figure in sums):
        raise _DoesNotFit
    margin = " margin" if lot.margin and verb == "buy" else ""
    return Meaning(f"{quantity} {LABELS[security]}{margin}", certain)
