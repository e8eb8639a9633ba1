"""What everyone may see of Stocks & Bonds: the Stock Board, its chart, the year's news and the Review Card."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from referee.core.events import Event, Thrown
from referee.core.steps import Step
from referee.core.text import listed
from referee.core.views import Block, Chart, Grid, Item, Items, Mark, Movement, Sparkline
from referee.games.stocks_and_bonds.rules.events.year import CardDrawn, FloorOpened, Passed, PricePosted, YearEnded
from referee.games.stocks_and_bonds.rules.posting import BOND_PERCENT, DIVIDEND_PRICE
from referee.games.stocks_and_bonds.rules.state import LABELS, OPENING_PRICE, STOCKS, Market, Posting

STAKE = 100
_YEARS_ON_A_BOARD = 11
_WAYS_TO_THROW = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)  # Each total of two dice, from 2 to 12.
_Postings = Mapping[str, Sequence[Posting]]


def board(state: Market) -> list[Block]:
    return [*_this_year(state), _stock_board(state), invested_chart(state.postings, state.years)]


def year_label(year: int, years: int) -> str:
    return "Close" if year > years else str(year)


def _year_labels(postings: _Postings, years: int) -> tuple[str, ...]:
    return tuple(year_label(posting.year, years) for posting in postings.get(STOCKS[0].id, ()))


def _stock_board(state: Market) -> Grid:
    rows, notes = [], _legend(state.postings)
    for stock in STOCKS:
        rate = state.dividends[stock.id]
        pays = f"${rate}"
        if rate and state.prices[stock.id] < DIVIDEND_PRICE:
            pays = "none"
            notes.add(f"No dividend under ${DIVIDEND_PRICE}.")
        prices = [_chalked(posting) for posting in state.postings.get(stock.id, ())] or [str(OPENING_PRICE)]
        rows.append((stock.label, pays, *prices))
    years = _year_labels(state.postings, state.years) or ("Start",)
    return Grid("Stock Board", ("Stock", "Pays", *years), tuple(rows), note=" ".join(sorted(notes)))


def whole_stock_board(postings: _Postings, years: int) -> list[Grid]:
    """For the report. A long game fills one board after another."""
    boards = []
    for first in range(0, len(postings[STOCKS[0].id]), _YEARS_ON_A_BOARD):
        shown = {stock: posted[first : first + _YEARS_ON_A_BOARD] for stock, posted in postings.items()}
        rows = tuple((stock.label, *map(_chalked, shown[stock.id])) for stock in STOCKS)
        note = " ".join(sorted(_legend(shown)))
        boards.append(Grid("Stock Board", ("Year", *_year_labels(shown, years)), rows, note=note, look="periods"))
    return boards


def _legend(postings: _Postings) -> set[str]:
    notes = set()
    for posting in (posting for posted in postings.values() for posting in posted):
        if posting.split:
            notes.add("* Split two for one.")
        elif not posting.price:
            notes.add("Bust: bankrupt, all shares lost.")
    return notes


def _chalked(posting: Posting) -> str:
    if not posting.price:
        return "bust"
    return f"{posting.price}*" if posting.split else str(posting.price)


def invested(postings: Sequence[Posting]) -> tuple[int, ...]:
    """What $100 put in before the first posting is worth after each, to the nearest dollar, without dividends."""
    worths, shares = [STAKE], 1
    for posting in postings:
        if posting.split:
            shares *= 2
        elif not posting.price:
            shares = 0  # The stock is issued afresh, but the old shares are gone.
        paid = postings[0].start
        worths.append((STAKE * shares * posting.price + paid // 2) // paid)
    return tuple(worths)


def _marks(stock: str, postings: Sequence[Posting]) -> tuple[Mark, ...]:
    found = []
    for at, posting in enumerate(postings, 1):
        if posting.split:
            found.append(Mark(stock, at, "split"))
        elif not posting.price:
            found.append(Mark(stock, at, "bankrupt"))
            break  # Nothing that happens to the new shares matters to the old.
    return tuple(found)


@lru_cache(maxsize=32)
def sparkline(stock: str, postings: tuple[Posting, ...]) -> Sparkline:
    return Sparkline(invested(postings), _marks(stock, postings))


def invested_chart(postings: _Postings, years: int) -> Chart:
    """A chart of prices would draw every split as a crash."""
    series = []
    all_marks: list[Mark] = []
    for stock in STOCKS:
        posted = postings.get(stock.id, ())
        series.append((stock.label, invested(posted)))
        all_marks += _marks(stock.label, posted)
    labels = _year_labels(postings, years)
    first_year = postings[STOCKS[0].id][0].year if labels else 1
    start = "Start" if first_year == 1 else str(first_year - 1)
    title = f"What ${STAKE} invested has become"
    return Chart(title, (start, *labels), tuple(series), tuple(all_marks), "Dividends are not counted.")


def in_public(event: Event, state: Market) -> str:
    if isinstance(event, Thrown | CardDrawn | PricePosted | FloorOpened | YearEnded | Passed):
        return event.tell(state)
    return ""


def _this_year(state: Market) -> list[Items]:
    """The year's throws and card as each is made, and then the stocks that they moved most."""
    if state.finished:
        return []
    tiles = []
    if state.trend:
        tiles.append(Item("Market", state.trend.title()))
    if throws := list(state.throws.values()):
        tiles.append(Item("Calculator", " ".join(map(str, throws)) if len(set(throws)) > 1 else str(throws[0])))
    if state.card:
        tiles.append(Item("Card", state.card.effects, state.headline))
    posted = {LABELS[stock]: past[-1] for stock, past in state.postings.items() if past[-1].year == state.period}
    return [Items(state.when(), (*tiles, *_movers(posted)), "Nothing thrown yet.", look="tiles")]


def last_round(head: Step, tell: Callable[[Event, Market], str]) -> list[Items]:
    """For a phone. Last year's throws and card stay until this year's first is made."""
    step = head
    while step.previous and isinstance(step.state, Market) and not (step.state.trend or step.state.card):
        step = step.previous
    assert isinstance(step.state, Market)
    return _this_year(step.state) if step.previous else []


def _movers(posted: dict[str, Posting]) -> list[Item]:
    moves = {name: posting.total - posting.start for name, posting in posted.items()}
    tiles = []
    if risers := [name for name in moves if moves[name] > 0]:
        best = max(risers, key=moves.__getitem__)
        tiles.append(Item("Up most", best, change=Movement(moves[best], f"{moves[best]:+}")))
    if fallers := [name for name in moves if moves[name] < 0]:
        worst = min(fallers, key=moves.__getitem__)
        tiles.append(Item("Down most", worst, change=Movement(moves[worst], f"{moves[worst]:+}")))
    if split := [name for name, posting in posted.items() if posting.split]:
        tiles.append(Item("Split", listed(split)))
    if bankrupt := [name for name, posting in posted.items() if not posting.price]:
        tiles.append(Item("Bankrupt", listed(bankrupt)))
    return tiles


def review_card(state: Market) -> Grid:
    """The box's Securities Review Card, worked out from the edition in play."""
    bull, bear = state.calculator.get("bull", {}), state.calculator.get("bear", {})
    rows = tuple(
        (stock.label, f"{state.dividends[stock.id]}%", *_moves(bull.get(stock.id)), *_moves(bear.get(stock.id)))
        for stock in STOCKS
    )
    note = (
        f"Yield is a year's dividend on the opening price of ${OPENING_PRICE}. Bonds yield {BOND_PERCENT}% and never "
        "move. Moves are the Calculator's, in points, before any card. Each average allows for the odds of two dice."
    )
    return Grid("Securities Review Card", ("Stock", "Yield", "Bull year", "Avg", "Bear year", "Avg"), rows, note=note)


@lru_cache(maxsize=64)
def _moves(scale: tuple[int, ...] | None) -> tuple[str, str]:
    """The range of one scale of the Calculator, and its mean."""
    if not scale:
        return "?", "?"
    total = sum(points * ways for points, ways in zip(scale, _WAYS_TO_THROW, strict=True))
    return f"{min(scale):+} to {max(scale):+}", f"{round(total / sum(_WAYS_TO_THROW)):+}"
