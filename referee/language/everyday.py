"""Proposes the entries that every game has: throws, payments, comings and goings, and taking back."""

import re

from referee.core.entries import who
from referee.core.state import BANK
from referee.core.steps import S
from referee.language.grammar import ParseContext
from referee.language.said import ASSET, NUMBER, PLAYER, UNKNOWN, Meaning, Said, Token

MOST_UNKNOWN = 2  # With more words than this unaccounted for, a line may well say something else.


def dice(said: Said) -> list[int]:
    """The throw that the line gives, as a total or as two dice. Empty if it gives none."""
    numbers = said.numbers
    if any(token.in_dollars for token in said):
        return []
    if said.has("snake eyes", "boxcars"):
        numbers = ([1, 1] if said.has("snake eyes") else [6, 6]) + numbers
    elif said.has("double", "both") and len(numbers) == 1:
        numbers = numbers * 2
    elif len(numbers) == 2 and numbers[0] == 2 and said.line[said.all(NUMBER)[1].start :].rstrip(" .!").endswith("s"):
        numbers = [numbers[1]] * 2  # As in `two fours`.
    if len(numbers) == 3 and re.search(r"\d\s+\d+\s+\d", said.line):
        return []  # Nothing says which of three bare numbers is the total.
    if len(numbers) == 3 and numbers[0] + numbers[1] == numbers[2]:
        numbers = numbers[:2]
    elif len(numbers) == 3 and numbers[0] == numbers[1] + numbers[2]:
        numbers = numbers[1:]
    if len(numbers) > 2 or (said.has("double") and len(set(numbers)) != 1):
        return []
    return numbers


def is_about_dice(said: Said, *more_kinds: str) -> bool:
    kinds = (NUMBER, PLAYER, UNKNOWN, "roll", "double", "snake eyes", "boxcars", "get", "he", "it", "for", "both")
    most_unknown = MOST_UNKNOWN if said.has("roll", "double") else 1
    return said.only(*kinds, "up", "own", "has", "with", *more_kinds) and len(said.all(UNKNOWN)) <= most_unknown


def roll_line(thrown: list[int]) -> str:
    return f"roll {' '.join(map(str, thrown))}"


def account_of(token: Token) -> str:
    return token.id if token.kind == PLAYER else BANK


def taking_back(said: Said, context: ParseContext[S]) -> list[Meaning]:
    apologies = ("oops", "not", "it", "last", "entry", "happened", "that was", "?")
    if said.has("redo") and said.only("redo", *apologies):
        return [Meaning("redo")]
    negated = any(token.text not in ("no", "nope") for token in said.all("not"))
    if negated or not said.has("undo", "oops"):
        return []
    if said.only("undo", *apologies):
        is_a_pause = all(token.text in ("wait", "hang on", "hold on", "actually") for token in said.without("and"))
        return [] if is_a_pause else [Meaning("undo")]
    if said.has("undo") and len(said.numbers) == 1 and said.only("undo", NUMBER, "to", "entry", "oops"):
        return [Meaning(f"{'undo to' if said.has('to') else 'strike'} {said.numbers[0]}")]
    if (
        said.has("undo")
        and context.last
        and said.only("undo", PLAYER, ASSET, NUMBER, "buy", "sell", "roll", *apologies)
    ):
        last = context.last.canonical
        named = [context.state.name(player) for player in said.ids(PLAYER)]
        named += [*map(context.state.label, said.ids(ASSET)), *map(str, said.numbers)]
        named += [token.kind for token in said.all("buy", "sell", "roll")]
        if all(re.search(rf"(?<!\w){re.escape(part)}(?!\w)", last) for part in named):
            return [Meaning("undo")]
    return []


def proposals(said: Said, context: ParseContext[S]) -> list[Meaning]:
    players, state = said.all(PLAYER), context.state
    if said.has("finish") and said.only("finish", "game", "everyone"):
        return [Meaning("finish")]
    if (
        said.has("leave", "left")
        and len(players) == 1
        and said.only("leave", "left", PLAYER, "game", "has", "get", "to")
    ):
        return [Meaning(f"{who(state, players[0].id)} leave")]
    newcomers = said.all(UNKNOWN)
    if said.has("join", "add") and newcomers and said.only("join", "add", UNKNOWN, "game", "to", "get", "has"):
        names = said.line[newcomers[0].start : newcomers[-1].end]
        return [Meaning(f"join {names}")] if len(names.split()) <= 3 else []
    return _payment(said, context)


def _payment(said: Said, context: ParseContext[S]) -> list[Meaning]:
    """Cash from one account to another. Whatever follows the sum and the two accounts is the reason."""
    head: list[Token] = []
    for token in said:
        if token.kind == "and" and any(earlier.kind == NUMBER for earlier in head):
            break
        head.append(token)
        core = Said(said.line, tuple(head))
        if len(core.all(PLAYER, "bank")) == 2 and core.numbers:
            break
    core, rest = Said(said.line, tuple(head)), Said(said.line, said.tokens[len(head) :])
    accounts, verbs = core.all(PLAYER, "bank"), core.all("pay", "give", "owe", "get")
    kinds = (PLAYER, "bank", NUMBER, "pay", "give", "owe", "get", "to", "from", "books", "has", "back")
    if not (core.only(*kinds) and len(core.numbers) == 1 and accounts and (verbs or core.has("to"))):
        return []
    if rest.has(ASSET, NUMBER, "not", "each", "per share") or len(accounts) > 2:
        return []
    marked = {core.kind_at(head.index(token) - 1): account_of(token) for token in accounts}
    first = account_of(accounts[0])
    other = account_of(accounts[1]) if len(accounts) == 2 else BANK
    receives = bool(verbs) and (verbs[-1].kind == "get" or (len(accounts) == 1 and verbs[0].start < accounts[0].start))
    source, target = (other, first) if receives else (first, other)
    if marked.get("from") == target or marked.get("to") == source:
        source, target = target, source
    if source == target:
        return []
    state = context.state
    reason = re.sub(r'[";]', "", said.line[head[-1].end :]).strip(" ,.:-()") or "by hand"
    return [Meaning(f'transfer {core.numbers[0]} from {who(state, source)} to {who(state, target)} "{reason}"')]


def respelt_command(line: str, context: ParseContext[S]) -> str | None:
    """The line with a slip of one key in its command put right, as `udno` for `undo`."""
    from rapidfuzz.distance import OSA

    first, _, rest = line.strip().partition(" ")
    typed = first.casefold()
    if len(typed) < 3 or context.grammar.phrasebook.awaits_wording(context.state):
        return None
    commands = (verb.name for verb in context.verbs if not verb.by_player and verb.name[0] == typed[0])
    near = [name for name in commands if OSA.distance(typed, name, score_cutoff=1) == 1]
    # Any words at all make a note or a name, so they would confirm nothing.
    if len(near) != 1 or (near[0] in ("note", "join") and sorted(typed) != sorted(near[0])):
        return None
    return f"{near[0]} {rest}".strip()
