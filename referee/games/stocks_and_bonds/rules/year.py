"""The entries that move a year on: its throws, its card and `next`."""

from referee.core.entries import Roll
from referee.core.events import Copied
from referee.core.rules import Refusal
from referee.core.steps import Draft
from referee.games.stocks_and_bonds.rules import margin
from referee.games.stocks_and_bonds.rules.entries import Draw, Next
from referee.games.stocks_and_bonds.rules.events.year import (
    CalculatorThrown,
    CardDrawn,
    FloorOpened,
    MarketThrown,
    YearEnded,
)
from referee.games.stocks_and_bonds.rules.posting import (
    ALL_STOCKS,
    due,
    next_thrown_for,
    post_when_ready,
    sweeps,
    trend_of,
)
from referee.games.stocks_and_bonds.rules.state import Market
from referee.games.stocks_and_bonds.rules.waiting import needs_players, out_of_order


def _require_players(state: Market) -> None:
    if needs_players(state):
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
    post_when_ready(draft)


def draw(draft: Draft[Market], entry: Draw) -> None:
    _require_players(draft.state)
    state, card = draft.state, entry.card
    if due(state) != "card":
        raise out_of_order(state, "No card is due now.")
    if state.house["market"] == "card" and not card.banner:
        raise Refusal("The card's banner sets the market.", "market=", f"Type `card bull {card.effects}` or `bear`.")
    labels = sorted(state.labels_of(card), key=lambda label: label in state.drawn)
    draft.emit(CardDrawn(card, labels[0] if labels else "", entry.random))
    if entry.copied:
        draft.emit(Copied())
    post_when_ready(draft)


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
