"""Who paid whom, in a plain question. The order of the words and the small words between them say."""

from referee.audit.questions.plain.question_words import CuedWord, QuestionWords, Unaccounted
from referee.audit.questions.plain.vocabulary import Cue
from referee.core.hooks.answers import OPPOSITE, Side

VERBS: tuple[Cue, ...] = ("pay", "give", "buy", "get", "earn", "sell", "charge", "cost")
_PAYING: tuple[Cue, ...] = ("pay", "give", "buy")


def only_id(word: CuedWord) -> str:
    if len(word.ids) != 1:
        raise Unaccounted(word)
    return word.ids[0]


def verb_at(heard: QuestionWords) -> int:
    """Where the one verb is. In "got paid", it is the second word."""
    verbs = [at for at, word in enumerate(heard.words) if word.has(*VERBS)]
    if len(verbs) == 2 and heard.at(verbs[0]).has("get") and is_passive(heard, verbs[1]):
        return verbs[1]
    # "What did Ann get for selling Metro" and "what did Ann pay to buy Metro" each speak of one deal.
    main = [at for at in verbs if not heard.at(at).has("cost")]
    go_one_way = len({heard.at(at).has(*_PAYING) for at in main}) == 1
    if len(main) > 1 and not (go_one_way and len(heard.all("player")) < 2):
        raise Unaccounted(heard.at(main[-1]))
    return main[0] if main else heard.first(*VERBS)


def a_stock_pays(heard: QuestionWords) -> bool:
    """As in "what did Shady pay", and not "which stock did Ann pay for"."""
    verb = verb_at(heard)
    doers = [word for word in heard.words[:verb] if word.has("player", "he", "asset", "shares")]
    is_the_subject = bool(doers) and doers[-1].has("asset", "shares") and not heard.has("for")
    return is_the_subject and heard.at(verb).has("pay", "earn", "give") and not is_passive(heard, verb)


def is_passive(heard: QuestionWords, verb: int) -> bool:
    """As "was paid" and "was Ann not paid" are, and "was the toll Ann paid" is not."""
    if not (heard.at(verb).has("past") and heard.at(verb).has("pay", "give", "charge")):
        return False
    at = verb - 1
    while heard.at(at).has("not", "overall") and not heard.at(at).has("be"):
        at -= 1
    before = heard.at(at)
    return before.has("be", "get") or (before.has("player", "he") and heard.at(at - 1).has("be"))


def sides(heard: QuestionWords, is_a_trade: bool) -> tuple[str | None, str | None, Side]:
    """The player whom the question is about, the other party, and the first one's side."""
    verb = verb_at(heard)
    word = heard.at(verb)
    own: Side = "" if not word.text else "paid" if word.has(*_PAYING) else "received"
    subjects = OPPOSITE[own] if is_passive(heard, verb) else own
    found: list[tuple[str, Side]] = []
    for at, player in enumerate(heard.words):
        if not player.has("player"):
            continue
        before = heard.at(at - 1)
        side: Side
        if before.has("to", "from"):
            # In "sold to Ann" and "bought from Ann", it is the goods that go that way, and not the money.
            is_of_goods = is_a_trade and not word.has("pay" if before.has("to") else "get", "earn")
            side = "received" if before.has("to") != is_of_goods else "paid"
        elif before.has("by"):
            side = own
        elif word.has("cost"):
            side = "paid"
        else:
            side = subjects if at < verb else OPPOSITE[subjects]
        found.append((only_id(player), side))
    return _settled(found, heard, subjects)


def _settled(
    found: list[tuple[str, Side]], heard: QuestionWords, subjects: Side
) -> tuple[str | None, str | None, Side]:
    found = list(dict.fromkeys(found))
    if not found:
        # "Who did the card pay" and "what has been paid in dividends" leave the side open.
        asks_who = heard.has("who", "everyone") and not heard.has("to", "from")
        return None, None, subjects if asks_who or heard.has("buy", "sell") else ""
    (player, side), *others = found
    if not others:
        return player, None, side
    other, others_side = others[0]
    if len(others) > 1 or (side and side == others_side):
        raise Unaccounted(heard.all("player")[-1])
    return player, other, side or OPPOSITE[others_side]
