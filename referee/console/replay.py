"""Steps through a game with the arrow keys, marking what each step changed."""

from collections.abc import Callable

from msgspec.structs import replace
from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window

from referee.audit.log import Listing, listings
from referee.console import loaded
from referee.console.draw import Drawn, draw
from referee.console.prompting.style import STYLE, fragments
from referee.core.views import Block, Grid, Text
from referee.record.history import History, Moment
from referee.views.narration import narrate, outcome
from referee.views.screens import later
from referee.views.standings import heading, standings

_STORY_LINES = 3  # The entry's story always gets this many lines, however long the tables are.


class Replay:
    def __init__(self, history: History, start: int, on_step: Callable[[int], None] | None) -> None:
        self._history, self._on_step = history, on_step
        self.number = self._came_from = start
        self.typed = ""

    def go(self, number: int) -> None:
        number = min(max(number, 1), self._history.now.number)
        if number != self.number:
            self._came_from, self.number = self.number, number
            if self._on_step:
                self._on_step(number)
        self.typed = ""

    def go_by_period(self, direction: int) -> None:
        """To the first entry of the next year or turn, or of this or the one before."""
        moments, at = self._history.moments, self.number - 1
        if direction < 0:
            at = max(at - 1, 0)
        period = moments[at].state.period
        while 0 <= at + direction < len(moments) and moments[at + direction].state.period == period:
            at += direction
        self.go(at + 1 + (direction > 0))

    def screen(self, width: int, height: int) -> list[Drawn]:
        history, moment = self._history, self._history.at(self.number)
        title, *told = (block for block in narrate(history, moment) if isinstance(block, Text))
        listing = next(listings(history, moment.number))
        if moment.added_by and listing.step:
            told += outcome(listing.step)
        top = draw([heading(history, moment)[0], title, *_fate(listing)], width)
        story = draw([Text(" ".join(text.text for text in told))], width)
        now, before = self._tables(moment), self._tables(history.at(self._came_from))
        *market, players = map(_marked, now, before)
        tables, room = draw([*market, players], width), height - len(top) - 1
        if len(tables) + min(len(story), _STORY_LINES) > room:
            tables = draw([*market, _marked(now[-1], before[-1], in_brief=True)], width)
        story = _cut(
            story, max(room - len(tables), _STORY_LINES), f"… `why {self.number}` at the console has the rest."
        )
        return [*top, *_cut(tables, room - len(story), f"… `at {self.number}` at the console has the rest."), *story]

    def _tables(self, moment: Moment) -> list[Block]:
        return [*self._history.game.views.summary(moment.state), replace(standings(moment.state), title="")]

    def footer(self) -> str:
        period = self._history.now.state.period_name
        keys = (
            f"go to {self.typed}: Enter"
            if self.typed
            else f"←→ entry  ↑↓ {period}  number+Enter jumps  * changed  q quits"
        )
        return f" {self.number}/{self._history.now.number}  {keys}"


def _fate(listing: Listing) -> list[Text]:
    amendment = f" to: {listing.step.canonical}" if listing.step and listing.status == "amended" else ""
    return [Text(f"This entry was {later(listing)}{amendment}.", "loud")] if later(listing) else []


def _cut(lines: list[Drawn], most: int, more: str) -> list[Drawn]:
    return lines if len(lines) <= most else [*lines[: max(most - 1, 0)], ("faint", more)]


def _marked(block: Block, before: Block, in_brief: bool = False) -> Block:
    """In brief, the last column shows only where it changed: holdings take several lines for each player."""
    if not (isinstance(block, Grid) and isinstance(before, Grid)):
        return block
    key = block.align.index("<")  # The first column of text names the row.
    earlier = {row[key]: row for row in before.rows}
    rows = []
    for row in block.rows:
        old = earlier.get(row[key], row)
        cells = [f"*{cell}" if cell and cell != was else cell for cell, was in zip(row, old, strict=True)]
        if in_brief and row[-1] == old[-1]:
            cells[-1] = "…"
        rows.append(tuple(cells))
    return replace(block, rows=tuple(rows), note="")


def run(history: History, start: int = 1, on_step: Callable[[int], None] | None = None) -> None:
    replay, keys = Replay(history, start, on_step), KeyBindings()
    keys.add("right")(lambda _: replay.go(replay.number + 1))
    keys.add("left")(lambda _: replay.go(replay.number - 1))
    keys.add("down")(lambda _: replay.go_by_period(1))
    keys.add("up")(lambda _: replay.go_by_period(-1))
    keys.add("home")(lambda _: replay.go(1))
    keys.add("end")(lambda _: replay.go(history.now.number))
    keys.add("enter")(lambda _: replay.go(int(replay.typed or replay.number + 1)))

    def edit(event: KeyPressEvent) -> None:
        replay.typed = (replay.typed + event.data)[:6] if event.data.isdigit() else replay.typed[:-1]

    for key in (*"0123456789", "backspace"):
        keys.add(key)(edit)
    for key in ("q", "c-c", "c-d", "escape"):
        keys.add(key)(lambda event: event.app.exit())
    body = FormattedTextControl(
        lambda: fragments(replay.screen(app.output.get_size().columns - 1, app.output.get_size().rows)),
        show_cursor=False,
    )
    footer = Window(FormattedTextControl(replay.footer), height=1, style="reverse")
    app: Application[None] = Application(
        Layout(HSplit([Window(body), footer])), STYLE, key_bindings=keys, full_screen=True
    )
    loaded()
    app.run()
