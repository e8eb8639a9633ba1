"""Hears a remark about an earlier entry. It offers the amendment if that is clear, or else says how to repair."""

import re

from msgspec.structs import replace

from referee.core.entries import Entry, Lesson, Roll, who
from referee.core.events import Thrown
from referee.core.rules import Refusal
from referee.core.steps import S, Step
from referee.core.text import listed
from referee.language.grammar import ParseContext
from referee.language.guessing.corrections import corrected_throw
from referee.language.guessing.meanings import likeliest_meaning
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, Said
from referee.language.guessing.spotting import spot
from referee.language.reading import read

_IS = r"\s+(?:(?:really|actually)\s+)?(?:is|was|says|said|reads|should (?:be|say|have been))\b"
_REALLY = r"[\s:,]*(?:(?:really|actually)\s+)?(?P<truth>.+)"
_LEAD_IN = r"(?:(?:oops|sorry|wait|no|actually)[\s,]+)*(?:the\s+)?"
_PERIOD = r"(?P<ago>last|this) {period}|{period} (?P<number>\d{{1,3}})"
_LESSON = re.compile(rf"{_LEAD_IN}(?P<thing>[a-z]+ \d{{1,3}}){_IS}{_REALLY}", re.I)
_SEATING = re.compile(r"\b(seating|seated|sits?|sitting|(turn|player|playing|wrong) order|order of|order is)\b", re.I)
_SWAP = re.compile(r"\b(swap(ped)?|switch(ed)?|way a?round)\b", re.I)
_SLIP = re.compile(r"\b(wrong(ly)?|mistake|typo|forgot|missed|earlier|ago|last|previous|should(n't)? have)\b", re.I)

HOW_TO_REPAIR = "To repair an earlier entry, find its number with `log`. Then `amend N …` or `insert before N …`."


def amendment(line: str, context: ParseContext[S]) -> str | None:
    """It is only ever offered."""
    if not context.last or line.endswith("?"):
        return None
    when = _PERIOD.format(period=context.state.period_name)
    if found := re.fullmatch(rf"{_LEAD_IN}(?:{when}|last|previous)(?:'?s)? card{_IS}{_REALLY}", line, re.I):
        return _old_card(found, context.last, context)
    if found := _LESSON.fullmatch(line):
        return _lesson(f"teach {found['thing']}: {found['truth']}", context.last, context)
    return _last_throw(spot(line, context), context.last)


def _last_throw(said: Said, head: Step) -> str | None:
    """As in "Carl's last throw was 4 2"."""
    if not said.has_run("last", "roll") or len(said.ids(PLAYER)) != 1:
        return None
    for step in reversed(head.path()):
        throwers = [event.actor() for event in step.events if isinstance(event, Thrown)]
        if isinstance(step.entry, Roll) and throwers == said.ids(PLAYER):
            throw = corrected_throw(said.without(PLAYER), step.entry)
            return throw and f"amend {step.number} {throw}"
    return None


def _old_card(found: re.Match[str], head: Step, context: ParseContext[S]) -> str | None:
    cards = [step for step in head.path() if step.canonical.startswith("card ")]
    if found["ago"] or found["number"]:
        period = int(found["number"]) if found["number"] else head.state.period - (found["ago"].lower() == "last")
        cards = [step for step in cards if step.before.period == period]
    if not cards:
        return None
    line, then = f"card {found['truth']}", replace(context, state=cards[-1].before, last=None)
    entry = _entry(line, then) or _entry(likeliest_meaning(line, then), then)
    return f"amend {cards[-1].number} {entry.spell(then.state)}" if entry else None


def _lesson(line: str, head: Step, context: ParseContext[S]) -> str | None:
    """A lesson that corrects an old one takes its place, so that the play since is ruled again."""
    if not isinstance(lesson := _entry(line, context), Lesson):
        return None
    backdated = context.game.repairs.relearning(head, lesson)
    return (backdated[0] if backdated else lesson).spell(context.state)


def _entry(line: str | None, context: ParseContext[S]) -> Entry | None:
    """The line as it stands, or else as the box's own wording."""
    if not line:
        return None
    unasked = replace(context, conversation=None)
    try:
        reading = read(line, unasked)
    except Refusal:
        meant = context.grammar.guess_wording(line, unasked)
        try:
            reading = read(meant or line, unasked)
        except Refusal:
            return None
    return reading if isinstance(reading, Entry) else None


def pointer(line: str, context: ParseContext[S]) -> str:
    """How to make the repair that the line seems to want. Empty if it seems to want none."""
    if not context.last or line.casefold().partition(" ")[0] in {verb.name for verb in context.verbs}:
        return ""
    said = spot(line, context)
    players = said.ids(PLAYER)
    if not said.has(ASSET, NUMBER):
        if _SWAP.search(line) and len(players) == 2:
            return _reseating(context, players)
        if _SEATING.search(line):
            return _reseating(context, [])
    if said.has("that was", "make that") and len(players) == 1 and not said.has(ASSET, NUMBER):
        named = spot(context.last.canonical.replace('"', ""), context).ids(PLAYER)
        if len(named) == 2:
            both, number = listed(map(context.state.name, named)), context.last.number
            return (
                f"#{number} names both {both}: which of the two do you mean? "
                f"Type `amend {number} {context.last.canonical}` with the right names."
            )
    if found := _LESSON.fullmatch(line):
        thing = found["thing"]
        if not thing.lower().startswith("entry"):
            return f"To correct what the box says, `teach {thing}: …`. {HOW_TO_REPAIR}"
    return HOW_TO_REPAIR if found or said.has("oops", "that was", "make that") or _SLIP.search(line) else ""


def _reseating(context: ParseContext[S], pair: list[str]) -> str:
    assert context.last
    swapped = dict(zip(pair, reversed(pair), strict=True))
    seated = list(context.last.path()[0].state.names)  # A latecomer is not in entry 1.
    if not set(pair) <= set(seated):
        return HOW_TO_REPAIR
    names = " ".join(who(context.state, swapped.get(player, player)) for player in seated)
    line = f"`amend 1 new {context.game.key} {names}`"
    return f"To swap their seats: {line}." if pair else f"To correct the seating, type {line} in the right order."
