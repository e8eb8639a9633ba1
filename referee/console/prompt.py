"""The prompt: a line to type, what it would do, what could come next, and a status panel."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any, Generic, TypeVar

from msgspec import Struct
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document as Typed
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, CompletionsMenu, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.renderer import print_formatted_text
from prompt_toolkit.styles import Style

from referee.console.draw import Drawn, draw
from referee.core.rules import Refusal, unexpected
from referee.core.text import UNSAFE
from referee.core.views import Document, Text
from referee.language.errors import Ambiguous, Incomplete
from referee.language.words import Offer
from referee.record.errors import FileTrouble

T = TypeVar("T")

# Only the theme's own colours, and only those that read on both light and dark.
STYLE = Style.from_dict(
    {
        "title": "bold",
        "faint": "dim",
        "loud": "bold ansimagenta",
        "hands": "bold ansigreen",
        "bad": "ansired",
        "completion-menu": "bg:default default",
        "completion-menu.completion.current": "bg:default default reverse",
        "completion-menu.meta.completion": "bg:default default dim",
        "completion-menu.meta.completion.current": "bg:default default",
        "scrollbar.background": "bg:default",
        "scrollbar.button": "bg:default reverse",
    }
)
# A code must not take the theme's colours, and solid cells are backgrounds so that no gaps show between rows.
_CODE_CELLS = {
    "\n": ("", "\n"),
    "█": ("bg:#ffffff", " "),
    " ": ("bg:#000000", " "),
    "▀": ("bg:#ffffff #000000", "▄"),
    "▄": ("bg:#000000 #ffffff", "▄"),
}
_PREVIEW_LINES, _REFUSAL_LINES = 2, 12


class Ask(Struct, Generic[T], kw_only=True):
    label: str
    accept: Callable[[str], T]
    """Runs on Enter. If it refuses, the line stays to be edited."""
    hint: Callable[[], str] = str
    default: str = ""
    text: str = ""
    preview: Callable[[str], str] = lambda line: ""
    explain: Callable[[Refusal], str] = lambda refusal: f"{refusal.reason} {refusal.instead}".strip()
    complete: Callable[[str], Iterable[Offer]] = lambda line: ()
    panel: Callable[[int], list[str]] = lambda width: []
    until: Callable[[], bool] = bool
    """While nothing is typed, this stands for Enter."""
    one_line: bool = False  # Pasted lines are a list, not one answer each.
    cancellable: bool = True


def fragments(lines: Iterable[Drawn]) -> StyleAndTextTuples:
    runs = groupby(lines, key=itemgetter(0))
    return [(f"class:{tone}" if tone else "", "".join(f"{line}\n" for _, line in run)) for tone, run in runs]


class Prompt(Completer):
    def __init__(self) -> None:
        self._ask: Ask[Any] = Ask(label="", accept=str)
        self._pasted: list[str] = []  # The last is unfinished, and is only put on the line.
        self._refused: tuple[str, str] | None = None
        self._interrupted = False
        self._previewed: tuple[str, Text] | None = None
        self._buffer = Buffer(completer=self, complete_while_typing=True, multiline=False)
        label = BeforeInput(lambda: [("class:title", f"{self._ask.label}> ")])
        line = Window(BufferControl(self._buffer, [label]), wrap_lines=True, dont_extend_height=True)
        parts = [
            line,
            self._area(self._under_the_line),
            CompletionsMenu(max_height=5),
            Window(),
            self._area(self._panel),
        ]
        self.app: Application[Any] = Application(
            Layout(HSplit(parts)), STYLE, key_bindings=self._keys(), erase_when_done=True, before_render=self._poll
        )

    @property
    def width(self) -> int:
        return self.app.output.get_size().columns - 1

    def ask(self, ask: Ask[T], when_ready: Callable[[], None] | None = None) -> T:
        """Raises EOFError on Ctrl-D, and KeyboardInterrupt on Ctrl-C with nothing typed."""
        self._ask, self._refused, self._previewed = ask, None, None
        self._interrupted = False
        self._buffer.reset(Typed(ask.text))
        if self._pasted:
            self._buffer.reset(Typed(self._pasted.pop(0)))
        if self._pasted:
            with suppress(_Refused):
                accepted: T = self._accept()
                return accepted
        self.app.refresh_interval = None if ask.until is bool else 0.2

        def pre_run() -> None:
            if when_ready and self.app.loop:
                self.app.loop.call_later(0.05, when_ready)

        result: T = self.app.run(pre_run)
        return result

    def say(self, document: Document) -> None:
        text: StyleAndTextTuples = []
        for is_code, lines in groupby(draw(document, self.width), key=lambda drawn: drawn[0] == "code"):
            if is_code and self.app.color_depth != ColorDepth.DEPTH_1_BIT:
                text += [_CODE_CELLS[cell] for _, line in lines for cell in f"{line}\n"]
            else:
                text += fragments(lines)
        print_formatted_text(self.app.output, text, STYLE, color_depth=self.app.color_depth)

    def remember(self, lines: Iterable[str]) -> None:
        """Puts lines within reach of the up arrow."""
        for line in lines:
            self._buffer.history.append_string(line)

    def take_paste(self) -> list[str]:
        """The pasted lines that are still waiting. They wait no longer."""
        waiting, self._pasted = self._pasted, []
        return waiting

    def resume_paste(self, lines: list[str]) -> None:
        self._pasted = lines or self._pasted

    def get_completions(self, document: Typed, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        if line.strip() or complete_event.completion_requested:
            for offer in self._ask.complete(line):
                yield Completion(offer.text, (offer.start or 0) - len(line), display_meta=offer.fact)

    def _area(self, lines: Callable[[], list[Drawn]]) -> Window:
        def height() -> int:
            return len(drawn())

        def drawn() -> list[Drawn]:
            if cache[0] != self.app.render_counter:
                cache[:] = self.app.render_counter, lines()
            return cache[1]  # type: ignore[no-any-return]

        cache: list[Any] = [None, []]
        return Window(FormattedTextControl(lambda: fragments(drawn())), height=height)

    def _under_the_line(self) -> list[Drawn]:
        line = self._buffer.text
        if self._refused and self._refused[0] == line:
            advice = "Edit the line, or clear it with Ctrl-C." if line else ""
            if len(self._pasted) > 1:
                advice = f"{len(self._pasted) - 1} more pasted lines wait on this one. Ctrl-C drops them."
            return self._clipped(Text(f"Refused: {self._refused[1]}\n{advice}".strip(), "bad", 2), _REFUSAL_LINES)
        if not line.strip():
            if self._interrupted:
                return [("faint", "  Ctrl-D leaves.")]
            return self._clipped(Text(self._ask.hint(), "faint", 2), _PREVIEW_LINES)
        self._interrupted = False
        if not self._previewed or self._previewed[0] != line:
            self._previewed = line, self._preview(line)
        return self._clipped(self._previewed[1], _PREVIEW_LINES + (self._previewed[1].tone == "bad"))

    def _preview(self, line: str) -> Text:
        try:
            return Text(self._ask.preview(line), "", 2)
        except (Incomplete, Ambiguous) as refusal:
            return Text(self._ask.explain(refusal), "faint", 2)
        except Refusal as refusal:
            if self._buffer.complete_state or any(self._ask.complete(line)):
                return Text("Tab completes.", "faint", 2)  # Half a word is no mistake yet.
            return Text(f"No: {self._ask.explain(refusal)}", "bad", 2)
        except Exception as error:
            return Text(unexpected(error), "bad", 2)

    def _clipped(self, text: Text, most: int) -> list[Drawn]:
        lines = draw([text], self.width - 2)
        return lines if len(lines) <= most else [*lines[: most - 1], (text.tone, f"{lines[most - 1][1]} …")]

    def _panel(self) -> list[Drawn]:
        lines = self._ask.panel(self.width)
        return [("faint" if not at else "", UNSAFE.sub("?", line)) for at, line in enumerate(lines)]

    def _accept(self) -> Any:
        line = self._buffer.text
        try:
            result = self._ask.accept(line.strip() or self._ask.default)
        except EOFError:
            raise
        except Exception as error:
            self._refused = line, self._why(error)
            self._buffer.complete_state = None
            raise _Refused from None
        if line.strip():
            self._buffer.append_to_history()
        return result

    def _why(self, error: Exception) -> str:
        if isinstance(error, Refusal):
            return self._ask.explain(error)
        return str(error) if isinstance(error, FileTrouble) else unexpected(error)

    def _enter(self) -> None:
        try:
            self.app.exit(result=self._accept())
        except _Refused:
            pass
        except EOFError as leaving:
            self.app.exit(exception=leaving)

    def _poll(self, app: Application[Any]) -> None:
        if app.future and not app.future.done() and not self._buffer.text and self._ask.until():
            self._enter()

    def _keys(self) -> KeyBindings:
        keys, buffer = KeyBindings(), self._buffer
        keys.add("enter")(lambda event: self._enter())

        @keys.add("c-c")
        def clear(event: KeyPressEvent) -> None:
            self._pasted, self._refused = [], None
            if buffer.text or not self._ask.cancellable:
                self._interrupted = not buffer.text
                buffer.reset()
            else:
                self.app.exit(exception=KeyboardInterrupt())

        @keys.add("c-d")
        def leave(event: KeyPressEvent) -> None:
            if not buffer.delete():
                self.app.exit(exception=EOFError())

        @keys.add("tab")
        def complete(event: KeyPressEvent) -> None:
            state = buffer.complete_state
            offers = (
                state.completions if state else list(self.get_completions(buffer.document, CompleteEvent(False, True)))
            )
            if len(offers) == 1:
                buffer.apply_completion(offers[0])
                buffer.insert_text(" ")
            elif offers:
                buffer.complete_state = state or CompletionState(buffer.document, offers)
                buffer.complete_next()

        @keys.add("<bracketed-paste>")
        def paste(event: KeyPressEvent) -> None:
            *lines, rest = event.data.replace("\t", " ").replace("\r\n", "\n").replace("\r", "\n").split("\n")
            lines = [line for line in lines if line.strip()[:1] not in ("", "#")]
            if self._ask.one_line or not lines:
                buffer.insert_text(", ".join(filter(None, [*lines, rest])))
                return
            buffer.insert_text(lines[0])
            self._pasted = [*lines[1:], rest]
            self._enter()

        return keys


class _Refused(Exception):
    pass
