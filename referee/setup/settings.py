"""The step of set-up that shows how the game will be played, and lets the host change any of it before it starts."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from referee.core.conversation import Conversation, Question, chosen, numbered
from referee.core.game import Game
from referee.core.paths import is_an_id, path_to_read
from referee.core.rules import COPIED, Refusal
from referee.core.state import State
from referee.core.views import Block, Text
from referee.language.opening import GROUP, edition_lines, house_rules
from referee.language.words import Words
from referee.setup.seating import ask_for_a_name
from referee.setup.topics import EDITION, Settings, Topic

_START, _OTHERS, _BACK = "y", "o", "b"


class SettingsStep:
    def __init__(
        self, conversation: Conversation, game: Game[State], topics: list[Topic], check: Callable[[Settings], object]
    ) -> None:
        """`check` refuses any settings with which the game could not start."""
        self._conversation, self._game, self._topics, self._check = conversation, game, topics, check
        self._usual = {**house_rules(game, {}), EDITION: "", GROUP: ""}
        self._settings = self._usual | {topic.name: topic.advised for topic in topics}

    def ask(self, given: Settings, intro: list[Block], asked_first: list[Topic]) -> Settings:
        """The settings that differ from the usual, once the host is content."""
        self._settings |= given
        for topic in asked_first:
            self._settings |= self._ask_about(topic, "first")
        for round_ in count(1):
            choice = self._ask_what_to_change(f"rules {round_}", intro if round_ == 1 else [])
            if choice == _START:
                break
            if isinstance(choice, Topic):
                choice = self._ask_about(choice, str(round_))
            if isinstance(choice, dict):
                self._settings |= choice
        return self._unusual(self._settings)

    def _ask_what_to_change(self, key: str, intro: list[Block]) -> Topic | Settings | str:
        """A topic, changes that were typed outright, or the key of another choice. A changed topic stays in view."""
        shown = [one for one in self._topics if one.is_common or self._settings[one.name] != one.advised]
        question = Question(
            key=key,
            label="Play it this way, or change something?",
            prompt="Which",
            intro=tuple(intro),
            choices={_START: "Play it this way", **self._labels(shown), _OTHERS: "Other house rules"},
            default=_START,
        )
        choice = self._conversation.ask(question, partial(self._read_choice, question, shown))
        if choice != _OTHERS:
            return choice
        others = [topic for topic in self._topics if topic not in shown]
        choices = {**self._labels(others), _BACK: "Back"}
        question = Question(
            key=f"{key} others", label="Other house rules", prompt="Which", choices=choices, default=_BACK
        )
        return self._conversation.ask(question, partial(self._read_choice, question, others))

    def _labels(self, topics: list[Topic]) -> dict[str, str]:
        return numbered([topic.label(self._settings) for topic in topics])

    def _read_choice(self, question: Question, topics: list[Topic], answer: str) -> Topic | Settings | str:
        if changes := _typed_changes(self._game, answer):
            return self._checked(changes)
        key = chosen({"yes": _START, "no": question.default}.get(answer.lower(), answer), question.choices)
        return topics[int(key) - 1] if key.isdigit() else key

    def _ask_about(self, topic: Topic, round_: str) -> Settings:
        """A number is its own key, so that 5 always means five years and never the fifth option."""
        if topic.name == GROUP:
            return {GROUP: ask_for_a_name(self._conversation, round_)}
        keys = [its[topic.name] if topic.takes_a_number else str(at) for at, (_, its) in enumerate(topic.options, 1)]
        options = dict(zip(keys, topic.options, strict=True))
        now = self._settings[topic.name]
        question = Question(
            key=f"rule {round_} {topic.name}",
            label=topic.title,
            prompt="Which",
            intro=(Text(topic.about),) if topic.about else (),
            choices={key: label for key, (label, _) in options.items()},
            default=now if topic.takes_a_number else next((k for k in keys if options[k][1][topic.name] == now), ""),
            takes_text=topic.takes_a_number,
            takes_a_file=topic.name == EDITION,
            hint="Or type another number." if topic.takes_a_number else "",
        )

        def read(answer: str) -> Settings:
            is_a_file = question.takes_a_file and (is_an_id(answer) or Path(answer).suffix == ".txt")
            if is_a_file and not _has_a_lesson(path_to_read(answer)):
                instead = "Choose the text file that another host has sent you, or one of these."
                raise Refusal("That file teaches nothing about a board or its cards.", instead=instead)
            if is_a_file or topic.takes_a_number:
                return self._checked({topic.name: answer})
            return self._checked(options[chosen(answer, question.choices)][1])

        return self._conversation.ask(question, read)

    def _checked(self, changes: Settings) -> Settings:
        """The changes, with each house rule's value spelled as the record has it."""
        self._check(self._unusual(self._settings | changes))
        spelled = house_rules(self._game, {name: value for name, value in changes.items() if name != EDITION})
        return {
            name: value if spelled.get(name, COPIED) == COPIED else spelled[name] for name, value in changes.items()
        }

    def _unusual(self, settings: Settings) -> Settings:
        return {name: value for name, value in settings.items() if value != self._usual.get(name)}


def _has_a_lesson(path: Path) -> bool:
    return any(line.lower().startswith(("teach", "forget")) for _, line in edition_lines(path))


def _typed_changes(game: Game[State], answer: str) -> Settings:
    """Reads `margin=on`, `margin on`, `with margin` and `5 years`. An answer with no such words has no changes."""
    names = "|".join(rule.name for rule in game.house_rules)
    answer = re.sub(r"\s*=\s*", "=", answer)
    for rule in game.house_rules:
        if rule.choices == ("off", "on"):
            answer = re.sub(rf"\b(no|without) {rule.name}\b", f"{rule.name}=off", answer, flags=re.IGNORECASE)
            answer = re.sub(rf"\bwith {rule.name}\b(?!=| on| off)", f"{rule.name}=on", answer, flags=re.IGNORECASE)
    answer = re.sub(rf"\b({names}) (\S+)|(\d+) ({names})\b(?!=)", r"\1\4=\2\3", answer, flags=re.IGNORECASE)
    if "=" not in answer:
        return {}
    typed = [word.text.rstrip(",") for word in Words.of(answer).items if word.key not in (",", "and")]
    if stray := [text for text in typed if "=" not in text]:
        raise Refusal(f'"{stray[0]}" is not a house rule and its choice.', instead="For example: cash=3000")
    return {name.lower(): value for name, _, value in (text.partition("=") for text in typed)}
