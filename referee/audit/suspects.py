"""The entries that would explain a gap between a count at the table and the books."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from referee.audit.why import movements
from referee.core.events import Event
from referee.core.game import Game
from referee.core.state import BANK, CASH, State
from referee.core.steps import Step
from referee.record.history import History
from referee.views.repeats import repeats

_MOST_SUSPECTS = 8


class _Since(Struct, frozen=True):
    """What one unit of an asset has become between some event and now."""

    units: Fraction = Fraction(1)  # After splits and bankruptcies.
    income: Fraction = Fraction(0)


class _Deal(Struct, frozen=True):
    """A purchase or a sale of one asset."""

    step: Step
    event: Event
    asset: str
    quantity: int  # Negative for a sale.
    since: _Since

    def knock_on(self, assets: Sequence[str]) -> Fraction:
        """What it has added to the counted figure since, through splits, income and a sale of all."""
        if CASH in assets:
            return self.quantity * self.since.income
        return self.quantity * (self.since.units - 1) if self.asset in assets else Fraction(0)


def suspects(history: History, account: str, assets: Sequence[str], gap: int) -> str:
    """`gap` is the count less the books."""
    game, head = history.game, history.now.head
    moved: dict[Step, list[tuple[Event, int]]] = {}
    for step, event, change in movements(head, account, assets):
        moved.setdefault(step, []).append((event, change))
    deals = [] if account == BANK else list(_deals(game, head, account))
    twice = dict(_entered_twice(moved, deals, assets, gap))
    found = [
        *twice.values(),
        *_mishandled({step: changes for step, changes in moved.items() if step not in twice}, gap),
        *_wrong_quantities(game, deals, account, assets, gap),
    ]
    if not found:
        next_step = "Check each holding too. " if CASH in assets else ""
        return f"No single entry explains that gap. {next_step}`why` gives the whole statement."
    shown = found[:_MOST_SUSPECTS]
    if len(found) > len(shown):
        shown.append(f"...and {len(found) - len(shown)} more. A count of each holding would narrow it down.")
    return "\n  ".join(["These would explain it:", *shown])


def _deals(game: Game[State], head: Step, player: str) -> Iterator[_Deal]:
    """The latest first, so that what came of each asset since is already known."""
    held = dict(head.state.books[player])
    since: dict[str, _Since] = {}
    for step, event in _events_backwards(head, player):
        changes = event.changes(player)
        for asset, change in changes.items():
            held[asset] = held.get(asset, 0) - change
        if player in game.results.traders(event):
            goods = [named.id for named in step.state.assets() if changes.get(named.id)]
            if len(goods) == 1:
                asset = goods[0]
                yield _Deal(step, event, asset, changes[asset], since.get(asset, _Since()))
                if changes[asset] == -held[asset] and game.answers.sells_all(step.entry, asset):
                    # After `sell all`, one more share would have gone with the rest, at the same price.
                    since[asset] = _Since(Fraction(0), Fraction(changes.get(CASH, 0), held[asset]))
        elif (subject := event.subject()) and held.get(subject) and set(changes) in ({CASH}, {subject}):
            later = since.get(subject, _Since())
            growth = 1 + Fraction(changes.get(subject, 0), held[subject])
            income = Fraction(changes.get(CASH, 0), held[subject])
            since[subject] = _Since(growth * later.units, income + growth * later.income)


def _events_backwards(head: Step, player: str) -> Iterator[tuple[Step, Event]]:
    for step in reversed(head.path()):
        if step.state.books.get(player) is not step.before.books.get(player):
            yield from ((step, event) for event in reversed(step.events) if player in event.parties())


def _entered_twice(
    moved: dict[Step, list[tuple[Event, int]]], deals: list[_Deal], assets: Sequence[str], gap: int
) -> Iterator[tuple[Step, str]]:
    """Entries that repeat an earlier one of the same year or turn, and whose own effect is the gap."""
    steps = list(moved)
    for at, step in enumerate(steps):
        earlier = next((one for one in steps[at + 1 : at + 20] if repeats(step, one)), None)
        if earlier and earlier.before.period == step.before.period:
            direct = sum(change for _, change in moved[step])
            knock_on = sum(deal.knock_on(assets) for deal in deals if deal.step is step)
            if -gap in (direct, direct + knock_on):
                advice = f"if it was entered twice: `strike {step.number}`"
                yield step, f"#{step.number} {step.canonical} repeats #{earlier.number} ({advice})"


def _mishandled(moved: dict[Step, list[tuple[Event, int]]], gap: int) -> Iterator[str]:
    """Payments, or whole entries, that are right in the books but may have been handled wrongly at the table."""
    for step, changes in moved.items():
        for event, change in changes:
            if slip := _slip(change, gap):
                yield f"#{step.number} {event.tell(step.state)} (if {slip})"
        if len(changes) > 1 and (slip := _slip(sum(change for _, change in changes), gap)):
            yield f"#{step.number} All of {step.canonical}. (if {slip})"


def _slip(change: int, gap: int) -> str | None:
    return {-change: "it was missed", change: "it was made twice", -2 * change: "it went the wrong way"}.get(gap)


def _wrong_quantities(
    game: Game[State], deals: list[_Deal], player: str, assets: Sequence[str], gap: int
) -> Iterator[str]:
    """Deals that would close the gap at another whole number of lots, with or without what came of them since."""
    for deal in deals:
        state, changes, entered = deal.step.state, deal.event.changes(player), abs(deal.quantity)
        direct = Fraction(sum(changes.get(asset, 0) for asset in assets))
        for effect in dict.fromkeys((direct + deal.knock_on(assets), direct)):
            meant = entered * (1 + gap / effect) if effect else Fraction(0)
            too_many = deal.quantity < 0 and meant > deal.step.before.held(player, deal.asset)
            if meant > 0 and meant % game.results.lot(state, deal.asset) == 0 and not too_many:
                right, wrong = state.describe(deal.asset, int(meant)), state.describe(deal.asset, entered)
                yield f"#{deal.step.number} {deal.event.tell(state)} (if it was {right}, not {wrong})"
