"""The prompt: a line to type, what it would do, what could come next, and a status panel."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document as Typed
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, CompletionsMenu, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.renderer import print_formatted_text

from referee.console.draw import Drawn, cells, draw
from referee.console.prompting import feedback, typing_ahead
from referee.console.prompting.ask import Ask
from referee.console.prompting.style import STYLE, coloured_code, fragments
from referee.core.direction import kept_in_order
from referee.core.rules import unexpected
from referee.core.views import Document, Text
from referee.table.replies import Refused, Reply

_REFRESH_SECONDS = 0.25
_NEW_LINE, _TAB = " ⏎ ", " ⇥ "  # A pasted list is shown on one line.


class Prompt(Completer):
    def __init__(self) -> None:
        self._ask = Ask(label="", send=Refused)
        self._pasted: list[str] = []  # Pasted lines that wait. The last had no Enter, so it is not sent.
        self._refused: tuple[str, str] | None = None  # The line that was refused, and the reason.
        self._replaceable = False  # True until the host edits the refused line.
        self._interrupted = False
        self._was_empty = True
        self._previewed: tuple[str, Text] | None = None
        self.passed_over: list[Text] = []
        """Lines that were typed or pasted and never entered, for the caller to print."""
        self.on_unentered: Callable[[str], bool] = lambda line: False
        """It is given each such line, and says whether that line looks like a trade."""
        self._buffer = Buffer(
            completer=self,
            complete_while_typing=True,
            multiline=False,
            on_text_changed=self._on_edit,
            on_cursor_position_changed=self._on_edit,
        )
        label = BeforeInput(lambda: [("class:title", f"{kept_in_order(self._ask.label)}> ")])
        line = Window(BufferControl(self._buffer, [label]), wrap_lines=True, dont_extend_height=True)
        self._below, self._foot = feedback.Area(), feedback.Area()
        parts = [line, self._below.window, CompletionsMenu(max_height=5), Window(), self._foot.window]
        self.app: Application[Reply | None] = Application(
            Layout(HSplit(parts)),
            STYLE,
            include_default_pygments_style=False,
            key_bindings=self._keys(),
            erase_when_done=True,
            before_render=self._lay_out,
        )

    @property
    def width(self) -> int:
        return self.app.output.get_size().columns - 1

    def ask(self, ask: Ask, when_ready: Callable[[], None] | None = None) -> Reply | None:
        """The reply to the host's line, or None if the prompt became outdated first.

        Ctrl-D raises EOFError, and Ctrl-C on an empty line raises KeyboardInterrupt.
        """
        self._ask, self._refused, self._previewed = ask, None, None
        self._interrupted = self._replaceable = False
        if (dropped := typing_ahead.stopped_by_ctrl_c(self.app.input, bool(self._pasted))) is not None:
            self.pass_over([*self.take_paste(), *dropped])
            return None
        self._buffer.reset(Typed(self._pasted.pop(0) if self._pasted else ask.text))
        self._was_empty = not self._buffer.text
        if self._pasted and (reply := self._send()):
            return reply
        self.app.refresh_interval = _REFRESH_SECONDS if ask.keeps_time else None

        def pre_run() -> None:
            if when_ready and self.app.loop:
                self.app.loop.call_later(0.05, when_ready)

        return self.app.run(pre_run)

    def redraw(self) -> None:
        """Any thread may call this. The library's `invalidate` fails on another thread if the prompt has just ended."""
        if loop := self.app.loop:
            with suppress(RuntimeError):  # The loop has just closed, and the next prompt is drawn afresh anyway.
                loop.call_soon_threadsafe(self.app.invalidate)

    def say(self, document: Document) -> None:
        text: StyleAndTextTuples = []
        for is_code, lines in groupby(draw(document, self.width), key=lambda drawn: drawn[0] == "code"):
            in_colour = is_code and self.app.color_depth != ColorDepth.DEPTH_1_BIT
            text += (coloured_code if in_colour else fragments)(lines)
        if text:
            print_formatted_text(self.app.output, text, STYLE, color_depth=self.app.color_depth)

    def remember(self, lines: Iterable[str]) -> None:
        """Puts lines within reach of the up arrow."""
        for line in lines:
            self._buffer.history.append_string(line)

    def take_paste(self) -> list[str]:
        """Removes the pasted lines that are still waiting, and returns them."""
        waiting, self._pasted = self._pasted, []
        return waiting

    def resume_paste(self, lines: list[str]) -> None:
        self._pasted = lines or self._pasted

    def pass_over(self, pasted: list[str]) -> None:
        if lines := [Text(line, indent=2) for line in pasted if line.strip()]:
            self.passed_over += [Text("These pasted lines were not entered:", "loud"), *lines]
        for line in lines:
            self.on_unentered(line.text)

    def get_completions(self, document: Typed, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        if line.strip() or complete_event.completion_requested:
            for suggestion in self._ask.complete(line):
                yield Completion(suggestion.text, (suggestion.start or 0) - len(line), display_meta=suggestion.fact)

    @property
    def _line(self) -> str:
        text = self._buffer.text
        if self._ask.takes_a_list:
            text = text.replace(_NEW_LINE.strip(), "\n").replace(_TAB.strip(), "\t")
        return text.strip()

    def _on_edit(self, buffer: Buffer) -> None:
        if self._was_empty and self._ask.on_first_key:
            self._ask.on_first_key()
        self._was_empty, self._replaceable = not buffer.text, False

    def _lay_out(self, app: Application[Reply | None]) -> None:
        """In a small window the panel gives way to what is under the line."""
        if app.future and app.future.done():
            return
        if app.future and not self._buffer.text and self._ask.is_outdated and self._ask.is_outdated():
            app.exit(result=None)
            return
        size = app.output.get_size()
        rows = size.rows - 1 - cells(f"{self._ask.label}> {self._buffer.text}") // max(size.columns, 1)
        if self._buffer.complete_state:
            rows -= 1
        self._below.show(self._under_the_line(), rows)
        self._foot.show(feedback.panel(self._ask, self.width), rows - len(self._below.lines))

    def _under_the_line(self) -> list[Drawn]:
        line = self._buffer.text
        if self._refused and self._refused[0] == line:
            return feedback.refusal(self._refused[1], line, len(self._pasted[:-1]), self.width)
        if not line.strip():
            return [("faint", "  Ctrl-D leaves.")] if self._interrupted else feedback.hint(self._ask, self.width)
        self._interrupted = False
        if not self._previewed or self._previewed[0] != line:
            self._previewed = line, feedback.preview(self._ask, self._line, self._can_be_completed)
        return feedback.drawn_preview(self._previewed[1], self.width)

    def _can_be_completed(self) -> bool:
        return bool(self._buffer.complete_state) or any(self._ask.complete(self._buffer.text))

    def _send(self) -> Reply | None:
        """Sends the line. If it is refused, it stays to be edited and this returns None."""
        try:
            reply = self._ask.send(self._line)
        except EOFError:
            raise
        except Exception as error:
            reply = Refused(unexpected(error))
        if isinstance(reply, Refused) and not reply.final:
            self._refused, self._replaceable = (self._buffer.text, reply.reason), True
            self._buffer.complete_state = None
            return None
        if self._line:
            self._buffer.append_to_history()
        return reply

    def _enter(self) -> None:
        try:
            if reply := self._send():
                self.app.exit(result=reply)
        except EOFError as leaving:
            self.app.exit(exception=leaving)

    def _clear_if_refused(self, text: str) -> None:
        """Fresh typing replaces a refused line. A space or an editing key keeps the line, to be edited."""
        if self._replaceable and self._refused and not text.startswith(" "):
            line = self._refused[0].strip()
            # A wrong answer to a question is no loss, unless it was a trade that the host typed ahead.
            if line and (self.on_unentered(line) or not self._ask.cancellable):
                self.passed_over.append(Text(f"Not entered: {line}", "faint"))
            self._buffer.text = ""

    def _keys(self) -> KeyBindings:
        keys, buffer = KeyBindings(), self._buffer
        keys.add("c-z")(lambda event: event.app.suspend_to_background())

        @keys.add("enter")
        def enter(event: KeyPressEvent) -> None:
            if self._ask.takes_a_list and buffer.text and typing_ahead.a_name_follows(event.key_processor.input_queue):
                buffer.insert_text(_NEW_LINE)
            else:
                self._enter()

        @keys.add("<any>")
        def character(event: KeyPressEvent) -> None:
            if isinstance(event.key_sequence[0].key, Keys):  # A special key that does nothing here.
                return
            self._clear_if_refused(event.data)
            first_half = buffer.delete_before_cursor() if typing_ahead.is_second_half(event.data) else ""
            buffer.insert_text(typing_ahead.whole_characters(first_half + event.data))

        @keys.add("c-c")
        def clear(event: KeyPressEvent) -> None:
            self.pass_over(self.take_paste())
            self._refused = None
            if buffer.text or not self._ask.cancellable:
                self._interrupted, self._was_empty = not buffer.text, True
                buffer.reset()
            else:
                self.app.exit(exception=KeyboardInterrupt())

        @keys.add("c-d")
        def leave(event: KeyPressEvent) -> None:
            if not buffer.delete():
                self.app.exit(exception=EOFError())

        @keys.add("tab")
        def complete(event: KeyPressEvent) -> None:
            if self._ask.takes_a_list:
                buffer.insert_text(_TAB)
                return
            state = buffer.complete_state
            asked = CompleteEvent(completion_requested=True)
            completions = state.completions if state else list(self.get_completions(buffer.document, asked))
            if len(completions) == 1:
                buffer.apply_completion(completions[0])
                buffer.insert_text(" ")
            elif completions:
                buffer.complete_state = state or CompletionState(buffer.document, completions)
                buffer.complete_next()

        @keys.add("<bracketed-paste>")
        def paste(event: KeyPressEvent) -> None:
            text = typing_ahead.whole_characters(event.data)
            self._clear_if_refused(text)
            if self._ask.takes_a_list:
                names = (line for line in typing_ahead.lines_of(text) if line.strip())
                buffer.insert_text(_NEW_LINE.join(names).replace("\t", _TAB))
                return
            *lines, rest = typing_ahead.lines_of(text.replace("\t", " "))
            lines = [line for line in lines if line.strip()[:1] not in ("", "#")]
            buffer.insert_text(lines[0] if lines else rest)
            if lines:
                self._pasted = [*lines[1:], rest]
                self._enter()

        return keys
