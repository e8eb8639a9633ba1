"""`standings all` and `marks`, and what is said of both at the end of a game.

Every game starts with this file, so it imports the rest only when it is needed.
"""

from functools import partial

from referee.core.state import State
from referee.core.text import counted
from referee.core.views import Block, Document, Text
from referee.language.errors import Unrecognised
from referee.language.grammar import ParseContext, Query, always, command
from referee.language.words import Words
from referee.sitting.sitting import Sitting

_HOW_TO_GET_MARKS = "For your gradebook, `marks` fills one column with a mark for taking part."
_RULE_FOR_MARKS = "For a mark, a pupil must trade or say that they are done, each year."


class Standings:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._was_finished = sitting, sitting.state.finished
        self._rule_was_told_in = ""  # The id of a game.

    def attach(self) -> None:
        about_marks = "fill a column of your gradebook with a mark for taking part"
        self._sitting.more_verbs += (
            command("standings", self._read, "rank this group over all its finished games", ("standings all",), always),
            command("marks", self._read_marks, about_marks, ("marks", "marks again"), _has_marks),
        )
        self._sitting.more_remarks += (self._at_the_first_floor, self._at_the_end)

    def _read(self, words: Words, context: ParseContext[State]) -> Query:
        if not words.take("all"):
            raise Unrecognised("")  # Alone, the word asks how this game stands.
        return Query(self._standings, "ranks this group over all its finished games")

    def _read_marks(self, words: Words, context: ParseContext[State]) -> Query:
        ask_again = bool(words.take("again"))
        return Query(partial(self._marks, context, ask_again), "asks for your gradebook, and fills in the marks")

    def _marks(self, context: ParseContext[State], ask_again: bool) -> Document:
        from referee.standings.gradebook.interview import marks

        sitting = self._sitting
        muted = [name for player, name in sitting.state.names.items() if player in sitting.queue.store.muted]
        return marks(sitting.grammars.game, context.conversation, ask_again, muted)

    def _standings(self) -> Document:
        from referee.standings import gathering, groups, ranking, showing, summaries

        gathered = gathering.gather(self._sitting.grammars.game)
        own = groups.groups_played_with(summaries.summary_of(self._sitting.saved), gathered.games)
        blocks = [*showing.tables(ranking.rankings(own)), *showing.assumptions(own)]
        blocks = blocks or [Text("No game is finished yet in this group. One played alone does not count.")]
        if (others := len(groups.groups_of(gathered.games)) - len(own)) > 0:
            blocks.append(Text(f"The command referee standings also ranks {counted(others, 'other group')}.", "faint"))
        if gathered.damaged:
            blocks.append(Text(f"{counted(gathered.damaged, 'file')} of games could not be read.", "faint"))
        return blocks

    def _at_the_first_floor(self) -> list[Block]:
        """A pupil who only holds would otherwise lose marks without anyone knowing until the end."""
        sitting, state = self._sitting, self._sitting.state
        is_the_first_floor = state.period == 1 and sitting.game.tickets.unfinished(state) is not None
        if not (state.is_a_class and is_the_first_floor) or self._rule_was_told_in == sitting.saved.id:
            return []
        self._rule_was_told_in = sitting.saved.id
        return [Text(_RULE_FOR_MARKS)]

    def _at_the_end(self) -> list[Block]:
        state = self._sitting.state
        was_finished, self._was_finished = self._was_finished, state.finished
        if was_finished or not state.finished:
            return []
        marks = [Text("", to_type=_HOW_TO_GET_MARKS)] if state.is_a_class else []
        return [*self._what_this_game_changed(), *marks]

    def _what_this_game_changed(self) -> list[Text]:
        from referee.standings import gathering, groups, ranking, showing, summaries

        sitting = self._sitting
        summaries.keep_summary(sitting.saved)
        found = summaries.Summaries(gathering.game_files())
        if len(found.unread) > gathering.QUICKLY_READ:
            return [Text("", to_type="`standings all` ranks this group over all its finished games.")]
        games = gathering.games_that_count(found.read(sitting.grammars.game)).games
        for group in groups.groups_of(games):
            played = [game for game in group.games if game.key == sitting.game.key]
            others = [game for game in played if game.id != sitting.saved.id]
            if 0 < len(others) < len(played) and any(game.ranked for game in others):
                change = showing.change(ranking.ranking([group], others), ranking.ranking([group], played))
                return [Text(change, to_type="`standings all` shows everyone.")]
        return []


def _has_marks(state: State, player: str) -> bool:
    return state.finished and state.is_a_class
