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


def answer(topic: Happenings, inquiry: Inquiry, period: Period, game: GameAnswers) -> Finding:
    state, remarks = period.present, topic.remarks(period.own_steps(), inquiry)
    everything = list(topic.find(period.steps))
    found = matching(everything, inquiry, period)
    if not found and topic is game.payments and inquiry.asset and _was_swapped(inquiry, period, game):
        return answer(game.trades, replace(inquiry, topic=game.trades), period, game)
    if not found and inquiry.player and inquiry.side and not inquiry.missed and topic is not game.trades:
        remarks += _the_other_way(topic, inquiry, everything, period)
    if inquiry.missed and not found and not remarks:
        raise Refusal("The record shows nothing of that kind that was missed, withheld or excused.")
    if inquiry.number is not None and topic.is_money and not found:
        raise Refusal(f"The record shows nothing of that kind for exactly {inquiry.number:,}.")
    subject = _subject(inquiry, state, is_a_trade=topic is game.trades)
    real = found if inquiry.missed else [one for one in found if not one.missed]
    if inquiry.pick in ("most", "least"):
        return _ranking(topic, inquiry, real, subject, state)
    is_about_one = inquiry.nth or inquiry.missed or inquiry.when.is_one or inquiry.when.by_entry
    if len(found) == len(real) == 1 and is_about_one and not found[0].amount:
        return Finding(subject, _told(topic, found, period), [f"That was {_where(found[0], inquiry)}.", *remarks])
    short = _total(topic, inquiry, real, state)
    if not topic.is_money and 0 < len(real) <= _MOST_DATED and not inquiry.when.is_one:
        short += f", {listed(dict.fromkeys(_dated(one, inquiry, state) for one in real))}"
    if missed := len(found) - len(real):
        short += f", and {missed} missed"
    elif inquiry.missed and any(one.amount for one in found):
        short += " was never paid"
    entries = [list(group) for _, group in groupby(found, key=lambda one: one.step)]
    shown = entries if inquiry.pick == "all" else entries[-MOST_LISTED:]
    lines = [f"{_where(entry[0], inquiry)}: {_told(topic, entry, period)}" for entry in shown]
    return Finding(subject, short, [*remarks, *_breakdowns(topic, inquiry, real, state)], lines)


def _was_swapped(inquiry: Inquiry, period: Period, game: GameAnswers) -> bool:
    """A stock that went for other stock is in no payment, but it did not go for nothing."""
    return game.trades is not TRADES and bool(matching(game.trades.find(period.steps), inquiry, period))


def _the_other_way(topic: Happenings, inquiry: Inquiry, everything: list[Happening], period: Period) -> list[str]:
    """Someone who "got a fine" paid it."""
    turned = replace(inquiry, side=OPPOSITE[inquiry.side])
    found = [one for one in matching(everything, turned, period) if not one.missed]
    subject = _subject(turned, period.present, is_a_trade=False)
    return [f"{subject}: {_sum(topic, turned, found, period.present)}."] if found else []


def _subject(inquiry: Inquiry, state: State, is_a_trade: bool) -> str:
    """As "Payments by Edna to Ruth", "Purchases of Metro by Bob" or "Walt's throws"."""
    player, other, side = inquiry.player, inquiry.other, inquiry.side
    noun = inquiry.topic.name.replace("-", " ")
    if is_a_trade and side:
        noun = "purchases" if side == "paid" else "sales"
    words = ["missed" if inquiry.missed else "", noun]
    if inquiry.asset:
        words += ["of" if is_a_trade or inquiry.topic is HANDOVERS else "for", state.label(inquiry.asset)]
    if inquiry.label:
        words.append(f'for "{inquiry.label}"')
    if inquiry.number is not None:
        words.append(f"(only {inquiry.number})")
    is_possessed = bool(player and player != BANK and not side)
    if player and not is_possessed:
        words += ["with" if not side else "by" if side == "paid" or is_a_trade else "to", state.party(player)]
    elif side and not is_a_trade:
        words.append(side)
    if other:
        words += [small_word(side, is_a_trade), state.party(other)]
    phrase = " ".join(filter(None, words))
    owner = state.whose(player) if player and is_possessed else ""
    if which := _which(inquiry):
        return f"The {which} of {owner or 'the'} {phrase}"
    return f"{owner} {phrase}" if owner else sentence(phrase)


def _which(inquiry: Inquiry) -> str:
    if inquiry.pick in ("highest", "lowest"):
        return inquiry.pick
    return "last" if inquiry.nth < 0 else ordinal(inquiry.nth) if inquiry.nth else ""


def _quantity(happening: Happening, asset: str | None) -> int:
    return sum(quantity for one, quantity in happening.goods if one == asset)


def _total(topic: Happenings, inquiry: Inquiry, found: Sequence[Happening], state: State) -> str:
    if not found:
        return "nothing ($0)" if topic.is_money and not inquiry.missed else "none"
    if inquiry.pick in ("highest", "lowest") and len(found) > 1:
        return f"{dollars(found[0].amount)} each ({counted(len(found), 'time')})"
    if "other" in topic.parts and not inquiry.side:  # Sums that went different ways are never added together.
        account = inquiry.player or BANK
        ways = {
            f"paid by {state.party(account)}": [one for one in found if one.actor == account],
            f"to {state.party(account)}": [one for one in found if one.payee == account],
            "between players": [one for one in found if account not in (one.actor, one.payee)],
        }
        if sum(map(bool, ways.values())) > 1 and any(one.amount for one in found):
            return listed(f"{_sum(topic, inquiry, part, state)} {way}" for way, part in ways.items() if part)
    return _sum(topic, inquiry, found, state)


def _sum(topic: Happenings, inquiry: Inquiry, found: Sequence[Happening], state: State) -> str:
    amount = sum(one.amount for one in found)
    quantity = sum(_quantity(one, inquiry.asset) for one in found) if inquiry.asset else 0
    parts = [state.describe(inquiry.asset, quantity)] if inquiry.asset and quantity else []
    if amount:
        parts.append(dollars(amount))
    if not parts:
        return "no cash" if topic.is_money and not inquiry.missed else f"{len(found):,} in all"
    is_mixed = quantity and any(len(one.goods) > 1 for one in found)
    is_partly_in_kind = amount and not inquiry.missed and not all(one.amount for one in found)
    times = f" in all ({counted(len(found), 'time')})" if len(found) > 1 else ""
    return " for ".join(parts) + times + (", with other things" if is_mixed or is_partly_in_kind else "")


def _party(happening: Happening, inquiry: Inquiry, state: State) -> str:
    """The player whom it concerns, or the other side if a player is named."""
    actor, payee = happening.actor, happening.payee
    if inquiry.player:
        account = payee if actor == inquiry.player else actor
    else:
        account = actor if inquiry.side == "paid" or payee in ("", BANK) else payee
    return state.name(account) if account else ""


def _breakdowns(topic: Happenings, inquiry: Inquiry, found: Sequence[Happening], state: State) -> list[str]:
    """The total by kind, by party, by stock and by period. The first few are all that there is room for."""
    stocks = cache(lambda goods: listed(state.label(asset) for asset, _ in goods))
    groups: list[Callable[[Happening], str]] = [lambda one: one.kind, lambda one: _party(one, inquiry, state)]
    if not inquiry.asset and (topic.is_money or all(len(one.goods) == 1 for one in found)):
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


def _ranking(topic: Happenings, inquiry: Inquiry, found: list[Happening], subject: str, state: State) -> Finding:
    theirs: dict[str, list[Happening]] = {state.name(one): [] for one in state.playing if one != inquiry.player}
    for happening in found:
        holders = map(state.name, happening.holders)
        for name in holders if topic.befalls_holders else [_party(happening, inquiry, state)]:
            theirs.setdefault(name, []).append(happening)
    by_quantity = any(_quantity(one, inquiry.asset) for one in found)
    sizes = {
        name: sum(_quantity(one, inquiry.asset) if by_quantity else one.amount if topic.is_money else 1 for one in own)
        for name, own in theirs.items()
        if name and name != state.bank_name
    }
    if not any(sizes.values()):
        return Finding(f"{subject}, by player", "none")
    order = ranked(sizes, inquiry.pick)
    totals = {name: _sum(topic, inquiry, theirs[name], state) if theirs[name] else "none" for name, _ in order}
    everyone = in_a_line([f"{name} {total}" for name, total in totals.items()])
    heads = {totals[name] for name, size in order if size == order[0][1]}
    short = f"{leaders(order)}, with {heads.pop() if len(heads) == 1 else 'the same number'}"
    return Finding(f"{subject} (who has the {inquiry.pick})", short, [f"{everyone}."])


def _dated(happening: Happening, inquiry: Inquiry, state: State) -> str:
    """As "Metro in Year 4", or "in Year 4" if the question names Metro."""
    stock = None if inquiry.asset or happening.actor else happening.event.subject()
    who = state.name(happening.actor) if happening.actor and not inquiry.player else ""
    return f"{state.label(stock) if stock else who} in {happening.step.before.when()}".strip()


def _where(happening: Happening, inquiry: Inquiry) -> str:
    step, when = happening.step, inquiry.when
    return f"#{step.number}" if when.is_one and not when.by_entry else f"{step.before.when()}, #{step.number}"


def _told(topic: Happenings, entry: list[Happening], period: Period) -> str:
    state = period.state_after(entry[0].step)
    return " ".join(dict.fromkeys(topic.tell(one, state) for one in entry))
