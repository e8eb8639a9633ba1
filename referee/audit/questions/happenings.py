"""Answers about what happened: it is counted and added up, and the latest of it is listed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby

from msgspec.structs import replace

from referee.audit.questions.exact import small_word
from referee.audit.questions.stretch import Stretch
from referee.audit.questions.topics import in_a_line, ordinal, ranked
from referee.core.hooks.answers import OPPOSITE, Answer, GameAnswers, Happening, Happenings, Question
from referee.core.rules import Refusal
from referee.core.state import BANK, State
from referee.core.text import counted, dollars, listed, sentence
from referee.language.names import words_of

_ROOM = 5  # Lines under the first.
_MOST_ON_A_LINE = 6
_MOST_PERIODS = 10


def answer(topic: Happenings, question: Question, stretch: Stretch, game: GameAnswers, in_full: str) -> Answer:
    """`in_full` is the line that would list every one."""
    state, remarks = stretch.present, topic.remarks(stretch.state, question)
    everything = list(topic.find(stretch.steps))
    found = _picked(_fitting(everything, question, stretch.start), question)
    if not found and question.player and question.side and not question.missed and topic is not game.trades:
        remarks += _the_other_way(topic, question, everything, stretch)
    if question.missed and not found and not remarks:
        raise Refusal("The record shows nothing of that kind that was missed, withheld or excused.")
    if question.number is not None and topic.is_money and not found:
        raise Refusal(f"The record shows nothing of that kind for exactly {question.number:,}.")
    subject = _subject(question, state, is_a_trade=topic is game.trades)
    real = found if question.missed else [one for one in found if not one.missed]
    if question.pick in ("most", "least"):
        return _ranking(topic, question, real, subject, state)
    entries = [list(group) for _, group in groupby(found, key=lambda one: one.step)]
    is_about_one = question.nth or question.missed or stretch.is_one_period or question.when.by_entry
    if len(found) == len(real) == 1 and is_about_one and not found[0].amount:
        return Answer(subject, _told(topic, found, stretch), [f"That was {_where(found, stretch)}.", *remarks])
    short = _total(topic, question, real, state)
    if missed := len(found) - len(real):
        short += f", and {missed} missed"
    elif question.missed and any(one.amount for one in found):
        short += " was never paid"
    more = _breakdown(real, lambda one: one.kind, topic) + remarks
    by_party = _breakdown(real, lambda one: _party(one, question, state), topic)
    if question.pick == "all" or len(entries) + len(more) <= _ROOM:
        lines = [_line(topic, entry, stretch, whole=question.pick == "all") for entry in entries]
        has_room = len(entries) + len(more) < _ROOM and not question.player
        return Answer(subject, short, [*more, *(by_party if has_room else []), *lines])
    more += by_party
    if topic.is_money and not question.asset:
        named = cache(lambda goods: listed(state.label(asset) for asset, _ in goods))
        more += _breakdown(real, lambda one: named(one.goods), topic)
    if len({entry[0].step.before.period for entry in entries}) <= _MOST_PERIODS:
        more += _breakdown(real, lambda one: one.step.before.when(), topic)
    latest = [_line(topic, entry, stretch) for entry in entries[len(more[:3]) + 1 - _ROOM :]]
    return Answer(subject, short, [*more[:3], *latest, f"That is the latest. `{in_full}` lists every one."])


def _the_other_way(topic: Happenings, question: Question, everything: list[Happening], stretch: Stretch) -> list[str]:
    """Someone who "got a fine" paid it."""
    turned = replace(question, side=OPPOSITE[question.side])
    found = [one for one in _fitting(everything, turned, stretch.start) if not one.missed]
    subject = _subject(turned, stretch.present, is_a_trade=False)
    return [f"{subject}: {_sum(topic, turned, found, stretch.present)}."] if found else []


def _fitting(happenings: Iterable[Happening], question: Question, start: int) -> list[Happening]:
    found = [one for one in happenings if one.step.depth >= start]
    if question.side or question.player:
        found = [one for one in found if _is_between(one, question)]
    if question.asset:
        found = [one for one in found if any(asset == question.asset for asset, _ in one.goods)]
    if question.number is not None:
        found = [one for one in found if question.number in _numbers(one)]
    if question.label:
        found = [one for one in found if set(words_of(question.label)) <= set(words_of(one.label))]
    if question.missed:
        found = [one for one in found if one.missed]
    return sorted(found, key=lambda one: one.step.depth)


def _numbers(happening: Happening) -> list[int | None]:
    return [happening.number, *filter(None, (happening.amount, *(quantity for _, quantity in happening.goods)))]


def _is_between(happening: Happening, question: Question) -> bool:
    player, other, actor, payee = question.player, question.other, happening.actor, happening.payee
    if player in happening.holders:
        return True
    if question.side != "received" and (actor == player if player else actor != BANK) and other in (None, payee):
        return True
    return (
        question.side != "paid" and (payee == player if player else payee not in ("", BANK)) and other in (None, actor)
    )


def _picked(found: list[Happening], question: Question) -> list[Happening]:
    real = [one for one in found if one.missed == question.missed]
    if question.pick in ("highest", "lowest") and real:
        amount = (max if question.pick == "highest" else min)(one.amount for one in real)
        return [one for one in real if one.amount == amount]
    if not question.nth:
        return found
    steps = list(dict.fromkeys(one.step for one in real))
    chosen = steps[-1:] if question.nth < 0 else steps[question.nth - 1 : question.nth]
    return [one for one in real if one.step in chosen]


def _subject(question: Question, state: State, is_a_trade: bool) -> str:
    """As "Payments by Edna to Ruth", "Purchases of Metro by Bob" or "Walt's throws"."""
    player, other, side = question.player, question.other, question.side
    noun = question.topic.name.replace("-", " ")
    if is_a_trade and side:
        noun = "purchases" if side == "paid" else "sales"
    words = ["missed" if question.missed else "", noun]
    if question.asset:
        words += ["of" if is_a_trade else "for", state.label(question.asset)]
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


def _which(question: Question) -> str:
    if question.pick in ("highest", "lowest"):
        return question.pick
    return "last" if question.nth < 0 else ordinal(question.nth) if question.nth else ""


def _quantity(happening: Happening, asset: str | None) -> int:
    return sum(quantity for one, quantity in happening.goods if one == asset)


def _total(topic: Happenings, question: Question, found: Sequence[Happening], state: State) -> str:
    if not found:
        return "nothing ($0)" if topic.is_money and not question.missed else "none"
    if "other" in topic.parts and not question.side:  # Sums that went different ways are never added together.
        account = question.player or BANK
        ways = {
            f"paid by {state.party(account)}": [one for one in found if one.actor == account],
            f"to {state.party(account)}": [one for one in found if one.payee == account],
            "between players": [one for one in found if account not in (one.actor, one.payee)],
        }
        if sum(map(bool, ways.values())) > 1:
            return listed(f"{_sum(topic, question, part, state)} {way}" for way, part in ways.items() if part)
    return _sum(topic, question, found, state)


def _sum(topic: Happenings, question: Question, found: Sequence[Happening], state: State) -> str:
    amount = sum(one.amount for one in found)
    quantity = sum(_quantity(one, question.asset) for one in found) if question.asset else 0
    parts = [state.describe(question.asset, quantity)] if question.asset and quantity else []
    if amount:
        parts.append(dollars(amount))
    if not parts:
        return f"{len(found):,} in all"
    is_mixed = quantity and any(len(one.goods) > 1 for one in found)
    total = " for ".join(parts) + (" (with other things)" if is_mixed else "")
    return f"{total} ({counted(len(found), 'time')})" if len(found) > 1 else total


def _party(happening: Happening, question: Question, state: State) -> str:
    """The player whom it concerns, or the other side if a player is named."""
    actor, payee = happening.actor, happening.payee
    if question.player:
        account = payee if actor == question.player else actor
    else:
        account = actor if question.side == "paid" or payee in ("", BANK) else payee
    return state.name(account) if account else ""


def _breakdown(found: Sequence[Happening], group: Callable[[Happening], str], topic: Happenings) -> list[str]:
    sums: Counter[str] = Counter()
    for happening in found:
        sums[group(happening)] += happening.amount if topic.is_money else 1
    shown = dollars if topic.is_money else "({})".format
    parts = [f"{name or 'other'} {shown(amount)}" for name, amount in ranked(sums)]
    return [f"Of that: {in_a_line(parts)}."] if len(parts) > 1 else []


def _ranking(topic: Happenings, question: Question, found: list[Happening], subject: str, state: State) -> Answer:
    theirs: dict[str, list[Happening]] = {state.name(one): [] for one in state.playing if one != question.player}
    for happening in found:
        theirs.setdefault(_party(happening, question, state), []).append(happening)
    by_quantity = any(_quantity(one, question.asset) for one in found)
    sizes = {
        name: sum(_quantity(one, question.asset) if by_quantity else one.amount if topic.is_money else 1 for one in own)
        for name, own in theirs.items()
        if name and name != state.bank_name
    }
    if not any(sizes.values()):
        return Answer(f"{subject}, by player", "none")
    order = ranked(sizes)[:: -1 if question.pick == "least" else 1]
    totals = {name: _sum(topic, question, theirs[name], state) if theirs[name] else "none" for name, _ in order}
    best = [name for name, size in order if size == order[0][1]]
    everyone = in_a_line([f"{name} {total}" for name, total in totals.items()])
    return Answer(
        f"{subject} (who has the {question.pick})", f"{in_a_line(best)}, with {totals[best[0]]}", [f"{everyone}."]
    )


def _line(topic: Happenings, entry: list[Happening], stretch: Stretch, whole: bool = False) -> str:
    """What one entry had of them."""
    shown = entry if whole else entry[:_MOST_ON_A_LINE]
    rest = f" And {len(entry) - len(shown)} more." if len(entry) > len(shown) else ""
    return f"{_where(entry, stretch)}: {_told(topic, shown, stretch)}{rest}"


def _where(entry: list[Happening], stretch: Stretch) -> str:
    step = entry[0].step
    return f"#{step.number}" if stretch.is_one_period else f"{step.before.when()}, #{step.number}"


def _told(topic: Happenings, entry: list[Happening], stretch: Stretch) -> str:
    state = stretch.state_after(entry[0].step)
    return " ".join(dict.fromkeys(topic.tell(one, state) for one in entry))
