"""Answers about what happened: it is counted and added up, and the latest of it is listed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby, islice

from msgspec.structs import replace

from referee.audit.questions.exact import small_word
from referee.audit.questions.matching import matching
from referee.audit.questions.period import Period
from referee.audit.questions.topics import HANDOVERS, in_a_line, leaders, ordinal, ranked
from referee.core.hooks.answers import OPPOSITE, TRADES, Finding, GameAnswers, Happening, Happenings, Inquiry
from referee.core.rules import Refusal
from referee.core.state import BANK, State
from referee.core.text import counted, dollars, listed, sentence

MOST_LISTED = 6  # More than an answer has room for.
_MOST_BREAKDOWNS = 2
_MOST_DATED = 3
_MOST_PERIODS = 10


def answer(topic: Happenings, question: Inquiry, period: Period, game: GameAnswers) -> Finding:
    state, remarks = period.present, topic.remarks(period.own_steps(), question)
    everything = list(topic.find(period.steps))
    found = matching(everything, question, period)
    if not found and topic is game.payments and question.asset and _was_swapped(question, period, game):
        return answer(game.trades, replace(question, topic=game.trades), period, game)
    if not found and question.player and question.side and not question.missed and topic is not game.trades:
        remarks += _the_other_way(topic, question, everything, period)
    if question.missed and not found and not remarks:
        raise Refusal("The record shows nothing of that kind that was missed, withheld or excused.")
    if question.number is not None and topic.is_money and not found:
        raise Refusal(f"The record shows nothing of that kind for exactly {question.number:,}.")
    subject = _subject(question, state, is_a_trade=topic is game.trades)
    real = found if question.missed else [one for one in found if not one.missed]
    if question.pick in ("most", "least"):
        return _ranking(topic, question, real, subject, state)
    is_about_one = question.nth or question.missed or question.when.is_one or question.when.by_entry
    if len(found) == len(real) == 1 and is_about_one and not found[0].amount:
        return Finding(subject, _told(topic, found, period), [f"That was {_where(found[0], question)}.", *remarks])
    short = _total(topic, question, real, state)
    if not topic.is_money and 0 < len(real) <= _MOST_DATED and not question.when.is_one:
        short += f", {listed(dict.fromkeys(_dated(one, question, state) for one in real))}"
    if missed := len(found) - len(real):
        short += f", and {missed} missed"
    elif question.missed and any(one.amount for one in found):
        short += " was never paid"
    entries = [list(group) for _, group in groupby(found, key=lambda one: one.step)]
    shown = entries if question.pick == "all" else entries[-MOST_LISTED:]
    lines = [f"{_where(entry[0], question)}: {_told(topic, entry, period)}" for entry in shown]
    return Finding(subject, short, [*remarks, *_breakdowns(topic, question, real, state)], lines)


def _was_swapped(question: Inquiry, period: Period, game: GameAnswers) -> bool:
    """A stock that went for other stock is in no payment, but it did not go for nothing."""
    return game.trades is not TRADES and bool(matching(game.trades.find(period.steps), question, period))


def _the_other_way(topic: Happenings, question: Inquiry, everything: list[Happening], period: Period) -> list[str]:
    """Someone who "got a fine" paid it."""
    turned = replace(question, side=OPPOSITE[question.side])
    found = [one for one in matching(everything, turned, period) if not one.missed]
    subject = _subject(turned, period.present, is_a_trade=False)
    return [f"{subject}: {_sum(topic, turned, found, period.present)}."] if found else []


def _subject(question: Inquiry, state: State, is_a_trade: bool) -> str:
    """As "Payments by Edna to Ruth", "Purchases of Metro by Bob" or "Walt's throws"."""
    player, other, side = question.player, question.other, question.side
    noun = question.topic.name.replace("-", " ")
    if is_a_trade and side:
        noun = "purchases" if side == "paid" else "sales"
    words = ["missed" if question.missed else "", noun]
    if question.asset:
        words += ["of" if is_a_trade or question.topic is HANDOVERS else "for", state.label(question.asset)]
    if question.label:
        words.append(f'for "{question.label}"')
    if question.number is not None:
        words.append(f"(only {question.number})")
    is_possessed = bool(player and player != BANK and not side)
    if player and not is_possessed:
        words += ["with" if not side else "by" if side == "paid" or is_a_trade else "to", state.party(player)]
    elif side and not is_a_trade:
        words.append(side)
    if other:
        words += [small_word(side, is_a_trade), state.party(other)]
    phrase = " ".join(filter(None, words))
    owner = state.whose(player) if player and is_possessed else ""
    if which := _which(question):
        return f"The {which} of {owner or 'the'} {phrase}"
    return f"{owner} {phrase}" if owner else sentence(phrase)


def _which(question: Inquiry) -> str:
    if question.pick in ("highest", "lowest"):
        return question.pick
    return "last" if question.nth < 0 else ordinal(question.nth) if question.nth else ""


def _quantity(happening: Happening, asset: str | None) -> int:
    return sum(quantity for one, quantity in happening.goods if one == asset)


def _total(topic: Happenings, question: Inquiry, found: Sequence[Happening], state: State) -> str:
    if not found:
        return "nothing ($0)" if topic.is_money and not question.missed else "none"
    if question.pick in ("highest", "lowest") and len(found) > 1:
        return f"{dollars(found[0].amount)} each ({counted(len(found), 'time')})"
    if "other" in topic.parts and not question.side:  # Sums that went different ways are never added together.
        account = question.player or BANK
        ways = {
            f"paid by {state.party(account)}": [one for one in found if one.actor == account],
            f"to {state.party(account)}": [one for one in found if one.payee == account],
            "between players": [one for one in found if account not in (one.actor, one.payee)],
        }
        if sum(map(bool, ways.values())) > 1 and any(one.amount for one in found):
            return listed(f"{_sum(topic, question, part, state)} {way}" for way, part in ways.items() if part)
    return _sum(topic, question, found, state)


def _sum(topic: Happenings, question: Inquiry, found: Sequence[Happening], state: State) -> str:
    amount = sum(one.amount for one in found)
    quantity = sum(_quantity(one, question.asset) for one in found) if question.asset else 0
    parts = [state.describe(question.asset, quantity)] if question.asset and quantity else []
    if amount:
        parts.append(dollars(amount))
    if not parts:
        return "no cash" if topic.is_money and not question.missed else f"{len(found):,} in all"
    is_mixed = quantity and any(len(one.goods) > 1 for one in found)
    is_partly_in_kind = amount and not question.missed and not all(one.amount for one in found)
    times = f" in all ({counted(len(found), 'time')})" if len(found) > 1 else ""
    return " for ".join(parts) + times + (", with other things" if is_mixed or is_partly_in_kind else "")


def _party(happening: Happening, question: Inquiry, state: State) -> str:
    """The player whom it concerns, or the other side if a player is named."""
    actor, payee = happening.actor, happening.payee
    if question.player:
        account = payee if actor == question.player else actor
    else:
        account = actor if question.side == "paid" or payee in ("", BANK) else payee
    return state.name(account) if account else ""


def _breakdowns(topic: Happenings, question: Inquiry, found: Sequence[Happening], state: State) -> list[str]:
    """The total by kind, by party, by stock and by period. The first few are all that there is room for."""
    stocks = cache(lambda goods: listed(state.label(asset) for asset, _ in goods))
    groups: list[Callable[[Happening], str]] = [lambda one: one.kind, lambda one: _party(one, question, state)]
    if not question.asset and (topic.is_money or all(len(one.goods) == 1 for one in found)):
        groups.append(lambda one: stocks(one.goods))
    if topic.is_money and len({one.step.before.period for one in found}) <= _MOST_PERIODS:
        groups.append(lambda one: one.step.before.when())
    lines = (_breakdown(found, group, topic.is_money) for group in groups)
    return list(islice(filter(None, lines), _MOST_BREAKDOWNS))


def _breakdown(found: Sequence[Happening], group: Callable[[Happening], str], is_money: bool) -> str:
    sums: defaultdict[str, int] = defaultdict(int)
    for happening in found:
        sums[group(happening)] += happening.amount if is_money else 1
    parts = [f"{name or 'other'} {dollars(size) if is_money else f'({size})'}" for name, size in ranked(sums) if size]
    return f"Of that: {in_a_line(parts)}." if len(parts) > 1 else ""


def _ranking(topic: Happenings, question: Inquiry, found: list[Happening], subject: str, state: State) -> Finding:
    theirs: dict[str, list[Happening]] = {state.name(one): [] for one in state.playing if one != question.player}
    for happening in found:
        holders = map(state.name, happening.holders)
        for name in holders if topic.befalls_holders else [_party(happening, question, state)]:
            theirs.setdefault(name, []).append(happening)
    by_quantity = any(_quantity(one, question.asset) for one in found)
    sizes = {
        name: sum(_quantity(one, question.asset) if by_quantity else one.amount if topic.is_money else 1 for one in own)
        for name, own in theirs.items()
        if name and name != state.bank_name
    }
    if not any(sizes.values()):
        return Finding(f"{subject}, by player", "none")
    order = ranked(sizes, question.pick)
    totals = {name: _sum(topic, question, theirs[name], state) if theirs[name] else "none" for name, _ in order}
    everyone = in_a_line([f"{name} {total}" for name, total in totals.items()])
    heads = {totals[name] for name, size in order if size == order[0][1]}
    short = f"{leaders(order)}, with {heads.pop() if len(heads) == 1 else 'the same number'}"
    return Finding(f"{subject} (who has the {question.pick})", short, [f"{everyone}."])


def _dated(happening: Happening, question: Inquiry, state: State) -> str:
    """As "Metro in Year 4", or "in Year 4" if the question names Metro."""
    stock = None if question.asset or happening.actor else happening.event.subject()
    who = state.name(happening.actor) if happening.actor and not question.player else ""
    return f"{state.label(stock) if stock else who} in {happening.step.before.when()}".strip()


def _where(happening: Happening, question: Inquiry) -> str:
    step, when = happening.step, question.when
    return f"#{step.number}" if when.is_one and not when.by_entry else f"{step.before.when()}, #{step.number}"


def _told(topic: Happenings, entry: list[Happening], period: Period) -> str:
    state = period.state_after(entry[0].step)
    return " ".join(dict.fromkeys(topic.tell(one, state) for one in entry))
