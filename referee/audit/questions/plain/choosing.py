"""Finds what a plain question is about."""

from referee.audit.questions.plain import roles
from referee.audit.questions.plain.question import PlainQuestion
from referee.audit.questions.plain.question_words import Unaccounted
from referee.audit.questions.topics import (
    CASH_HELD,
    HANDOVERS,
    HOLDINGS,
    PRICE,
    SHARED_FIGURES,
    STANDINGS,
    WORTH,
    topics_of,
)
from referee.core.hooks.answers import Happenings, Topic
from referee.core.rules import Refusal


def topic_of(asked: PlainQuestion) -> Topic:
    if asked.has("label") or any(isinstance(topic, Happenings) for topic in asked.topics):
        return _happenings_named(asked)
    games_own = asked.topics.difference(SHARED_FIGURES)
    if STANDINGS in asked.topics and all(word.has("where") for word in asked.words if word.topic in games_own):
        games_own = set()  # "Where is Ann in the standings?"
    if asked.has("would", "can"):
        return _what_could_be(asked, games_own)
    if games_own and asked.topics - games_own - {CASH_HELD}:
        raise asked.stuck_on("topic")
    if games_own and games_own <= set(asked.answers.trades.covers) and asked.asset and asked.has("buy", "for"):
        return asked.answers.trades  # "Did Ann buy Metro on margin?"
    if asked.has("why") and asked.has("have") and asked.asset and not (asked.topics or asked.has("not", *roles.VERBS)):
        asked.drop("number")
        return HANDOVERS  # "Why does Ann have 30 Metro?"
    if games_own and asked.has("when"):
        return _happenings_behind(asked, games_own, is_money=False)
    getter = asked.at(asked.first("get") - 1)
    if asked.has("peak") and asked.has("get") and getter.has("topic", "asset") and not asked.has("for", "from"):
        asked.drop("get")  # In "how low did Ann's cash get", nothing is received.
    verbs = asked.all(*roles.VERBS)
    if verbs and all(verb.has("have") for verb in verbs) and not (asked.has_a_time or asked.has("past", "from", "for")):
        asked.take("get")  # In "what's Bob got", nothing is received.
    elif verbs and not _asks_a_posted_price(asked):
        return _happenings_behind(asked, games_own, is_money=True) if games_own else _by_its_verb(asked)
    elif not asked.topics and (asked.has("miss") or (asked.has("from") and len(asked.players) == 2)):
        return asked.answers.payments
    return _covering(asked, games_own) if games_own else _shared_figure(asked)


def _asks_a_posted_price(asked: PlainQuestion) -> bool:
    """As "what did Metro cost" does. Where deals go by the throw, only a deal can say what a stock did cost."""
    goes_by_the_throw = bool(asked.asset) and asked.has("past") and not asked.answers.income
    return asked.has("cost") and not asked.players and not goes_by_the_throw


def _covering(asked: PlainQuestion, topics: set[Topic]) -> Topic:
    """The narrowest topic that takes in all of these."""
    fitting = [one for one in topics_of(asked.context.game) if topics <= {one, *one.covers}]
    if not fitting:
        raise asked.stuck_on("topic")
    return min(fitting, key=lambda one: (one not in topics, len(one.covers)))


def _happenings_named(asked: PlainQuestion) -> Topic:
    payments = asked.answers.payments
    # In "how much money in dividends" and "toll payments", the general word adds nothing.
    topics = asked.topics - {CASH_HELD, PRICE, payments} or asked.topics & {payments}
    named = _covering(asked, topics) if topics else None
    if CASH_HELD in asked.topics and isinstance(named, Happenings) and not (named.is_money or asked.has("label")):
        raise asked.stuck_on("topic")
    if asked.has("label"):
        is_about_money = asked.has("pay", "cost", "charge", "how much") or (not named and asked.has("earn", "total"))
        if "label" in payments.parts and is_about_money:
            return payments
        labelled = [one for one in asked.answers.topics if "label" in one.parts]
        named = named or (labelled[0] if len(labelled) == 1 else None)
    if not named:
        raise asked.stuck_on("label")
    return named


def _what_could_be(asked: PlainQuestion, games_own: set[Topic]) -> Topic:
    """Only what a holding would fetch today, and what a player can afford, are in the books."""
    means = asked.answers.means
    if asked.has_a_time or asked.uses("have", "had"):
        raise Refusal("The record cannot say what might have been.")
    if asked.has("can") and means and games_own <= {means} and (games_own or asked.has("buy", "pay")):
        asked.take("can", "buy", "pay", "most")
        asked.drop("number")
        return means
    is_a_sale = asked.has("get", "cost") or (asked.has("sell") and not asked.has("if"))
    is_of_stock = asked.asset or asked.has("sell", "shares")
    if asked.topics - {PRICE, CASH_HELD} or not (is_a_sale and is_of_stock) or asked.players[1:] or asked.has("who"):
        raise Refusal("The record cannot say what might be.")
    asked.take("would", "can", "get", "sell", "cost", "it", "his")
    if asked.has("sell") and asked.take("if", "he"):  # "If he sold" is not about the past.
        asked.drop("sell")
    if asked.has("can") and asked.has("sell") and asked.players:  # "Can Ann sell 10 Metro?" asks what she holds.
        asked.drop("number")
    if asked.has("number", "cost") or not asked.players:
        asked.players = []
        return PRICE
    return HOLDINGS


def _happenings_behind(asked: PlainQuestion, figures: set[Topic], is_money: bool) -> Topic:
    """As in "when did Ruth get her corner", and "what has she made from her corner"."""
    happenings = [one for one in asked.answers.topics if isinstance(one, Happenings) and one.is_money == is_money]
    fitting = [one for one in happenings if figures <= set(one.covers)]
    # "What did she pay for her corner" may be about the stock, and not the fees. Margin has no such price.
    asks_its_price = asked.has("cost") or (asked.has("pay") and asked.has("for") and asked.has("his"))
    is_what_it_cost = asks_its_price and not figures <= set(asked.answers.trades.covers)
    if not fitting or is_what_it_cost or (is_money and not asked.has("how much", "what")):
        raise asked.stuck_on("topic")
    return max(fitting, key=lambda one: len(one.covers))


def _by_its_verb(asked: PlainQuestion) -> Topic:
    answers = asked.answers
    if asked.topics - {CASH_HELD, PRICE} or (asked.has("buy") and asked.uses("cash")):
        raise asked.stuck_on("topic")
    if answers.income and roles.a_stock_pays(asked):
        return answers.income
    if asked.has("buy", "sell") and not (asked.has("earn") and asked.has("how much", "from")):
        return answers.trades
    if asked.has("earn") and answers.income and asked.asset and asked.asset not in asked.state.quotes():
        return answers.income  # What has no price can make nothing else.
    if asked.has("earn") and not (asked.has("from") and len(asked.players) == 2):
        raise Refusal("I cannot tell what counts as made.", instead="Ask what was paid or received, or for the worth.")
    if asked.asset or asked.has("shares"):
        return _dealings_in_a_stock(asked)
    is_money = asked.has("how much", "not") or CASH_HELD in asked.topics
    if not is_money and (asked.has("give") or (asked.has("get") and len(asked.players) == 2 and not asked.has("pay"))):
        return HANDOVERS  # It may have been stock as well as cash.
    return answers.payments


def _dealings_in_a_stock(asked: PlainQuestion) -> Topic:
    answers = asked.answers
    if asked.has("get", "give") and not asked.has("for", "pay", "not"):
        stock_at = asked.first("asset", "shares")
        is_money = asked.at(stock_at - 1).has("from") or asked.at(stock_at - 2).has("from")
        is_money |= asked.has("how much", "what") and stock_at > roles.verb_at(asked)
        return answers.payments if is_money else HANDOVERS
    # Where stocks pay no income, they bring fees and tolls, and "paid for Motors" takes those in too.
    may_be_a_fee = bool(asked.asset) and not (answers.income or asked.has("cost", "get", "give", "his"))
    # The price of a deal includes what was borrowed, and so is not the cash that was paid.
    is_a_deal = len(asked.players) < 2 and not (asked.has("not", "why", "charge") or asked.uses("cash"))
    is_a_deal &= not roles.is_passive(asked, roles.verb_at(asked))  # One who "was paid for Metro" may have held it.
    return answers.trades if is_a_deal and not may_be_a_fee else answers.payments


def _shared_figure(asked: PlainQuestion) -> Topic:
    topics = asked.topics
    is_a_place = asked.has("ordinal", "last") and not (topics or asked.asset or asked.has("shares"))
    if STANDINGS in topics or is_a_place:
        return PRICE if asked.asset and not asked.players and asked.uses("doing") else STANDINGS
    if PRICE in topics or asked.take("cost"):
        if len(topics) > 1:
            raise asked.stuck_on("topic")
        return PRICE
    if asked.asset or asked.has("shares") or HOLDINGS in topics:
        return _price_or_holding(asked)
    if topics:
        return _covering(asked, topics)
    if asked.uses("move", "moved") and (asked.players or asked.has("who")):
        raise asked.stuck_on("change")  # A piece moves, and not a fortune.
    if asked.has("up", "down", "change") and (asked.players or (asked.has("who") and asked.has("most"))):
        asked.is_a_guess = True
        return WORTH
    is_the_top_mover = asked.has("up", "down") and asked.has("most") and asked.has("what")
    if is_the_top_mover or asked.has("dear"):
        return PRICE
    if asked.players and asked.has("who") and asked.has("be") and len(asked.words) == 3:
        return STANDINGS  # "Who is Rich?"
    is_someones = bool(asked.players) or asked.has("who", "everyone", "he")
    if (asked.has("have") and is_someones) or len(asked.words) == len(asked.players) == 1:
        return CASH_HELD if asked.has("how much", "most", "least") else HOLDINGS
    raise Unaccounted


def _price_or_holding(asked: PlainQuestion) -> Topic:
    topics = asked.topics
    if CASH_HELD in topics and WORTH not in topics and asked.has("asset", "most", "least"):
        raise asked.stuck_on("topic")
    is_held = asked.has("who", "how many", "left") or (asked.has("have") and not asked.uses("been"))
    is_held &= not asked.has("up", "down", "change")
    if asked.players and asked.has("up", "down", "change", "most", "least") and WORTH in topics:
        raise asked.stuck_on("topic")  # Holdings are ranked and compared by their size, not their value.
    if asked.players and asked.asset and not (is_held or topics or asked.has("shares") or len(asked.words) == 2):
        raise asked.stuck_on("asset")  # "How much was Bob's Metro?" may be what he paid.
    if not (asked.players or asked.asset or topics or asked.has("have", "most", "least", "up", "down", "change")):
        raise asked.stuck_on("shares")
    return HOLDINGS if asked.players or is_held or HOLDINGS in topics else PRICE
