"""Adds happenings up: in all, by kind, party, stock or period, and as a ranking of the players."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice

from referee.audit.questions.exact import has_sides
from referee.audit.questions.topics import in_a_line, leaders, ranked
from referee.core.hooks.answers import Finding, Happening, Happenings, Inquiry
from referee.core.state import BANK, State
from referee.core.text import counted, dollars, listed

_MOST_BREAKDOWNS = 2
_MOST_PERIODS = 10


def quantity(found: Sequence[Happening], asset: str | None) -> int:
    """How much of the asset passed in these happenings."""
    return sum(amount for one in found for good, amount in one.goods if good == asset)


def total(topic: Happenings, inquiry: Inquiry, found: Sequence[Happening], state: State) -> str:
    """Sums that went different ways are given apart, and never added together."""
    if not found:
        return "nothing ($0)" if topic.is_money and not inquiry.missed else "none"
    if inquiry.pick in ("highest", "lowest") and len(found) > 1:
        return f"{dollars(found[0].amount)} each ({counted(len(found), 'time')})"
    if has_sides(topic) and not inquiry.side and any(one.amount for one in found):
        account = inquiry.player or BANK
        ways = {
            f"paid by {state.party(account)}": [one for one in found if one.actor == account],
            f"to {state.party(account)}": [one for one in found if one.payee == account],
            "between players": [one for one in found if account not in (one.actor, one.payee)],
        }
        ways = {way: part for way, part in ways.items() if part}
        if len(ways) > 1:
            return listed(f"{added_up(topic, inquiry, part, state)} {way}" for way, part in ways.items())
    return added_up(topic, inquiry, found, state)


def added_up(topic: Happenings, inquiry: Inquiry, found: Sequence[Happening], state: State) -> str:
    """Such as "30 Metro for $3,720 in all (2 times)"."""
    amount, shares = sum(one.amount for one in found), quantity(found, inquiry.asset)
    parts = [state.describe(inquiry.asset, shares)] if inquiry.asset and shares else []
    if amount:
        parts.append(dollars(amount))
    if not parts:
        return "no cash" if topic.is_money and not inquiry.missed else f"{len(found):,} in all"
    has_other_goods = shares and any(len(one.goods) > 1 for one in found)
    is_partly_in_kind = amount and not inquiry.missed and not all(one.amount for one in found)
    times = f" in all ({counted(len(found), 'time')})" if len(found) > 1 else ""
    return " for ".join(parts) + times + (", with other things" if has_other_goods or is_partly_in_kind else "")


def _party(happening: Happening, inquiry: Inquiry) -> str:
    """The account that the happening is put down to: the other side if a player is named, and otherwise the player."""
    actor, payee = happening.actor, happening.payee
    if inquiry.player:
        return payee if actor == inquiry.player else actor
    return actor if inquiry.side == "paid" or payee in ("", BANK) else payee


def breakdowns(topic: Happenings, inquiry: Inquiry, found: Sequence[Happening], state: State) -> list[str]:
    """The total by kind, by party, by stock and by period. An answer has room only for the first few."""

    def party(happening: Happening) -> str:
        account = _party(happening, inquiry)
        return state.name(account) if account else ""

    stocks = cache(lambda goods: listed(state.label(asset) for asset, _ in goods))
    groupings: list[Callable[[Happening], str]] = [lambda one: one.kind, party]
    if not inquiry.asset and (topic.is_money or all(len(one.goods) == 1 for one in found)):
        groupings.append(lambda one: stocks(one.goods))
    if topic.is_money and len({one.step.before.period for one in found}) <= _MOST_PERIODS:
        groupings.append(lambda one: one.step.before.when())
    lines = (_breakdown(found, group_of, topic.is_money) for group_of in groupings)
    return list(islice(filter(None, lines), _MOST_BREAKDOWNS))


def _breakdown(found: Sequence[Happening], group_of: Callable[[Happening], str], is_money: bool) -> str:
    """Empty if they all fall in one group."""
    sums: Counter[str] = Counter()
    for happening in found:
        sums[group_of(happening)] += happening.amount if is_money else 1
    parts = [f"{name or 'other'} {dollars(size) if is_money else f'({size})'}" for name, size in ranked(sums) if size]
    return f"Of that: {in_a_line(parts)}." if len(parts) > 1 else ""


def ranking(topic: Happenings, inquiry: Inquiry, found: list[Happening], subject: str, state: State) -> Finding | None:
    """For `most` and `least`. None if there is nobody to rank, as with the market's throws: the total then answers."""
    if inquiry.pick not in ("most", "least") or inquiry.other or (inquiry.player and not has_sides(topic)):
        return None
    by_name = {state.name(account): own for account, own in _by_account(topic, inquiry, found, state).items()}
    if quantity(found, inquiry.asset):
        sizes = {name: quantity(own, inquiry.asset) for name, own in by_name.items()}
    else:
        sizes = {name: sum(one.amount for one in own) if topic.is_money else len(own) for name, own in by_name.items()}
    if not any(sizes.values()):
        return None
    order = ranked(sizes, inquiry.pick)
    told = {name: total(topic, inquiry, by_name[name], state) if by_name[name] else "none" for name, _ in order}
    first = [(name, size) for name, size in order if size == order[0][1]]
    amounts = {told[name] for name, _ in first}
    short = f"{leaders(order)}, with {amounts.pop() if len(amounts) == 1 else 'the same number'}"
    everyone = in_a_line([f"{name} {amount}" for name, amount in told.items()])
    who = "with whom" if inquiry.player else "who has"
    return Finding(f"{subject} ({who} the {inquiry.pick})", short, first, [f"{everyone}."])


def _by_account(
    topic: Happenings, inquiry: Inquiry, found: list[Happening], state: State
) -> dict[str, list[Happening]]:
    """Everyone who is playing has a list. So has the bank, if it is the other side of a player who is named."""
    lists: dict[str, list[Happening]] = {player: [] for player in state.playing if player != inquiry.player}
    for happening in found:
        accounts = happening.holders if topic.befalls_holders else [_party(happening, inquiry)]
        for account in accounts:
            if account and (account != BANK or inquiry.player):
                lists.setdefault(account, []).append(happening)
    only_with_the_bank = {account for account, own in lists.items() if own} == {BANK}
    return {BANK: lists[BANK]} if only_with_the_bank else lists  # Players pay each other no dividends, for one.
