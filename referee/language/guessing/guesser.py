"""Finds what a line means when it is not in the referee's own language.

`spotting` picks out what the line holds, and each game proposes entries that account for all of it. If just one of
them is legal, that is the meaning. It is entered at once only if nothing about it was assumed; otherwise it is offered.
"""

from collections.abc import Sequence
from itertools import accumulate, product
from math import prod

from msgspec.structs import replace

from referee.core.entries import Repair
from referee.core.rules import Refusal
from referee.core.spelling import nearest
from referee.core.steps import S
from referee.language.errors import Guessed
from referee.language.grammar import ParseContext, Reading
from referee.language.guessing import amending, everyday
from referee.language.guessing.chat import clauses, may_change_the_order
from referee.language.guessing.pointers import how_to_dispute, how_to_repair
from referee.language.guessing.questions import answer_to, as_question, asks_outright
from referee.language.guessing.spotting import spot
from referee.language.guessing.taking_back import taking_back
from referee.language.reading import read
from referee.language.speech.kinds import Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, UNKNOWN, OrderWords, Proposal
from referee.language.splitting import clean, parts_of

LONGEST_LINE = 300
_MOST_WAYS = 16  # Of settling the names in one line that could each be several.
_TELLING: Kinds = (PLAYER, ASSET, "buy", "sell", "undo")
_ASKING: Kinds = ("question", "does", "books", "ranks", "progress", "happened", "left", "entry")


def certain_meaning(line: str, context: ParseContext[S]) -> Proposal | None:
    """What the line means, if every word and sign in it is accounted for."""
    if len(line) > LONGEST_LINE:
        return None
    words = spot(line, context)
    meant = _meaning(words, context) if words.plain or (words.tokens and as_question(words, context)) else None
    if not meant and _can_only_be_a_question(words, context):
        return Proposal(certain=True, question=words.line)
    return meant if meant and meant.certain and _keeps_to_its_command(meant, line, context) else None


def _can_only_be_a_question(words: OrderWords, context: ParseContext[S]) -> bool:
    """As "Lily's losses?" can. It gets no answer, but it is offered the nearest exact questions."""
    line = words.line
    if not line.endswith("?") or not words.has(PLAYER, ASSET) or words.has(NUMBER) or _command(line, context):
        return False
    respelt = spot(line, context, near_spellings=True)
    is_from_the_box = context.grammar.phrasebook.awaits_wording(context.state) and not words.has(PLAYER)
    return bool(respelt.unknowns) and not is_from_the_box and not _meaning(respelt, context)


def readings_of(meant: Proposal, context: ParseContext[S]) -> Sequence[Reading]:
    if meant.question:
        return [answer_to(meant.question, context).query]
    return meant.entries or [read(meant.command, context)]


def guess(line: str, context: ParseContext[S], refusal: Refusal) -> Proposal | None:
    """The likeliest meaning of a refused line. The planner drops a guess that is not legal.

    If the line seems to want a repair and none can be offered, the refusal is given a pointer to the way.
    """
    if isinstance(refusal, Guessed):
        return Proposal((refusal.entry,)) if refusal.entry else Proposal(command=refusal.line)
    try:
        line = " ".join(clean(line).split())
        wording = context.grammar.guess_wording(line, context)
        meant = Proposal((wording,)) if wording else _likeliest(line, context)
        if meant and meant.question:  # It is a question only once a name is respelt, so its exact form is offered.
            meant = Proposal(certain=True, command=answer_to(meant.question, context).exact_line)
    except Refusal:
        return None
    if meant and not _keeps_to_its_command(meant, line, context):
        return None
    if len(line) <= LONGEST_LINE and not (meant and _is_legal(meant, context)) and not _command(line, context):
        words = spot(line, context)
        # Only the words decide this. Were it the refusal, the pointer could give away a rival's hidden books.
        is_unread = not meant and (bool(words.unknowns) or words.has("oops", "not"))
        pointers = how_to_repair(words, context), how_to_dispute(words, context) if is_unread else ""
        refusal.instead = "\n".join([refusal.instead, *filter(None, pointers)])
    return meant


def _likeliest(line: str, context: ParseContext[S]) -> Proposal | None:
    """A word that is near a known one is taken for it. Unless that is a name or a verb, it may also be just chat."""
    if len(line) > LONGEST_LINE:
        return None
    words = spot(line, context)
    respelt = spot(line, context, near_spellings=True) if words.unknowns else words
    meant = _meaning(respelt, context)
    if not meant and respelt != words and respelt.all(*_TELLING) == words.all(*_TELLING):
        meant = _meaning(words, context)
    if meant and 0 < len(meant.entries) < len(parts_of(line)):
        return None  # What a semicolon parts is never one entry.
    return meant or _respelt_command(line, context)


def _command(line: str, context: ParseContext[S]) -> str:
    """The command that the line begins with, if it does."""
    first = line.partition(" ")[0].casefold().rstrip("?:,.!")
    verb = next((verb for verb in context.verbs if verb.name == first and not verb.by_player), None)
    if not verb or first in map(str.casefold, context.state.names.values()):
        return ""
    # A card may begin with any word: "Check bounces", or "strike at United Auto".
    may_be_the_boxs = line[0].isupper() or (verb.everyday and not verb.gives_way and len(line.split()) > 3)
    return "" if may_be_the_boxs and context.game.waiting(context.state).need in ("card", "space") else first


def _keeps_to_its_command(meant: Proposal, line: str, context: ParseContext[S]) -> bool:
    """`qr new` must never be offered as `next`. A question that is certain may begin with `why` or `at`."""
    if not (command := _command(line, context)):
        return True
    if not meant.entries:
        return meant.certain or meant.command.partition(" ")[0] == command
    first = meant.entries[0]
    return command == (first.kind if isinstance(first, Repair) else str(first.__struct_config__.tag).partition("-")[0])


def _respelt_command(line: str, context: ParseContext[S]) -> Proposal | None:
    """The line with a slip in its command put right, as `udno` for `undo`, or with its question mark left off."""
    if line.endswith("?"):
        return Proposal(command=line.rstrip("? ")) if line.strip("? ") else None
    typed, _, rest = line.partition(" ")
    commands = [verb.name for verb in context.verbs if not verb.by_player and verb.name[0] == typed[:1].casefold()]
    near = nearest(typed.casefold(), commands)
    # Any words at all make a note or a name, so they would confirm nothing.
    if len(near) != 1 or (near[0] in ("note", "join") and sorted(typed.casefold()) != sorted(near[0])):
        return None
    return Proposal(command=f"{near[0]} {rest}".strip()) if near[0] != typed.casefold() else None


def _meaning(words: OrderWords, context: ParseContext[S]) -> Proposal | None:
    """A line is a question if it is worded as one, or else only if it can be no entry."""
    if not words.tokens:
        return None
    asking = as_question(words, context)
    entry = None
    if not (asks_outright(words) or may_change_the_order(words)):
        entry = _entry(words, context) or _entry_among_chat(words, context) or _one_after_another(words, context)
    if asking and not (entry and _is_legal(entry, context)):
        return asking
    return entry


def _entry_among_chat(words: OrderWords, context: ParseContext[S]) -> Proposal | None:
    """Beside a verb, a reason is only chat, and so are the words that ask about the game: "the dice show 7"."""
    reason = words.part(words.first("because"))
    if not words.has("buy", "sell", "get", "give", "roll", "up", "down") or reason.has(NUMBER, "oops", "undo", "doubt"):
        return None
    order = words.part(0, words.first("because"))
    order = order.with_tokens(replace(term, kind=UNKNOWN) if term.kind in _ASKING else term for term in order)
    meant = _entry(order, context) if order != words else None
    return meant and replace(meant, certain=False)


def _one_after_another(words: OrderWords, context: ParseContext[S]) -> Proposal | None:
    """Two sentences on a line, each with a verb of its own: "Ann sells 10 Stryker, Bob passes"."""
    if words.unknowns or words.has("not", "oops", "undo", "?"):
        return None
    for end in accumulate(len(clause.tokens) for clause in clauses(words)):
        opening, rest = words.part(0, end), words.part(end + 1 if words.kind_at(end) == "and" else end)
        if rest.kind_at(0) in ("", NUMBER):
            continue
        if not rest.has(PLAYER, "progress"):  # In "Bob buys 10 Metro and is done", it is Bob who is done.
            rest = rest.with_tokens([*opening.all(PLAYER)[:1], *rest])
        first = _entry(opening, context)
        if first and first.entries and (state := _state_after(first, context)):
            second = _entry(rest, replace(context, state=state))
            if second and second.entries:
                return Proposal((*first.entries, *second.entries))
    return None


def _entry(words: OrderWords, context: ParseContext[S]) -> Proposal | None:
    if not words.tokens or words.has("doubt"):
        return None
    ways = _ways_to_settle(words)
    proposals = list(dict.fromkeys(proposal for way in ways for proposal in _proposals(way, context)))
    certain = words.plain
    if len(proposals) > 1:
        proposals = [proposal for proposal in proposals if _is_legal(proposal, context)]
        # Only a seller is told apart for certain by the books. A buyer who is short of cash may still be the one meant.
        certain &= not words.has("buy") and all(len(term.ids) == 1 for term in words.all(ASSET))
    return replace(proposals[0], certain=certain and proposals[0].certain) if len(proposals) == 1 else None


def _ways_to_settle(words: OrderWords) -> list[OrderWords]:
    """The line once for each thing that its names could mean. Its question marks are passed over."""
    options = [[replace(term, ids=(one,)) for one in term.ids] or [term] for term in words.without("?")]
    if prod(map(len, options)) > _MOST_WAYS:
        return []
    return [OrderWords(words.line, way, (*words.fillers, *words.all("?"))) for way in product(*options)]


def _proposals(words: OrderWords, context: ParseContext[S]) -> list[Proposal]:
    phrasebook = context.grammar.phrasebook
    if taken_back := taking_back(words, context):
        return taken_back
    if phrasebook.awaits_wording(context.state):
        return amending.amendments(words, context) if words.kind_at(0) in ("make that", "that was", "oops") else []
    if about_the_last := amending.amendments(words, context) or amending.repetition(words, context):
        return about_the_last
    if words.has("question") or not words.tokens:
        return []
    if words.kind_at(0) in ("oops", "that was", "make that", "and"):
        rest = words.part(1)
        return [] if rest.has("not") else [replace(found, certain=False) for found in _proposals(rest, context)]
    return phrasebook.propose(words, context) or everyday.proposals(words, context)


def _is_legal(proposal: Proposal, context: ParseContext[S]) -> bool:
    return _state_after(proposal, context) is not None


def _state_after(proposal: Proposal, context: ParseContext[S]) -> S | None:
    state = context.state
    try:
        for place, entry in enumerate(proposal.entries):
            if type(entry) in context.game.rules:
                state = context.game.decide(state, entry, -place).state  # Each newcomer needs an id of their own.
    except Refusal:
        return None
    return state
