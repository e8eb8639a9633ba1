"""Holds the set-up conversation at the terminal."""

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


def set_up(prompt: Prompt, path: Path | None, grammars: Grammars) -> ChosenGame | None:
    """None if the host leaves."""
    setting_up = SetUp(path, grammars, RESERVED)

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
        converse(prompt, setting_up.submit(Conversation()), setting_up.submit, adjust, cancellable=False)
    except (EOFError, KeyboardInterrupt):
        return None
    return setting_up.seated
