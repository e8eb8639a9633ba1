"""Reads purchases, sales and repayments, with or without their verbs."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.shared import require_playing
from referee.core.text import dollars
from referee.games.stocks_and_bonds.language.cards import part_glued_points
from referee.games.stocks_and_bonds.rules import trading
from referee.games.stocks_and_bonds.rules.entries import Buy, Lot, Repay, Sell, Trade
from referee.games.stocks_and_bonds.rules.state import BONDS, DEBT, LABELS, SECURITIES, Market
from referee.games.stocks_and_bonds.rules.waiting import has_the_floor
from referee.language.errors import Unrecognised
from referee.language.grammar import ParseContext
from referee.language.words import Suggestion, Words


def _lot_offers(state: Market, trade: Trade, quantity: int | str | None) -> Iterator[Suggestion]:
    word = "max" if isinstance(trade, Buy) else "all"
    on_margin = isinstance(quantity, int) and state.house["margin"] == "on"
    for security, label in LABELS.items():
        most = trading.largest(state, trade, security, on_margin)
        count = quantity if isinstance(quantity, int) else most
        if 0 < count <= most:
            at = "" if security == BONDS else f" at ${state.prices[security]}"
            yield Suggestion(
                label if quantity else f"{word} {label}", f"{count:,}{at} = {dollars(count * state.prices[security])}"
            )


def _quantity(words: Words) -> int | str | None:
    quantity = words.skip("max", "all") or words.maybe_number()
    words.skip("shares", "share")
    return quantity


def _lot(words: Words, state: Market, trade: Trade) -> Lot:
    """One lot, after those that `trade` already holds."""
    if words.remaining().casefold().startswith("a $"):
        words.skip("a")
    start, quantity = words.at, _quantity(words)
    words.skip("of", "in")
    words.skip("her", "his", "their")
    words.suggest(lambda: _lot_offers(state, trade, quantity))
    security = words.name(SECURITIES, "a stock or `bonds`" if quantity else "how many, and of what", offered=False)
    if quantity is None and (quantity := _quantity(words)) is None:
        raise words.expected("how many")
    words.skip("shares", "share")
    if security != BONDS and any(word.key.startswith("$") for word in words.items[start : words.at]):
        raise Refusal("Stock is counted in shares, not dollars.", "lots", "Give the number of shares, or `max`.")
    if words.skip("at", "@") and (price := words.number("the price")) != state.prices[security]:
        raise Refusal(
            f"{LABELS[security]} is at ${state.prices[security]}, not ${price}.",
            "posting",
            "Leave the price out.",
            for_anyone=True,
        )
    buying = isinstance(trade, Buy)
    if buying and state.house["margin"] == "on":
        words.suggest(lambda: [Suggestion("margin", "pay half now")])
    on_margin = buying and bool((words.skip("on") and words.need("margin")) or words.skip("margin", "m"))
    whole = isinstance(quantity, str) and quantity == "all" and not buying
    if isinstance(quantity, str):
        # If none can be traded, the entry asks for one lot, so that the rules say why not.
        quantity = trading.largest(state, trade, security, on_margin) or trading.round_lot(security)
    return Lot(security, quantity, on_margin, whole)


def read_trade(kind: type[Trade], words: Words, context: ParseContext[Market]) -> Trade:
    part_glued_points(words)
    lots: tuple[Lot, ...] = ()
    while not lots or words.skip(",", "and") or words.peek()[:1].isdigit():
        if len(lots) == limits.ITEMS:
            raise Refusal(
                f"One entry holds up to {limits.ITEMS} lots.", instead="Make it two entries.", for_anyone=True
            )
        words.skip("and")
        lots += (_lot(words, context.state, kind(words.subject, lots)),)
    return kind(words.subject, lots)


def read_repay(words: Words, context: ParseContext[Market]) -> Repay:
    state, player = context.state, words.subject
    require_playing(state, player)
    amount = words.maybe_number()
    words.skip("on", "of", "all")
    words.suggest(
        lambda: (Suggestion(label, f"owes {dollars(state.balance(player, key))}") for key, label in LABELS.items())
    )
    owing = [security for security in LABELS if state.balance(player, security)]
    alone = words.done and len(owing) == 1
    security = owing[0] if alone else words.name(SECURITIES, "a stock or `bonds`", offered=False)
    if amount is None:
        amount = words.maybe_number()
    if amount is None:
        return Repay(player, security, state.balance(player, security), whole=True)
    return Repay(player, security, amount)


def read_signed_trade(words: Words, context: ParseContext[Market]) -> Trade | None:
    """`bob +30 metro` or `bob -30 metro`. It needs the name, because `+30 metro` alone may be a card typed late."""
    players, length = words.candidates(context.players())
    if context.state.floor == "closed" or len(players) != 1 or len(words.items) < words.at + length + 2:
        return None
    at = words.at + length
    quantity = words.items[at]
    if not re.match(r"[+-]\d|-all$|\+max$", quantity.key):
        return None
    words.items = [*words.items[:at], replace(quantity, key=quantity.key[1:]), *words.items[at + 1 :]]
    words.subject, words.at = players[0].id, at
    return read_trade(Buy if quantity.key[0] == "+" else Sell, words, context)


def read_bare_trade(words: Words, context: ParseContext[Market]) -> Trade:
    """`30 metro` for whoever has the floor, or `bob 30 metro`. The floor says whether it is a sale or a purchase."""
    state = context.state
    if state.floor not in ("selling", "buying") or not context.is_now:
        raise Unrecognised("")
    players, length = words.candidates(context.players())
    if len(players) == 1 and words.peek() not in ("all", "max"):
        words.subject, words.at = players[0].id, words.at + length
    elif waiting_for := has_the_floor(state):
        words.subject = waiting_for
    selling = state.floor == "selling" or bool(words.subject and state.held(words.subject, DEBT))
    if not words.subject or not (words.peek()[:1].isdigit() or words.peek() == ("all" if selling else "max")):
        raise Unrecognised("")
    words.usage = "For example: 30 metro"
    return read_trade(Sell if selling else Buy, words, context)
