"""`referee box` at a terminal, and from a pipe."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

from referee.box import opening
from referee.box.editor import BoxEditor
from referee.box.findings import findings, missing, odd
from referee.box.reading import waiting
from referee.console.draw import cells, say
from referee.console.hints import hint_for
from referee.console.prompting.ask import Ask
from referee.console.prompting.prompt import Prompt
from referee.console.prompting.questions import converse
from referee.core.conversation import Conversation
from referee.core.game import FindGame
from referee.core.rules import Refusal
from referee.core.text import counted
from referee.core.views import Block, Text
from referee.record.lock import path_locked
from referee.table.replies import Done, Instead, Refused, Reply, reply_of


@contextmanager
def _opened(box: opening.Box) -> Iterator[BoxEditor]:
    """The file is locked, because a second console would save its own copy over this one's lines."""
    with path_locked(box.path):
        yield BoxEditor(box.path, box.grammar, box.learned)


def _parting(editor: BoxEditor) -> list[Block]:
    next_steps = "Set-up now offers this box. `referee box FILE -o box.html` writes its proof."
    return [*findings(editor.edition), Text(f"Saved in {editor.path}"), Text(next_steps, "faint")]


def from_a_pipe(
    path: Path | None, grammars: opening.GrammarList, find_game: FindGame, lines: Iterator[tuple[int, str]]
) -> None:
    first = list(islice(lines, 1))
    box = opening.which_box(grammars, find_game, path, None, first[0][1] if first else "")
    with _opened(box) as editor, suppress(EOFError):
        for number, line in chain(first, lines):
            reply = editor.submit(line)
            if isinstance(reply, Refused):
                raise Refusal(f"line {number}: {reply.reason}")
            assert isinstance(reply, Done)  # Nothing is asked of a pipe.
            say(reply.told)
    say(_parting(editor))


def at_a_terminal(path: Path | None, grammars: opening.GrammarList, find_game: FindGame) -> None:
    prompt = Prompt()
    chosen: list[opening.Box] = []

    def choose(conversation: Conversation) -> Done:
        chosen.append(opening.which_box(grammars, find_game, path, conversation))
        return Done([])

    def send(conversation: Conversation) -> Reply:
        return reply_of(partial(choose, conversation))

    with prompt.app.input.raw_mode(), suppress(EOFError, KeyboardInterrupt):
        if isinstance(reply := converse(prompt, send(Conversation()), send), Refused):
            raise Refusal(reply.reason)
        with _opened(chosen[0]) as editor:
            with suppress(EOFError, KeyboardInterrupt):
                _Session(prompt, editor).run()
            prompt.say(_parting(editor))


class _Session:
    def __init__(self, prompt: Prompt, editor: BoxEditor) -> None:
        self._prompt, self._editor = prompt, editor
        self._line = ""  # The one that the box is replying to.

    def run(self) -> None:
        prompt, editor = self._prompt, self._editor
        heading = Text(f"A box of {editor.edition.grammar.game.title}: {editor.path}", "title")
        prompt.say([heading, Text("`help` says what to type. Every line is saved at once.", "faint")])
        advice = ""
        while True:
            now = waiting(editor.edition)
            passed_over, prompt.passed_over = prompt.passed_over, []
            prompt.say([*passed_over, *([Text(now.advice, "loud")] if now.advice not in ("", advice) else [])])
            advice = now.advice
            ask = Ask(
                label=now.prompt,
                send=lambda line: self._submit(line or waiting(editor.edition).default),
                hint=lambda: hint_for(waiting(editor.edition)),
                preview=editor.preview,
                complete=editor.complete,
                panel=partial(_panel, _summary(editor)),
                cancellable=False,
            )
            if reply := prompt.ask(ask):
                self._follow(reply)

    def _submit(self, line: str) -> Reply:
        self._line = line
        return self._editor.submit(line, Conversation()) if line[:1] not in ("", "#") else Done([])

    def _follow(self, reply: Reply) -> None:
        """Holds whatever conversation the reply opens, and prints how it ends."""
        prompt = self._prompt
        pasted = prompt.take_paste()  # Pasted lines must not answer the menu.
        try:
            while isinstance(reply := converse(prompt, reply, partial(self._editor.submit, self._line)), Instead):
                prompt.say([Text(f"Not entered: {self._line}", "loud")])
                reply = self._submit(reply.line)
        except KeyboardInterrupt:
            reply = Refused("Nothing was changed.", final=True)
        echo = [Text(f"> {self._line}", "faint")] if self._line else []
        if isinstance(reply, Done):
            prompt.resume_paste(pasted)
            prompt.say(reply.told if reply.entered else [*echo, *reply.told])
        elif isinstance(reply, Refused):
            prompt.pass_over(pasted)
            prompt.say([*echo, Text(reply.reason, "loud")])


def _summary(editor: BoxEditor) -> str:
    edition = editor.edition
    parts = [editor.path.name, counted(len(edition.hooks.cards(edition.state)), "card")]
    parts += ["invented edition"] if edition.state.invented else []
    return " · ".join([*parts, f"`check`: {len(missing(edition))} missing, {len(odd(edition))} odd"])


def _panel(summary: str, width: int) -> list[str]:
    title = f"── {summary} "
    return [title + "─" * (width - cells(title))]
