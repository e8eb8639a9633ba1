"""Fills in a plain question about what happened."""

from msgspec.structs import replace

from referee.audit.questions.exact import has_sides
from referee.audit.questions.plain import figures, roles, times
from referee.audit.questions.plain.question import PlainQuestion
from referee.core.hooks.answers import Happenings, Inquiry, Pick, When
from referee.core.rules import Refusal


def question_about(topic: Happenings, question: PlainQuestion) -> Inquiry:
    when = times.as_a_period(question.time, question.head)
    if _is_in_the_present(question):
        if not (
            topic.once_a_period
            and (question.has("be") or question.uses("whats", "does"))
            and not question.has("how many")
        ):
            return _at_present(topic, question)
        question.take("now")
        when = When(question.state.period, question.state.period)
    if question.has("shares") and question.has("how many") and topic.is_money and not question.asset:
        raise question.stuck_on("shares")  # The total is in dollars.
    if question.has("where") and (topic.is_money or question.all("where")[0].topic):
        question.take("where")
    question.take("who", "when", "how often", "total", "overall", "to", "happen", "between")
    if question.asset or not topic.is_money:
        question.take("it")
    # "Since Year 2" may or may not take in Year 2, and "last turn" may be anyone's.
    question.is_a_guess |= question.time.relation == "since" and when != When()
    question.is_a_guess |= question.time.is_a_guess and topic.is_money
    inquiry = _with_parties(Inquiry(topic, asset=question.asset, missed=_missed(topic, question), when=when), question)
    return replace(
        inquiry,
        number=_number(topic, question),
        label=_label(topic, question, when),
        pick=_pick(question),
        nth=_nth(topic, question),
    )


def _is_in_the_present(question: PlainQuestion) -> bool:
    """As "what is the toll" is. "What's Ann paid" and "what are Ann's dividends" are about all that she has."""
    looks_back = question.has_a_time or question.has("past", "total", "last", "ordinal", "miss", "why", "peak")
    is_someones = any(word.with_s for word in question.all("player")) and any(w.with_s for w in question.all("topic"))
    return question.has("present", "now") and not looks_back and not is_someones


def _at_present(topic: Happenings, question: PlainQuestion) -> Inquiry:
    if not topic.at_present:
        raise Refusal("I am not sure what that asks.", instead="Ask what was paid or done, or see `rules`.")
    if topic.at_present.tense == "settled":
        question.take("pay", "earn", "give")
    return figures.question_about(topic.at_present, question)


def _missed(topic: Happenings, question: PlainQuestion) -> bool:
    # Without "why", only a payment that could be due is denied: "the fee that Ruth didn't claim".
    is_denied = question.has("not") and (question.has("why") or topic.at_present is not None)
    if is_denied and question.has("miss"):
        raise question.stuck_on("not")
    if question.take("why") and not is_denied and not question.has("miss") and topic is question.answers.trades:
        raise Refusal("The record cannot say why anyone chose as they did.")
    if is_denied:
        question.take("not", "by", "down")
    if topic.at_present and question.has("would") and question.uses("have") and question.uses("been"):
        return question.take("would")  # "What would the fee have been?"
    return is_denied or question.take("miss")


def _with_parties(inquiry: Inquiry, question: PlainQuestion) -> Inquiry:
    player, other = [*question.players, None, None][:2]
    if not has_sides(inquiry.topic):
        if question.has("how much") and player and not question.has("asset", "cost", "label"):
            raise question.stuck_on("how much")  # "How much did Ann have after the split?"
        if isinstance(inquiry.topic, Happenings) and inquiry.topic.once_a_period and question.asset:
            question.take("up", "down", "change")  # "Which card moved Metro?"
        question.take("by", "get")  # "What card did Edna get?"
        if "label" in inquiry.topic.parts:
            question.take("cost")
        return replace(inquiry, player=player, other=other)
    if question.has("buy", "sell") and inquiry.topic is not question.answers.trades:
        raise question.stuck_on("buy", "sell")
    question.take(*roles.VERBS, "from", "by")
    if roles.a_stock_pays(question) and not other:
        return replace(inquiry, player=player, side="received" if player else "")
    player, other, side = roles.sides(question, is_a_trade=inquiry.topic is question.answers.trades)
    return replace(inquiry, player=player, other=other, side=side)


def _number(topic: Happenings, question: PlainQuestion) -> int | None:
    numbers = question.all("number")
    # "Why did Ann pay 900" looks for that payment. "Did Ann pay 900" is answered by what she did pay.
    is_looked_for = (
        not topic.is_money or question.has("why", "when", "who") or question.at(len(question.words) - 1).has("for")
    )
    if "number" in topic.parts and len(numbers) == 1 and is_looked_for and question.take("number"):
        return numbers[0].number
    if topic.is_money and question.has("player", "asset") and not question.has("who"):
        question.doubt_numbers()
    return None


def _label(topic: Happenings, question: PlainQuestion, when: When) -> str:
    labels = question.all("label")
    if topic.once_a_period and (when.is_one or len(labels) == 2):
        return ""  # "Was Year 2 a bull market?" is answered by what it was.
    if len(labels) > 1:
        raise question.stuck_on("label")
    return labels[0].text if labels else ""


def _pick(question: PlainQuestion) -> Pick:
    if not (pick := question.take_a_ranking()):
        return ""
    opening = question.words[: question.first("most", "least")]
    is_one_sum = all(word.has("what", "be") for word in opening) and question.has("pay")  # "What's the most Ann paid?"
    if question.take("peak") or (opening and is_one_sum):
        return "highest" if pick == "most" else "lowest"
    is_of_a_price = (
        question.asset and question.has("pay", "get") and question.has("for")
    )  # It may be a share's, or the total.
    if not question.has("who") or question.has("or", "and") or is_of_a_price:
        raise question.stuck_on("most", "least")
    return pick


def _nth(topic: Happenings, question: PlainQuestion) -> int:
    if question.has("last time") and topic.is_money:
        raise Refusal("The record cannot say what happened in other games.", instead="For this one, say `last`.")
    marks = question.all("last", "last time", "ordinal")
    if len(marks) > 1 or (marks and marks[0].has("ordinal") and not marks[0].number):
        raise question.stuck_on("last", "last time", "ordinal")
    question.take("last", "last time", "ordinal")
    return (marks[0].number or -1) if marks else 0
