"""The conversation before a game: go on with a saved one, or set up a new one by asking."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from referee.core.conversation import Conversation, Question, numbered
from referee.core.state import State
from referee.core.views import Block, Text
from referee.language.grammar import Verb
from referee.language.grammars import Grammars
from referee.record import folder
from referee.record.errors import FileTrouble
from referee.setup.keys import NAME_QUESTION, PLAYERS_QUESTION
from referee.sitting.listing import ListedGame, listed_games, newest_first, readable
from referee.table.replies import Done, Reply, reply_of

if TYPE_CHECKING:  # The first question of set-up does not wait for the features.
    from referee.setup.new_game import NewGame
    from referee.sitting.sitting import Sitting

_GAMES_LISTED = 8


class ChosenGame(Struct, frozen=True):
    sitting: Sitting
    is_new: bool
    wants_phones: bool = False


class SetUp:
    def __init__(self, path: Path | None, grammars: Grammars, reserved: Sequence[Verb[State]]) -> None:
        self._path, self._grammars, self._reserved = path, grammars, reserved
        self._read: dict[int, list[ListedGame | FileTrouble]] = {}  # Each answer runs the conversation again.
        self._questions: NewGame | None = None  # These are made once a game has been chosen.
        self.seated: ChosenGame | None = None
        """Set once `submit` answers that it is done."""

    def submit(self, conversation: Conversation) -> Reply:
        return reply_of(partial(self._run, conversation))

    def preview_players(self, text: str) -> str:
        return self._questions.seating.preview(text) if self._questions else ""

    def _run(self, conversation: Conversation) -> Done:
        for key, answer in conversation.answers.items():
            # A whole `new` line answers every question. But "New York" may be a player's name, or a group's.
            takes_a_name = key.startswith((PLAYERS_QUESTION, NAME_QUESTION))
            if re.match(r"new\s+(?!game$)\S", answer, re.IGNORECASE) and not takes_a_name:
                self.seated = ChosenGame(self._create(answer), is_new=True)
                return Done([])
        self.seated = (None if self._path else self._saved_game(conversation)) or self._new_game(conversation)
        return Done([])

    def _create(self, line: str) -> Sitting:
        from referee.sitting.sitting import Sitting

        return Sitting.create(line, self._path, self._grammars, self._reserved)

    def _played_last(self, most: int = _GAMES_LISTED) -> tuple[list[ListedGame], list[Block]]:
        """The games, latest first, and the trouble with any that cannot be read."""
        if most not in self._read:
            self._read[most] = listed_games(self._grammars.game, folder.saved_games()[:most])
        found = self._read[most]
        return readable(found), [Text(str(trouble), "bad") for trouble in found if isinstance(trouble, FileTrouble)]

    def _saved_game(self, conversation: Conversation) -> ChosenGame | None:
        for most in count(_GAMES_LISTED, _GAMES_LISTED):
            played, troubles = self._played_last(most)
            there_are_more = len(played) + len(troubles) == most and len(folder.saved_games()) > most
            if not (played or there_are_more):
                return None
            games = newest_first(played)
            more = {"m": "More games"} if there_are_more else {}
            question = Question(
                key=f"saved {most}",
                label="Start a game, or go on with one",
                prompt="Which",
                intro=tuple(troubles),
                choices={"n": "New game", **numbered([saved.description for saved in games]), **more},
                default=next((str(games.index(saved) + 1) for saved in played if not saved.is_finished), "n"),
                hint="Type a game's number, or `n` for a new game.",
            )
            choice = conversation.choose(question)
            if choice.isdigit():
                from referee.sitting.sitting import Sitting

                return ChosenGame(Sitting(games[int(choice) - 1].path, self._grammars, playing=True), is_new=False)
            if choice == "n":
                break
        return None

    def _new_game(self, conversation: Conversation) -> ChosenGame:
        played, troubles = ([], []) if self._path else self._played_last()
        known = self._grammars.known
        titles = [game.title for game in known.values()]
        place = conversation.pick("Which game is on the table?", titles, [] if played else troubles)
        game = self._grammars.of(list(known)[place]).game
        if not self._questions or self._questions.game is not game:
            from referee.setup.new_game import NewGame  # The first question need not wait for the whole language.

            self._questions = NewGame(game, self._grammars, self._reserved, self._played_last()[0])
        answers = self._questions.ask(conversation)
        sitting = self._create(answers.opening)
        for line in answers.further_lines:
            sitting.enter(line)
        sitting.repeat_the_advice()
        return ChosenGame(sitting, is_new=True, wants_phones=answers.wants_phones)
