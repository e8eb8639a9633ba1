"""Finds the figure that a plain question is about, when it speaks of nothing that was done."""

from referee.audit.questions.plain.question import PlainQuestion
from referee.audit.questions.plain.question_words import NotUnderstood
from referee.audit.questions.topics import CASH_HELD, HOLDINGS, PRICE, STANDINGS, WORTH, topics_of
from referee.core.hooks.answers import Topic
from referee.core.rules import Refusal


def narrowest_topic_for(question: PlainQuestion, topics: set[Topic]) -> Topic:
    """The narrowest topic that takes in all of these."""
    fitting = [topic for topic in topics_of(question.context.game) if topics <= {topic, *topic.covers}]
    if not fitting:
        raise NotUnderstood
    return min(fitting, key=lambda topic: (topic not in topics, len(topic.covers)))


def shared_figure(question: PlainQuestion) -> Topic:
    """One of the figures that every game has."""
    topics, is_about_stock = question.topics, question.asset or question.has("shares")
    is_a_place = question.has("ordinal", "last") and not (topics or is_about_stock)  # "Who is second?"
    if STANDINGS in topics or is_a_place:
        is_how_a_stock_is_doing = question.asset and not question.players and question.uses("doing")
        return PRICE if is_how_a_stock_is_doing else STANDINGS
    if PRICE not in topics:
        question.account_for("cost")
    if PRICE in topics or question.has("cost"):
        if len(topics) > 1:
            raise NotUnderstood
        return PRICE
    if is_about_stock or HOLDINGS in topics:
        return _price_or_holding(question)
    return narrowest_topic_for(question, topics) if topics else _unnamed_figure(question)


def _unnamed_figure(question: PlainQuestion) -> Topic:
    """For a question that names neither a topic nor a stock."""
    players, asks_who = question.players, question.has("who")
    if question.uses("move", "moved") and (players or asks_who):
        raise NotUnderstood  # It is a player's piece that moves, and not their worth.
    if question.has("up", "down", "change") and (players or (asks_who and question.has("most"))):
        question.is_a_guess = True
        return WORTH  # "Is Ann up?" is probably about her worth.
    if question.has("dear") or (question.has("up", "down") and question.has("most") and question.has("what")):
        return PRICE  # "What is cheapest?" and "what rose most?" rank the stocks.
    if players and asks_who and question.has("be") and len(question.words) == 3:
        return STANDINGS  # "Who is Rich?" is answered by the place of the player of that name.
    is_someones = bool(players) or question.has("who", "everyone", "he")
    is_only_a_name = len(question.words) == len(players) == 1
    if (question.has("have") and is_someones) or is_only_a_name:
        return CASH_HELD if question.has("how much", "most", "least") else HOLDINGS
    raise NotUnderstood


def _price_or_holding(question: PlainQuestion) -> Topic:
    topics, players = question.topics, question.players
    is_a_change, is_a_ranking = question.has("up", "down", "change"), question.has("most", "least")
    if CASH_HELD in topics and WORTH not in topics and (question.asset or is_a_ranking):
        raise NotUnderstood  # "How much money is in Metro?" may mean its cost or its value.
    if players and WORTH in topics and (is_a_change or is_a_ranking):
        raise NotUnderstood  # Holdings are ranked and compared by their size, not their value.
    has_it = question.has("who", "how many", "left") or (question.has("have") and not question.uses("been"))
    is_held = has_it and not is_a_change
    if players and question.asset and not (is_held or topics or question.has("shares") or len(question.words) == 2):
        raise NotUnderstood  # "How much was Bob's Metro?" may be what he paid.
    if not (players or question.asset or topics or question.has("have") or is_a_ranking or is_a_change):
        raise NotUnderstood  # "Which shares?" does not say what about them.
    return HOLDINGS if players or is_held or HOLDINGS in topics else PRICE


def what_could_be(question: PlainQuestion, own_figures: set[Topic]) -> Topic:
    """For "can" and "would". The books hold only what a player can afford, and what a holding would fetch today."""
    if question.has_a_time or question.uses("have", "had"):
        raise Refusal("The record cannot say what might have been.")
    means = question.answers.means
    if question.has("can") and means and own_figures <= {means} and (own_figures or question.has("buy", "pay")):
        question.account_for("can", "buy", "pay", "most")
        question.drop("number")
        return means
    is_a_sale = question.has("get", "cost") or (question.has("sell") and not question.has("if"))
    is_of_stock = question.asset or question.has("sell", "shares")
    says_more = question.topics - {PRICE, CASH_HELD} or len(question.players) > 1 or question.has("who")
    if says_more or not (is_a_sale and is_of_stock):
        raise Refusal("The record cannot say what might be.")
    return _what_a_sale_would_fetch(question)


def _what_a_sale_would_fetch(question: PlainQuestion) -> Topic:
    question.account_for("would", "can", "get", "sell", "cost", "it", "his")
    if question.has("sell") and question.has("if", "he"):
        question.account_for("if", "he")
        question.drop("sell")  # "If he sold" is not about the past.
    if question.has("can") and question.has("sell") and question.players:
        question.drop("number")  # "Can Ann sell 10 Metro?" asks what she holds.
    if question.has("number", "cost") or not question.players:
        question.players = []  # The price is the same for everyone.
        return PRICE
    return HOLDINGS
