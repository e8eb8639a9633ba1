"""Tells an everyday question from an entry. `show` then answers it."""

from referee.core.steps import S
from referee.core.text import quoted
from referee.language.grammar import ParseContext
from referee.language.said import ASSET, NUMBER, PLAYER, UNKNOWN, Meaning, Said

TOPICS = ("books", "ranks", "price", "progress", "afford", "owe")
_ASKING = ("question", "does", "has")


def has_a_subject(said: Said, context: ParseContext[S]) -> bool:
    return said.has(PLAYER, ASSET, "pay", *TOPICS, *context.grammar.phrasebook.topics)


def as_question(said: Said, context: ParseContext[S]) -> Meaning | None:
    phrasebook, first = context.grammar.phrasebook, said.tokens[0]
    opening = said.line.split()[0].casefold()
    asks = first.kind in ("question", "does") or opening in ("is", "are", "has", "do")
    if opening == "do" and said.line.casefold().split()[1:2] == ["not"]:  # "Do not pay" asks nothing.
        return None
    if phrasebook.awaits_wording(context.state) and not (first.text != "when" and asks):
        return Meaning(f"show {said.line}", said.plain) if said.only(PLAYER, "books") and said.has(PLAYER) else None
    if said.has("save") and said.only("save", "game", "it", "?", "everything", *_ASKING):
        return Meaning("show saved", certain=True)
    if said.has("happened") and said.only("happened", "?", *_ASKING):
        return Meaning("log", certain=True)
    if first.text == "why" and len(said.ids(ASSET)) == 1 and not said.has(PLAYER):
        return Meaning(f"why price {quoted(context.state.label(said.ids(ASSET)[0]))}", certain=True)
    if first.text == "why" and len(said.ids(PLAYER)) == 1 and not said.has(ASSET):
        return Meaning(f"why {quoted(context.state.name(said.ids(PLAYER)[0]))} cash", certain=True)
    if asks and not said.has(PLAYER, ASSET) and (topic := _rule_asked_about(said, context)):
        return Meaning(f"rules {topic}", certain=True)
    if not has_a_subject(said, context):
        return (
            Meaning("help", certain=True)
            if asks and opening in ("what", "how") and " i " in said.line.lower()
            else None
        )
    if asks:
        return Meaning(f"show {said.line}", certain=True)
    # With no question word, it must be only names and topics, as in `bob cash`.
    topics = (*TOPICS, *phrasebook.topics)
    if not said.only(PLAYER, ASSET, *topics, *_ASKING, "?", "for", "at", "left", "own", "all", "everyone", "shares"):
        return None
    names_alone = said.only(PLAYER, "?") or said.only(ASSET, "?")
    if not (said.has(*topics, "?") or (names_alone and len(said.without("?").tokens) == 1)):
        return None
    if names_alone and context.game.waiting(context.state).need == "card" and said.has(ASSET):
        return None  # It is the start of a card.
    return Meaning(f"show {said.line}", said.without("?").plain)


def _rule_asked_about(said: Said, context: ParseContext[S]) -> str | None:
    """The rule that "how does margin work" or "what is a split" is about."""
    if said.tokens[0].text not in ("what", "whats", "what's", "how", "when", "can") or said.has(NUMBER, *TOPICS):
        return None
    if said.has(*context.grammar.phrasebook.topics) and not said.has(UNKNOWN, "happened"):
        return None
    rules = context.game.rulebook(context.state)
    stems = (token.text.removesuffix("s") for token in said.tokens[1:] if len(token.text) > 3)
    return next((stem for stem in stems if any(rule.startswith(stem) for rule in rules)), None)
