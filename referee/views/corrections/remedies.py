"""What each remedy for a slip would do, for the host who has to choose."""

from referee.core.state import CASH, State
from referee.core.text import dollars, listed
from referee.core.views import Block, Grid, Text
from referee.record.history import History, Moment, diverge
from referee.views.consequences import abridged, entries_changed, kept_in_doubt, prices_changed
from referee.views.narration import narrate

# Longer lists would push the table of remedies off a small screen.
_MOST_PRICES = 3
_MOST_ENTRIES = 4


def of_a_repair(repaired: History, title: str) -> list[Block]:
    _, *consequences = narrate(repaired, repaired.now)
    return [Text(title, "title"), *consequences]


def of_the_remedies(repaired: History, before: Moment, compensation: Moment | None) -> list[Block]:
    title = "If it is played again:"
    if not compensation:
        return of_a_repair(repaired, title)
    game, now, replayed = repaired.game, before.state, repaired.now.state
    gone, come = diverge(before.head, repaired.now.head)
    changed = abridged([text.text for text in entries_changed(gone, come)], _MOST_ENTRIES)
    entries = [Text(line, indent=2) for line in changed]
    prices = prices_changed(game, now, replayed, gone, come)
    if (moved := sum(price != now.quotes()[stock] for stock, price in replayed.quotes().items())) > _MOST_PRICES:
        prices = [Text(f"{moved} prices change.", indent=2)]  # They are listed once the repair is made.
    changes = [*entries, *prices, *kept_in_doubt(game, gone, come)]
    rows = tuple(
        (
            now.name(one),
            _change(now, replayed, one),
            f"still worth {dollars(now.worth(one))}",
            _payment(compensation, one),
        )
        for one in now.playing
    )
    columns, note = ("Player", "Play it again", "Let it stand", "Compensate"), _shortfalls(replayed, compensation.state)
    return [Text(title, "title"), *changes, Grid("What each remedy would do", columns, rows, "<<<<", note)]


def of_a_compensation(now: State, replayed: State, compensation: Moment) -> list[Block]:
    after = compensation.state
    rows = tuple((now.name(one), _payment(compensation, one), dollars(after.worth(one))) for one in now.playing)
    grid = Grid("", ("Player", "Compensation", "Worth then"), rows, "<<>", _shortfalls(replayed, after))
    return [Text(compensation.record.events[0].tell(after), "loud"), grid]


def _change(now: State, replayed: State, player: str) -> str:
    """Cash can move while worth stays the same, as when a purchase turns out to have been dearer."""
    worth = replayed.worth(player) - now.worth(player)
    cash = replayed.held(player, CASH) - now.held(player, CASH)
    if not worth and replayed.books[player] == now.books[player]:
        return "no change"
    figures = (
        f"{name} {'up' if gain > 0 else 'down'} {dollars(abs(gain))}" if gain else f"same {name}"
        for name, gain in (("worth", worth), ("cash", cash))
    )
    return ", ".join(figures)


def _payment(compensation: Moment, player: str) -> str:
    # A payment to a debtor can go straight on to the debt, so the sum is read from its own event.
    amount = next((event.changes(player)[CASH] for event in compensation.record.events if player in event.parties()), 0)
    if not amount:
        return "nothing"
    return f"gets {dollars(amount)}" if amount > 0 else f"pays {dollars(-amount)}"


def _shortfalls(replayed: State, compensated: State) -> str:
    unpaid = {player: compensated.worth(player) - replayed.worth(player) for player in compensated.playing}
    sums = [f"{compensated.name(player)} is let off {dollars(amount)}" for player, amount in unpaid.items() if amount]
    return f"Nobody pays more cash than they can spare, so {listed(sums)}." if sums else ""
