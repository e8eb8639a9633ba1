"""Splits each player's gain into what their choices were worth on average, and what the dice added."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from referee.core.events import HandTransferred, WentOut
from referee.core.state import BANK, CASH
from referee.core.steps import Step
from referee.games.stocks_and_bonds.rules import margin
from referee.games.stocks_and_bonds.rules.events.year import PricePosted, YearEnded
from referee.games.stocks_and_bonds.rules.state import LABELS, MILLION, Market
from referee.games.stocks_and_bonds.rules.trading import loan_on
from referee.games.stocks_and_bonds.seats.outlook import Outlook, outlook
from referee.games.stocks_and_bonds.seats.portfolio import has_credit


class Decision(Struct, frozen=True):
    """What a player held as a year ended. A rate is the gain to be expected from each dollar of worth."""

    year: int
    largest: str  # The security, or cash, that most of the money was in.
    part: float  # How much of the money that was.
    rate: float
    best: str  # The security with the best rate.
    best_on_margin: bool
    best_rate: float

    @property
    def share(self) -> float:
        """Old loans on a fallen stock can be many times a player's worth, and must not swamp the other years."""
        return max(-1, min(1, self.rate / self.best_rate))


class Split(Struct):
    expected: Fraction = Fraction()
    posted: int = 0  # All that the postings did to their worth.
    by_hand: int = 0
    written_off: int = 0  # What going bankrupt did: a debt beyond their means was never paid.
    decisions: list[Decision] = []

    @property
    def choices(self) -> int:
        return round(self.expected)

    @property
    def luck(self) -> int:
        return self.posted - self.choices

    @property
    def gain(self) -> int:
        return self.posted + self.by_hand + self.written_off

    @property
    def score(self) -> float | None:
        """Each year counts the same, so that money won by luck does not make later choices look better."""
        shares = [decision.share for decision in self.decisions]
        return sum(shares) / len(shares) if shares else None


def splits(steps: Sequence[Step]) -> dict[str, Split]:
    found = {player: Split() for player in steps[-1].state.names}
    year_start = steps[0].state
    for step in steps:
        before, after = step.before, step.state
        assert isinstance(before, Market) and isinstance(year_start, Market)
        last_worths = {event.player: event.worth for event in step.events if isinstance(event, WentOut)}
        if any(isinstance(event, PricePosted) for event in step.events):
            # Where the card comes before the throws, it was still unknown when the holdings were chosen.
            ahead = outlook(replace(before, drawn=year_start.drawn))
            for player in before.playing:
                split = found[player]
                split.expected += ahead.change_in_worth(before, player)
                split.posted += last_worths.get(player, after.worth(player)) - before.worth(player)
                could_trade = before.period > 1 and player in year_start.playing
                if could_trade and (decision := _decision(before, player, ahead)):
                    split.decisions.append(decision)
        for event in step.events:
            if isinstance(event, HandTransferred):
                for player in {event.source, event.target} - {BANK}:
                    found[player].by_hand += after.worth(player) - before.worth(player)
            elif isinstance(event, WentOut) and event.why == "bankrupt":
                found[event.player].written_off -= event.worth
            elif isinstance(event, YearEnded):
                year_start = after
    return found


def _decision(state: Market, player: str, ahead: Outlook) -> Decision | None:
    """None if there was nothing to place, or nothing worth having."""
    worth, (best_rate, best, on_margin) = state.worth(player), max(_on_offer(state, player, ahead))
    if worth <= 0 or best_rate <= 0:
        return None
    held = {CASH: state.held(player, CASH)} | {security: state.value(player, security) for security in LABELS}
    largest = max(held, key=lambda asset: held[asset])
    rate = float(ahead.change_in_worth(state, player)) / worth
    return Decision(state.period - 1, largest, held[largest] / sum(held.values()), rate, best, on_margin, best_rate)


def _on_offer(state: Market, player: str, ahead: Outlook) -> Iterator[tuple[float, str, bool]]:
    """The rate of each security, bought for cash and, where the player had credit, on margin."""
    last_floor = replace(state, period=state.period - 1)
    loan = loan_on(MILLION)
    charge = margin.charge_on(loan)
    for security, gain in ahead.expected.items():
        rate = float(gain) / state.prices[security]
        yield rate, security, False
        if has_credit(last_floor, player, security):  # The player's own money pays the rest, and the reserve.
            yield (rate * MILLION - charge) / (MILLION - loan + charge), security, True
