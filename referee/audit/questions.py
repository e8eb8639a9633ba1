"""The verbs that ask about the game."""

from functools import partial
from typing import Any

from referee.audit import exports, standings, why
from referee.audit.checks import figure_names, read_check
from referee.audit.log import Filter, log
from referee.core.rules import SOURCES, Refusal
from referee.core.state import Named
from referee.core.views import Document, Grid, Text
from referee.language import names
from referee.language.grammar import Question, Scene, Verb, always
from referee.language.words import Words, as_number
from referee.record.history import History

_LOG_AT_A_TERMINAL = 15


def _entry_number(words: Words) -> int | None:
    number = as_number(words.peek().removeprefix("#"))
    words.at += number is not None
    return number


def entry_number(words: Words) -> int:
    if (number := _entry_number(words)) is None:
        raise words.expected("an entry's number")
    return number


def _show(history: History, words: Words, scene: Scene[Any]) -> Question:
    moment, game = history.now, history.game
    part = words.take("board", "cards", "edition")
    if part == "board":
        return Question(lambda: game.board(moment.state))
    if part:
        lead = "teach card " * (part == "cards")
        lines = (line.removeprefix(lead) for line in exports.edition(game, moment.state) if line.startswith(lead))
        return Question(lambda: [Text(line) for line in lines] or [Text("Nothing is taught yet.")])
    if words.done and words.offers is None:
        return Question(lambda: standings.show(history, moment))
    return Question(partial(standings.show_player, history, moment, scene.player(words)))


def _at(history: History, words: Words, scene: Scene[Any]) -> Question:
    return Question(partial(standings.show, history, history.at(entry_number(words))))


def read_filter(words: Words, scene: Scene[Any]) -> Filter:
    player = asset = period = None
    assets = scene.state.assets()
    while not words.done:
        if words.skip("year", "turn"):
            period = words.number(f"the {scene.state.period_name}")
            continue
        both = [*(scene.players() if player is None else ()), *(assets if asset is None else ())]
        exact = [
            p
            for p in scene.players()
            if player is None and names.closeness(words.items[words.at].text, p) == names.EXACT
        ]
        found = words.name(exact or both, f"a player, a stock or `{scene.state.period_name} N`")
        player, asset = (found, asset) if found in scene.state.names else (player, found)
    return Filter(player, asset, period)


def _log(history: History, words: Words, scene: Scene[Any]) -> Question:
    whole = words.take("all") or not (scene.at_terminal and words.done)
    only = read_filter(words, scene)
    first = 1 if whole else max(1, history.now.number - _LOG_AT_A_TERMINAL + 1)
    earlier = [Text("`log all` goes back to the start.", "faint")] * (first > 1)
    return Question(lambda: log(history, only, first) + earlier)


def _why(history: History, words: Words, scene: Scene[Any]) -> Question:
    state = scene.state
    if words.take("price"):
        stock = words.name([named for named in state.assets() if named.id in state.quotes()], "a stock")
        return Question(partial(why.why_price, history, stock))
    if words.done and words.offers is None:
        return Question(partial(why.why_entry, history, history.now.number))
    if (number := _entry_number(words)) is not None:
        return Question(partial(why.why_entry, history, history.at(number).number))
    player = scene.player(words)
    what = (
        "cash"
        if words.done and words.offers is None
        else words.name(figure_names(state, "worth"), "cash, worth or a stock")
    )
    if what == "worth":
        return Question(partial(why.why_worth, history, player))
    return Question(partial(why.why_total, history, player, state.label(what), state.totals().get(what, (what,))))


def _rules(words: Words, scene: Scene[Any]) -> Question:
    rules = scene.game.rulebook(scene.state)
    if words.done and words.offers is None:
        topics = {label: [r.id for r in rules.values() if r.source == source] for source, label in SOURCES.items()}
        rows = tuple((label.split(",")[-1].strip(), ", ".join(ids)) for label, ids in topics.items() if ids)
        return Question(lambda: [Grid("`rules WORD` gives any of these", (), rows, "<<")])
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

    return Question(answer)


def verbs(history: History) -> tuple[Verb[Any], ...]:
    return (
        Verb(
            "show",
            partial(_show, history),
            "show the table, a player, or the board",
            ("show", "show ann", "show board", "show cards", "show edition"),
            always,
            mistaken_for="who standings status score scores prices holdings balance cash",
        ),
        Verb(
            "log",
            partial(_log, history),
            "list entries, by player, stock, year or turn",
            ("log", "log all", "log ann stryker", "log year 3", "log turn 12"),
            always,
        ),
        Verb(
            "why",
            partial(_why, history),
            "explain an entry or a figure",
            ("why 12", "why ann cash", "why ann stryker", "why price stryker"),
            always,
        ),
        Verb(
            "at",
            partial(_at, history),
            "show the table as it stood after an entry",
            ("at 12",),
            always,
            mistaken_for="replay",
        ),
        Verb(
            "check",
            partial(read_check, history),
            "hold a count at the table against the books",
            ("check ann cash 1020", "check ann stryker 20", "check price stryker 76", "check turn bob"),
            always,
        ),
        Verb("rules", _rules, "give a rule, and where it comes from", ("rules", "rules split", "rules corner"), always),
    )
