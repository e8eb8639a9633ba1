"""The questions that find out who is playing."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from referee.core import limits
from referee.core.conversation import Conversation, Question, numbered, several_chosen
from referee.core.entries import New
from referee.core.paths import is_an_id, path_to_read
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
from referee.setup import list_file
from referee.setup.class_list import MOST_LINES, class_list, lines_of, names_on
from referee.setup.groups import label_of
from referee.setup.keys import NAME_QUESTION, PLAYERS_QUESTION
from referee.setup.reviewing import Selection, one_section, review
from referee.sitting.listing import NAMES_FOR_THE_REFEREE, Group

_CLASS = "class"


class Lineup(Struct, frozen=True):
    people: tuple[str, ...]
    referees: tuple[str, ...] = ()  # The seats that the referee plays.
    away: tuple[str, ...] = ()
    group: str = ""
    title: str = ""
    may_be_a_class: bool = False
    last_rules: dict[str, str] = {}


class Seating:
    def __init__(self, grammar: Grammar[State], reserved: Sequence[Verb[State]], known: list[Group]) -> None:
        self._game, self._verbs = grammar.game, verbs(grammar, History(grammar.game), reserved)
        fitting = [group for group in known if len(group.members) <= self._game.seats[-1]]
        self._known = {str(number): group for number, group in enumerate(fitting, 1)}  # No name can be a number.

    def ask(self, conversation: Conversation) -> Lineup:
        group = self._ask_for_the_group(conversation)
        away = _ask_who_is_away(conversation, group) if group.members and (group.name or group.is_a_class) else ()
        people = tuple(name for name in group.members if name not in away)
        people = self._enough(conversation, people) if people else ()
        referees = self._referees(people) if people else ()
        return Lineup(people, referees, away, group.name, group.title, group.is_a_class, group.last_rules)

    def _ask_for_the_group(self, conversation: Conversation) -> Group:
        game = self._game
        choices = {number: label_of(group) for number, group in self._known.items()}
        if game.class_rules:
            choices[_CLASS] = "A class, whose pupils type their own names"
        question = Question(
            key=PLAYERS_QUESTION,
            label="Who is playing?",
            prompt="Players",
            choices=choices,
            default="1" if self._known else "",
            takes_a_list=True,
            takes_a_file=True,
            hint=f"{game.seats[0]} to {game.seats[-1]} names, going round to the left: Ann, Bob, Mary Jo.",
        )
        answer = conversation.ask(question, lambda text: self._known.get(text) or self._read(text))
        if isinstance(answer, Group):
            return answer
        are_teams, section = False, ""
        if isinstance(answer, Selection):
            are_teams = answer.class_list.is_of_teams
            selection, section = one_section(conversation, f"{PLAYERS_QUESTION} section", answer)
            answer = review(conversation, f"{PLAYERS_QUESTION} listed", selection, game.seats[-1])
        if game.class_rules and (are_teams or section or not 0 < len(answer) <= limits.AT_A_TABLE):
            name = ask_for_a_name(conversation, suggested=as_text(section)[: limits.NAME].strip())
            return Group(answer, name, title=name, is_a_class=True)
        return Group(answer)

    def preview(self, text: str) -> str:
        """Who would be seated, were this the answer."""
        if text in self._known:
            return label_of(self._known[text])
        try:
            answer = self._read(text)
        except Refusal:
            return ""
        players = answer.players() if isinstance(answer, Selection) else answer
        return f"{counted(len(players), 'player')}: {', '.join(players)}" if players else ""

    def _read(self, text: str) -> tuple[str, ...] | Selection:
        if text.lower() == _CLASS and self._game.class_rules:
            return ()
        if is_an_id(text) or ("\n" not in text and text.strip('"').lower().endswith(list_file.SUFFIXES)):
            text = list_file.text_of(path_to_read(text.strip('"'))).strip()
        if len(lines := lines_of(text)) > MOST_LINES:
            raise Refusal(f"That list has more than {MOST_LINES:,} lines.", instead="Paste one class at a time.")
        if len(lines) > 1:
            return Selection(class_list(lines), self._checked)
        if (names := names_on(text)) is None:
            names = [word.text for word in Words.of(text).items if word.key not in ("and", "&")]
        if not names:
            raise Refusal("Nobody is named.", instead="Name the players in seating order.")
        return self._with((), names)

    def _enough(self, conversation: Conversation, players: tuple[str, ...]) -> tuple[str, ...]:
        """If there are too few, the others may be coming a line at a time. Failing that, the referee sits in."""
        fewest = self._game.seats[0]
        asking = len(players) < fewest
        while asking:
            number, referees = len(players) + 1, self._referees(players)
            question = Question(
                key=f"{PLAYERS_QUESTION} {number}",
                label=f"Player {number}",
                choices={"": f"Let the referee play, as {listed(referees)}" if referees else "That is everyone"},
                takes_text=True,
                hint=f"This game needs {fewest} players. Type the next name." if referees else "Type the next name.",
            )
            longer = conversation.ask(question, partial(self._with_more, players))
            players, asking = longer, longer != players
        return players

    def _referees(self, players: tuple[str, ...]) -> tuple[str, ...]:
        free = [name for name in NAMES_FOR_THE_REFEREE if fold(name) not in map(fold, players)]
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


def ask_for_a_name(conversation: Conversation, round_: str = "", suggested: str = "") -> str:
    def read(answer: str) -> str:
        if len(name := as_text(answer)) > limits.NAME:
            raise Refusal(f"A group's name has up to {limits.NAME} characters.")
        return name

    question = Question(
        key=NAME_QUESTION + round_,
        label="What is this group called?",
        prompt="Group",
        choices={suggested: suggested or "No name"},
        default=suggested,
        takes_text=True,
        hint="Such as Period 1, or Sunday club. Its results are kept apart, and it is offered next time.",
    )
    return conversation.ask(question, read)


def _ask_who_is_away(conversation: Conversation, group: Group) -> tuple[str, ...]:
    names = numbered(list(group.members))

    def read(answer: str) -> tuple[str, ...]:
        away = tuple(names[number] for number in several_chosen(answer, names))
        if len(away) == len(names):
            raise Refusal("That leaves nobody to play.", instead="Mark only those who are away.")
        return away

    hint = "Type their numbers, as in `3 14`, or their names."
    question = Question(
        key="away", label="Is anyone away?", prompt="Away", choices=names, takes_several=True, hint=hint
    )
    return conversation.ask(question, read)


def as_text(answer: str) -> str:
    """As it will stand between the quotes of a line."""
    return " ".join(clean(answer).strip(' "').replace('"', "'").split())
