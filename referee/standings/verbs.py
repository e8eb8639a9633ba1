"""The standings at the console: `standings all`, and the line at the end of a game.

Every game starts with this file, so it imports the rest only when it is needed.
"""

from time import monotonic

from referee.core.state import State
from referee.core.views import Block, Document, Text
from referee.language.errors import Unrecognised
from referee.language.grammar import ParseContext, Query, always, command
from referee.language.words import Words
from referee.record import folder
from referee.sitting.sitting import Sitting

_SECONDS_TO_SPARE = 2  # At the end of a game, for files that have not been read before.


class Standings:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._was_finished = sitting, sitting.state.finished

    def attach(self) -> None:
        about = "rank everyone over all the finished games"
        self._sitting.more_verbs += (command("standings", self._read, about, ("standings all",), always),)
        self._sitting.more_remarks += (self._at_the_end,)

    def _read(self, words: Words, context: ParseContext[State]) -> Query:
        if not words.take("all"):
            raise Unrecognised("")  # Alone, the word asks how this game stands.
        return Query(self._answer, "ranks everyone over all the finished games")

    def _answer(self) -> Document:
        from referee.standings import gathering, ranking, showing, summaries

        paths = gathering.game_files()
        gathered = gathering.gather(paths, summaries.summaries(paths, self._sitting.grammars.game))
        tables = showing.tables(ranking.rankings(gathered.games))
        return [*showing.left_out(gathered.left_out), *(tables or [Text("No game is finished yet.")])]

    def _at_the_end(self) -> list[Block]:
        was_finished, self._was_finished = self._was_finished, self._sitting.state.finished
        if was_finished or not self._was_finished or len(folder.saved_games()) < 2:
            return []
        return [Text(line)] if (line := self._what_this_game_changed()) else []

    def _what_this_game_changed(self) -> str:
        from referee.standings import gathering, ranking, showing, summaries

        sitting, paths, found, deadline = self._sitting, gathering.game_files(), [], monotonic() + _SECONDS_TO_SPARE
        for summary in summaries.summaries(paths, sitting.grammars.game):
            found.append(summary)
            if len(found) < len(paths) and monotonic() > deadline:
                return "`standings all` ranks everyone over all the finished games."
        games = [game for game in gathering.gather(paths, found).games if game.key == sitting.game.key]
        others = [game for game in games if game.id != sitting.saved.id]
        if len(others) == len(games) or not any(game.finishers for game in others):
            return ""
        return showing.change(ranking.ranking(others), ranking.ranking(games))
