"""Makes the inquiry for a plain question about what happened.

Each part of the inquiry has one function. It works out that part, and accounts for the cues that it has used.
"""

from referee.audit.questions.exact import has_sides
from referee.audit.questions.plain import figures, roles, times
from referee.audit.questions.plain.question import PlainQuestion
from referee.audit.questions.plain.question_words import NotUnderstood
from referee.core.hooks.answers import Happenings, Inquiry, Pick, Side, When
from referee.core.rules import Refusal


def inquiry_about(topic: Happenings, question: PlainQuestion) -> Inquiry:
    when = times.as_a_period(question.time, question.head)
    if _is_in_the_present(question):
        if not _is_about_this_year(topic, question):
            return _about_the_present_figure(topic, question)
        question.account_for("now")
        when = When(question.state.period, question.state.period)
    # "Since Year 2" may or may not take in Year 2, and "last turn" may be anyone's.
    if (question.time.relation == "since" and when != When()) or (question.time.is_a_guess and topic.is_money):
        question.is_a_guess = True
    _account_for_small_words(topic, question)
    missed = _missed(topic, question)
    player, other, side = _parties(topic, question)
    return Inquiry(
        topic,
        player,
        other,
        question.asset,
        number=_number(topic, question),
        label=_label(topic, question, when),
        side=side,
        missed=missed,
        pick=_pick(question),
        nth=_nth(topic, question),
        when=when,
    )


def _is_in_the_present(question: PlainQuestion) -> bool:
    """Whether it is like "what is the toll". "What are Ann's dividends" is about all that she has had."""
    looks_back = question.has_a_time or question.has("past", "total", "last", "ordinal", "miss", "why", "peak")
    has_an_owner = any(word.with_s for word in question.all("player"))
    is_plural = any(word.with_s for word in question.all("topic"))
    return question.has("present", "now") and not looks_back and not (has_an_owner and is_plural)


def _is_about_this_year(topic: Happenings, question: PlainQuestion) -> bool:
    """Whether it means this year's, as "what is the card" does in a game that has one card each year."""
    asks_what_it_is = question.has("be") or question.uses("whats", "does")
    return topic.once_a_period and asks_what_it_is and not question.has("how many")


def _about_the_present_figure(topic: Happenings, question: PlainQuestion) -> Inquiry:
    """In the present tense, "what is Metro's dividend" asks for its rate, and not for what it has paid."""
    if not topic.at_present:
        raise NotUnderstood
    if topic.at_present.tense == "settled":
        question.account_for("pay", "earn", "give")
    return figures.inquiry_about(topic.at_present, question)


def _account_for_small_words(topic: Happenings, question: PlainQuestion) -> None:
    """Every answer says who, when and how often, so the words that ask for those change nothing."""
    if question.has("shares") and question.has("how many") and topic.is_money and not question.asset:
        raise NotUnderstood  # The total would be in dollars, and not in shares.
    question.account_for("who", "when", "how often", "total", "overall", "to", "happen", "between")
    if topic.is_money or question.at(question.first("where")).topic:
        question.account_for("where")
    if question.asset or not topic.is_money:
        question.account_for("it")


def _missed(topic: Happenings, question: PlainQuestion) -> bool:
    """Whether the question is about what did not happen, as "why did Ann get no dividend" is."""
    could_fall_due = topic.at_present is not None
    # Without "why", only a payment that could fall due is denied: "the fee that Ruth didn't claim".
    is_denied = question.has("not") and (question.has("why") or could_fall_due)
    is_missed = question.has("miss")
    if is_denied and is_missed:
        raise NotUnderstood  # A double denial, as in "which fee did Ruth not miss", is not read.
    if question.has("why") and topic is question.answers.trades and not (is_denied or is_missed):
        raise Refusal("The record cannot say why anyone chose as they did.")
    question.account_for("why")
    if is_denied:
        question.account_for("not", "by", "down")
    if could_fall_due and question.has("would") and question.uses("have") and question.uses("been"):
        question.account_for("would")  # As in "what would the fee have been".
        return True
    question.account_for("miss")
    return is_denied or is_missed


def _parties(topic: Happenings, question: PlainQuestion) -> tuple[str | None, str | None, Side]:
    """The player whom the question is about, the other party, and whether the first paid or received."""
    player, other = [*question.players, None, None][:2]
    if not has_sides(topic):
        _account_for_verbs_without_sides(topic, question)
        return player, other, ""
    is_a_trade = topic is question.answers.trades
    if question.has("buy", "sell") and not is_a_trade:
        raise NotUnderstood
    question.account_for(*roles.VERBS, "from", "by")
    if roles.a_stock_pays(question) and not other:
        return player, None, "received" if player else ""
    return roles.sides(question, is_a_trade)


def _account_for_verbs_without_sides(topic: Happenings, question: PlainQuestion) -> None:
    """For throws, cards and the like, where nothing passes from one account to another."""
    if question.has("how much") and question.players and not question.has("asset", "cost", "label"):
        raise NotUnderstood  # "How much did Ann have after the split?" is about her cash.
    question.account_for("by", "get")  # As in "what card did Edna get".
    if topic.once_a_period and question.asset:
        question.account_for("up", "down", "change")  # As in "which card moved Metro".
    if "label" in topic.parts:
        question.account_for("cost")  # As in "what did Ann's card cost".


def _number(topic: Happenings, question: PlainQuestion) -> int | None:
    """The sum, throw or space to look for."""
    numbers = question.all("number")
    # "Why did Ann pay 900" looks for that payment. "Did Ann pay 900" is answered by what she did pay.
    is_looked_for = not topic.is_money or question.has("why", "when", "who") or question.last.has("for")
    if "number" in topic.parts and len(numbers) == 1 and is_looked_for:
        question.account_for("number")
        return numbers[0].number
    if topic.is_money and question.has("player", "asset") and not question.has("who"):
        question.drop_numbers_as_a_guess()
    return None


def _label(topic: Happenings, question: PlainQuestion, when: When) -> str:
    labels = question.all("label")
    if topic.once_a_period and (when.is_one or len(labels) == 2):
        return ""  # "Was Year 2 a bull market?" is answered by what it was.
    if len(labels) > 1:
        raise NotUnderstood
    return labels[0].text if labels else ""


def _pick(question: PlainQuestion) -> Pick:
    """The "biggest" or "smallest" is one payment. "Who paid the most" ranks the players."""
    ranking = question.ranking()
    if not ranking:
        return ""
    question.account_for("most", "least", "peak")
    opening = question.words[: question.first("most", "least")]
    # "What's the most Ann paid?" also asks for one payment.
    asks_for_one_sum = opening and all(word.has("what", "be") for word in opening) and question.has("pay")
    if question.has("peak") or asks_for_one_sum:
        return "highest" if ranking == "most" else "lowest"
    # "Who paid the most for Metro?" may be about a share's price, or about the total.
    may_be_a_price = question.asset and question.has("pay", "get") and question.has("for")
    if not question.has("who") or question.has("or", "and") or may_be_a_price:
        raise NotUnderstood
    return ranking


def _nth(topic: Happenings, question: PlainQuestion) -> int:
    """1 for the first, and so on. -1 for the last, and 0 for all of them."""
    if question.has("last time") and topic.is_money:
        raise Refusal("The record cannot say what happened in other games.", instead="For this one, say `last`.")
    words = question.all("last", "last time", "ordinal")
    if not words:
        return 0
    if len(words) > 1 or (words[0].has("ordinal") and words[0].number == 0):
        raise NotUnderstood
    question.account_for("last", "last time", "ordinal")
    return words[0].number or -1
