"""The questions that set up a new game, once it is known which. They end in a `new` line, and any that follow it."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from referee.core.conversation import Conversation, Question, chosen, numbered
from referee.core.game import Game
from referee.core.rules import COPIED
from referee.core.state import State
from referee.core.text import listed, quoted
from referee.core.views import Text
from referee.language.grammar import Verb
from referee.language.grammars import Grammars
from referee.language.opening import AWAY, GROUP, LEARNED, as_away
from referee.setup import topics
from referee.setup.boxes import keep_box
from referee.setup.groups import known_groups
from referee.setup.seating import Lineup, Seating
from referee.setup.settings import SettingsStep
from referee.setup.topics import EDITION, Settings, Topic
from referee.sitting.listing import NAMES_SHOWN, ListedGame
from referee.sitting.starting import opening

_CLASS_SETTINGS = "A class plays all at once from its phones, with a leaderboard. Tickets go in by themselves."
_A_HOST_WHO_PLAYS = "A host who plays does not see the books of players with phones, only what must change hands."
_PHONES = {
    "y": "Yes, and the host accepts each move",
    "a": "Yes, and legal moves go in by themselves",
    "n": "No phones",
}


class Answers(Struct, frozen=True):
    opening: str
    further_lines: list[str]
    wants_phones: bool


class NewGame:
    def __init__(
        self, game: Game[State], grammars: Grammars, reserved: Sequence[Verb[State]], played_last: list[ListedGame]
    ) -> None:
        self.game, self._grammars, self._reserved, self._played_last = game, grammars, reserved, played_last
        self._grammar = grammars.of(game.key)
        self.seating = Seating(self._grammar, reserved, known_groups(game.key, grammars.game))

    def ask(self, conversation: Conversation) -> Answers:
        lineup = self.seating.ask(conversation)
        as_a_class = self._ask_whether_a_class(conversation, lineup)
        settings = self._ask_settings(conversation, lineup, as_a_class)
        further_lines = [f'autoplay "{name}"' for name in lineup.referees]
        if lineup.title:
            further_lines.append(f'title "{lineup.title}"')
        if not as_a_class and (host := _ask_who_hosts(conversation, lineup.people)):
            further_lines.append(f'host "{host}"')
        phones = "a" if as_a_class else _ask_about_phones(conversation)
        if phones == "a":
            further_lines.append("tickets auto")
        if (edition := settings.get(EDITION, "")).lower() not in ("", LEARNED, *self._grammar.editions):
            keep_box(self.game.key, edition)
        return Answers(self._opening(lineup, settings), further_lines, wants_phones=phones != "n")

    def _ask_whether_a_class(self, conversation: Conversation, lineup: Lineup) -> bool:
        if not (self.game.class_rules and lineup.may_be_a_class):
            return False
        if not lineup.people:  # The pupils will type their own names, so they must have phones.
            return True
        return conversation.confirm("Use the class settings?", Text(_CLASS_SETTINGS), default=True)

    def _ask_settings(self, conversation: Conversation, lineup: Lineup, as_a_class: bool) -> Settings:
        def check(settings: Settings) -> None:
            opening(self._opening(lineup, settings), self._grammars, self._reserved)

        is_a_family = not as_a_class and len(lineup.people) > 1
        box, rules = self._box, topics.rules(self.game, self._played_last, is_a_family)
        if not (lineup.group or lineup.may_be_a_class):  # A class has been asked for its name already.
            rules.append(topics.GROUP_NAME)
        needs_a_board = not (self._grammar.base_edition or box.advised)
        return SettingsStep(conversation, self.game, [box, *rules], check).ask(
            given=self._as_last_time(lineup, as_a_class),
            intro=[Text(f"{self.game.title} for {_who(lineup)}.")],
            asked_first=[box] if needs_a_board else [],
        )

    def _as_last_time(self, lineup: Lineup, as_a_class: bool) -> Settings:
        """The group's last house rules, but for a market that it has seen, and any class settings that it now drops."""
        last = {name: value for name, value in lineup.last_rules.items() if value != COPIED}
        for_a_class = topics.class_settings(self.game)
        if as_a_class:
            return for_a_class | last if last.get("class") == "on" else last | for_a_class
        return {name: value for name, value in last.items() if not (lineup.may_be_a_class and name in for_a_class)}

    @cached_property
    def _box(self) -> Topic:
        """This is kept because it opens many files, and every answer runs the conversation again."""
        return topics.box(self._grammar, self._grammars.game)

    def _opening(self, lineup: Lineup, settings: Settings) -> str:
        group = {GROUP: lineup.group, AWAY: as_away(lineup.away)}
        names = (f'"{name}"' for name in (*lineup.people, *lineup.referees))
        spelled = (f"{name}={quoted(value)}" for name, value in (group | settings).items() if value)
        return " ".join(["new", self.game.key, *names, *spelled])


def _who(lineup: Lineup) -> str:
    if len(lineup.people) > NAMES_SHOWN:
        return f"{len(lineup.people)} players"
    return listed([*lineup.people, *(f"{name} (referee)" for name in lineup.referees)]) or "a class"


def _ask_who_hosts(conversation: Conversation, people: tuple[str, ...]) -> str:
    """The host's name, or nothing if they do not play. Someone who plays alone is not asked."""
    if len(people) == 1:
        return people[0]
    names = numbered(list(people))
    question = Question(
        key="host",
        label="Who is the host?",
        prompt="Host",
        intro=(Text(_A_HOST_WHO_PLAYS),),
        choices={**names, "none": "The host does not play"},
        default="1",
    )
    return names.get(conversation.choose(question), "")


def _ask_about_phones(conversation: Conversation) -> str:
    question = Question(
        key="phones", label="Will players use their phones?", prompt="Phones", choices=_PHONES, default="y"
    )
    return conversation.ask(question, lambda answer: "y" if answer.lower() == "yes" else chosen(answer, _PHONES))
