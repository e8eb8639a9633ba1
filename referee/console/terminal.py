"""Opens the console: finds or sets up a game, plays it, and says where it is kept."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from referee.console import loaded
from referee.console.phones import Mirror
from referee.console.prompt import Prompt
from referee.console.session import Session
from referee.core.views import Text
from referee.record import folder
from referee.table import Grammars, Table


def play(path: Path | None, grammars: Grammars, mirror_for: Callable[[Table], Mirror], tour: str = "") -> None:
    """A game with a `tour` is a scratch copy, and is not remembered."""
    prompt = Prompt()
    # Raw throughout, so that keys typed between two prompts are neither echoed nor lost.
    with prompt.app.input.raw_mode():
        if path and path.exists():
            table, fresh, asked = Table(path, grammars, playing=True), False, False
        else:
            from referee.console.setup import SetUp

            try:
                table, fresh, asked = SetUp(prompt, path, grammars).run()
            except (EOFError, KeyboardInterrupt):
                return
        with closing(table), closing(mirror_for(table)) as mirror:
            if not tour:
                folder.remember(table.path)
            loaded()
            Session(prompt, table, mirror).run(fresh, asked, tour)
        if not tour:
            seal = table.history.now.seal
            prompt.say([Text(f"Saved, with seal {seal}. `referee` goes on from here."), Text(str(table.path), "faint")])
