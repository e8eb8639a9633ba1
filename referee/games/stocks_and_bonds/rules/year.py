"""The course of a year: what it waits for, its throws and card, the posting, income, and `next`."""

from referee.core import shared
from referee.core.entries import Roll
from referee.core.events import Copied
from referee.core.rules import Refusal
from referee.core.steps import Draft
from referee.core.text import listed, quoted
from referee.core.waiting import Waiting
from referee.games.stocks_and_bonds.rules import margin
from referee.games.stocks_and_bonds.rules.entries import Draw, Next
from referee.games.stocks_and_bonds.rules.events.money import DividendPaid, InterestPaid, SharesLost, SharesSplit
from referee.games.stocks_and_bonds.rules.events.year import (
    CalculatorThrown,
    CardDrawn,
    FloorOpened,
    MarketThrown,
    PricePosted,
    YearEnded,
)
from referee.games.stocks_and_bonds.rules.state import BONDS, LABELS, OPENING_PRICE, STOCKS, Card, Market, Trend

SPLIT_PRICE = 150
DIVIDEND_PRICE = 50
BOND_PERCENT = 5
ALL_STOCKS = tuple(stock.id for stock in STOCKS)


def trend_of(throw: int) -> Trend:
    return "bull" if throw % 2 else "bear"


def sweeps(state: Market, throw: int) -> bool:
    """Whether this throw, although it is made for one stock, sets them all."""
    return state.house["dice"] == "every-year" and throw in (2, 12)


def calculator_points(state: Market, trend: Trend, stock: str, throw: int) -> int:
    return state.calculator[trend][stock][throw - 2]


def posted(total: int) -> tuple[int, int]:
    """The price that is posted for this total, and how many shares each share becomes."""
    if total <= 0:
        return 0, 0
    return (total, 1) if total < SPLIT_PRICE else ((total + 1) // 2, 2)


def income_time(state: Market) -> str | None:
    """Whether this year's income is paid "before" or "after" the posting. None is paid at Closing."""
    return None if state.closing else state.house["dividends"]


def pays_dividends(price: int) -> bool:
    return price >= DIVIDEND_PRICE


def interest_on(bonds: int) -> int:
    return bonds * BOND_PERCENT // 100


def due(state: Market) -> str | None:
    """What the posting still needs."""
    if state.trend is None:
        return "card" if state.house["market"] == "card" else "market"
    if len(state.throws) < len(ALL_STOCKS):
        return "calculator"
    return None if state.card else "card"


def next_thrown_for(state: Market) -> tuple[str, ...]:
    """The stocks that the next Calculator throw sets."""
    dice = state.house["dice"]
    if dice == "once":
        return ALL_STOCKS
    pending = tuple(stock for stock in ALL_STOCKS if stock not in state.throws)
    if dice == "every-year" or state.period == 1:
        return pending[:1]
    return tuple(stock for stock in pending if state.prices[stock]) or pending[:1]


def place_of_throw(state: Market) -> tuple[int, str | None, tuple[str, ...]]:
    """The year, the throw or card that is due, and the first stock that a Calculator throw would set."""
    need = due(state)
    return state.period, need, next_thrown_for(state)[:1] if need == "calculator" else ()


def _needs_players(state: Market) -> bool:
    return len(state.names) < 2


def waiting(state: Market) -> Waiting:
    when = state.when()
    if state.finished:
        return shared.game_over(state)
    if _needs_players(state):
        hint = "Players join by the code from `qr join`, or type `join Ann, Bob`."
        return Waiting("players", "Players", "Waiting for the players", hint, ("join Ann, Bob", "qr join"))
    if state.floor != "closed":
        return _waiting_on_the_floor(state)
    need = due(state)
    if need == "card":
        banner = "bull " if state.house["market"] == "card" else ""
        hint = f"Type the Situation Card's effects, as in `{banner}stryker +17`, or `{banner}none`."
        examples = (f"{banner}stryker +17", f"{banner}pioneer -8 stryker +8 uranium +5", "card random")
        card = Waiting(need, f"{state.how_far()} card", f"{when}: draw a Situation Card", hint, examples)
        return shared.or_by_chance(state, card, "card random")
    throw, examples = "market throw", ("7", "3 4", "roll random")
    if need == "calculator":
        stocks = next_thrown_for(state)
        throw = f"Calculator throw{f' for {LABELS[stocks[0]]}' if len(stocks) == 1 else ''}"
    hint = f"Roll the dice for the {throw} and type the total, as in `7`."
    dice = Waiting("throw", f"{state.how_far()} {throw}", f"{when}: the {throw}", hint, examples)
    return shared.or_by_chance(state, dice, "roll random")


def has_the_floor(state: Market) -> str | None:
    """Whose trade a bare `30 metro` is. A margin call comes before anyone's turn."""
    return next(iter(margin.debtors(state) or state.unfinished()), None)


def _waiting_on_the_floor(state: Market) -> Waiting:
    when, year = state.when(), state.how_far()
    if debtors := margin.debtors(state):
        names = listed(map(state.name, debtors))
        hint = f"{names} must sell to meet a margin call."
        example = f"{quoted(state.name(debtors[0])).lower()} sell all growth"
        return Waiting("call", f"{year} margin call", f"{when}: a margin call", hint, (example,), "", (*debtors,))
    floor = "trading" if state.floor == "open" else state.floor
    player = has_the_floor(state)
    name = quoted(state.name(player or state.playing[0])).lower()
    sale, purchase = f"{name} sell 20 stryker", f"{name} buy 30 metro"
    examples = {
        "selling": (sale, f"{name} sell all stryker", "next"),
        "buying": (purchase, f"{name} buy max metro", f"{name} buy 1000 bonds", "next"),
        "trading": (purchase, sale, f"{name} buy 1000 bonds", "next"),
    }[floor]
    last_year = state.period == state.years
    onward = "`next` opens buying." if floor == "selling" else f"`next` ends the {'last ' if last_year else ''}year."
    if player:
        bare = {"selling": "`20 stryker` sells", "buying": "`30 metro` buys", "trading": "`buy 30 metro` is"}[floor]
        prompt, default = f"{year} {floor}: {state.name(player)}", f"{quoted(state.name(player))} pass"
        hint = f"{bare} for {state.name(player)}. Enter passes. {onward}"
    elif floor == "selling":
        prompt, default, hint = f"{year} {floor}", "next", "Nobody is left to sell. Enter opens buying."
    else:
        prompt, default, hint = f"{year} {floor}", "", f"Everyone has passed, but may still trade by name. {onward}"
    short = () if floor == "selling" else margin.who_is_short(state)
    if short:
        what = "all margin, due as this year ends" if last_year else "next year's margin charge"
        hint = f"{listed(map(state.name, short))} must sell before `next`, to cover {what}. Others may buy."
    advice = ""
    if last_year:
        advice = f"This is the last {floor} of the game. Whatever is held after it counts at the Closing prices."
    return Waiting(floor, prompt, f"{when}: {floor} is open", hint, examples, default, short, advice)


def out_of_order(state: Market, reason: str, rule: str = "year") -> Refusal:
    return Refusal(reason, rule, waiting(state).hint)


def _require_players(state: Market) -> None:
    if _needs_players(state):
        raise out_of_order(state, "This game needs at least 2 players.", "players")


def roll(draft: Draft[Market], entry: Roll) -> None:
    _require_players(draft.state)
    state, dice, total = draft.state, entry.dice, sum(entry.dice)
    if not 2 <= total <= 12 or (len(dice) == 2 and not 1 <= min(dice) <= max(dice) <= 6):
        instead = "Type the total, 2 to 12, or both dice with a space, as in `3 4`."
        raise Refusal(f"Two dice cannot show {' and '.join(map(str, dice))}.", "market", instead)
    need = due(state)
    if need == "market":
        draft.emit(MarketThrown(dice, entry.random, trend_of(total)))
    elif need == "calculator":
        swept = sweeps(state, total)
        stocks = ALL_STOCKS if swept else next_thrown_for(state)
        draft.emit(
            CalculatorThrown(dice, entry.random, stocks, "dice=" if stocks != ALL_STOCKS or swept else "calculator")
        )
    else:
        raise out_of_order(state, "No throw is due now.")
    if entry.copied:
        draft.emit(Copied())
    _post_when_ready(draft)


def draw(draft: Draft[Market], entry: Draw) -> None:
    _require_players(draft.state)
    state, card = draft.state, entry.card
    if due(state) != "card":
        raise out_of_order(state, "No card is due now.")
    if state.house["market"] == "card" and not card.banner:
        raise Refusal("The card's banner sets the market.", "market=", f"Type `card bull {card.effects}` or `bear`.")
    labels = sorted(labels_of(state, card), key=lambda label: label in state.drawn)
    draft.emit(CardDrawn(card, labels[0] if labels else "", entry.random))
    if entry.copied:
        draft.emit(Copied())
    _post_when_ready(draft)


def labels_of(state: Market, card: Card) -> list[str]:
    """The deck's cards that this could be."""
    return [
        label
        for label, known in state.deck.items()
        if known.moves == card.moves and known.dividend == card.dividend and card.banner in (None, known.banner)
    ]


def _post_when_ready(draft: Draft[Market]) -> None:
    state = draft.state
    if due(state) or not (state.trend and state.card):
        return
    paid = income_time(state)
    if paid == "before":
        _pay_income(draft, state.card)
    for stock in ALL_STOCKS:
        _post(draft, stock, calculator_points(state, state.trend, stock, state.throws[stock]), state.card.points(stock))
    if paid == "after":
        _pay_income(draft, state.card)
    if state.closing:
        shared.finish(draft)
        return
    margin.charge_and_call(draft)
    ordered = state.house["floor"] == "ordered"
    draft.emit(FloorOpened(("buying" if state.period == 1 else "selling") if ordered else "open"))


def _post(draft: Draft[Market], stock: str, calculator: int, card: int) -> None:
    state = draft.state
    start = state.prices[stock] or OPENING_PRICE
    price, shares_for_one = posted(start + calculator + card)
    if shares_for_one == 1:
        rule = "posting" if state.prices[stock] else "bankrupt-stock"
        draft.emit(PricePosted(stock, start, calculator, card, price, rule=rule))
        return
    draft.emit(PricePosted(stock, start, calculator, card, price, rule="split" if price else "bankrupt-stock"))
    for player in state.playing:
        if shares := state.held(player, stock):
            draft.emit(SharesSplit(player, stock, shares) if price else SharesLost(player, stock, shares))


def _pay_income(draft: Draft[Market], card: Card) -> None:
    state = draft.state
    for player in state.playing:
        holdings = state.books[player]
        for stock in ALL_STOCKS:
            if (shares := holdings.get(stock)) and pays_dividends(state.prices[stock]):
                rate, extra = state.dividends[stock], card.extra(stock)
                if rate or extra:
                    draft.emit(DividendPaid(player, stock, shares, rate, extra, shares * (rate + extra)))
        if bonds := holdings.get(BONDS):
            draft.emit(InterestPaid(player, BONDS, bonds, BOND_PERCENT, interest_on(bonds)))


def move_on(draft: Draft[Market], entry: Next) -> None:
    state = draft.state
    if state.floor == "closed":
        raise out_of_order(state, "This year's prices are not posted yet.")
    for player in margin.debtors(state):
        margin.require_no_debt(state, player)
    if state.floor == "selling":
        draft.emit(FloorOpened("buying"))
    else:
        margin.close_year(draft)
        if state.playing:
            draft.emit(YearEnded(state.period))
