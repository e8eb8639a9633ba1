"""An entry in few words, for a host who reads a screen while the table waits. `why` has it in full."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from referee.core.entries import Compensation, Leave, New, Repair
from referee.core.events import DEAL, Event, Finished, Surrendered, WentOut
from referee.core.game import Game
from referee.core.sight import Sight
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import listed
from referee.core.views import Block, Text
from referee.record.history import EntryInForce, History, Moment
from referee.views.changes import differences
from referee.views.consequences import in_public
from referee.views.handovers import handovers_in_brief


def label(moment: Moment | EntryInForce, sight: Sight) -> str:
    """The entry's full form, unless that would give away hidden books."""
    header = moment.record.header
    entry = header.entry
    if isinstance(entry, Repair):
        is_hidden = entry.entry and (sight.hides(*entry.entry.accounts()) or (sight.hidden and entry.then))
        return f"{entry.kind} {entry.target}" if is_hidden else header.canonical
    if isinstance(entry, Compensation) and sight.hidden:
        return "compensate"
    is_a_trade = any(event.parties() and not event.announced for event in moment.record.events)
    if not (is_a_trade and sight.hides(*entry.accounts())) or isinstance(entry, Leave):
        return header.canonical
    names = [name for player, name in moment.head.state.names.items() if player in entry.accounts()]
    return f"{listed(names)} {'trades' if len(names) == 1 else 'trade'}"


def books_in(history: History, number: int) -> list[str] | None:
    """Whose books an account of the entry shows. None if they could be anyone's, as in a repair or an undo."""
    moment = history.at(number)
    steps = (step for step in (moment.head, *history.now.head.path()) if step.number == number)
    events = [event for step in steps for event in step.events]
    if not moment.record.events or any(event.sets_price for event in events):
        return None
    return [account for event in events for account in (*event.parties(), event.actor()) if account]


def touched(gone: Sequence[Step], come: Sequence[Step]) -> set[str]:
    """The accounts whose part in some step a repair has changed. A changed price touches everyone's worth."""
    old, new = ({step.number: step.events for step in steps} for steps in (gone, come))
    accounts: set[str] = set()
    for number in old.keys() | new.keys():
        were, are = old.get(number, ()), new.get(number, ())
        if were != are:
            changed = [event for event in (*were, *are) if event not in were or event not in are]
            if any(event.sets_price for event in changed):
                return {player for step in (*gone[-1:], *come[-1:]) for player in step.state.names}
            accounts.update(account for event in changed for account in event.parties())
    return accounts


def repair_in_brief(game: Game[State], before: Moment, after: Moment, sight: Sight) -> list[Block]:
    """What a repair changes, for a host who may not see all the books that it touches."""
    old, new = before.state, after.state
    own = (one.as_gains_and_losses() for one in differences(old, new) if not sight.hides(one.player))
    public = in_public(game, before, after, sight)
    return [*public, *(Text(line, indent=2) for line in own if line), Text("Hidden books are left out.", "faint", 2)]


def opening_label(game: Game[State], step: Step) -> str:
    """Entry 1 with only the house rules that differ from the usual."""
    assert isinstance(step.entry, New)
    usual = {rule.name: rule.default for rule in game.house_rules}
    unusual = {name: value for name, value in step.entry.house.items() if value != usual.get(name)}
    return replace(step.entry, house=unusual).spell(step.state)


def as_typed(moment: Moment, sight: Sight) -> Sight:
    """A host who has just typed a line for someone is shown how it turned out."""
    header = moment.record.header
    if header.ticket or header.by_referee:
        return sight
    return replace(sight, hidden=sight.hidden.difference(header.entry.accounts()))


def briefing(game: Game[State], step: Step, sight: Sight) -> list[Block]:
    """What the table must know or do. The entry's own line and the panel say the rest."""
    events = [event for event in step.events if event.rule != DEAL] or step.events
    told = [(_stands_out(event), text) for event in events if (text := _in_few_words(game, event, step, sight))]
    lines = [
        Text(" ".join(text for _, text in run), "loud" if stands_out else "", 2)
        for stands_out, run in groupby(told, key=lambda pair: pair[0])
    ]
    with_price = isinstance(step.entry, game.trades) and not sight.hides(*step.entry.accounts())
    return [*game.views.tables(step, sight), *lines, *handovers_in_brief(step, with_price)]


def _stands_out(event: Event) -> bool:
    return event.announced or isinstance(event, Finished)


def _in_few_words(game: Game[State], event: Event, step: Step, sight: Sight) -> str:
    if isinstance(event, Surrendered):
        return ""
    if isinstance(event, WentOut) and not sight.shows_cash(step.state, event.player):
        return f"{step.state.name(event.player)} {'has left' if event.why == 'left' else 'is bankrupt'}."
    if (text := game.views.in_few_words(event, step, sight)) is not None:
        return text
    if sight.hides(*event.parties()) and not event.announced:
        return game.views.in_public(event, step.state)
    brief = event.brief(step.state, step.events)
    return event.tell(step.state) if brief is None else brief


def without_hidden_events(step: Step, sight: Sight) -> Step:
    """For a preview, in which the host could try any throw, or `finish`, to see what it would do to a rival."""
    move = next((event for event in step.events if event.actor()), None)

    def may_be_told(event: Event) -> bool:
        if sight.hides(*event.parties()) or isinstance(event, Finished):
            return False
        # Of a rival's move, only the throw or the card and the landing are sure not to depend on their books.
        return not sight.hides(event.actor() or "") or event is move or event.runs_on

    return replace(step, events=tuple(filter(may_be_told, step.events))) if sight.hidden else step
