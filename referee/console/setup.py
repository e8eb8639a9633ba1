"""Before the first prompt: offers the saved games, or sets a new one up by asking."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from referee.console.dialogues import menu, pick
from referee.console.listing import describe
from referee.console.phones import RESERVED
from referee.console.prompt import Ask, Prompt
from referee.core.rules import Refusal
from referee.core.text import counted, listed, quoted
from referee.core.views import Grid, Text
from referee.language.grammar import Grammar
from referee.language.opening import LEARNED
from referee.language.words import Words, clean
from referee.table import Grammars, Table, learned, opening, saved_tables

T = TypeVar("T")
_GAMES_LISTED = 8


class _Started(Exception):
    """The host typed a whole `new` line, which answers every question."""

    def __init__(self, table: Table) -> None:
        self.table = table


class SetUp:
    def __init__(self, prompt: Prompt, path: Path | None, grammars: Grammars) -> None:
        self._prompt, self._path, self._grammars = prompt, path, grammars
        self._last_players: list[str] = []

    def run(self) -> tuple[Table, bool, bool]:
        """The table, whether it is new, and whether it was set up by questions."""
        self._prompt.say([Text("Table Referee", "title")])
        try:
            if not self._path and (table := self._saved_game()):
                return table, False, False
            return self._new_game(), True, True
        except _Started as started:
            return started.table, True, False

    def _ask(self, label: str, hint: str, accept: Callable[[str], T], default: str = "", **more: Any) -> T:
        def answer(line: str) -> T | _Started:
            if line.lower() in ("quit", "exit"):
                raise EOFError
            if line.lower() in ("help", "?"):
                raise Refusal(f"{hint} Ctrl-D leaves.")
            if re.match(r"new\s+(?!game$)\S", line, re.IGNORECASE) and not more.get("one_line"):
                return _Started(Table.create(line, self._path, self._grammars, RESERVED))
            return accept(line)

        result = self._prompt.ask(
            Ask(label=label, accept=answer, hint=lambda: hint, default=default, cancellable=False, **more)
        )
        if isinstance(result, _Started):
            raise result
        return result

    def _choose(self, title: str, options: list[str]) -> int:
        self._prompt.say([menu(title, options)])
        return self._ask("Which", "Type its number. Enter takes 1.", partial(pick, options=options), "1")

    def _saved_game(self) -> Table | None:
        saved = list(islice(saved_tables(self._grammars), _GAMES_LISTED))
        self._prompt.say([Text(str(trouble), "bad") for trouble in saved if not isinstance(trouble, Table)])
        tables = sorted((table for table in saved if isinstance(table, Table)), key=lambda table: table.state.finished)
        if not tables:
            return None
        self._last_players = list(next(table for table in saved if isinstance(table, Table)).state.names.values())
        options = [*map(describe, tables), "New game"]
        self._prompt.say([menu("Go on with a game, or start one", options)])
        default = len(options) if tables[0].state.finished else 1

        def reopen(line: str) -> Table | None:
            choice = len(tables) if line.lower() == "n" else pick(line, options)
            return Table(tables[choice].path, self._grammars, playing=True) if choice < len(tables) else None

        return self._ask(
            "Which", f"Type its number, or `n` for a new game. Enter takes {default}.", reopen, str(default)
        )

    def _new_game(self) -> Table:
        games = [grammar.game for grammar in self._grammars]
        grammar = self._grammars[self._choose("Which game is on the table?", [game.title for game in games])]
        game = grammar.game
        hint = f"{game.seats[0]} to {game.seats[-1]} names, going round to the left: Ann, Bob, Mary Jo"
        again = self._last_players if len(self._last_players) in game.seats else []
        hint += f". Enter takes {listed(again)} again." * bool(again)
        players = self._ask(
            "Players",
            hint,
            partial(self._players, grammar),
            ", ".join(again),
            one_line=True,
            preview=partial(self._roster, grammar),
        )
        line = f"new {game.key} {' '.join(map(quoted, players))}{self._edition(grammar)}"
        self._prompt.say([Text(f"{game.title} for {listed(players)}.", "title")])
        for rule in (rule for rule in game.house_rules if rule.question):
            choice = self._choose(rule.question, [": ".join(answer) for answer in rule.answers])
            line += f" {rule.name}={rule.answers[choice][0]}"
        rows = tuple((rule.options, rule.about) for rule in game.house_rules if not rule.question)
        crowd = game.crowd_advice(len(players))
        self._prompt.say(
            [
                Grid("House rules, each with its usual choice first", (), rows, "<<"),
                *[Text(crowd, "loud")] * bool(crowd),
            ]
        )
        example = next(f"{rule.name}={rule.choices[1]}" for rule in game.house_rules if not rule.question)

        def start(changes: str) -> Table:
            changes = re.sub(r"\s*=\s*", "=", "" if changes.lower() in ("no", "none", "n") else changes)
            names = "|".join(rule.name for rule in game.house_rules)
            changes = re.sub(rf"\b({names}) (\S+)|(\d+) ({names})\b(?!=)", r"\1\4=\2\3", changes, flags=re.IGNORECASE)
            if stray := [word.text for word in Words.of(changes).items if "=" not in word.text and word.key != ","]:
                raise Refusal(f'"{stray[0]}" is not a house rule and its choice.', instead=f"For example: {example}")
            return Table.create(f"{line} {changes}".strip(), self._path, self._grammars, RESERVED)

        return self._ask("Changes", f"Enter keeps them all. Or type changes, as in `{example}`.", start)

    def _players(self, grammar: Grammar[Any], line: str) -> tuple[str, ...]:
        """Commas part the names if there are any, and spaces if not. A list's bullets and numbers are dropped."""
        line = clean(line).replace(";", ",")
        if "," in line:
            names = (re.sub(r"^\s*(?:[-*•]|\d+[.)])\s+", "", name).strip(' "') for name in re.split(r",|\band\b", line))
            line = " ".join(f'"{name}"' for name in names if name)
        return opening(f"new {grammar.game.key} {line}", self._grammars, RESERVED, bare=True)[1].players

    def _roster(self, grammar: Grammar[Any], line: str) -> str:
        try:
            players = self._players(grammar, line)
        except Refusal:
            return ""
        return f"{counted(len(players), 'player')}: {', '.join(players)}"

    def _edition(self, grammar: Grammar[Any]) -> str:
        if grammar.base_edition:
            return ""
        options = {"The box on the table: learn it as we play": ""}
        if known := learned(grammar, self._grammars):
            spaces, cards = (sum(line.startswith(f"teach {kind}") for line in known) for kind in ("space", "card"))
            about = f"The board learned so far: {counted(spaces, 'space')} and {counted(cards, 'card')} taught"
            options = {about: f" edition={LEARNED}", "Another box: learn it afresh (this erases nothing)": ""}
        options |= {f"No box: the invented {name} board and cards": f" edition={name}" for name in grammar.editions}
        return list(options.values())[self._choose("Which board?", list(options))]
