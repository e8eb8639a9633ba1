"""Who paid whom, in a plain question. The order of the words and the small words between them say."""

from referee.audit.questions.plain.question_words import CuedWord, NotUnderstood, QuestionWords
from referee.audit.questions.plain.vocabulary import Cue
from referee.core.hooks.answers import OPPOSITE, Side

VERBS: tuple[Cue, ...] = ("pay", "give", "buy", "get", "earn", "sell", "charge", "cost")
_PAYING: tuple[Cue, ...] = ("pay", "give", "buy")


def only_id(word: CuedWord) -> str:
    """The player or stock that the word names, which must be just one."""
    if len(word.ids) != 1:
        raise NotUnderstood
    return word.ids[0]


def verb_at(question: QuestionWords) -> int:
    """Where the one verb is. In "got paid", it is the second word."""
    verbs = [at for at, word in enumerate(question.words) if word.has(*VERBS)]
    if len(verbs) == 2 and question.at(verbs[0]).has("get") and is_passive(question, verbs[1]):
        return verbs[1]
    # "What did Ann get for selling Metro" and "what did Ann pay to buy Metro" each speak of one deal.
    main = [at for at in verbs if not question.at(at).has("cost")]
    go_one_way = len({question.at(at).has(*_PAYING) for at in main}) == 1
    if len(main) > 1 and not (go_one_way and len(question.all("player")) < 2):
        raise NotUnderstood
    return main[0] if main else question.first(*VERBS)


def a_stock_pays(question: QuestionWords) -> bool:
    """Whether a stock is the one that pays, as in "what did Shady pay", and not "which stock did Ann pay for"."""
    verb = verb_at(question)
    doers = [word for word in question.words[:verb] if word.has("player", "he", "asset", "shares")]
    is_the_subject = bool(doers) and doers[-1].has("asset", "shares") and not question.has("for")
    return is_the_subject and question.at(verb).has("pay", "earn", "give") and not is_passive(question, verb)


def is_passive(question: QuestionWords, verb: int) -> bool:
    """Whether the verb is passive, as "was paid" and "was Ann not paid" are, and "was the toll Ann paid" is not."""
    if not (question.at(verb).has("past") and question.at(verb).has("pay", "give", "charge")):
        return False
    at = verb - 1
    while question.at(at).has("not", "overall") and not question.at(at).has("be"):
        at -= 1
    before = question.at(at)
    return before.has("be", "get") or (before.has("player", "he") and question.at(at - 1).has("be"))


def sides(question: QuestionWords, is_a_trade: bool) -> tuple[str | None, str | None, Side]:
    """The player whom the question is about, the other party, and the first one's side."""
    verb = verb_at(question)
    word = question.at(verb)
    verbs_side: Side = "" if not word.text else "paid" if word.has(*_PAYING) else "received"
    subjects_side = OPPOSITE[verbs_side] if is_passive(question, verb) else verbs_side
    found: list[tuple[str, Side]] = []
    for at, player in enumerate(question.words):
        if not player.has("player"):
            continue
        before = question.at(at - 1)
        side: Side
        if before.has("to", "from"):
            # In "sold to Ann" and "bought from Ann", it is the goods that go that way, and not the money.
            is_of_goods = is_a_trade and not word.has("pay" if before.has("to") else "get", "earn")
            side = "received" if before.has("to") != is_of_goods else "paid"
        elif before.has("by"):
            side = verbs_side
        elif word.has("cost"):
            side = "paid"
        else:
            side = subjects_side if at < verb else OPPOSITE[subjects_side]
        found.append((only_id(player), side))
    return _player_and_other(found, question, subjects_side)


def _player_and_other(
    found: list[tuple[str, Side]], question: QuestionWords, subjects_side: Side
) -> tuple[str | None, str | None, Side]:
    """Two players must be on opposite sides. With no player, the side is that of the verb's subject."""
    found = list(dict.fromkeys(found))
    if not found:
        # "Who did the card pay" and "what has been paid in dividends" leave the side open.
        asks_who = question.has("who", "everyone") and not question.has("to", "from")
        return None, None, subjects_side if asks_who or question.has("buy", "sell") else ""
    (player, side), *others = found
    if not others:
        return player, None, side
    other, others_side = others[0]
    if len(others) > 1 or (side and side == others_side):
        raise NotUnderstood
    return player, other, side or OPPOSITE[others_side]
