"""Rewords what is said in a roundabout way, so that a game has fewer forms to know. A reworded line is only a guess."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.core.state import State
from referee.language.guessing.kinds import Kinds
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, UNKNOWN, Said, Term

_VERBS: Kinds = ("buy", "sell", "get", "give", "pay", "trade")
# Beside a verb, these words are probably not meant in the sense that the referee knows: "the dice show 7".
_ASIDE: set[str] = {
    "question",
    "does",
    "books",
    "ranks",
    "progress",
    "game",
    "happened",
    "left",
    "entry",
    "join",
    "last",
}
_ASIDE |= {"next", "market", "move"}


def rewordings(said: Said, state: State) -> Iterator[Said]:
    """Each is tried only if those before it mean nothing."""
    for reword in (_names_as_words, _without_the_reason, _without_what_is_kept, _without_some):
        if (reworded := reword(said)) != said:
            yield (said := reworded)
    if said.has("all but") and len(said.ids(PLAYER)) == 1:
        yield _listing_the_rest(said, state)
    names_a_trade = said.has(PLAYER) and said.has(ASSET) and said.has(NUMBER) and not said.has("books", "does")
    is_an_order = said.has(*_VERBS, "roll", "up", "down", "put", "spend") or names_a_trade
    if is_an_order and not said.has_run("next", "progress"):
        yield said.with_tokens(replace(token, kind=UNKNOWN) if token.kind in _ASIDE else token for token in said)


def _names_as_words(said: Said) -> Said:
    """In "Ann will buy max Metro", only Ann is a name, even if Will and Max are playing."""
    tokens = list(said)
    for at in range(said.first(PLAYER) + 1, len(tokens)):
        token = tokens[at]
        if token.as_a_word and said.kind_at(at - 1) not in ("to", "from", "for", "with", "and"):
            tokens[at] = replace(token.as_a_word, text=token.text, start=token.start, end=token.end)
    return said.with_tokens(tokens).without("filler")


def _without_the_reason(said: Said) -> Said:
    at = said.first("because")
    reason = said.part(at)
    if reason.has(ASSET) and reason.has(NUMBER):  # "Sells Metro to pay for 10 Valley" buys them too.
        return said.reading("because", "for")
    return said if reason.has("oops", "undo") else said.part(0, at)


def _without_what_is_kept(said: Said) -> Said:
    """ "Sells Metro and keeps Valley" is only the sale. What is kept must not change how much is sold."""
    start = said.first("keep")
    end = start + said.part(start).first("and", *_VERBS)
    kept, rest = said.part(start, end), said.with_tokens(said.tokens[:start] + said.tokens[end:])
    if not kept.only("keep", ASSET, "own", "all", "shares", UNKNOWN) or not rest.has(*_VERBS):
        return said
    if set(kept.ids(ASSET)) & set(rest.ids(ASSET)) or rest.has("everything") or not rest.has(ASSET):
        return said
    return rest if rest.has(NUMBER) or not kept.has("all") else said


def _without_some(said: Said) -> Said:
    """In "some Metro, 20 shares", the number says how many."""
    return said.without("some") if said.has(NUMBER) else said


def _listing_the_rest(said: Said, state: State) -> Said:
    """ "Everything but Metro" becomes all of each other thing that the player holds."""
    at = said.first("all but")
    spared = said.part(at + 1)
    if not spared.has(ASSET) or not spared.only(ASSET, "own", "for", "shares"):
        return said
    held = [asset.id for asset in state.assets() if state.held(said.ids(PLAYER)[0], asset.id)]
    tokens = list(said.tokens[:at])
    for asset in held:
        if asset not in spared.ids(ASSET):
            tokens += [Term("all"), Term(ASSET, ids=(asset,)), Term("and")]
    return said.with_tokens(tokens)
