"""The conversation before a game: go on with a saved one, or set up a new one by asking."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from referee.core.conversation import Conversation, Question, chosen, numbered
from referee.core.state import State
from referee.core.text import listed
from referee.core.views import Block, Text
from referee.language.grammar import Verb
from referee.language.grammars import Grammars
from referee.record.errors import FileTrouble
from referee.record.saved import SavedGame, saved_games
from referee.sitting.sitting import Sitting
from referee.table.replies import Done, Reply, reply_of

if TYPE_CHECKING:
    from referee.setup.new_game import NewGame

PLAYERS_QUESTION = "players"  # Its key.
NAMES_SHOWN = 6
_GAMES_LISTED = 8


class Seated(Struct, frozen=True):
    sitting: Sitting
    is_new: bool
    wants_phones: bool = False


def describe(saved: SavedGame) -> str:
    state = saved.history.now.state
    names = list(state.names.values())
    players = listed(names if len(names) <= NAMES_SHOWN else [*names[:3], f"{len(names) - 3} more"])
    winners = listed(map(state.name, state.winners()))
    stands = (f"won by {winners}" if winners else "over") if state.finished else state.when()
    day = datetime.fromtimestamp(saved.path.stat().st_mtime)
    edition = " (invented edition)" if state.invented else ""
    return f"{saved.history.game.title}{edition}: {players or 'nobody yet'} · {stands} · {day.day} {day:%b %H:%M}"


class SetUp:
    def __init__(self, path: Path | None, grammars: Grammars, reserved: Sequence[Verb[State]]) -> None:
        self._path, self._grammars, self._reserved = path, grammars, reserved
        self._questions: NewGame | None = None  # Once a game has been chosen.
        self.seated: Seated | None = None
        """Set once `submit` answers that it is done."""

    def submit(self, conversation: Conversation) -> Reply:
        return reply_of(partial(self._run, conversation))

    def preview_players(self, text: str) -> str:
        return self._questions.preview_players(text) if self._questions else ""

    def _run(self, conversation: Conversation) -> Done:
        for key, answer in conversation.answers.items():
            # A whole `new` line answers every question. Among the players, "New York" is a name.
            if re.match(r"new\s+(?!game$)\S", answer, re.IGNORECASE) and not key.startswith(PLAYERS_QUESTION):
                self.seated = Seated(self._create(answer), is_new=True)
                return Done([])
        self.seated = self._saved_game(conversation) or self._new_game(conversation)
        return Done([])

    def _create(self, line: str) -> Sitting:
        return Sitting.create(line, self._path, self._grammars, self._reserved)

    @cached_property
    def _saved(self) -> list[SavedGame | FileTrouble]:
        return [] if self._path else list(islice(saved_games(self._grammars.game), _GAMES_LISTED))

    def _saved_game(self, conversation: Conversation) -> Seated | None:
        games = sorted((saved for saved in self._saved if isinstance(saved, SavedGame)), key=_is_finished)
        if not games:
            return None
        choices = numbered([*map(describe, games), "New game"])
        new = str(len(choices))
        default = new if _is_finished(games[0]) else "1"
        hint = f"Type its number, or `n` for a new game. Enter takes {default}."
        intro = (*self._troubles(), Text("Go on with a game, or start one", "title"))
        question = Question(key="saved", label="Which", intro=intro, choices=choices, default=default, hint=hint)
        choice = conversation.ask(question, lambda answer: new if answer.lower() == "n" else chosen(answer, choices))
        if choice == new:
            return None
        return Seated(Sitting(games[int(choice) - 1].path, self._grammars, playing=True), is_new=False)

    def _troubles(self) -> list[Block]:
        return [Text(str(saved), "bad") for saved in self._saved if isinstance(saved, FileTrouble)]

    def _new_game(self, conversation: Conversation) -> Seated:
        troubles = self._troubles() if len(self._troubles()) == len(self._saved) else []
        games = self._grammars.games()
        game = games[conversation.pick("Which game is on the table?", [game.title for game in games], troubles)]
        if not self._questions or self._questions.game is not game:
            from referee.setup.new_game import NewGame  # The first question need not wait for the whole language.

            self._questions = NewGame(game, self._grammars, self._reserved)
        last = next((saved.history.now.state for saved in self._saved if isinstance(saved, SavedGame)), game.blank)
        answers = self._questions.ask(conversation, list(last.names.values()))
        sitting = self._create(answers.line)
        if answers.as_a_class:
            sitting.enter("tickets auto")
        return Seated(sitting, is_new=True, wants_phones=answers.wants_phones)


def _is_finished(saved: SavedGame) -> bool:
    return saved.history.now.state.finished
