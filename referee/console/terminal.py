"""Opens the console: finds or sets up a game, plays it, and says where it is kept."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from referee.console import loaded
from referee.console.phones import Mirror
from referee.console.prompt import Ask, Prompt
from referee.console.questions import converse
from referee.console.session import Session
from referee.console.verbs import RESERVED
from referee.core.conversation import Conversation, Question
from referee.core.views import Text
from referee.record import folder
from referee.table.replies import Refused, Reply
from referee.table.setup import Seated, SetUp
from referee.table.starting import Grammars
from referee.table.table import Table


def play(
    path: Path | None,
    grammars: Grammars,
    mirror_for: Callable[[Table], Mirror],
    tour: Callable[[Table], str] | None = None,
) -> None:
    """A game with a `tour` is a scratch copy, and is not remembered."""
    prompt = Prompt()
    # Raw throughout, so that keys typed between two prompts are neither echoed nor lost.
    with prompt.app.input.raw_mode():
        if path and path.exists():
            seated: Seated | None = Seated(Table(path, grammars, playing=True), is_new=False)
        else:
            seated = _set_up(prompt, SetUp(path, grammars, RESERVED))
        if not seated:
            return
        with closing(seated.table) as table:
            with closing(mirror_for(table)) as mirror:
                if not tour:
                    folder.remember(table.path)
                loaded()
                Session(prompt, table, mirror).run(seated.is_new, seated.wants_phones, tour(table) if tour else "")
            if tour:
                return
            table.make_sure_it_is_saved()
            prompt.say([*table.news.take(has_a_panel=True), *table.notices()])
        seal = table.history.now.seal
        prompt.say([Text(f"Saved, with seal {seal}. `referee` goes on from here."), Text(str(table.path), "faint")])


def _set_up(prompt: Prompt, set_up: SetUp) -> Seated | None:
    def adjust(question: Question, ask: Ask) -> Ask:
        def send(line: str) -> Reply:
            if line.lower() in ("quit", "exit"):
                raise EOFError
            if line.lower() in ("help", "?"):
                return Refused(f"{ask.hint()} Ctrl-D leaves.")
            return ask.send(line)

        preview = set_up.preview_players if question.takes_a_list else ask.preview
        return replace(ask, send=send, preview=preview, cancellable=False)

    prompt.say([Text("Table Referee", "title")])
    try:
        converse(prompt, set_up.submit(Conversation()), set_up.submit, adjust)
    except (EOFError, KeyboardInterrupt):
        return None
    return set_up.seated
