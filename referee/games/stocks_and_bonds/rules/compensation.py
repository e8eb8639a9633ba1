"""Compensation: the remedy for a wrong throw or card that leaves prices, trades and holdings as they are."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.core.entries import Entry, Roll
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH
from referee.core.steps import Draft, Step
from referee.core.text import dollars, listed
from referee.games.stocks_and_bonds.rules import posting
from referee.games.stocks_and_bonds.rules.entries import Compensate, Draw
from referee.games.stocks_and_bonds.rules.events.compensation import Compensated, CompensationAnnounced
from referee.games.stocks_and_bonds.rules.state import DEBT, Market
from referee.games.stocks_and_bonds.rules.trading import spare_cash

_INSTEAD = "Without `compensate`, the repair plays it again."


def work_out(wrong: Step, right: Entry, present: Market, replayed: Market) -> Compensate:
    """The entry that brings each player from their present worth to the one that they have in the replayed game."""
    assert isinstance(wrong.before, Market) and isinstance(right, Roll | Draw)
    year, due, stocks = posting.place_of_throw(wrong.before)
    if present.period == year and present.floor == "closed":
        raise Refusal("This year's prices are not posted yet, so nobody has traded on them.", "compensation", _INSTEAD)
    if changed := _bankrupts(present) ^ _bankrupts(replayed):
        names = listed(name for player, name in present.names.items() if player in changed)
        raise Refusal(f"Playing it again would change who is bankrupt: {names}.", "compensation", _INSTEAD)
    sums = tuple((player, replayed.worth(player) - present.worth(player)) for player in present.playing)
    stock = stocks[0] if stocks and present.house["dice"] != "once" else ""
    should_be = replace(right, random=False, copied=False)
    return _within_their_means(present, Compensate(year, due or "", stock, should_be, sums))


def _bankrupts(state: Market) -> set[str]:
    return {player for player, why in state.out.items() if why == "bankrupt"}


def _can_spare(state: Market, player: str) -> int:
    """The cash that is needed neither for a called debt nor for the reserve against margin."""
    return 0 if state.held(player, DEBT) else spare_cash(state, player)


def _within_their_means(state: Market, entry: Compensate) -> Compensate:
    sums = ((player, max(amount, -_can_spare(state, player))) for player, amount in entry.sums_for(state))
    return replace(entry, sums=tuple((player, amount) for player, amount in sums if amount))


def smaller_collections(state: Market, entry: Compensate) -> Iterator[Entry]:
    """After a later repair, a player may have less to spare than was collected."""
    yield _within_their_means(state, entry)


def compensate(draft: Draft[Market], entry: Compensate) -> None:
    state = draft.state
    if not 1 <= entry.year <= state.period:
        raise Refusal(f"Year {entry.year} has not been played.", "compensation")
    should_be = entry.should_be.card.effects if isinstance(entry.should_be, Draw) else str(sum(entry.should_be.dice))
    draft.emit(CompensationAnnounced(entry.year, entry.throw, entry.stock, should_be))
    for player, amount in entry.sums_for(state):
        if -amount > (spare := _can_spare(state, player)):
            reason = f"{state.subject(player)} can spare {dollars(spare)}, not {dollars(-amount)}."
            raise Refusal(reason, "compensation")
        source, target = (BANK, player) if amount > 0 else (player, BANK)
        draft.emit(Compensated(source, target, CASH, abs(amount), entry.year, takes_all=-amount == spare))


def is_for(entry: Entry, step: Step) -> bool:
    """Whether the entry compensates for this throw or card. It goes by place, since a transcript renumbers entries."""
    if not (isinstance(entry, Compensate) and isinstance(step.entry, Roll | Draw) and isinstance(step.before, Market)):
        return False
    year, due, stocks = posting.place_of_throw(step.before)
    return (year, due) == (entry.year, entry.throw) and entry.stock in ("", *stocks)
