"""Help, drawn from the verbs' own registry."""

from referee.core.state import Named, State
from referee.core.steps import S
from referee.core.text import sentence
from referee.core.views import Block, Document, Grid, Text
from referee.language.grammar import ParseContext, Query, Verb, always
from referee.language.words import Words


def _overview(context: ParseContext[S]) -> Document:
    waiting = context.game.views.waiting_for(context.game.waiting(context.state), context.state, context.sight)
    blocks: list[Block] = [Text(f"Now: {waiting.hint}", "title")]
    blocks += [Text(example, indent=2) for example in waiting.examples]
    blocks.append(Text("Any time: `undo` a slip, `show` the table, `why 12`. `quit` leaves, saved."))
    blocks.append(Text("`amend 12 …` repairs an older entry: `help repairs`, `help seating`."))
    blocks.append(Text("`qr join` puts the game on phones, which can then send tickets: `help tickets`."))
    blocks.append(Text("Plain words and questions work. `rules WORD` explains a [tag]."))
    blocks.append(Text(f"`help WORD` explains: {' '.join(verb.name for verb in context.verbs)}", "faint"))
    return blocks


def _repairs(context: ParseContext[S]) -> Document:
    rows = (
        ("log", "lists the entries, with their numbers"),
        ("amend 12 …", "replaces entry 12, and rules the rest again"),
        ("strike 12", "drops it"),
        ("insert before 12 …", "adds an entry that was missed"),
        ("teach …", "corrects what the referee was told of the box"),
        (f"amend 1 new {context.game.key} …", "corrects the seating order"),
    )
    return [Grid("Repairs", (), rows, "<<")]


def _seating(context: ParseContext[S]) -> Document:
    return [
        Text("To correct the seating, give all the names in the right order.", "title"),
        Text(f"amend 1 new {context.game.key} Ann Cy Bob", indent=2),
        Text("Each player keeps their entries and their phone. `rename` corrects a spelling."),
    ]


def _help(words: Words, context: ParseContext[S]) -> Query:
    if words.take("all"):
        rows = tuple((verb.name, verb.about) for verb in context.verbs)
        return Query(lambda: [Grid("", (), rows, "<<")])
    if words.ended:
        return Query(lambda: _overview(context))
    if words.skip("seating", "seats"):
        words.skip("order")
        return Query(lambda: _seating(context))
    if words.skip("repairs", "repair", "mistake", "mistakes", "fix", "correct"):
        return Query(lambda: _repairs(context))
    name = words.name([Named(verb.name, verb.name) for verb in context.verbs], "a command")
    verb = next(verb for verb in context.verbs if verb.name == name)
    examples = [Text(example, indent=2) for example in context.examples(verb)]
    notes = [Text(verb.note)] if verb.note else []
    return Query(lambda: [Text(f"{sentence(verb.about)}.", "title"), *examples, *notes])


HELP: Verb[State] = Verb(
    "help", _help, "say what can be typed", ("help", "help undo", "help all"), always, also=("?",), alone=("h",)
)
