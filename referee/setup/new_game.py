"""The questions that set up a new game, once it is known which. They end in a `new` line."""

import re
from collections.abc import Sequence
from functools import cached_property, partial

from msgspec import Struct

from referee.core.conversation import Conversation, Question
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import counted, listed, quoted
from referee.core.views import Block, Grid, Text
from referee.language.grammar import Verb
from referee.language.grammars import Grammars
from referee.language.opening import LEARNED
from referee.language.words import Words
from referee.setup.choosing import NAMES_SHOWN, PLAYERS_QUESTION
from referee.setup.roster import names_in
from referee.sitting.starting import learned, opening

_SMALLEST_CLASS = 9
_CLASS_SETTINGS = "A class plays all at once from its phones, with a leaderboard. Tickets go in by themselves."


class Answers(Struct, frozen=True):
    line: str
    as_a_class: bool
    wants_phones: bool


class NewGame:
    def __init__(self, game: Game[State], grammars: Grammars, reserved: Sequence[Verb[State]]) -> None:
        self.game, self._grammars, self._reserved = game, grammars, reserved

    def ask(self, conversation: Conversation, last_players: list[str]) -> Answers:
        game, players = self.game, self._ask_players(conversation, last_players)
        intro: list[Block] = [Text(f"{game.title} for {listed(players) or 'a class'}.", "title")]
        line = " ".join(["new", game.key, *map(quoted, players)])
        as_a_class = False
        if game.class_rules and not 0 < len(players) < _SMALLEST_CLASS:
            about = Text(_CLASS_SETTINGS), Text(f"That is {game.class_rules}, and `tickets auto`.", "faint")
            as_a_class = conversation.confirm("Use the class settings?", *intro, *about, default=True)
            intro = []
        line += self._edition(conversation)
        for rule in game.house_rules:
            if rule.question:
                choice = conversation.pick(rule.question, [": ".join(answer) for answer in rule.answers])
                line += f" {rule.name}={rule.answers[choice][0]}"
        line = self._ask_changes(conversation, line, game.class_rules if as_a_class else "", intro)
        phones = as_a_class or not players or conversation.confirm("Show one code for everyone's phone?", default=True)
        return Answers(line, as_a_class, phones)

    def preview_players(self, text: str) -> str:
        """Who would be seated, were this the answer to the question of the players."""
        try:
            players = self._players(text)
        except Refusal:
            return ""
        return f"{counted(len(players), 'player')}: {', '.join(players)}" if players else ""

    def _ask_players(self, conversation: Conversation, last_players: list[str]) -> tuple[str, ...]:
        game = self.game
        hint = f"{game.seats[0]} to {game.seats[-1]} names, going round to the left: Ann, Bob, Mary Jo."
        again = last_players if len(last_players) in game.seats else []
        if game.class_rules:
            hint += " Or `class`: pupils type their own."
        if again:
            hint += f" Enter takes {listed(again) if len(again) <= NAMES_SHOWN else f'the same {len(again)}'} again."
        question = Question(
            key=PLAYERS_QUESTION, label="Players", default="\n".join(again), hint=hint, takes_a_list=True
        )
        players = conversation.ask(question, self._players)
        if len(players) != 1:
            return players
        # One name alone: the others are coming a line at a time.
        while True:
            number = len(players) + 1
            hint = "Type the next name, or press Enter alone when all are seated."
            question = Question(key=f"{PLAYERS_QUESTION} {number}", label=f"Player {number}", hint=hint)
            longer = conversation.ask(question, partial(self._with_one_more, players))
            if longer == players:
                return players
            players = longer

    def _players(self, text: str) -> tuple[str, ...]:
        game = self.game
        if text.lower() == "class" and game.class_rules:
            return ()
        names = names_in(text)
        players = self._read_names(text if names is None else _all_quoted(names))
        if len(players) != 1:
            self._require_enough(players)
        return players

    def _with_one_more(self, players: tuple[str, ...], text: str) -> tuple[str, ...]:
        if not text:
            self._require_enough(players)
            return players
        return self._read_names(_all_quoted([*players, *(names_in(text) or [text])]))

    def _require_enough(self, players: tuple[str, ...]) -> None:
        if len(players) < (fewest := self.game.seats[0]):
            raise Refusal(f"This game needs at least {fewest} players.", instead="Name them in seating order.")

    def _read_names(self, words: str) -> tuple[str, ...]:
        """Reads and checks them as a `new` line would. Stand-ins make up a table that is still too small."""
        game = self.game
        count = sum(word.key not in (",", "and", "&") for word in Words.of(words).items)
        stand_ins = [f"stand-in-{number}" for number in range(game.seats[0] - count)]
        line = " ".join(["new", game.key, *stand_ins, words])
        return opening(line, self._grammars, self._reserved, with_edition=False)[1].players[len(stand_ins) :]

    def _edition(self, conversation: Conversation) -> str:
        grammar = self._grammars.of(self.game.key)
        if grammar.base_edition:
            return ""
        options = {"The box on the table: learn it as we play": ""}
        if known := self._learned:
            about = f"The board learned so far: {grammar.describe_edition(known)}"
            options = {about: f" edition={LEARNED}", "Another box: learn it afresh (this erases nothing)": ""}
        options |= {f"No box: the invented {name} board and cards": f" edition={name}" for name in grammar.editions}
        return list(options.values())[conversation.pick("Which board?", list(options))]

    @cached_property
    def _learned(self) -> list[str]:
        """Kept, since it means opening many files and every answer runs the conversation again."""
        return learned(self._grammars.of(self.game.key), self._grammars)

    def _ask_changes(self, conversation: Conversation, line: str, presets: str, intro: list[Block]) -> str:
        game = self.game
        rules = [rule for rule in game.house_rules if not rule.question and f"{rule.name}=" not in presets]
        example = f"{rules[0].name}={rules[0].choices[1]}"
        rows = tuple((rule.options, rule.about) for rule in rules)
        intro = [*intro, Grid("House rules, each with its usual choice first", (), rows, "<<")]
        hint = f"Enter keeps them all. Or type changes, as in `{example}`."

        def read(answer: str) -> str:
            changes = _settings(game, answer)
            if stray := [word.text for word in Words.of(changes).items if "=" not in word.text and word.key != ","]:
                raise Refusal(f'"{stray[0]}" is not a house rule and its choice.', instead=f"For example: {example}")
            kept = [preset for preset in presets.split() if f"{preset.partition('=')[0]}=" not in changes.lower()]
            whole = " ".join([line, *kept, changes]).strip()
            opening(whole, self._grammars, self._reserved)
            return whole

        return conversation.ask(Question(key="changes", label="Changes", intro=tuple(intro), hint=hint), read)


def _all_quoted(names: Sequence[str]) -> str:
    return " ".join('"' + name.strip(' "').replace('"', "'") + '"' for name in names)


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
