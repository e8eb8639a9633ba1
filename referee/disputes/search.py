"""Finds the single slips whose repair would make the books agree with every count."""

from collections import deque
from collections.abc import Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from referee.core.entries import Entry, Repair
from referee.core.hooks.slips import Slip, SlipKind, SlipOfAnySize
from referee.core.limits import AT_A_TABLE
from referee.core.rules import Refusal
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.disputes.counts import Count, first_that_differs, steps_in_doubt
from referee.disputes.estimates import Estimates
from referee.disputes.slips import every_slip, is_legal, repair_of
from referee.language.grammar import ParseContext
from referee.record.history import History, Moment
from referee.record.rework import Conflict
from referee.repairs.planning import plan_entry

MOST_FITS = 3
FURTHEST_BACK = 2_000  # In steps. A class's ten years take about 1,300.
_MOST_STEPS_REPLAYED = 4_000  # This keeps the search within about half a second.
_LIKELIEST_FIRST = get_args(SlipKind)


class Fit(Struct, frozen=True):
    """A slip whose repair gives every count."""

    slip: Slip
    repair: Repair[Entry]
    state: State  # The present, as it would be after the repair.


class Found(Struct, frozen=True):
    fits: list[Fit]  # The likeliest first.
    near_fits: list[Slip]  # These give the counts if the table has since paid whatever the books said.


_last_found: dict[tuple[Moment, tuple[Count, ...]], Found] = {}


def search(history: History, context: ParseContext[State], counts: Sequence[Count]) -> Found:
    """The counts are all of one player's, in the order in which they were made, and at least one differs."""
    key = history.now, tuple(counts)
    if key not in _last_found:  # A dispute is worked out afresh for each answer, and its search need not be.
        _last_found.clear()
        _last_found[key] = _search(history, context, counts)
    return _last_found[key]


def _search(history: History, context: ParseContext[State], counts: Sequence[Count]) -> Found:
    steps, player = history.now.head.path(), counts[0].account
    in_doubt = steps_in_doubt(counts, steps)[-FURTHEST_BACK:]
    searched = steps[: in_doubt[-1].depth + 1][-FURTHEST_BACK:]
    slips = [slip for slip in every_slip(history.game, searched, in_doubt, player) if _is_worth_trying(slip, counts)]
    estimates = Estimates(history.game, steps, _counts_to_estimate(counts, steps), searched[0].depth)
    estimated = sorted(estimates.of(slips), key=lambda estimate: _LIKELIEST_FIRST.index(estimate.slip.kind))
    replays = _Replays(history, replace(context, conversation=None), counts)
    if fits := replays.fits_among([one.slip for one in estimated if all(one.closes)]):
        return Found(fits, [])
    if counts[0].line is None:
        typed_wrongly = [slip for slip in slips if slip.kind in ("twice", "quantity")]
        near = [one.slip for one in estimates.of(typed_wrongly, with_growth=False) if all(one.closes)]
        return Found([], [slip for slip in near if is_legal(history.game, slip)][:MOST_FITS])
    # An estimate cannot foresee a corner, or a Sell space that finds no certificate. So for a sheet, the slips that
    # explain only its first wrong line are replayed too, and then those that would show only in such ways.
    partly = [one.slip for one in estimated if one.closes[0] and not all(one.closes)]
    unseen = [one.slip for one in estimated if not one.effects[0] and one.slip.kind == "stock"]
    return Found(replays.fits_among([*partly, *unseen]), [])


def _counts_to_estimate(counts: Sequence[Count], steps: Sequence[Step]) -> list[Count]:
    """The first that differs, its neighbours, and those made now. A replay is held to all of them."""
    first = first_that_differs(counts, steps)
    assert first
    at, now = counts.index(first), [count for count in counts if count.period is None]
    return list(dict.fromkeys([first, *counts[max(at - 1, 0) : at + 2], *now]))


def _is_worth_trying(slip: Slip | SlipOfAnySize, counts: Sequence[Count]) -> bool:
    if isinstance(slip, SlipOfAnySize):
        # A deal at some price would explain any cash at all, so it needs a count of its goods too.
        return slip.kind != "missed deal" or {CASH, slip.asset} <= {count.what for count in counts}
    # Nothing in one pupil's figures can say whose in a class a trade really was, so it is only struck.
    return not (slip.kind == "not theirs" and slip.entry and len(slip.step.state.playing) > AT_A_TABLE)


class _Replays:
    """Makes repairs as a pipe would, until it has replayed as many steps as there is time for."""

    def __init__(self, history: History, context: ParseContext[State], counts: Sequence[Count]) -> None:
        self._history, self._context, self._counts = history, context, counts
        self._steps_left = _MOST_STEPS_REPLAYED

    def fits_among(self, slips: list[Slip]) -> list[Fit]:
        """Those that give every count. Of several that leave the same books, only the first is kept."""
        history = self._history
        waiting = deque((slip, repair_of(slip)) for slip in slips if is_legal(history.game, slip))
        fits: list[Fit] = []
        while waiting and len(fits) < MOST_FITS and self._steps_left > 0:
            slip, repair = waiting.popleft()
            if repair.trim and fits:
                break  # A slip that later play was built on is far less likely than one that needs no trimming.
            self._steps_left -= history.now.head.depth - slip.step.depth
            try:
                head = plan_entry(history, repair, "", self._context)[-1].head
            except Refusal as refusal:
                if isinstance(refusal, Conflict) and not repair.trim:
                    waiting.append((slip, repair_of(slip, trim=True)))
                continue
            is_new = all(_holdings(head.state) != _holdings(fit.state) for fit in fits)
            if is_new and not first_that_differs(self._counts, head.path()):
                fits.append(Fit(slip, repair, head.state))
        return fits


def _holdings(state: State) -> set[tuple[str, str, int]]:
    return {(account, *held) for account, books in state.books.items() for held in books.items() if held[1]}
