"""Holds the set-up conversation at the terminal."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from msgspec.structs import replace

from referee.console.prompting.ask import Ask
from referee.console.prompting.prompt import Prompt
from referee.console.prompting.questions import converse
from referee.core.conversation import Conversation, Question
from referee.core.views import Text
from referee.hosting.verbs import RESERVED
from referee.language.grammars import Grammars
from referee.setup.choosing import ChosenGame, SetUp
from referee.table.replies import Refused, Reply

_SLOW_MODULES = (
    "referee.setup.new_game",
    "referee.record.file",
    "referee.console.session",
    "referee.sitting.interpreter",
)
_LOADED_AT_A_TIME = 2


def set_up(prompt: Prompt, path: Path | None, grammars: Grammars, slow_modules: Sequence[str]) -> ChosenGame | None:
    """None if the host leaves. `slow_modules` are those that the caller will need once the game starts."""
    unloaded = [*_SLOW_MODULES, *slow_modules]
    setting_up = SetUp(path, grammars, RESERVED)

    def load_some() -> None:
        """Loads a little while the host reads each question, so that the last answer does not wait for it all."""
        for _ in range(min(_LOADED_AT_A_TIME, len(unloaded))):
            import_module(unloaded.pop(0))

    def adjust(question: Question, ask: Ask) -> Ask:
        def send(line: str) -> Reply:
            if line.lower() in ("quit", "exit"):
                raise EOFError
            if line.lower() in ("help", "?"):
                return Refused(f"{ask.hint()} Ctrl-D leaves.")
            return ask.send(line)

        preview = setting_up.preview_players if question.takes_a_list else ask.preview
        return replace(ask, send=send, preview=preview)

    prompt.say([Text("Table Referee", "title")])
    try:
        converse(
            prompt,
            setting_up.submit(Conversation()),
            setting_up.submit,
            adjust,
            cancellable=False,
            while_reading=load_some,
        )
    except (EOFError, KeyboardInterrupt):
        return None
    return setting_up.seated
