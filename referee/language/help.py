"""Help, drawn from the verbs' own registry."""

from typing import Any

from referee.core.state import Named
from referee.core.text import sentence
from referee.core.views import Block, Document, Grid, Text
from referee.language.grammar import Question, Scene, Verb, always
from referee.language.words import Words


def _overview(scene: Scene[Any]) -> Document:
    waiting = scene.game.waiting(scene.state)
    blocks: list[Block] = [Text(f"Now: {waiting.hint}", "title")]
    blocks += [Text(example, indent=2) for example in waiting.examples]
    blocks.append(Text("Any time: `undo` a slip, `show` the table, `why 12` for an entry, `qr` for phones."))
    blocks.append(Text("Names and trades can be cut short. Tab completes. Ctrl-D leaves; all is saved."))
    blocks.append(Text("A [tag] names a rule: `rules WORD` gives it. `rules seal` explains the seal."))
    blocks.append(Text(f"`help WORD` explains: {' '.join(verb.name for verb in scene.verbs)}", "faint"))
    return blocks


def _help(words: Words, scene: Scene[Any]) -> Question:
    if words.take("all"):
        rows = tuple((verb.name, verb.about) for verb in scene.verbs)
        return Question(lambda: [Grid("", (), rows, "<<")])
    if words.done and words.offers is None:
        return Question(lambda: _overview(scene))
    name = words.name([Named(verb.name, verb.name) for verb in scene.verbs], "a command")
    verb = next(verb for verb in scene.verbs if verb.name == name)
    examples = [Text(example, indent=2) for example in verb.examples]
    notes = [Text(verb.note)] if verb.note else []
    return Question(lambda: [Text(f"{sentence(verb.about)}.", "title"), *examples, *notes])


HELP: Verb[Any] = Verb(
    "help", _help, "say what can be typed", ("help", "help buy", "help all"), always, also=("?",), alone=("h",)
)
