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


def topic_of(question: PlainQuestion) -> Topic:
    if question.has("label") or any(isinstance(topic, Happenings) for topic in question.topics):
        return _happenings_named(question)
    games_own = question.topics.difference(SHARED_FIGURES)
    if STANDINGS in question.topics and all(word.has("where") for word in question.words if word.topic in games_own):
        games_own = set()  # "Where is Ann in the standings?"
    if question.has("would", "can"):
        return _what_could_be(question, games_own)
    if games_own and question.topics - games_own - {CASH_HELD}:
        raise question.stuck_on("topic")
    if games_own and games_own <= set(question.answers.trades.covers) and question.asset and question.has("buy", "for"):
        return question.answers.trades  # "Did Ann buy Metro on margin?"
    if (
        question.has("why")
        and question.has("have")
        and question.asset
        and not (question.topics or question.has("not", *roles.VERBS))
    ):
        question.drop("number")
        return HANDOVERS  # "Why does Ann have 30 Metro?"
    if games_own and question.has("when"):
        return _happenings_behind(question, games_own, is_money=False)
    getter = question.at(question.first("get") - 1)
    if (
        question.has("peak")
        and question.has("get")
        and getter.has("topic", "asset")
        and not question.has("for", "from")
    ):
        question.drop("get")  # In "how low did Ann's cash get", nothing is received.
    verbs = question.all(*roles.VERBS)
    if (
        verbs
        and all(verb.has("have") for verb in verbs)
        and not (question.has_a_time or question.has("past", "from", "for"))
    ):
        question.take("get")  # In "what's Bob got", nothing is received.
    elif verbs and not _asks_a_posted_price(question):
        return _happenings_behind(question, games_own, is_money=True) if games_own else _by_its_verb(question)
    elif not question.topics and (question.has("miss") or (question.has("from") and len(question.players) == 2)):
        return question.answers.payments
    return _covering(question, games_own) if games_own else _shared_figure(question)


def _asks_a_posted_price(question: PlainQuestion) -> bool:
    """As "what did Metro cost" does. Where deals go by the throw, only a deal can say what a stock did cost."""
    goes_by_the_throw = bool(question.asset) and question.has("past") and not question.answers.income
    return question.has("cost") and not question.players and not goes_by_the_throw


def _covering(question: PlainQuestion, topics: set[Topic]) -> Topic:
    """The narrowest topic that takes in all of these."""
    fitting = [one for one in topics_of(question.context.game) if topics <= {one, *one.covers}]
    if not fitting:
        raise question.stuck_on("topic")
    return min(fitting, key=lambda one: (one not in topics, len(one.covers)))


def _happenings_named(question: PlainQuestion) -> Topic:
    payments = question.answers.payments
    # In "how much money in dividends" and "toll payments", the general word adds nothing.
    topics = question.topics - {CASH_HELD, PRICE, payments} or question.topics & {payments}
    named = _covering(question, topics) if topics else None
    if CASH_HELD in question.topics and isinstance(named, Happenings) and not (named.is_money or question.has("label")):
        raise question.stuck_on("topic")
    if question.has("label"):
        is_about_money = question.has("pay", "cost", "charge", "how much") or (
            not named and question.has("earn", "total")
        )
        if "label" in payments.parts and is_about_money:
            return payments
        labelled = [one for one in question.answers.topics if "label" in one.parts]
        named = named or (labelled[0] if len(labelled) == 1 else None)
    if not named:
        raise question.stuck_on("label")
    return named


def _what_could_be(question: PlainQuestion, games_own: set[Topic]) -> Topic:
    """Only what a holding would fetch today, and what a player can afford, are in the books."""
    means = question.answers.means
    if question.has_a_time or question.uses("have", "had"):
        raise Refusal("The record cannot say what might have been.")
    if question.has("can") and means and games_own <= {means} and (games_own or question.has("buy", "pay")):
        question.take("can", "buy", "pay", "most")
        question.drop("number")
        return means
    is_a_sale = question.has("get", "cost") or (question.has("sell") and not question.has("if"))
    is_of_stock = question.asset or question.has("sell", "shares")
    if (
        question.topics - {PRICE, CASH_HELD}
        or not (is_a_sale and is_of_stock)
        or question.players[1:]
        or question.has("who")
    ):
        raise Refusal("The record cannot say what might be.")
    question.take("would", "can", "get", "sell", "cost", "it", "his")
    if question.has("sell") and question.take("if", "he"):  # "If he sold" is not about the past.
        question.drop("sell")
    if (
        question.has("can") and question.has("sell") and question.players
    ):  # "Can Ann sell 10 Metro?" asks what she holds.
        question.drop("number")
    if question.has("number", "cost") or not question.players:
        question.players = []
        return PRICE
    return HOLDINGS


def _happenings_behind(question: PlainQuestion, figures: set[Topic], is_money: bool) -> Topic:
    """As in "when did Ruth get her corner", and "what has she made from her corner"."""
    happenings = [one for one in question.answers.topics if isinstance(one, Happenings) and one.is_money == is_money]
    fitting = [one for one in happenings if figures <= set(one.covers)]
    # "What did she pay for her corner" may be about the stock, and not the fees. Margin has no such price.
    asks_its_price = question.has("cost") or (question.has("pay") and question.has("for") and question.has("his"))
    is_what_it_cost = asks_its_price and not figures <= set(question.answers.trades.covers)
    if not fitting or is_what_it_cost or (is_money and not question.has("how much", "what")):
        raise question.stuck_on("topic")
    return max(fitting, key=lambda one: len(one.covers))


def _by_its_verb(question: PlainQuestion) -> Topic:
    answers = question.answers
    if question.topics - {CASH_HELD, PRICE} or (question.has("buy") and question.uses("cash")):
        raise question.stuck_on("topic")
    if answers.income and roles.a_stock_pays(question):
        return answers.income
    if question.has("buy", "sell") and not (question.has("earn") and question.has("how much", "from")):
        return answers.trades
    if question.has("earn") and answers.income and question.asset and question.asset not in question.state.quotes():
        return answers.income  # What has no price can make nothing else.
    if question.has("earn") and not (question.has("from") and len(question.players) == 2):
        raise Refusal("I cannot tell what counts as made.", instead="Ask what was paid or received, or for the worth.")
    if question.asset or question.has("shares"):
        return _dealings_in_a_stock(question)
    is_money = question.has("how much", "not") or CASH_HELD in question.topics
    if not is_money and (
        question.has("give") or (question.has("get") and len(question.players) == 2 and not question.has("pay"))
    ):
        return HANDOVERS  # It may have been stock as well as cash.
    return answers.payments


def _dealings_in_a_stock(question: PlainQuestion) -> Topic:
    answers = question.answers
    if question.has("get", "give") and not question.has("for", "pay", "not"):
        stock_at = question.first("asset", "shares")
        is_money = question.at(stock_at - 1).has("from") or question.at(stock_at - 2).has("from")
        is_money |= question.has("how much", "what") and stock_at > roles.verb_at(question)
        return answers.payments if is_money else HANDOVERS
    # Where stocks pay no income, they bring fees and tolls, and "paid for Motors" takes those in too.
    may_be_a_fee = bool(question.asset) and not (answers.income or question.has("cost", "get", "give", "his"))
    # The price of a deal includes what was borrowed, and so is not the cash that was paid.
    is_a_deal = len(question.players) < 2 and not (question.has("not", "why", "charge") or question.uses("cash"))
    is_a_deal &= not roles.is_passive(
        question, roles.verb_at(question)
    )  # One who "was paid for Metro" may have held it.
    return answers.trades if is_a_deal and not may_be_a_fee else answers.payments


def _shared_figure(question: PlainQuestion) -> Topic:
    topics = question.topics
    is_a_place = question.has("ordinal", "last") and not (topics or question.asset or question.has("shares"))
    if STANDINGS in topics or is_a_place:
        return PRICE if question.asset and not question.players and question.uses("doing") else STANDINGS
    if PRICE in topics or question.take("cost"):
        if len(topics) > 1:
            raise question.stuck_on("topic")
        return PRICE
    if question.asset or question.has("shares") or HOLDINGS in topics:
        return _price_or_holding(question)
    if topics:
        return _covering(question, topics)
    if question.uses("move", "moved") and (question.players or question.has("who")):
        raise question.stuck_on("change")  # A piece moves, and not a fortune.
    if question.has("up", "down", "change") and (question.players or (question.has("who") and question.has("most"))):
        question.is_a_guess = True
        return WORTH
    is_the_top_mover = question.has("up", "down") and question.has("most") and question.has("what")
    if is_the_top_mover or question.has("dear"):
        return PRICE
    if question.players and question.has("who") and question.has("be") and len(question.words) == 3:
        return STANDINGS  # "Who is Rich?"
    is_someones = bool(question.players) or question.has("who", "everyone", "he")
    if (question.has("have") and is_someones) or len(question.words) == len(question.players) == 1:
        return CASH_HELD if question.has("how much", "most", "least") else HOLDINGS
    raise Unaccounted


def _price_or_holding(question: PlainQuestion) -> Topic:
    topics = question.topics
    if CASH_HELD in topics and WORTH not in topics and question.has("asset", "most", "least"):
        raise question.stuck_on("topic")
    is_held = question.has("who", "how many", "left") or (question.has("have") and not question.uses("been"))
    is_held &= not question.has("up", "down", "change")
    if question.players and question.has("up", "down", "change", "most", "least") and WORTH in topics:
        raise question.stuck_on("topic")  # Holdings are ranked and compared by their size, not their value.
    if (
        question.players
        and question.asset
        and not (is_held or topics or question.has("shares") or len(question.words) == 2)
    ):
        raise question.stuck_on("asset")  # "How much was Bob's Metro?" may be what he paid.
    if not (
        question.players or question.asset or topics or question.has("have", "most", "least", "up", "down", "change")
    ):
        raise question.stuck_on("shares")
    return HOLDINGS if question.players or is_held or HOLDINGS in topics else PRICE
