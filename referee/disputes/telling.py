"""Puts a failed count, and what would explain it, into words."""

from collections.abc import Sequence

from referee.core.entries import Entry
from referee.core.game import Game
from referee.core.hooks.slips import Slip
from referee.core.state import BANK, CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, listed, quoted, stopped
from referee.disputes.counts import Count, first_that_differs, gap_begins_there
from referee.disputes.paper import mistakes_at_the_table
from referee.disputes.search import Fit, Found
from referee.disputes.slips import repair_of, repeated_by, state_for
from referee.views.changes import as_told
from referee.views.record_sheet import sheet_grid, sheet_periods

_WHAT_IS_WRONG = {
    "player": "may be for the wrong player",
    "not theirs": "may be for the wrong player",
    "margin": "may have `margin` wrong",
    "quantity": "may have the wrong quantity",
    "too many": "may have the wrong quantity",
    "stock": "may have the wrong stock",
    "price": "may have the wrong price",
}


def repair_line(slip: Slip, present: State, trim: bool = False) -> str:
    """The line that a pipe would take, with everyone under today's name."""
    return repair_of(slip, trim).spell(as_told(present, state_for(slip)))


def entry_told(entry: Entry, then: State, present: State) -> str:
    return entry.spell(as_told(present, then))


def _step_told(step: Step, present: State) -> str:
    return f"{step.before.when()}, #{step.number} {entry_told(step.entry, step.before, present)}"


def slip_told(slip: Slip, present: State) -> str:
    if slip.is_missed and slip.entry:
        then = state_for(slip)
        return f"{then.when()}: {entry_told(slip.entry, then, present)} may never have been entered."
    step = _step_told(slip.step, present)
    if slip.kind == "twice" and (earlier := repeated_by(slip.step)):
        return f"{step} repeats #{earlier.number}, and may have been entered twice."
    if slip.kind == "not theirs" and not slip.entry:
        return f"{step} may be someone else's, or nobody's."
    return f"{step} {_WHAT_IS_WRONG[slip.kind]}."


def what_really_happened(slip: Slip, present: State) -> str:
    """The slip as a choice, for a host who asks the table."""
    then, step = state_for(slip), _step_told(slip.step, present)
    if not slip.entry:
        return f"{step} was entered twice" if slip.kind == "twice" else f"{step} never happened"
    right = entry_told(slip.entry, then, present)
    return f"{then.when()}: {right}, which was never entered" if slip.is_missed else f"{step} was really {right}"


def _uncounted_changes(fit: Fit, counts: Sequence[Count], present: State) -> list[str]:
    """The player's assets that the repair would change, and that nobody has counted."""
    player, counted = counts[0].account, {asset for count in counts for asset in count.assets(present)}
    assets = (CASH, *(named.id for named in present.assets()))
    return [one for one in assets if one not in counted and fit.state.held(player, one) != present.held(player, one)]


def what_would_show_it(fit: Fit, counts: Sequence[Count], present: State) -> str:
    player = counts[0].account
    held = listed(
        present.describe(one, fit.state.held(player, one)) for one in _uncounted_changes(fit, counts, present)
    )
    return held and stopped(f"{present.name(player)} would then have {held}")


def period_told(game: Game[State], steps: Sequence[Step], count: Count) -> list[str]:
    """The lines of the player's Record Sheet for the year or turn that this count ends."""
    present = steps[-1].state
    periods = sheet_periods(game, steps[-1], count.account)
    periods = [one for one in periods if (one.number or 0) <= (count.line or 0)]
    if len(periods) < 2 or periods[-1].number != count.line:
        return []
    rows = [(amount, what) for _, amount, _, what in sheet_grid(periods[-1:], count.account, present).rows]
    rows = [(dollars(periods[-2].cash), "Brought forward."), *rows]
    width = max(len(amount) for amount, _ in rows)
    return [f"The books have, for {periods[-1].name}:", *(f"  {amount:>{width}}  {what}" for amount, what in rows)]


def explanations(found: Found, counts: Sequence[Count], steps: Sequence[Step]) -> list[str]:
    """What `check` says after the gap itself."""
    present, lines = steps[-1].state, []
    for fit in found.fits:
        cuts = "Later entries would then have to be cut or dropped." if fit.repair.trim else ""
        told = slip_told(fit.slip, present), cuts, what_would_show_it(fit, counts, present)
        lines.append(" ".join(filter(None, told)))
        lines.append(f"Try: {repair_line(fit.slip, present, fit.repair.trim)}")
    for slip in found.near_fits:
        since = "if the table has since paid what the books said"
        lines.append(f"{slip_told(slip, present)} `{repair_line(slip, present)}` explains it, {since}.")
    return [*lines, *if_the_books_hold(found, counts, steps), *_what_else(found, counts, present)]


def if_the_books_hold(found: Found, counts: Sequence[Count], steps: Sequence[Step]) -> list[str]:
    is_another_way = bool(found.fits or found.near_fits)
    present, first = steps[-1].state, first_that_differs(counts, steps)
    assert first
    is_in_hand = present.in_hand(first.assets(present)[0])
    # The search does not look for these, so it cannot rule them out.
    unless = "Unless a price was posted wrongly"
    if present.in_hand(CASH):
        unless = "Unless a throw or a card was misheard, or a claim or a deal was never entered"
    if mistakes := mistakes_at_the_table(counts, steps):
        where = "at the table" if is_in_hand else "on the paper"
        opening = "Or the books hold" if is_another_way else f"No slip in a trade fits. {unless}, the books hold"
        return [f"{opening}, and the mistake is {where}:", *(f"  {mistake}" for mistake in mistakes)]
    if is_another_way:
        return []
    lines = [f"No single slip in a trade explains it. {unless}, the books hold."]
    if is_in_hand:
        lines.append("It may be a miscount, or something that was never handed over.")
    later_gaps = {count.gap(steps) for count in counts[counts.index(first) + 1 :] if count.what == first.what}
    if later_gaps == {0}:
        lines.append("The later figures agree, so that one may be miscopied.")
    elif later_gaps == {first.gap(steps)} and gap_begins_there(counts, steps):
        lines.append(f"The gap stays the same from then on, so look at that {present.period_name}'s adding up.")
    return lines


def _what_else(found: Found, counts: Sequence[Count], present: State) -> list[str]:
    """What to count next, since one figure often fits several slips."""
    player = counts[0].account
    if player == BANK:
        return []
    if counts[0].line is not None or len(counts) > 1:
        return _to_tell_apart(found.fits, player, present)
    name, is_cash = quoted(present.name(player)), counts[0].what == CASH
    changed = dict.fromkeys(asset for fit in found.fits for asset in _uncounted_changes(fit, counts, present))
    held = [stock for stock in present.quotes() if present.held(player, stock)] if is_cash else [CASH]
    what = listed(map(present.label, changed)) or ("holdings" if is_cash else "cash")
    example = present.label(next(iter([*changed, *held, *present.quotes()])))
    line = f"check {name} {counts[0].spell(present)} {quoted(example)} N"
    lines = [f"Count {present.whose(player)} {what} too, as in `{line}`."]
    if not present.in_hand(CASH):
        lines.append(f"Or give `check {name} sheet` the paper's cash for each year.")
    return [*_to_tell_apart(found.fits, player, present, others_only=True), " ".join(lines)]


def _to_tell_apart(fits: list[Fit], player: str, present: State, others_only: bool = False) -> list[str]:
    """Names the holdings on which the fits disagree: the player's own if those will do, or else other players'."""

    def disputed(account: str) -> list[str]:
        assets = (CASH, *(named.id for named in present.assets()))
        return [asset for asset in assets if len({fit.state.held(account, asset) for fit in fits}) > 1]

    own = disputed(player)
    own_will_do = len({tuple(fit.state.held(player, asset) for asset in own) for fit in fits}) == len(fits)
    accounts = [] if others_only else [player]
    accounts += [] if own_will_do else [other for other in present.names if other != player]
    holdings = []
    for account in accounts:
        assets = disputed(account)
        if stocks := [asset for asset in assets if asset != CASH] or assets:
            holdings.append(f"{present.whose(account)} {listed(map(present.label, stocks))}")
    return [f"To tell these apart, count {listed(holdings)}."] if holdings else []
