"""Fills in a plain question about what happened."""

from msgspec.structs import replace

from referee.audit.questions.exact import has_sides
from referee.audit.questions.plain import figures, roles, times
from referee.audit.questions.plain.question import PlainQuestion
from referee.core.hooks.answers import Happenings, Inquiry, Pick, When
from referee.core.rules import Refusal


def question_about(topic: Happenings, asked: PlainQuestion) -> Inquiry:
    when = times.as_a_period(asked.time, asked.head)
    if _is_in_the_present(asked):
        if not (topic.once_a_period and (asked.has("be") or asked.uses("whats", "does")) and not asked.has("how many")):
            return _at_present(topic, asked)
        asked.take("now")
        when = When(asked.state.period, asked.state.period)
    if asked.has("shares") and asked.has("how many") and topic.is_money and not asked.asset:
        raise asked.stuck_on("shares")  # The total is in dollars.
    if asked.has("where") and (topic.is_money or asked.all("where")[0].topic):
        asked.take("where")
    asked.take("who", "when", "how often", "total", "overall", "to", "happen", "between")
    if asked.asset or not topic.is_money:
        asked.take("it")
    # "Since Year 2" may or may not take in Year 2, and "last turn" may be anyone's.
    asked.is_a_guess |= asked.time.relation == "since" and when != When()
    asked.is_a_guess |= asked.time.is_a_guess and topic.is_money
    question = _with_parties(Inquiry(topic, asset=asked.asset, missed=_missed(topic, asked), when=when), asked)
    return replace(
        question,
        number=_number(topic, asked),
        label=_label(topic, asked, when),
        pick=_pick(asked),
        nth=_nth(topic, asked),
    )


def _is_in_the_present(asked: PlainQuestion) -> bool:
    """As "what is the toll" is. "What's Ann paid" and "what are Ann's dividends" are about all that she has."""
    looks_back = asked.has_a_time or asked.has("past", "total", "last", "ordinal", "miss", "why", "peak")
    is_someones = any(word.with_s for word in asked.all("player")) and any(w.with_s for w in asked.all("topic"))
    return asked.has("present", "now") and not looks_back and not is_someones


def _at_present(topic: Happenings, asked: PlainQuestion) -> Inquiry:
    if not topic.at_present:
        raise Refusal("I am not sure what that asks.", instead="Ask what was paid or done, or see `rules`.")
    if topic.at_present.tense == "settled":
        asked.take("pay", "earn", "give")
    return figures.question_about(topic.at_present, asked)


def _missed(topic: Happenings, asked: PlainQuestion) -> bool:
    # Without "why", only a payment that could be due is denied: "the fee that Ruth didn't claim".
    is_denied = asked.has("not") and (asked.has("why") or topic.at_present is not None)
    if is_denied and asked.has("miss"):
        raise asked.stuck_on("not")
    if asked.take("why") and not is_denied and not asked.has("miss") and topic is asked.answers.trades:
        raise Refusal("The record cannot say why anyone chose as they did.")
    if is_denied:
        asked.take("not", "by", "down")
    if topic.at_present and asked.has("would") and asked.uses("have") and asked.uses("been"):
        return asked.take("would")  # "What would the fee have been?"
    return is_denied or asked.take("miss")


def _with_parties(question: Inquiry, asked: PlainQuestion) -> Inquiry:
    player, other = [*asked.players, None, None][:2]
    if not has_sides(question.topic):
        if asked.has("how much") and player and not asked.has("asset", "cost", "label"):
            raise asked.stuck_on("how much")  # "How much did Ann have after the split?"
        if isinstance(question.topic, Happenings) and question.topic.once_a_period and asked.asset:
            asked.take("up", "down", "change")  # "Which card moved Metro?"
        asked.take("by", "get")  # "What card did Edna get?"
        if "label" in question.topic.parts:
            asked.take("cost")
        return replace(question, player=player, other=other)
    if asked.has("buy", "sell") and question.topic is not asked.answers.trades:
        raise asked.stuck_on("buy", "sell")
    asked.take(*roles.VERBS, "from", "by")
    if roles.a_stock_pays(asked) and not other:
        return replace(question, player=player, side="received" if player else "")
    player, other, side = roles.sides(asked, is_a_trade=question.topic is asked.answers.trades)
    return replace(question, player=player, other=other, side=side)


def _number(topic: Happenings, asked: PlainQuestion) -> int | None:
    numbers = asked.all("number")
    # "Why did Ann pay 900" looks for that payment. "Did Ann pay 900" is answered by what she did pay.
    is_looked_for = not topic.is_money or asked.has("why", "when", "who") or asked.at(len(asked.words) - 1).has("for")
    if "number" in topic.parts and len(numbers) == 1 and is_looked_for and asked.take("number"):
        return numbers[0].number
    if topic.is_money and asked.has("player", "asset") and not asked.has("who"):
        asked.doubt_numbers()
    return None


def _label(topic: Happenings, asked: PlainQuestion, when: When) -> str:
    labels = asked.all("label")
    if topic.once_a_period and (when.is_one or len(labels) == 2):
        return ""  # "Was Year 2 a bull market?" is answered by what it was.
    if len(labels) > 1:
        raise asked.stuck_on("label")
    return labels[0].text if labels else ""


def _pick(asked: PlainQuestion) -> Pick:
    if not (pick := asked.take_a_ranking()):
        return ""
    opening = asked.words[: asked.first("most", "least")]
    is_one_sum = all(word.has("what", "be") for word in opening) and asked.has("pay")  # "What's the most Ann paid?"
    if asked.take("peak") or (opening and is_one_sum):
        return "highest" if pick == "most" else "lowest"
    is_of_a_price = asked.asset and asked.has("pay", "get") and asked.has("for")  # It may be a share's, or the total.
    if not asked.has("who") or asked.has("or", "and") or is_of_a_price:
        raise asked.stuck_on("most", "least")
    return pick


def _nth(topic: Happenings, asked: PlainQuestion) -> int:
    if asked.has("last time") and topic.is_money:
        raise Refusal("The record cannot say what happened in other games.", instead="For this one, say `last`.")
    marks = asked.all("last", "last time", "ordinal")
    if len(marks) > 1 or (marks and marks[0].has("ordinal") and not marks[0].number):
        raise asked.stuck_on("last", "last time", "ordinal")
    asked.take("last", "last time", "ordinal")
    return (marks[0].number or -1) if marks else 0
