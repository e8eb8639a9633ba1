"""The ways in which a trade of Bulls and Bears can be mistyped or missed."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations_with_replacement, islice, pairwise

from msgspec.structs import replace

from referee.core.entries import Entry, Roll
from referee.core.hooks.slips import GameSlips, Slip, SlipOfAnySize, Slips
from referee.core.state import CASH, Goods
from referee.core.steps import Step
from referee.games.bulls_and_bears.rules.entries import Claim, Deal, Draw, PayInKind, SellBack, UseWarrant
from referee.games.bulls_and_bears.rules.events.charges import FeeLapsed, Levied
from referee.games.bulls_and_bears.rules.events.money import Collected, NothingOwed
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, SEAT, Exchange

_SMALLEST_NOTE = 100
_MOST_PLACES = 8  # For a missed trade. Each one further back is less likely, and makes the search slower.


def _exchange(step: Step) -> Exchange:
    assert isinstance(step.state, Exchange)
    return step.state


def _with_good(entry: Entry, field: str, place: int, asset: str, unit: int, size: int) -> Entry:
    """The entry with another good in one place of its `goods`, `gives` or `takes`."""
    goods: Goods = getattr(entry, field)
    changes: dict[str, object] = {field: (*goods[:place], (asset, size * unit), *goods[place + 1 :])}
    if isinstance(entry, SellBack | Deal):
        changes["whole"] = tuple(other for other in entry.whole if other != goods[place][0])
    return replace(entry, **changes)


def mistyped(step: Step) -> Slips:
    entry, state = step.entry, _exchange(step)
    if isinstance(entry, UseWarrant):
        yield from (Slip("stock", step, replace(entry, stock=stock)) for stock in state.stocks if stock != entry.stock)
    if isinstance(entry, Deal):
        yield from (*_mistyped_goods(step, "gives", entry.gives), *_mistyped_goods(step, "takes", entry.takes))
    elif isinstance(entry, PayInKind) or (isinstance(entry, SellBack) and not entry.everything):
        yield from _mistyped_goods(step, "goods", entry.goods)


def _mistyped_goods(step: Step, field: str, goods: Goods) -> Slips:
    state = _exchange(step)
    for place, (asset, amount) in enumerate(goods):
        changed = partial(_with_good, step.entry, field, place)
        if asset == CASH:
            priced = partial(changed, CASH, _SMALLEST_NOTE)
            yield SlipOfAnySize("price", step, "The price", CASH, _SMALLEST_NOTE, priced, amount // _SMALLEST_NOTE)
        elif asset in state.stocks:
            size, resized = amount // CERTIFICATE, partial(changed, asset, CERTIFICATE)
            yield SlipOfAnySize("quantity", step, state.label(asset), asset, CERTIFICATE, resized, size)
            others = (stock for stock in state.stocks if stock not in dict(goods))
            yield from (Slip("stock", step, changed(stock, CERTIFICATE, size)) for stock in others)


def missed(steps: Sequence[Step], player: str) -> Slips:
    for step in reversed(steps):
        for fee in (event.fee for event in step.events if isinstance(event, FeeLapsed)):
            if step.previous and player in (fee.holder, fee.debtor):
                yield Slip("missed", step.previous, Claim(fee.holder, fee.debtor))
    for step in islice(_places_for_a_trade(steps, player), _MOST_PLACES):
        state = _exchange(step)
        for asset in (*state.stocks, SEAT):
            if state.held(player, asset):
                unit = state.unit(asset)
                yield SlipOfAnySize(
                    "missed", step, "A sale to the Exchange", asset, unit, partial(_sale, player, asset, unit)
                )
            for other in state.leftward(player):
                yield from _missed_deals(step, asset, player, other)


def _places_for_a_trade(steps: Sequence[Step], player: str) -> list[Step]:
    """The latest first. Where nothing between two steps depends on holdings, the later one stands for both."""
    places = [step for step, following in pairwise(steps) if depends_on_holdings(following, player)]
    # The last step may have passed the dice, and a trade after it would belong to the next turn.
    in_the_last_turn = [step for step in steps if step.state.period == steps[-1].before.period]
    places = sorted({*places, *in_the_last_turn[:1], steps[-1]}, key=lambda step: -step.depth)
    return [step for step in places if player in step.state.playing]


def _sale(player: str, asset: str, unit: int, size: int) -> SellBack:
    return SellBack(player, ((asset, size * unit),))


def _missed_deals(after: Step, asset: str, player: str, other: str) -> Slips:
    """One certificate or seat, either way, at any price."""
    state = _exchange(after)
    for seller, buyer in ((player, other), (other, player)):
        if state.held(seller, asset):
            deal = Deal(seller, buyer, ((asset, state.unit(asset)),), ((CASH, 0),))
            about = f"A sale to {state.name(other)}" if seller == player else f"A purchase from {state.name(other)}"
            priced = partial(_with_good, deal, "takes", 0, CASH, _SMALLEST_NOTE)
            yield SlipOfAnySize("missed deal", after, about, asset, _SMALLEST_NOTE, priced)


def other_results(step: Step) -> list[Entry]:
    if isinstance(step.entry, Roll):
        return [Roll(dice) for dice in combinations_with_replacement(range(1, 7), 2)]
    return [Draw(face.label) if face.label else Draw(face=face) for face in _exchange(step).cards.values()]


def depends_on_holdings(step: Step, player: str) -> bool:
    """A sale of `all`, or a space or a card that goes by the number of shares."""
    if isinstance(step.entry, SellBack | Deal):
        sells_everything = isinstance(step.entry, SellBack) and step.entry.everything
        return step.entry.player == player and (sells_everything or bool(step.entry.whole))
    is_their_move = step.before.on_turn() == player
    by_the_share = [event.effect for event in step.events if isinstance(event, Levied | Collected) and event.effect.per]
    owes_nothing = any(isinstance(event, NothingOwed) for event in step.events)  # They may have held no shares.
    return any(is_their_move or effect.who for effect in by_the_share) or (is_their_move and owes_nothing)


SLIPS = GameSlips(
    mistyped=mistyped,
    missed=missed,
    other_results=other_results,
    depends_on_holdings=depends_on_holdings,
    samples=lambda state: dict.fromkeys(state.stocks, CERTIFICATE),
)
