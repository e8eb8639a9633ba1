"""Works out roughly what a slip would do to some counts, without playing the game again.

A slip first changes the player's books where it was made: ten more shares, and less cash. From then on the difference
grows as the shares pay dividends, split or are sold. That growth is the same for every slip, so it is measured once,
by asking the game's own rules what each later step would have done with a little more of each asset.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from referee.core.entries import Entry, Note
from referee.core.game import Game
from referee.core.hooks.slips import Slip, SlipOfAnySize
from referee.core.rules import Refusal
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.disputes.counts import Count
from referee.disputes.slips import state_for

Books = dict[str, int]
Weights = dict[str, float]
"""How much one more unit of each asset adds to a count."""

_SPARE_CASH = 10**9  # With this much, no trade is refused and no debt is left open for want of cash.
_NOTHING = Note("")  # An entry that changes no books.
_ROUNDING = 9  # An estimate can be a few dollars out, since each year's margin charge is rounded.


class Estimate(NamedTuple):
    slip: Slip
    effects: list[float]  # What its repair would add to the books, for each count.
    closes: list[bool]  # For each count, whether that would make the books agree with it.


class Estimates:
    def __init__(self, game: Game[State], steps: Sequence[Step], counts: Sequence[Count], searched_from: int) -> None:
        self._game, self._hooks, self._player = game, game.answers.slips, counts[0].account
        self._steps, self._counts, self._gaps = steps, counts, [count.gap(steps) for count in counts]
        self._as_typed: dict[tuple[int, bool], Books | None] = {}
        later = (step for step in steps[searched_from + 1 :] if self._player in step.before.playing)
        growing = [step for step in later if self._hooks.depends_on_holdings(step, self._player)]
        growths = [self._growth(step) for step in growing]
        self._depths = [step.depth for step in growing]
        self._weights = [self._weights_for(count, growths) for count in counts]

    def of(self, slips: Iterable[Slip | SlipOfAnySize], with_growth: bool = True) -> Iterator[Estimate]:
        """A slip of any size is taken at the one size that could close the gaps. Illegal ones are left out."""
        for one in slips:
            slip = self._sized(one, with_growth) if isinstance(one, SlipOfAnySize) else one
            if slip and (effects := self._effects(slip, with_growth)):
                closes = [abs(gap - effect) <= _ROUNDING for gap, effect in zip(self._gaps, effects, strict=True)]
                yield Estimate(slip, effects, closes)

    def _effects(self, slip: Slip, with_growth: bool) -> list[float] | None:
        """What repairing the slip would add to each count. None if its entry is illegal."""
        if (change := self._first_change(slip)) is None:
            return None
        period, effects = state_for(slip).period, []
        place = bisect_right(self._depths, slip.step.depth) if with_growth else -1
        for count, weights in zip(self._counts, self._weights, strict=True):
            if count.period is not None and count.period < period:
                effects.append(0.0)
            else:
                effects.append(sum(amount * weights[place].get(asset, 0) for asset, amount in change.items()))
        return effects

    def _first_change(self, slip: Slip) -> Books | None:
        """What repairing the slip would add to the player's books on the spot."""
        state, key = state_for(slip), (slip.step.depth, slip.is_missed)
        if key not in self._as_typed:
            self._as_typed[key] = self._books_after(state, _NOTHING if slip.is_missed else slip.step.entry)
        old, new = self._as_typed[key], self._books_after(state, slip.entry or _NOTHING)
        return None if old is None or new is None else _difference(old, new)

    def _sized(self, slip: SlipOfAnySize, with_growth: bool) -> Slip | None:
        """Each further lot has the same effect as the last, so two sizes are enough to work out the right one."""
        known = {slip.typed_size: [0.0] * len(self._gaps)}
        # The first lot of a missed sale can also repay a loan, so there it is the second lot that is measured.
        for size in (slip.typed_size + 1, slip.typed_size - 1 if slip.typed_size else 2):
            if size > 0 and (effects := self._effects(slip.at(size), with_growth)):
                known[size] = effects
        if len(known) < 2:
            return None
        low, high = sorted(known)[-2:]
        for gap, at_low, at_high in zip(self._gaps, known[low], known[high], strict=True):
            if at_high != at_low:
                size = high + round((gap - at_high) / (at_high - at_low))
                return slip.at(size) if 0 < size != slip.typed_size else None
        return None

    def _books_after(self, state: State, entry: Entry, extra: Books | None = None) -> Books | None:
        """The player's books after the entry, had they held spare cash and this much more. None if it is refused."""
        state = state.fork()
        books = state.books[self._player] = dict(state.books[self._player])
        for asset, amount in {CASH: _SPARE_CASH, **(extra or {})}.items():
            books[asset] = books.get(asset, 0) + amount
        with suppress(Refusal):
            return self._game.decide(state, entry).state.books[self._player]
        return None

    def _growth(self, step: Step) -> dict[str, Weights]:
        """For one more unit of each asset before the step, what more the player has after it."""
        growth: dict[str, Weights] = {}
        state = self._hooks.for_one_player(step.before, self._player)
        if (usual := self._books_after(state, step.entry)) is not None:
            for asset, sample in self._hooks.samples(state).items():
                if (books := self._books_after(state, step.entry, {asset: sample})) is not None:
                    growth[asset] = {one: amount / sample for one, amount in _difference(usual, books).items()}
        return growth

    def _weights_for(self, count: Count, growths: list[dict[str, Weights]]) -> list[Weights]:
        """The count's weights before each step that has growth, and lastly at the count itself."""
        step = count.step(self._steps)
        by_place: list[Weights] = [dict.fromkeys(count.assets(step.state), 1.0)]
        for growth in reversed(growths[: bisect_right(self._depths, step.depth)]):
            after = by_place[-1]
            grown = {
                asset: sum(amount * after.get(one, 0) for one, amount in becomes.items())
                for asset, becomes in growth.items()
            }
            by_place.append(after | grown)
        return by_place[::-1]


def _difference(old: Books, new: Books) -> Books:
    difference = Counter(new)
    difference.subtract(old)
    return {asset: amount for asset, amount in difference.items() if amount}
