"""The verbs that ask how the game stands."""

import re
from functools import partial

from referee.audit.questions.verb import in_plain_words
from referee.core.rules import SOURCES, Refusal
from referee.core.state import Named, State
from referee.core.text import quoted
from referee.core.views import Document, Grid, Text
from referee.language.grammar import ParseContext, Query, Verb, always
from referee.language.guessing.questions import is_an_order_to_show
from referee.language.guessing.spotting import spot
from referee.language.words import Suggestion, Words
from referee.record.history import History
from referee.views import standings
from referee.views.record_sheet import record_sheet

# `sheet` counts only as a whole word, since `sh` is Shady.
_A_SHEET = re.compile(r"(?P<player>.+?)(?:'s)?\s+(?:record\s+)?sheet(?P<all>\s+all)?", re.IGNORECASE)
_PERIODS_AT_A_TERMINAL = 12  # The start, ten years and the Closing.


def _show(history: History, words: Words, context: ParseContext[State]) -> Query:
    moment, game = history.now, history.game
    part = words.take("board", "cards", "edition")
    if part == "board":
        return Query(lambda: game.views.board(moment.state), shows=())
    if part:
        cards = (lesson.spell(moment.state) for lesson in game.lessons(moment.state) if lesson.is_a_card)
        lines = [card.removeprefix("teach card ") for card in cards] if part == "cards" else game.edition(moment.state)
        return Query(lambda: [Text(line) for line in lines] or [Text("Nothing is taught yet.")], shows=())
    if words.ended:
        return Query(lambda: standings.show(history, moment, context.sight), shows=())
    if words.skip("saved"):
        return Query(lambda: [Text("There is no need: each entry is saved as it is made.")], shows=())
    players, length = words.candidates(context.players())
    is_a_whole_name = bool(players) and words.at + length == len(words.items)
    if not is_a_whole_name and (asked := _A_SHEET.fullmatch(words.remaining())):
        words.at = len(words.items)
        return _show_sheet(history, Words.of(asked["player"]), bool(asked["all"]), context)
    if words.done or is_a_whole_name or is_an_order_to_show(spot(words.line, context)):
        player = context.player(words)
        words.suggest(lambda: [Suggestion("sheet", "the Record Sheet")])
        return Query(
            partial(standings.show_player, history, moment, player), f"shows {moment.state.name(player)}", [player]
        )
    return in_plain_words(history, words, context)


def _show_sheet(history: History, name: Words, whole: bool, context: ParseContext[State]) -> Query:
    player = context.player(name)
    name.end()
    most = None if whole or not context.at_terminal else _PERIODS_AT_A_TERMINAL

    def answer() -> Document:
        sheet = record_sheet(history.game, history.now.head, player, most=most)
        more = Text(f"`show {quoted(context.state.name(player))} sheet all` goes back to the start.", "faint", 2)
        return [sheet] if sheet.is_whole else [sheet, more]

    return Query(answer, f"shows {context.state.whose(player)} Record Sheet", [player])


def _rules(words: Words, context: ParseContext[State]) -> Query:
    rules = context.game.rulebook(context.state)
    if words.ended:
        topics = {label: [r.id for r in rules.values() if r.source == source] for source, label in SOURCES.items()}
        rows = tuple((label.split(",")[-1].strip(), ", ".join(ids)) for label, ids in topics.items() if ids)
        return Query(lambda: [Grid("`rules WORD` gives any of these", (), rows, "<<")], shows=())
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

    return Query(answer, shows=())


def verbs(history: History) -> tuple[Verb[State], ...]:
    return (
        Verb(
            "show",
            partial(_show, history),
            "show the table, a player, their Record Sheet or the board",
            ("show", "show ann", "show ann sheet", "show board", "show cards", "show edition"),
            always,
            mistaken_for="who standings status score scores prices holdings balance cash",
        ),
        Verb("rules", _rules, "give a rule, and where it comes from", ("rules", "rules seal"), always),
    )
