"""The questions that find out who is playing."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from referee.core.conversation import Conversation, Question
from referee.core.entries import New
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import counted, fold, listed
from referee.host.verbs import verbs
from referee.language.grammar import Grammar, Verb
from referee.language.opening import house_rules
from referee.language.shared import checked_name
from referee.language.splitting import clean
from referee.language.words import Words
from referee.record.history import History
from referee.setup.class_list import class_list, lines_of, names_on
from referee.setup.keys import PLAYERS_QUESTION
from referee.setup.listing import NAMES_SHOWN
from referee.setup.reviewing import Selection, review

_SMALLEST_CLASS = 9
_MOST_LINES = 2_000
_NAMES_FOR_THE_REFEREE = ("Robin", "Kit", "Lou", "Jay")


class Lineup(Struct, frozen=True):
    people: tuple[str, ...]
    referees: tuple[str, ...] = ()  # The seats that the referee plays.
    are_teams: bool = False

    @property
    def may_be_a_class(self) -> bool:
        return self.are_teams or not 0 < len(self.people) < _SMALLEST_CLASS


class Seating:
    def __init__(self, grammar: Grammar[State], reserved: Sequence[Verb[State]]) -> None:
        self._game, self._verbs = grammar.game, verbs(grammar, History(grammar.game), reserved)

    def ask(self, conversation: Conversation, last_players: tuple[str, ...]) -> Lineup:
        game = self._game
        hint = f"{game.seats[0]} to {game.seats[-1]} names, going round to the left: Ann, Bob, Mary Jo."
        again = last_players if len(last_players) in game.seats else ()
        if game.class_rules:
            hint += " Or `class`: pupils type their own."
        if again:
            hint += f" Enter takes {listed(again) if len(again) <= NAMES_SHOWN else f'the same {len(again)}'} again."
        question = Question(key=PLAYERS_QUESTION, label="Players", hint=hint, takes_a_list=True)
        answer = conversation.ask(question, lambda text: again if again and not text else self._read(text))
        if isinstance(answer, Selection):
            reviewed = review(conversation, f"{PLAYERS_QUESTION} listed", answer, game.seats[-1])
            return self._enough(conversation, reviewed, answer.class_list.is_of_teams)
        return self._enough(conversation, answer) if answer else Lineup(())

    def preview(self, text: str) -> str:
        """Who would be seated, were this the answer."""
        try:
            answer = self._read(text)
        except Refusal:
            return ""
        players = answer.players() if isinstance(answer, Selection) else answer
        return f"{counted(len(players), 'player')}: {', '.join(players)}" if players else ""

    def _read(self, text: str) -> tuple[str, ...] | Selection:
        if text.lower() == "class" and self._game.class_rules:
            return ()
        if len(lines := lines_of(text)) > _MOST_LINES:
            raise Refusal(f"That list has more than {_MOST_LINES:,} lines.", instead="Paste one class at a time.")
        if len(lines) > 1:
            return Selection(class_list(lines), self._checked)
        if (names := names_on(text)) is None:
            names = [word.text for word in Words.of(text).items if word.key not in ("and", "&")]
        if not names:
            raise Refusal("Nobody is named.", instead="Name the players in seating order.")
        return self._with((), names)

    def _enough(self, conversation: Conversation, players: tuple[str, ...], are_teams: bool = False) -> Lineup:
        """If there are too few, the others may be coming a line at a time. Failing that, the referee sits in."""
        fewest = self._game.seats[0]
        asking = len(players) < fewest
        while asking:
            number, hint = len(players) + 1, "Type the next name, or press Enter alone when all are seated."
            if referees := self._referees(players):
                hint = f"This game needs {fewest} players. Type the next name, or press Enter, and the referee plays "
                hint += f"{'a seat' if len(referees) == 1 else 'the other seats'} itself, as {listed(referees)}."
            question = Question(key=f"{PLAYERS_QUESTION} {number}", label=f"Player {number}", hint=hint)
            longer = conversation.ask(question, partial(self._with_more, players))
            players, asking = longer, longer != players
        return Lineup(players, self._referees(players), are_teams)

    def _referees(self, players: tuple[str, ...]) -> tuple[str, ...]:
        free = [name for name in _NAMES_FOR_THE_REFEREE if fold(name) not in map(fold, players)]
        return tuple(free[: max(0, self._game.seats[0] - len(players))])

    def _with_more(self, players: tuple[str, ...], text: str) -> tuple[str, ...]:
        return self._with(players, names_on(text) or [text]) if text else players

    def _with(self, players: tuple[str, ...], names: list[str]) -> tuple[str, ...]:
        """The game's own rules say whether they can all be seated."""
        players = (*players, *map(self._checked, names))
        game = self._game
        game.decide(game.blank, New(game.key, (*players, *self._referees(players)), house_rules(game, {})))
        return players

    def _checked(self, name: str) -> str:
        return checked_name(as_text(name), self._verbs)


def as_text(answer: str) -> str:
    """As it will stand between the quotes of a line."""
    return " ".join(clean(answer).strip(' "').replace('"', "'").split())
