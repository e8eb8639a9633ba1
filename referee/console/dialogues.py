"""Short questions put to the host: a choice, a yes or no, and a repair from its conflicts to its commit."""

from collections.abc import Sequence

from referee.audit.narration import narrate
from referee.audit.repairs import correction, read_in_the_past
from referee.console.prompt import Ask, Prompt
from referee.core.entries import Entry, Repair
from referee.core.rules import Refusal
from referee.core.state import Named
from referee.core.views import Document, Grid, Text
from referee.language import names
from referee.language.words import Words, as_number
from referee.record.judge import Conflict, trim
from referee.table import Table


def pick(line: str, options: Sequence[str]) -> int:
    """By number or by name."""
    number = as_number(line)
    found = names.best(line, [Named(str(at), option) for at, option in enumerate(options)])
    if number is not None and 1 <= number <= len(options):
        return number - 1
    if len(found) != 1:
        raise Refusal(f"Type a number from 1 to {len(options)}.")
    return int(found[0].id)


def menu(title: str, options: Sequence[str]) -> Grid:
    return Grid(title, (), tuple((str(at), option) for at, option in enumerate(options, 1)), "><")


def confirm(prompt: Prompt, question: str, default: bool) -> bool:
    def accept(line: str) -> bool:
        if line.lower() not in ("y", "yes", "n", "no"):
            raise Refusal("Type y or n.")
        return line[0] in "yY"

    return prompt.ask(
        Ask(label=f"{question} [{'Y/n' if default else 'y/N'}]", accept=accept, default="y" if default else "n")
    )


class _ByHandInstead(Exception):
    pass


class RepairDialogue:
    """Walks through each conflict, shows the consequences, asks, and commits once."""

    def __init__(self, prompt: Prompt, table: Table, repair: Repair[Entry]) -> None:
        self._prompt, self._table, self._repair = prompt, table, repair
        self._trim_all = repair.trim
        self._by_hand = correction(table.history, repair)

    def run(self, typed: str) -> Document:
        prompt, table = self._prompt, self._table
        try:
            moment = table.propose(self._repair, typed, self._resolve)
        except _ByHandInstead:
            return [block for line in self._by_hand.lines for block in table.enter(line)]
        prompt.say([Text("If this repair is made:", "title"), *narrate(table.history, moment)[1:]])
        if not confirm(prompt, "Make it?", default=False):
            raise KeyboardInterrupt
        told = table.commit(moment)
        return [told[0], *(block for block in told if not isinstance(block, Text) or block.tone in ("hands", "loud"))]

    def _resolve(self, conflict: Conflict) -> Entry | None:
        if self._trim_all and conflict.is_trade:
            return trim(conflict)
        cut = (
            f"cut it to {conflict.trimmed.spell(conflict.state)}"
            if conflict.trimmed
            else "none of it is legal: drop it"
        )
        options = {"trim": cut, "all": "trim this and every later trade"} if conflict.is_trade else {}
        options |= {"drop": "leave it out", "retype": "type another entry in its place"}
        if self._by_hand.lines and not self._by_hand.obstacle:
            options["hand"] = f"repair nothing, and instead enter: {'; '.join(self._by_hand.lines)}"
        options["cancel"] = "change nothing"
        self._prompt.say([Text(conflict.reason, "loud"), Grid("", (), tuple(options.items()), "<<")])
        words = list(options)

        def accept(line: str) -> str:
            if fitting := [word for word in words if line and word.startswith(line.lower())]:
                return fitting[0]
            raise Refusal(f"Type one of: {', '.join(words)}.")

        default = "trim" if conflict.is_trade else ""
        hint = "Type a word, or its first letter." + " Enter trims." * conflict.is_trade
        choice = self._prompt.ask(
            Ask(label=f"Entry {conflict.step.number}", accept=accept, default=default, hint=lambda: hint)
        )
        if choice in ("cancel", "hand"):
            raise KeyboardInterrupt if choice == "cancel" else _ByHandInstead
        if choice == "retype":
            return self._retype(conflict)
        self._trim_all |= choice == "all"
        return None if choice == "drop" else conflict.trimmed

    def _retype(self, conflict: Conflict) -> Entry:
        game = self._table.game

        def accept(line: str) -> Entry:
            entry = read_in_the_past(Words.of(line), self._table.scene(), conflict.state)
            game.decide(conflict.state, entry)
            return entry

        label, said = f"Entry {conflict.step.number}", conflict.step.said
        return self._prompt.ask(
            Ask(label=label, accept=accept, text=said, preview=lambda line: accept(line).spell(conflict.state))
        )
