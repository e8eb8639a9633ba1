"""The verbs that ask how the game stands."""

from functools import partial

from referee.audit.questions.verb import in_plain_words
from referee.core.rules import SOURCES, Refusal
from referee.core.state import Named, State
from referee.core.views import Document, Grid, Text
from referee.language.grammar import ParseContext, Query, Verb, always
from referee.language.guessing.questions import is_an_order_to_show
from referee.language.guessing.spotting import spot
from referee.language.words import Words
from referee.record.history import History
from referee.views import standings


def _show(history: History, words: Words, context: ParseContext[State]) -> Query:
    moment, game = history.now, history.game
    part = words.take("board", "cards", "edition")
    if part == "board":
        return Query(lambda: game.views.board(moment.state))
    if part:
        cards = (lesson.spell(moment.state) for lesson in game.lessons(moment.state) if lesson.is_a_card)
        lines = [card.removeprefix("teach card ") for card in cards] if part == "cards" else game.edition(moment.state)
        return Query(lambda: [Text(line) for line in lines] or [Text("Nothing is taught yet.")])
    if words.ended:
        return Query(lambda: standings.show(history, moment))
    if words.skip("saved"):
        return Query(lambda: [Text("There is no need: each entry is saved as it is made.")])
    players, length = words.candidates(context.players())
    if (
        words.done
        or (players and words.at + length == len(words.items))
        or is_an_order_to_show(spot(words.line, context))
    ):
        player = context.player(words)
        return Query(partial(standings.show_player, history, moment, player), f"shows {moment.state.name(player)}")
    return in_plain_words(history, words, context)


def _rules(words: Words, context: ParseContext[State]) -> Query:
    rules = context.game.rulebook(context.state)
    if words.ended:
        topics = {label: [r.id for r in rules.values() if r.source == source] for source, label in SOURCES.items()}
        rows = tuple((label.split(",")[-1].strip(), ", ".join(ids)) for label, ids in topics.items() if ids)
        return Query(lambda: [Grid("`rules WORD` gives any of these", (), rows, "<<")])
    if words.done:
        words.name([Named(rule, rule) for rule in rules], "a topic")
    word = words.text("a topic", 100).casefold().rstrip("=")
    stem = word.removesuffix("s") or word
    found = [rule for rule in rules.values() if stem in rule.id] or [
        r for r in rules.values() if stem in r.text.casefold()
    ]
    if not found:
        raise Refusal(f'No rule mentions "{word}".', instead="`rules` lists the topics.")

    def answer() -> Document:
        return [text for rule in found for text in (Text(rule.citation, "title"), Text(rule.text, indent=2))]

    return Query(answer)


def verbs(history: History) -> tuple[Verb[State], ...]:
    return (
        Verb(
            "show",
            partial(_show, history),
            "show the table, a player or the board",
            ("show", "show ann", "show board", "show cards", "show edition"),
            always,
            mistaken_for="who standings status score scores prices holdings balance cash",
        ),
        Verb("rules", _rules, "give a rule, and where it comes from", ("rules", "rules seal"), always),
    )
