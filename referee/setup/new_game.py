"""The questions that set up a new game, once it is known which. They end in a `new` line, and any that follow it."""

import re
from collections.abc import Sequence

from msgspec import Struct

from referee.core import limits
from referee.core.conversation import Conversation, Question
from referee.core.entries import ByChance
from referee.core.game import Game
from referee.core.paths import name_for
from referee.core.rules import COPIED, THROWS, Refusal
from referee.core.state import State
from referee.core.text import listed
from referee.core.views import Block, Grid, Text
from referee.language.grammar import Verb
from referee.language.grammars import Grammars
from referee.language.opening import LEARNED, house_rules
from referee.language.words import Words
from referee.record.saved import SavedGame
from referee.setup.boards import boards
from referee.setup.keys import TITLE_QUESTION
from referee.setup.listing import NAMES_SHOWN, describe, newest_first
from referee.setup.seating import Lineup, Seating, as_text
from referee.sitting.starting import opening

_MARKETS_OFFERED = 5
_CLASS_SETTINGS = "A class plays all at once from its phones, with a leaderboard. Tickets go in by themselves."

Settings = list[str]  # Such as `margin=on`.


class Answers(Struct, frozen=True):
    opening: str
    further_lines: list[str]
    wants_phones: bool


class NewGame:
    def __init__(
        self, game: Game[State], grammars: Grammars, reserved: Sequence[Verb[State]], played_last: list[SavedGame]
    ) -> None:
        self.game, self._grammars, self._reserved, self._played_last = game, grammars, reserved, played_last
        self._grammar = grammars.of(game.key)
        self.seating = Seating(self._grammar, reserved)

    def ask(self, conversation: Conversation) -> Answers:
        game, seats = self.game, self.seating.ask(conversation, self._last_players())
        further_lines = [f'autoplay "{name}"' for name in seats.referees]
        intro: list[Block] = [Text(f"{game.title} for {_who(seats)}.", "title")]
        as_a_class = False
        if game.class_rules and seats.may_be_a_class:
            about = Text(_CLASS_SETTINGS), Text(f"That is {game.class_rules}, and `tickets auto`.", "faint")
            as_a_class = conversation.confirm("Use the class settings?", *intro, *about, default=True)
            further_lines += _ask_title(conversation)
            intro = []
        settings = game.class_rules.split() if as_a_class else []
        settings += self._ask_edition(conversation) + self._ask_throws(conversation)
        for rule in game.house_rules:
            if rule.question:
                choice = conversation.pick(rule.question, [": ".join(answer) for answer in rule.answers])
                settings.append(f"{rule.name}={rule.answers[choice][0]}")
        line = " ".join(["new", game.key, *(f'"{name}"' for name in (*seats.people, *seats.referees))])
        line = self._ask_changes(conversation, line, settings, intro)
        phones = as_a_class or not seats.people
        phones = phones or conversation.confirm("Show one code for everyone's phone?", default=True)
        if as_a_class or (phones and _ask_about_tickets(conversation)):
            further_lines.append("tickets auto")
        return Answers(line, further_lines, phones)

    def _last_players(self) -> tuple[str, ...]:
        state = self._played_last[0].history.now.state if self._played_last else self.game.blank
        return tuple(name for player, name in state.names.items() if player not in state.autoplay)

    def _ask_edition(self, conversation: Conversation) -> Settings:
        grammar = self._grammar
        known = [board for board in boards(grammar) if board.lines or not board.state]
        options = {
            board.label(grammar): [f'edition="{name_for(board.file) if board.file else LEARNED}"'] for board in known
        }
        if grammar.base_edition:
            return _pick(conversation, "Which box?", {**options, "The usual one": []}) if options else []
        unknown = "Another box: learn it afresh (this erases nothing)"
        options[unknown if options else "The box on the table: learn it as we play"] = []
        options |= {f"No box: the invented {name} board and cards": [f"edition={name}"] for name in grammar.editions}
        return _pick(conversation, "Which board?", options)

    def _ask_throws(self, conversation: Conversation) -> Settings:
        """Asked only if there is a market to offer. Otherwise `throws=` is just one of the house rules."""
        markets = [saved for saved in self._played_last if saved.history.game is self.game and _has_a_market(saved)]
        if not (markets and self.game.throws):
            return []
        options: dict[str, Settings] = {"The table's own dice and cards": [], "The referee": ["throws=referee"]}
        for saved in newest_first(markets)[:_MARKETS_OFFERED]:
            rules = self._rules_to_compare_by(saved.history.now.state)
            label = f"The same market as {describe(saved)}" + (f", with {listed(rules)}" if rules else "")
            options[label] = [f'throws="{name_for(saved.path)}"', *rules]
        return _pick(conversation, "Where do the throws come from?", options)

    def _rules_to_compare_by(self, other: State) -> Settings:
        """The other game's unusual house rules, such as its length. How its room was run is not among them."""
        own_choice = THROWS.name, *map(_name_of, self.game.class_rules.split())
        usual = house_rules(self.game, {})
        rules = {name: other.house.get(name, value) for name, value in usual.items() if name not in own_choice}
        return [f"{name}={value}" for name, value in rules.items() if value != usual[name]]

    def _ask_changes(self, conversation: Conversation, line: str, settings: Settings, intro: list[Block]) -> str:
        game = self.game
        rules = [rule for rule in game.house_rules if rule.name not in map(_name_of, settings)]
        example = f"{rules[0].name}={rules[0].choices[1]}"
        rows = tuple((rule.options, rule.about) for rule in rules)
        intro = [*intro, Grid("House rules, each with its usual choice first", (), rows, "<<")]
        hint = f"Enter keeps them all. Or type changes, as in `{example}`."

        def read(answer: str) -> str:
            changes = _settings(game, answer)
            typed = [word.text for word in Words.of(changes).items if word.key != ","]
            if stray := [text for text in typed if "=" not in text]:
                raise Refusal(f'"{stray[0]}" is not a house rule and its choice.', instead=f"For example: {example}")
            kept = [setting for setting in settings if _name_of(setting) not in map(_name_of, typed)]
            whole = " ".join([line, *kept, changes]).strip()
            opening(whole, self._grammars, self._reserved)
            return whole

        return conversation.ask(Question(key="changes", label="Changes", intro=tuple(intro), hint=hint), read)


def _who(seats: Lineup) -> str:
    if len(seats.people) > NAMES_SHOWN:
        return f"{len(seats.people)} players"
    return listed([*seats.people, *(f"{name} (referee)" for name in seats.referees)]) or "a class"


def _ask_title(conversation: Conversation) -> list[str]:
    def read(answer: str) -> list[str]:
        if len(title := as_text(answer)) > limits.NAME:
            raise Refusal(f"A title has up to {limits.NAME} characters.")
        return [f'title "{title}"'] if title else []

    hint = "A name that tells this game from your others, such as Period 1. Enter gives it none."
    return conversation.ask(Question(key=TITLE_QUESTION, label="Title", hint=hint), read)


def _ask_about_tickets(conversation: Conversation) -> bool:
    about = Text("A move sent from a phone can wait until you type `accept`, or go in at once if it is legal.")
    return conversation.confirm("Do moves go in by themselves?", about)


def _has_a_market(saved: SavedGame) -> bool:
    """Whether it has throws of its own."""
    head = saved.history.now.head
    return head.state.house.get(THROWS.name) != COPIED and any(isinstance(step.entry, ByChance) for step in head.path())


def _pick(conversation: Conversation, title: str, options: dict[str, Settings]) -> Settings:
    return list(options.values())[conversation.pick(title, list(options))]


def _name_of(setting: str) -> str:
    return setting.partition("=")[0].lower()


def _settings(game: Game[State], answer: str) -> str:
    """Makes `margin=on` of `margin on`, `margin = on` and `with margin`, and `years=5` of `5 years`."""
    if answer.lower() in ("no", "none", "n"):
        return ""
    names = "|".join(rule.name for rule in game.house_rules)
    answer = re.sub(r"\s*=\s*", "=", answer)
    for rule in game.house_rules:
        if rule.choices == ("off", "on"):
            answer = re.sub(rf"\b(no|without) {rule.name}\b", f"{rule.name}=off", answer, flags=re.IGNORECASE)
            answer = re.sub(rf"\bwith {rule.name}\b(?!=| on| off)", f"{rule.name}=on", answer, flags=re.IGNORECASE)
    return re.sub(rf"\b({names}) (\S+)|(\d+) ({names})\b(?!=)", r"\1\4=\2\3", answer, flags=re.IGNORECASE)
