"""Answers about how something stood: at one moment, against the others, or from one moment to another."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from referee.audit.questions.period import Period
from referee.audit.questions.topics import HOLDINGS, PRICE, STANDINGS, in_a_line, leaders, ranked
from referee.core.hooks.answers import Figure, Finding, GameAnswers, Inquiry
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import counted, dollars

Amounts = Callable[[State, Inquiry], dict[str, int]]


def answer(figure: Figure, inquiry: Inquiry, period: Period, game: GameAnswers) -> Finding:
    state, when = period.state, inquiry.when
    _require_them_there(inquiry, state)
    if figure is PRICE and inquiry.asset and inquiry.asset not in state.quotes():
        return _price_of_a_bond_or_seat(inquiry.asset, state, game)
    if figure is PRICE and inquiry.number is not None and game.unit(state, inquiry.asset or "") != 1:
        raise Refusal("The record cannot say: that depends on the throw, or on what the players agree.")
    if amounts := figure.amounts:
        if inquiry.pick in ("highest", "lowest"):
            return _peak(amounts, inquiry, period)
        if when.has_two_ends:
            return _change(figure, amounts, inquiry, period, game)
        if inquiry.other or (inquiry.pick and figure is not STANDINGS):
            return _compared(figure, amounts(state, inquiry), inquiry, state)
    told = figure.tell(state, inquiry)
    out = [f"{state.name(one)} is out: {state.out[one]}." for one in inquiry.players(state) if one in state.out]
    if out and figure is STANDINGS:
        return Finding(f"{state.whose(inquiry.players(state)[0])} place", "none", None, out)
    return replace(told, more=[*out, *told.more, *_remarks(inquiry, period, game)])


def _require_them_there(inquiry: Inquiry, state: State) -> None:
    if any(player not in state.names for player in inquiry.players(state)):
        raise Refusal("The record cannot say: that player had not joined by then.")
    if inquiry.asset and inquiry.asset not in {named.id for named in state.assets()}:
        raise Refusal("The record cannot say: that stock had not been named by then.")
    if not state.names:
        raise Refusal("The record cannot say: nobody had joined by then.")


def _price_of_a_bond_or_seat(asset: str, state: State, game: GameAnswers) -> Finding:
    if not (about := game.about_a_price(state, asset)):
        raise Refusal(f"The record cannot say: a {state.label(asset)} has no price of its own.")
    return Finding(state.label(asset), "the price never changes", None, about)


def _remarks(inquiry: Inquiry, period: Period, game: GameAnswers) -> list[str]:
    state, asset = period.state, inquiry.asset
    if inquiry.topic is PRICE and asset:
        today = game.about_a_price(state, asset) if inquiry.when.last is None else []
        return [*_last_posting(asset, period, game), *today]
    return _about_holdings(inquiry, state, game) if inquiry.topic is HOLDINGS else []


def _about_holdings(inquiry: Inquiry, state: State, game: GameAnswers) -> list[str]:
    asset = inquiry.asset
    lines = [game.supply(state, asset)] if asset else []
    stocks = [stock for stock in state.quotes() if asset in (None, stock)]
    if (player := inquiry.player) and stocks:
        shares = sum(state.held(player, stock) for stock in stocks)
        lots = sum(state.held(player, stock) // game.unit(state, stock) for stock in stocks)
        count = counted(shares, "share") + (f", in {counted(lots, 'certificate')}" if lots != shares else "")
        value = sum(state.values(player).get(stock, 0) for stock in stocks)
        if not asset:
            lines.append(f"The stock is {count}, worth {dollars(value)}. Worth in all: {dollars(state.worth(player))}.")
        elif lots != shares:
            lines.insert(0, f"That is {count}.")
    return [line for line in lines if line]


def _last_posting(stock: str, period: Period, game: GameAnswers) -> list[str]:
    """The sum that set the price, if it has moved since the game began."""
    for step in reversed(period.steps[1:]):
        for event in step.events:
            if event.sets_price and event.subject() == stock:
                return [
                    f"Set in {step.before.when()}: {event.tell(step.state)} {game.why_a_price(step, event)}".strip()
                ]
    return []


def _shown(inquiry: Inquiry, state: State) -> Callable[[int], str]:
    """How an amount of this figure is written."""
    if inquiry.topic is not HOLDINGS:
        return dollars
    return partial(state.describe, inquiry.asset) if inquiry.asset else lambda shares: counted(shares, "share")


def _subject(figure: Figure, inquiry: Inquiry, state: State) -> str:
    if figure is STANDINGS:
        return "Worth"
    return figure.tell(state, replace(inquiry, player=None, other=None) if inquiry.other else inquiry).subject


def _compared(figure: Figure, amounts: dict[str, int], inquiry: Inquiry, state: State) -> Finding:
    """Two players side by side, or whoever has the most or the least."""
    shown, order = _shown(inquiry, state), ranked(amounts, inquiry.pick)
    if not order:
        raise Refusal("The record cannot say: nobody was playing by then.")
    everyone = in_a_line([f"{name} {shown(amount)}" for name, amount in order])
    subject, more = _subject(figure, inquiry, state), []
    if inquiry.other and len(order) == 2:
        (high, most), (low, least) = ranked(amounts)
        gap = f"{high} is {shown(most - least)} ahead of {low}." if most > least else "They are level."
        return Finding(subject, everyone, amounts, [gap])
    if not inquiry.asset and "asset" not in figure.parts:
        more = list(figure.tell(state, inquiry).more)
    short = f"{leaders(order)}, with {shown(order[0][1])}"
    first = [(name, amount) for name, amount in order if amount == order[0][1]]
    return Finding(f"{subject} (the {inquiry.pick})", short, first, [f"{everyone}.", *more])


def _change(figure: Figure, amounts: Amounts, inquiry: Inquiry, period: Period, game: GameAnswers) -> Finding:
    state, earlier = period.state, period.state_after(period.opening)
    _require_them_there(inquiry, earlier)
    shown, was, now = _shown(inquiry, state), amounts(earlier, inquiry), amounts(state, inquiry)
    events = (event for step in period.steps[period.opening.depth + 1 :] for event in step.events)
    splits = Counter(state.label(one.subject() or "") for one in events if figure is PRICE and game.is_a_split(one))
    # A split halves a price without any loss to the holders, so it is undone before the two ends are compared.
    changes = ranked({name: now[name] * 2 ** splits[name] - was[name] for name in now if name in was}, inquiry.pick)
    told = []
    for name, change in changes:
        way = f"{'up' if change > 0 else 'down'} {shown(abs(change))}" if change else "no change"
        way = f"with {counted(splits[name], 'split')}" if splits[name] else way
        told.append(f"{name + ' ' if len(changes) > 1 else ''}{shown(was[name])} to {shown(now[name])} ({way})")
    more = _last_posting(inquiry.asset, period, game) if figure is PRICE and inquiry.asset else []
    short = in_a_line(told) or "nobody played throughout"
    return Finding(_subject(figure, inquiry, state), short, (was, now, splits), more)


def _peak(amounts: Amounts, inquiry: Inquiry, period: Period) -> Finding:
    postings = [step for step in period.steps[period.start :] if any(event.sets_price for event in step.events)]
    prices = [
        (price, f"{'' if inquiry.asset else name} in {step.before.when()}".strip())
        for step in [step for step in postings if step.previous] or period.steps[-1:]
        for name, price in amounts(step.state, inquiry).items()
    ]
    peak = (max if inquiry.pick == "highest" else min)(price for price, _ in prices)
    of = f" of {period.present.label(inquiry.asset)}" if inquiry.asset else ""
    where = in_a_line([place for price, place in prices if price == peak])
    return Finding(f"The {inquiry.pick} price{of}", f"{dollars(peak)}, {where}", peak)
