"""Help, drawn from the verbs' own registry."""

from referee.core.state import Named, State
from referee.core.steps import S
from referee.core.text import sentence
from referee.core.views import Block, Document, Grid, Text
from referee.language.grammar import ParseContext, Query, Verb, always
from referee.language.words import Words


def _overview(context: ParseContext[S]) -> Document:
    waiting = context.game.waiting(context.state)
    blocks: list[Block] = [Text(f"Now: {waiting.hint}", "title")]
    blocks += [Text(example, indent=2) for example in waiting.examples]
    blocks.append(Text("Any time: `undo` a slip, `show` the table, `why 12`. Ctrl-D leaves, saved."))
    blocks.append(Text("`qr join` puts the game on phones, which can then send tickets: `help tickets`."))
    blocks.append(Text("Plain words and questions work. Tab completes. `rules WORD` explains a [tag]."))
    blocks.append(Text(f"`help WORD` explains: {' '.join(verb.name for verb in context.verbs)}", "faint"))
    return blocks


def _help(words: Words, context: ParseContext[S]) -> Query:
    if words.take("all"):
        rows = tuple((verb.name, verb.about) for verb in context.verbs)
        return Query(lambda: [Grid("", (), rows, "<<")])
    if words.ended:
        return Query(lambda: _overview(context))
    name = words.name([Named(verb.name, verb.name) for verb in context.verbs], "a command")
    verb = next(verb for verb in context.verbs if verb.name == name)
    examples = [Text(example, indent=2) for example in context.examples(verb)]
    notes = [Text(verb.note)] if verb.note else []
    return Query(lambda: [Text(f"{sentence(verb.about)}.", "title"), *examples, *notes])


HELP: Verb[State] = Verb(
    "help", _help, "say what can be typed", ("help", "help undo", "help all"), always, also=("?",), alone=("h",)
)
