"""Answers about what happened: it is counted and added up, and the latest of it is listed."""

from itertools import groupby

from msgspec.structs import replace

from referee.audit.questions import totals
from referee.audit.questions.exact import to_or_from
from referee.audit.questions.matching import matching
from referee.audit.questions.period import Period
from referee.audit.questions.topics import HANDOVERS
from referee.core.hooks.answers import OPPOSITE, TRADES, Finding, GameAnswers, Happening, Happenings, Inquiry
from referee.core.rules import Refusal
from referee.core.state import BANK, State
from referee.core.text import listed, ordinal, sentence

MOST_LISTED = 6  # An answer has no room for more entries than this.
_MOST_DATED = 3


def answer(topic: Happenings, inquiry: Inquiry, period: Period, game: GameAnswers) -> Finding:
    state, remarks = period.present, topic.remarks(period.own_steps(), inquiry)
    everything = list(topic.find(period.steps))
    found = matching(everything, inquiry, period)
    if not found:
        if topic is game.payments and _was_swapped(inquiry, period, game):
            return answer(game.trades, replace(inquiry, topic=game.trades), period, game)
        if topic is not game.trades:
            remarks += _the_other_way(topic, inquiry, everything, period)
        if inquiry.missed and not remarks:
            raise Refusal("The record shows nothing of that kind that was missed, withheld or excused.")
        if inquiry.number is not None and topic.is_money:
            raise Refusal(f"The record shows nothing of that kind for exactly {inquiry.number:,}.")
    subject = _subject(inquiry, state, is_a_trade=topic is game.trades)
    # What was missed is listed, but it counts only in a question about what was missed.
    counted = [one for one in found if one.missed == inquiry.missed]
    if ranking := totals.ranking(topic, inquiry, counted, subject, state):
        return ranking
    asks_for_one = inquiry.nth or inquiry.missed or inquiry.when.is_one or inquiry.when.by_entry
    if asks_for_one and len(found) == len(counted) == 1 and not found[0].amount:
        where = f"That was {_where(found[0], inquiry)}."
        return Finding(subject, _told(topic, found, period), found[0].event, [where, *remarks])
    facts = len(found), len(counted), sum(one.amount for one in counted), totals.quantity(counted, inquiry.asset)
    more = [*remarks, *totals.breakdowns(topic, inquiry, counted, state)]
    short = _summary(topic, inquiry, found, counted, state)
    return Finding(subject, short, facts, more, _entries(topic, inquiry, found, period))


def _was_swapped(inquiry: Inquiry, period: Period, game: GameAnswers) -> bool:
    """A stock that went for other stock is in no payment, but it did not go for nothing."""
    if not inquiry.asset or game.trades is TRADES:
        return False
    return bool(matching(game.trades.find(period.steps), inquiry, period))


def _the_other_way(topic: Happenings, inquiry: Inquiry, everything: list[Happening], period: Period) -> list[str]:
    """Gives the money that went the other way, since someone who "got a fine" paid it."""
    if not (inquiry.player and inquiry.side) or inquiry.missed:
        return []
    turned = replace(inquiry, side=OPPOSITE[inquiry.side])
    found = [one for one in matching(everything, turned, period) if not one.missed]
    subject = _subject(turned, period.present, is_a_trade=False)
    return [f"{subject}: {totals.added_up(topic, turned, found, period.present)}."] if found else []


def _subject(inquiry: Inquiry, state: State, is_a_trade: bool) -> str:
    """The question in words, such as "Payments by Edna to Ruth", "Purchases of Metro by Bob" or "Walt's throws"."""
    player, side = inquiry.player, inquiry.side
    words, owner = _what_is_listed(inquiry, state, is_a_trade), ""
    if player and side:
        words += ["by" if side == "paid" or is_a_trade else "to", state.party(player)]
    elif player == BANK:
        words += ["with", state.party(player)]
    elif player:
        owner = state.whose(player)
    elif side and not is_a_trade:
        words.append(side)
    if inquiry.other:
        words += [to_or_from(side, is_a_trade), state.party(inquiry.other)]
    phrase = " ".join(words)
    if which := _which(inquiry):
        return f"The {which} of {owner or 'the'} {phrase}"
    return f"{owner} {phrase}" if owner else sentence(phrase)


def _what_is_listed(inquiry: Inquiry, state: State, is_a_trade: bool) -> list[str]:
    noun = inquiry.topic.name.replace("-", " ")
    if is_a_trade and inquiry.side:
        noun = "purchases" if inquiry.side == "paid" else "sales"
    words = ["missed", noun] if inquiry.missed else [noun]
    if inquiry.asset:
        words += ["of" if is_a_trade or inquiry.topic is HANDOVERS else "for", state.label(inquiry.asset)]
    if inquiry.label:
        words.append(f'for "{inquiry.label}"')
    if inquiry.number is not None:
        words.append(f"(only {inquiry.number})")
    return words


def _which(inquiry: Inquiry) -> str:
    if inquiry.pick in ("highest", "lowest"):
        return inquiry.pick
    if inquiry.nth < 0:
        return "last"
    return ordinal(inquiry.nth) if inquiry.nth else ""


def _summary(
    topic: Happenings, inquiry: Inquiry, found: list[Happening], counted: list[Happening], state: State
) -> str:
    summary = totals.total(topic, inquiry, counted, state)
    if not topic.is_money and 0 < len(counted) <= _MOST_DATED and not inquiry.when.is_one:
        summary += f", {listed(dict.fromkeys(_dated(one, inquiry, state) for one in counted))}"
    if missed := len(found) - len(counted):
        return f"{summary}, and {missed} missed"
    if inquiry.missed and any(one.amount for one in found):
        return f"{summary} was never paid"
    return summary


def _dated(happening: Happening, inquiry: Inquiry, state: State) -> str:
    """Such as "Metro in Year 4", or only "in Year 4" if the question names Metro."""
    when, stock = f"in {happening.step.before.when()}", happening.event.subject()
    if happening.actor:
        return when if inquiry.player else f"{state.name(happening.actor)} {when}"
    return f"{state.label(stock)} {when}" if stock and not inquiry.asset else when


def _entries(topic: Happenings, inquiry: Inquiry, found: list[Happening], period: Period) -> list[str]:
    """A line for each entry that holds any of these happenings."""
    by_entry = [list(group) for _, group in groupby(found, key=lambda one: one.step)]
    shown = by_entry if inquiry.pick == "all" else by_entry[-MOST_LISTED:]
    return [f"{_where(group[0], inquiry)}: {_told(topic, group, period)}" for group in shown]


def _where(happening: Happening, inquiry: Inquiry) -> str:
    step, when = happening.step, inquiry.when
    return f"#{step.number}" if when.is_one and not when.by_entry else f"{step.before.when()}, #{step.number}"


def _told(topic: Happenings, of_one_entry: list[Happening], period: Period) -> str:
    state = period.state_after(of_one_entry[0].step)
    return " ".join(dict.fromkeys(topic.tell(one, state) for one in of_one_entry))
