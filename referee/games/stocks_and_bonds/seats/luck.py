"""Splits each player's gain into what their choices were worth on average, and what the dice added."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from referee.core.events import HandTransferred, WentOut
from referee.core.state import BANK
from referee.core.steps import Step
from referee.games.stocks_and_bonds.rules import margin
from referee.games.stocks_and_bonds.rules.events.compensation import Compensated
from referee.games.stocks_and_bonds.rules.events.year import PricePosted, YearEnded
from referee.games.stocks_and_bonds.rules.state import MILLION, Market
from referee.games.stocks_and_bonds.rules.trading import loan_on
from referee.games.stocks_and_bonds.seats.outlook import Outlook, outlook
from referee.games.stocks_and_bonds.seats.portfolio import has_credit


class Split(Struct):
    player: str = ""
    expected: Fraction = Fraction()
    posted: int = 0  # All that the postings did to their worth.
    by_hand: int = 0
    written_off: int = 0  # The debt that a bankrupt never paid.
    chosen: list[
        tuple[Market, Outlook]
    ] = []  # The state and the outlook before each posting that they could trade for.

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
        found = (_share_of_the_best(state, self.player, ahead) for state, ahead in self.chosen)
        shares = [share for share in found if share is not None]
        return sum(shares) / len(shares) if shares else None


def splits(steps: Sequence[Step]) -> dict[str, Split]:
    found = {player: Split(player) for player in steps[-1].state.names}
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
                if before.period > 1 and player in year_start.playing:
                    split.chosen.append((before, ahead))
        for event in step.events:
            if isinstance(event, HandTransferred | Compensated):
                for player in {event.source, event.target} - {BANK}:
                    found[player].by_hand += after.worth(player) - before.worth(player)
            elif isinstance(event, WentOut) and event.why == "bankrupt":
                found[event.player].written_off -= event.worth
            elif isinstance(event, YearEnded):
                year_start = after
    return found


def _share_of_the_best(state: Market, player: str, ahead: Outlook) -> float | None:
    """None if the player had nothing to invest, or if no security could be expected to gain."""
    worth, best_rate = state.worth(player), max(_rates_on_offer(state, player, ahead))
    if worth <= 0 or best_rate <= 0:
        return None
    rate = float(ahead.change_in_worth(state, player)) / worth
    # Old loans on a fallen stock can be many times a player's worth, and must not swamp the other years.
    return max(-1, min(1, rate / best_rate))


def _rates_on_offer(state: Market, player: str, ahead: Outlook) -> Iterator[float]:
    """The gain to be expected from a dollar in each security, for cash and, if the player had credit, on margin."""
    last_floor = replace(state, period=state.period - 1)
    loan = loan_on(MILLION)
    charge = margin.charge_on(loan)
    for security, gain in ahead.expected.items():
        rate = float(gain) / state.prices[security]
        yield rate
        if has_credit(last_floor, player, security):  # The player's own money pays the rest, and the reserve.
            yield (rate * MILLION - charge) / (MILLION - loan + charge)
