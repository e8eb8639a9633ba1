"""What each remedy for a slip would do, for the host who has to choose."""

from referee.core.state import State
from referee.core.text import dollars, signed_dollars
from referee.core.views import Block, Grid, Text
from referee.record.history import History, Moment, diverge
from referee.views.consequences import abridged, entries_changed, kept_in_doubt, prices_changed
from referee.views.narration import narrate


def of_a_repair(repaired: History, title: str) -> list[Block]:
    _, *consequences = narrate(repaired, repaired.now)
    return [Text(title, "title"), *consequences]


def of_the_remedies(repaired: History, before: Moment, compensation: Moment | None) -> list[Block]:
    title = "This changes later play. If it is played again:"
    if not compensation:
        return of_a_repair(repaired, title)
    game, now, replayed = repaired.game, before.state, repaired.now.state
    gone, come = diverge(before.head, repaired.now.head)
    entries = [Text(line, indent=2) for line in abridged([text.text for text in entries_changed(gone, come)])]
    changes = [*entries, *prices_changed(game, now, replayed, gone, come), *kept_in_doubt(game, gone, come)]
    outcomes = {"Play it again": replayed, "Let it stand": now, "Compensate": compensation.state}
    return [Text(title, "title"), *changes, _worths(now, outcomes, _shortfalls(replayed, compensation.state))]


def of_a_compensation(now: State, replayed: State, compensation: Moment) -> list[Block]:
    outcomes = {"Now": now, "Compensated": compensation.state}
    announcement = Text(compensation.record.events[0].tell(compensation.state), "loud")
    return [announcement, _worths(now, outcomes, _shortfalls(replayed, compensation.state))]


def _worths(now: State, outcomes: dict[str, State], note: str) -> Grid:
    def worth(state: State, player: str) -> str:
        gain = state.worth(player) - now.worth(player)
        return f"{dollars(state.worth(player))} ({signed_dollars(gain)})" if gain else dollars(state.worth(player))

    rows = tuple((now.name(player), *(worth(state, player) for state in outcomes.values())) for player in now.playing)
    return Grid("What each player would be worth", ("Player", *outcomes), rows, "<" * (len(outcomes) + 1), note)


def _shortfalls(replayed: State, compensated: State) -> str:
    kept = {player: compensated.worth(player) - replayed.worth(player) for player in compensated.playing}
    sums = [f"{compensated.name(player)} keeps {dollars(amount)}" for player, amount in kept.items() if amount]
    return f"The Broker collects no more than a player can spare in cash: {', '.join(sums)}." if sums else ""
