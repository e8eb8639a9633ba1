"""Finds the topic of a plain question: by the topic that it names, or else by its verb, or else by its names."""

from referee.audit.questions.plain import roles
from referee.audit.questions.plain.choosing_a_figure import narrowest_topic_for, shared_figure, what_could_be
from referee.audit.questions.plain.question import PlainQuestion
from referee.audit.questions.plain.question_words import NotUnderstood
from referee.audit.questions.topics import CASH_HELD, HANDOVERS, PRICE, SHARED_FIGURES, STANDINGS
from referee.core.hooks.answers import Happenings, Topic
from referee.core.rules import Refusal


def topic_of(question: PlainQuestion) -> Topic:
    if question.has("label") or any(isinstance(topic, Happenings) for topic in question.topics):
        return _happenings_named(question)
    own_figures = _games_own_figures(question)
    if question.has("would", "can"):
        return what_could_be(question, own_figures)
    if own_figures:
        return _about_a_games_own_figure(question, own_figures)
    if _asks_how_a_holding_came(question):
        question.drop("number")
        return HANDOVERS
    _discount_get_if_nothing_is_received(question)
    if _speaks_of_a_deal_or_payment(question):
        return _by_its_verb(question)
    if _is_about_payments_without_a_verb(question):
        return question.answers.payments
    return shared_figure(question)


def _games_own_figures(question: PlainQuestion) -> set[Topic]:
    """The figures that are named and that only this game has, such as corners or margin."""
    figures = question.topics.difference(SHARED_FIGURES)
    only_by_where = all(word.has("where") for word in question.words if word.topic in figures)
    # "Where is Ann in the standings?" is not about her piece.
    return set() if STANDINGS in question.topics and only_by_where else figures


def _about_a_games_own_figure(question: PlainQuestion, figures: set[Topic]) -> Topic:
    trades = question.answers.trades
    if question.topics - figures - {CASH_HELD}:
        raise NotUnderstood
    if figures <= set(trades.covers) and question.asset and question.has("buy", "for"):
        return trades  # "Did Ann buy Metro on margin?" is about the purchase, and not the debt.
    if question.has("when"):
        return _happenings_that_concern(question, figures, is_money=False)
    _discount_get_if_nothing_is_received(question)
    if _speaks_of_a_deal_or_payment(question):
        return _happenings_that_concern(question, figures, is_money=True)
    return narrowest_topic_for(question, figures)


def _asks_how_a_holding_came(question: PlainQuestion) -> bool:
    """Whether it asks where shares came from, as in "why does Ann have 30 Metro"."""
    says_more = question.topics or question.has("not", *roles.VERBS)
    return question.has("why") and question.has("have") and bool(question.asset) and not says_more


def _discount_get_if_nothing_is_received(question: PlainQuestion) -> None:
    """Nothing is received in "how low did Ann's cash get", or in "what's Bob got"."""
    follows_a_figure = question.at(question.first("get") - 1).has("topic", "asset")
    if question.has("peak") and question.has("get") and follows_a_figure and not question.has("for", "from"):
        question.drop("get")
    if _says_got_for_has(question):
        question.account_for("get")


def _says_got_for_has(question: PlainQuestion) -> bool:
    verbs = question.all(*roles.VERBS)
    looks_back = question.has_a_time or question.has("past", "from", "for")
    return bool(verbs) and all(verb.has("have") for verb in verbs) and not looks_back


def _speaks_of_a_deal_or_payment(question: PlainQuestion) -> bool:
    """Whether a verb says that money or stock passed."""
    return question.has(*roles.VERBS) and not _says_got_for_has(question) and not _asks_a_posted_price(question)


def _asks_a_posted_price(question: PlainQuestion) -> bool:
    """Whether "what did Metro cost" asks for its price. Where deals go by the throw, it asks about a deal."""
    goes_by_the_throw = bool(question.asset) and question.has("past") and not question.answers.income
    return question.has("cost") and not question.players and not goes_by_the_throw


def _is_about_payments_without_a_verb(question: PlainQuestion) -> bool:
    """Whether it is like "what did Ann miss", and "how much has Ann had from Bob"."""
    if question.topics or _says_got_for_has(question):
        return False
    return question.has("miss") or (question.has("from") and len(question.players) == 2)


def _happenings_named(question: PlainQuestion) -> Topic:
    payments = question.answers.payments
    # In "how much money in dividends" and "toll payments", the general word adds nothing.
    topics = question.topics - {CASH_HELD, PRICE, payments} or question.topics & {payments}
    named = narrowest_topic_for(question, topics) if topics else None
    if question.has("label"):
        return _for_a_label(question, named)
    if not named or (CASH_HELD in question.topics and isinstance(named, Happenings) and not named.is_money):
        raise NotUnderstood
    return named


def _for_a_label(question: PlainQuestion, named: Topic | None) -> Topic:
    """The topic of a question that quotes a space or a card, as "how much tax did Ann pay" does."""
    answers = question.answers
    is_about_money = question.has("pay", "cost", "charge", "how much") or (not named and question.has("earn", "total"))
    if is_about_money and "label" in answers.payments.parts:
        return answers.payments
    if named:
        return named
    labelled = [topic for topic in answers.topics if "label" in topic.parts]
    if len(labelled) != 1:
        raise NotUnderstood
    return labelled[0]


def _happenings_that_concern(question: PlainQuestion, figures: set[Topic], is_money: bool) -> Topic:
    """The topic for "when did Ruth get her corner", or for "what has she made from her corner"."""
    answers = question.answers
    happenings = [topic for topic in answers.topics if isinstance(topic, Happenings) and topic.is_money == is_money]
    fitting = [topic for topic in happenings if figures <= set(topic.covers)]
    if not fitting or (is_money and not question.has("how much", "what")):
        raise NotUnderstood
    # "What did she pay for her corner" may be about the stock, and not the fees. Margin has no such price.
    asks_its_price = question.has("cost") or (question.has("pay") and question.has("for") and question.has("his"))
    if asks_its_price and not figures <= set(answers.trades.covers):
        raise NotUnderstood
    return max(fitting, key=lambda topic: len(topic.covers))


def _by_its_verb(question: PlainQuestion) -> Topic:
    answers = question.answers
    if question.topics - {CASH_HELD, PRICE} or (question.has("buy") and question.uses("cash")):
        raise NotUnderstood
    if answers.income and roles.a_stock_pays(question):
        return answers.income
    if question.has("buy", "sell") and not (question.has("earn") and question.has("how much", "from")):
        return answers.trades
    if question.has("earn"):
        if answers.income and question.asset and question.asset not in question.state.quotes():
            return answers.income  # Bonds have no price that could rise, so they make only their interest.
        if not (question.has("from") and len(question.players) == 2):
            raise Refusal("I cannot tell what counts as made.")
    if question.asset or question.has("shares"):
        return _dealings_in_a_stock(question)
    return HANDOVERS if _may_have_been_stock(question) else answers.payments


def _may_have_been_stock(question: PlainQuestion) -> bool:
    """Whether it leaves open that stock passed, and not cash, as "what did Ann give Bob" does."""
    if question.has("how much", "not") or CASH_HELD in question.topics:
        return False
    return question.has("give") or (question.has("get") and len(question.players) == 2 and not question.has("pay"))


def _dealings_in_a_stock(question: PlainQuestion) -> Topic:
    answers = question.answers
    if question.has("get", "give") and not question.has("for", "pay", "not"):
        # "What did Ann get from Metro" is about money, and "when did Ann get Metro" is about the shares.
        stock_at = question.first("asset", "shares")
        is_from_the_stock = question.at(stock_at - 1).has("from") or question.at(stock_at - 2).has("from")
        asks_for_a_sum = question.has("how much", "what") and stock_at > roles.verb_at(question)
        return answers.payments if is_from_the_stock or asks_for_a_sum else HANDOVERS
    # Where stocks pay no income, they bring fees and tolls, and "paid for Motors" takes those in too.
    may_be_a_fee = bool(question.asset) and not (answers.income or question.has("cost", "get", "give", "his"))
    # The price of a deal includes what was borrowed, and so is not the cash that was paid.
    is_about_cash = len(question.players) == 2 or question.has("not", "why", "charge") or question.uses("cash")
    # Someone who "was paid for Metro" may have held it, and not sold it.
    may_be_income = roles.is_passive(question, roles.verb_at(question))
    return answers.payments if may_be_a_fee or is_about_cash or may_be_income else answers.trades
