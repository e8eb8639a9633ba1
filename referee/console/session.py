"""A game at the terminal: ask for what the rules need, carry out the answer, and go round again."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from msgspec.structs import replace

from referee.audit.checks import Mismatch
from referee.audit.log import Filter, log
from referee.audit.narration import explain, narrate
from referee.audit.standings import heading
from referee.console.dialogues import RepairDialogue, confirm, menu, pick
from referee.console.draw import cells, wrap
from referee.console.phones import WHAT_TO_CHECK, Mirror, Phones, console_verbs
from referee.console.prompt import Ask, Prompt
from referee.core.entries import Repair
from referee.core.rules import Refusal
from referee.core.views import Document, Text
from referee.language.completion import complete
from referee.language.errors import Ambiguous
from referee.language.grammar import Question
from referee.language.reading import read
from referee.record.errors import FileTrouble
from referee.table import Table

Result = Document | Callable[[], "Result"]
"""What to print, or a dialogue to hold first."""

_RECAP_ENTRIES = 3
_REMEMBERED = 100
_PANEL_ROW_LINES = 3
_PATIENCE_SECONDS = 20


def _unentered(pasted: list[str]) -> list[Text]:
    lines = [Text(line, indent=2) for line in pasted if line]
    return [Text("These pasted lines were not entered:", "loud"), *lines] if lines else []


class Session:
    def __init__(self, prompt: Prompt, table: Table, mirror: Mirror) -> None:
        self._prompt, self._table, self._phones = prompt, table, Phones(table, mirror)
        table.verbs += console_verbs(self._phones.read)
        mirror.on_change = prompt.app.invalidate

    def run(self, fresh: bool, offer_phones: bool, tour: str) -> None:
        prompt, table, history = self._prompt, self._table, self._table.history
        prompt.remember(moment.record.header.typed for moment in history.moments[1:][-_REMEMBERED:])
        if fresh:
            prompt.say(narrate(history, history.now))
        elif tour:
            prompt.say([Text(tour)])
        else:
            recent = log(history, Filter(), max(1, history.now.number - _RECAP_ENTRIES + 1))
            prompt.say([*recent, heading(history, history.now)[0]])
        prompt.say([Text("`help` says what to type. Every entry is saved at once.", "faint"), *table.advice()])
        with suppress(EOFError):
            while True:
                if offer_phones and not table.game.waiting(table.state).setting_up:
                    offer_phones = False
                    self._finish(self._offer_phones)
                self._finish(self._ask())

    def _ask(self) -> Result:
        table, waiting = self._table, self._table.game.waiting(self._table.state)
        ask: Ask[Result] = Ask(
            label=waiting.prompt,
            accept=self._accept,
            hint=lambda: waiting.hint,
            default=waiting.default,
            preview=table.preview,
            explain=partial(explain, game=table.game),
            complete=lambda line: complete(line, table.scene()),
            panel=self._panel,
            cancellable=False,
        )
        try:
            return self._prompt.ask(self._while_joining(ask) if self._phones.queue else ask, self._phones.mirror.resume)
        except KeyboardInterrupt:
            self._phones.queue = []
            return []

    def _while_joining(self, ask: Ask[Result]) -> Ask[Result]:
        """No panel, so that the code fits the screen. Any entry goes back to the game."""
        phones, shown = self._phones, monotonic()
        viewer, already = phones.queue[0], phones.mirror.connected()

        def arrived() -> bool:
            return viewer in phones.mirror.connected() - already

        def accept(line: str) -> Result:
            if line.lower() == "big" and phones.queue:
                return phones.code(big=True)
            if line:
                queue, result = phones.queue, self._accept(line)
                if phones.queue is queue:  # Otherwise it was another `qr`.
                    phones.queue = []
                return result
            phones.queue = phones.queue[1:]
            welcome = [Text(f"Connected: {phones.name(viewer)}.", "loud")] * arrived()
            return [*welcome, *(phones.code() if phones.queue else [])]

        def hint() -> str:
            if monotonic() - shown > _PATIENCE_SECONDS:
                return f"Nobody yet. {WHAT_TO_CHECK}"
            return "Enter moves on. `big` draws it larger. Any entry goes back to the game."

        label = f"Code for {phones.name(viewer)}"
        return replace(
            ask, label=label, accept=accept, default="", hint=hint, panel=lambda _: [], until=arrived, cancellable=True
        )

    def _accept(self, line: str, typed: str = "") -> Result:
        """`typed` is the line as it was first typed, if a question has made it clearer since."""
        table, typed = self._table, typed or line
        if not line or line.startswith("#"):
            return []
        try:
            reading = read(line, table.scene(at_terminal=True))
        except Ambiguous as doubt:
            return partial(self._clarify, doubt, typed)
        if isinstance(reading, Question):
            try:
                return [Text(f"> {line}", "faint"), *reading.answer()]
            except Mismatch as mismatch:  # An answer like any other, and too long for under the line.
                return [
                    Text(f"> {line}", "faint"),
                    Text(explain(mismatch), "loud"),
                    *_unentered(self._prompt.take_paste()),
                ]
        if isinstance(reading, Repair):
            table.preview(line)  # So that a repair that is wrong in itself stays on the line.
            return partial(RepairDialogue(self._prompt, table, reading).run, typed)
        return table.commit(table.propose(reading, typed))

    def _clarify(self, doubt: Ambiguous, typed: str) -> Result:
        options = [about for _, about in doubt.choices]

        def accept(line: str) -> Result:
            try:
                choice = pick(line, options)
            except Refusal:
                if " " not in line:
                    raise
                return self._accept(line)
            return self._accept(doubt.choices[choice][0], typed)

        self._prompt.say([menu(doubt.reason, options)])
        hint = "Type its number, or the line afresh. Ctrl-C cancels."
        return self._prompt.ask(Ask(label="Which", accept=accept, hint=lambda: hint))

    def _offer_phones(self) -> Result:
        wanted = confirm(self._prompt, "Show each player a code for their phone?", default=False)
        return self._accept("qr") if wanted else [Text("`qr` shows the codes at any time.", "faint")]

    def _finish(self, result: Result) -> None:
        pasted = self._prompt.take_paste()  # Pasted entries must not answer a dialogue's questions.
        try:
            while callable(result):
                result = result()
            self._prompt.resume_paste(pasted)
        except KeyboardInterrupt:
            result = [Text("Nothing was changed.", "faint"), *_unentered(pasted)]
        except (Refusal, FileTrouble) as error:
            why = f"Refused: {explain(error, self._table.game)}" if isinstance(error, Refusal) else str(error)
            result = [Text(why, "bad"), *_unentered(pasted)]
        self._prompt.say(result)

    def _panel(self, width: int) -> list[str]:
        now = self._table.history.now
        title = f"── {now.state.when()}{' · invented edition' * now.state.invented} · seal {now.seal} "
        lines = [title + "─" * (width - cells(title))]
        for row in (*self._table.game.status(now.state), self._phones.status()):
            wrapped = wrap(row, width - 2, "  ")
            lines += wrapped[:_PANEL_ROW_LINES]
            if len(wrapped) > _PANEL_ROW_LINES:
                lines[-1] += " …"
        return lines
