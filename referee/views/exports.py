"""The game as text to take home: its transcript, its edition, and a spreadsheet of transfers."""

import csv
import io

from msgspec.structs import replace

from referee.core.entries import MarkInvented, New
from referee.core.game import Game
from referee.core.state import State
from referee.core.steps import Step


def edition(game: Game[State], state: State) -> list[str]:
    return [lesson.spell(state) for lesson in (*[MarkInvented()] * state.invented, *game.lessons(state))]


def transcript(game: Game[State], head: Step) -> list[str]:
    first, *steps = head.path()
    assert isinstance(first.entry, New)
    opening = replace(first.entry, edition="").spell(first.state)
    return [opening, *edition(game, first.state), *(step.entry.spell(step.before) for step in steps)]


def transfers_csv(head: Step) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(("entry", head.state.period_name, "event", "from", "to", "asset", "amount", "rule", "description"))
    name, label = head.state.name, head.state.label
    for step in head.path():
        state = replace(step.state, names=head.state.names)
        for event in step.events:
            for source, target, asset, amount in event.transfers():
                what = map(_inert, (name(source), name(target), label(asset)))
                kind, told = event.__struct_config__.tag, _inert(event.tell(state))
                writer.writerow((step.number, step.before.period, kind, *what, amount, event.rule, told))
    return output.getvalue()


def _inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading the cell as a formula."""
    return f"'{text}" if text[:1] in ("=", "+", "-", "@", "＝", "－", "＠") else text
