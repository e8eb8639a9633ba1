"""Explains an entry or a figure."""

from collections.abc import Iterator, Sequence

from referee.audit.log import Listing, listings
from referee.core.entries import Redo, Undo
from referee.core.events import Event
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, quoted, signed_dollars, stopped
from referee.core.views import Block, Document, Grid, Row, Text
from referee.record.history import History
from referee.views.changes import changes, is_correction
from referee.views.consequences import abridged
from referee.views.corrections.cuts import cuts
from referee.views.narration import narrate, told


def why_entry(history: History, number: int) -> Document:
    moment, listing = history.at(number), next(listings(history, number))
    header, step = moment.record.header, listing.step
    blocks: list[Block] = [
        Text(f"#{number} {header.canonical}{listing.mark}", "title"),
        Text(f'Typed as "{header.typed}" at {header.at[:19].replace("T", " ")}.', "faint", 2),
    ]
    blocks += _what_became_of(history, listing)
    if moment.record.outcomes or isinstance(header.entry, Undo | Redo):
        blocks += [Text("When it was made:", "faint", 2), *narrate(history, moment)[1:]]
        blocks += [Text("As it stands:", "faint", 2)] if step else []
    if not step:
        return blocks
    rules = history.game.rulebook(step.state)
    events = told(history.game.answers.explained(step, for_the_host=True))
    cited = [rules[rule] for rule in dict.fromkeys(event.rule for event, _ in events) if rule in rules]
    blocks += [Text(f"{text} [{event.rule}]", "loud" if event.announced else "", 2) for event, text in events]
    blocks += [Text(f"[{rule.citation}] {rule.text}", "faint", 2) for rule in cited]
    if rows := tuple(_balances(step)):
        blocks.append(Grid("", ("Player", "Holding", "Before", "After"), rows, "<<"))
    return blocks


def why_for(history: History, number: int, player: str) -> Document:
    """One player's part in an entry, short enough to stay on the screen with their question."""
    moment, listing = history.at(number), next(listings(history, number))
    lines = []
    if is_correction(moment):
        own_changes = changes(history.at(number - 1), moment).get(player, [])
        lines = [change.told(history.now.state) for change in own_changes]
    elif step := listing.step:
        events = told(history.game.answers.explained(step))
        own = [(event, text) for event, text in events if event.involves(player)]
        public = [(event, text) for event, text in events if not event.parties()]
        lines = [f"{text} [{event.rule}]" for event, text in own or public]
        name = step.state.names.get(player)
        lines += [
            stopped(f"{whose}'s {what}: {was} → {now}") for whose, what, was, now in _balances(step) if whose == name
        ]
    return [
        Text(f"#{number} {moment.record.header.canonical}{listing.mark}", "title"),
        *_what_became_of(history, listing),
        *(Text(line, indent=2) for line in abridged(lines)),
        Text("", "faint", 2, f"`why {number}` has all of it, with the rules."),
    ]


def _what_became_of(history: History, listing: Listing) -> list[Text]:
    """Why a repair cut or dropped the entry, and what was done about a slip in it that stands."""
    lines, by = [], listing.by
    if by and (cut := cuts(history.at(by - 1), history.at(by)).get(listing.moment.number)):
        what = "dropped" if listing.status == "struck" else "changed"
        lines.append(f"The repair #{by} {what} it. {cut.reason(history.game, history.now.state, told_to=None)}")
    if listing.status == "struck":
        lines.append("What follows is what it had done.")
    if remedy := listing.remedy:
        lines.append(f"#{remedy.number}: {remedy.events[0].tell(remedy.state)}")
    return [Text(line, "loud", 2) for line in lines]


def _balances(step: Step) -> Iterator[Row]:
    state, before = step.state, step.previous.state.books if step.previous else {}
    for player, name in state.names.items():
        for asset, after in state.books[player].items():
            if after != (was := before.get(player, {}).get(asset, 0)):
                yield name, state.label(asset), figure(state, asset, was), figure(state, asset, after)


def figure(state: State, asset: str, amount: int) -> str:
    return dollars(amount) if any(asset in assets for assets in state.totals().values()) else f"{amount:,}"


def movements(head: Step, account: str, assets: Sequence[str]) -> Iterator[tuple[Step, Event, int]]:
    """Each standing event that changed the account's total of these assets, and by how much. The latest first."""
    step: Step | None = head
    while step:
        # An entry that left the account alone shares its books with the entry before.
        if not step.previous or step.state.books.get(account) is not step.previous.state.books.get(account):
            for event in reversed(step.events):
                changes = event.changes(account)
                if changes and (change := sum(changes.get(asset, 0) for asset in assets)):
                    yield step, event, change
        step = step.previous


def why_total(history: History, player: str, name: str, assets: Sequence[str], most: int | None = None) -> Document:
    """With `most`, only that many of the latest rows. It works backwards, so a long game takes no longer."""
    state = history.now.state
    money = name in state.totals()
    show = dollars if money else "{:,}".format
    show_change = signed_dollars if money else "{:+,}".format
    total = sum(state.held(player, asset) for asset in assets)
    title = f"{state.name(player)}'s {name}: {show(total)}"
    rows: list[Row] = []
    note = ""
    for step, event, change in movements(history.now.head, player, assets):
        if len(rows) == most:
            rows.append(("", "", show(total), "Brought forward."))
            note = f"`why {quoted(state.name(player))} {quoted(name)} all` goes back to the start."
            break
        rows.append((f"#{step.number}", show_change(change), show(total), event.tell(step.state)))
        total -= change
    return [Grid(title, ("Entry", "Change", "Total", "Why"), tuple(reversed(rows)), ">>><", note)]


def why_worth(history: History, player: str) -> Document:
    state = history.now.state
    prices = state.quotes()
    rows = []
    for asset, value in state.values(player).items():
        holding = "cash" if asset == CASH else state.describe(asset, state.held(player, asset))
        rows.append((dollars(value), f"{holding} at {dollars(prices[asset])}" if asset in prices else holding))
    return [Grid(f"{state.name(player)}'s worth: {dollars(state.worth(player))}", ("Value", "Of"), tuple(rows), "><")]


def why_price(history: History, stock: str) -> Document:
    rows, price = [], 0
    for step in history.now.head.path():
        now = step.state.quotes().get(stock, 0)
        reasons = [e.tell(step.state) for e in step.events if e.sets_price and e.subject() == stock]
        if reasons or now != price:
            why = " ".join(reasons) or "The price before the game."
            if step.previous:
                why = f"{step.before.when()}: {why}"
            rows.append((f"#{step.number}", f"{now - price:+}", str(now), why))
            price = now
    title = f"The price of {history.now.state.label(stock)}: {dollars(price)}"
    return [Grid(title, ("Entry", "Change", "Price", "Why"), tuple(rows), ">>><")]
