"""The verbs that ask how the game stands."""

from functools import partial

from referee.core.rules import SOURCES, Refusal
from referee.core.state import Named, State
from referee.core.text import dollars, listed
from referee.core.views import Block, Document, Grid, Text
from referee.language.grammar import ParseContext, Query, Verb, always
from referee.language.guessing.questions import asks_outright, has_a_subject, is_an_order_to_show
from referee.language.guessing.said import PLAYER, Said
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
        lead = "teach card " if part == "cards" else ""
        lines = (line.removeprefix(lead) for line in game.edition(moment.state) if line.startswith(lead))
        return Query(lambda: [Text(line) for line in lines] or [Text("Nothing is taught yet.")])
    if words.ended:
        return Query(lambda: standings.show(history, moment))
    if words.skip("saved"):
        return Query(lambda: [Text("There is no need: each entry is saved as it is made.")])
    players, length = words.candidates(context.players())
    said = spot(words.remaining(), context)
    is_a_name = players and words.at + length == len(words.items)
    is_an_order = is_an_order_to_show(spot(words.line, context)) and not asks_outright(said)
    if is_a_name or is_an_order or not has_a_subject(said, context):
        player = context.player(words)
        return Query(partial(standings.show_player, history, moment, player), f"shows {moment.state.name(player)}")
    words.at = len(words.items)
    return Query(partial(_answer, history, said, context), "answers the question")


def _answer(history: History, said: Said, context: ParseContext[State]) -> Document:
    """The books of anyone named, then the short answer, which must stay on screen. Failing both, the whole table."""
    moment, state = history.now, history.now.state
    facts = [Text(fact, "loud") for fact in context.grammar.phrasebook.facts(said, state)]
    if said.has("ranks") or (said.has("books") and said.uses("the most", "most", "least") and not said.has(PLAYER)):
        return [*facts, *_ranks(state)]
    # "He" or "she" is whoever the table is waiting for.
    players = said.ids(PLAYER) or (history.game.waiting(state).players if said.has("he") else ())
    if facts and not said.has("books", "has", "sell"):
        players = ()
    books = [block for player in players for block in standings.show_player(history, moment, player)]
    return [*books, *facts] or standings.show(history, moment)


def _ranks(state: State) -> list[Block]:
    grid, first = standings.standings(state), [place for place in state.standings() if place.rank == 1]
    if grid.note or not first:
        return [grid]
    names = listed(state.name(place.player) for place in first)
    return [grid, Text(f"In the lead: {names}, worth {dollars(first[0].worth)}.", "loud")]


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
            "show the table, a player or the board, or answer a question",
            ("show", "show ann", "show board", "show cards", "show edition"),
            always,
            mistaken_for="who standings status score scores prices holdings balance cash",
        ),
        Verb("rules", _rules, "give a rule, and where it comes from", ("rules", "rules seal"), always),
    )
