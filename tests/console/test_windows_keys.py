"""Keys as Windows' console hands them over, which no pseudo-terminal can send."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.typeahead import store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import DummyOutput

from referee.console.prompting.ask import Ask
from referee.console.prompting.prompt import Prompt
from referee.core.views import Text
from referee.table.replies import Done

FOX_IN_HALVES = "\ud83e\udd8a"


def typed(text):
    return [KeyPress(key) for key in text]


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (typed(f"join Zoë{FOX_IN_HALVES}"), "join Zoë🦊"),
        ([KeyPress(Keys.BracketedPaste, f"join {FOX_IN_HALVES}Al")], "join 🦊Al"),
        ([*typed(f"join Al{FOX_IN_HALVES}"), KeyPress(Keys.Backspace)], "join Al"),
    ],
    ids=["typed", "pasted", "rubbed out by one key"],
)
def test_an_emoji_that_comes_in_two_halves_is_one_character(keys, line):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        store_typeahead(keyboard, [*keys, KeyPress(Keys.Enter, "\r")])
        reply = Prompt().ask(Ask(label="", send=lambda sent: Done([Text(sent)])))
    assert reply == Done([Text(line)])
