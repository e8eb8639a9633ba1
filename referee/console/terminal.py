"""Opens the console: finds or sets up a game, plays it, and says where it is kept."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from referee.console import loaded
from referee.console.prompting.prompt import Prompt
from referee.core.views import Text
from referee.hosting.codes import Mirror
from referee.language.grammars import Grammars
from referee.record import folder

if TYPE_CHECKING:  # The first question of set-up does not wait for the features.
    from referee.sitting.sitting import Sitting


def play(
    path: Path | None,
    grammars: Grammars,
    mirror_for: Callable[[Sitting], Mirror],
    tour: Callable[[Sitting], str] | None = None,
    mirror_modules: Sequence[str] = (),
) -> None:
    """A game with a `tour` is a scratch copy, and is not remembered."""
    prompt = Prompt()
    # Raw throughout, so that keys typed between two prompts are neither echoed nor lost.
    with prompt.app.input.raw_mode():
        if path and path.exists():
            from referee.sitting.sitting import Sitting

            opened, is_new, wants_phones = Sitting(path, grammars, playing=True), False, False
        else:
            from referee.console.setting_up import set_up

            if not (seated := set_up(prompt, path, grammars, mirror_modules)):
                return
            opened, is_new, wants_phones = seated.sitting, seated.is_new, seated.wants_phones
        from referee.console.session import Session
        from referee.seats.client import SECONDS_BEFORE_A_THROW
        from referee.standings.verbs import Standings

        with closing(opened) as sitting:
            with closing(mirror_for(sitting)) as mirror:
                if not tour:
                    folder.remember(sitting.path)
                sitting.seats.pace = SECONDS_BEFORE_A_THROW
                Standings(sitting).attach()
                loaded()
                Session(prompt, sitting, mirror).run(is_new, wants_phones, tour(sitting) if tour else "")
            if tour:
                return
            sitting.make_sure_it_is_saved()
            prompt.say([*sitting.news.take(has_a_panel=True), *sitting.notices()])
        seal = sitting.history.now.seal
        prompt.say([Text(f"Saved, with seal {seal}. `referee` goes on from here."), Text(str(sitting.path), "faint")])
