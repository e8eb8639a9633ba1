"""What the host is asked before a drastic entry, and what is done when a ticket overtakes a line being typed."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from referee.core.conversation import YES_OR_NO, Cancelled, Conversation, Question, Retyped, yes_or_no
from referee.core.entries import Entry, Finish, Leave, Redo, Repair, Undo
from referee.core.rules import Refusal
from referee.core.sight import EVERYTHING, Sight
from referee.core.state import State
from referee.core.text import counted, listed
from referee.core.views import Text
from referee.language.grammar import ParseContext, Reading
from referee.language.lines import read_part
from referee.record.history import History, Moment
from referee.tickets.kinds import MoveTicket, Ticket
from referee.tickets.lapsing import is_a_throw
from referee.views.briefing import label
from referee.views.standings import names_everyone

_NAMES_LISTED = 6
_ACCEPTING = {"both": "Accept, then go on", "accept": "No, accept instead"}


class Confirmations(Struct, frozen=True):
    seen: int | None = None  # The last entry that the host had in front of them when they began the line.
    tickets_in_use: bool = False
    tickets_at_risk: Callable[[History, Moment], int] = lambda history, moment: 0
    """How many tickets could be lost to this entry."""
    with_phones: Callable[[], frozenset[str]] = frozenset
    sight: Sight = EVERYTHING

    def instead_of_undo(self, history: History, reading: Reading) -> Repair[Entry] | None:
        """`undo` means what the host was looking at. If tickets have come since, they must stand."""
        if reading != Undo() or not self._overtaken_by(history):
            return None
        return Repair("strike", history.at(self.seen or 0).last_in_force.cause().number)

    def if_overtaken(
        self,
        history: History,
        line: str,
        moment: Moment,
        context_of: Callable[[History], ParseContext[State]],
        conversation: Conversation,
    ) -> None:
        """Asks, if a ticket that came while the line was typed has changed what the line means."""
        if not (overtaking := self._overtaken_by(history)):
            return
        then, entry = history.up_to(self.seen or 0), moment.record.header.entry
        verb, meant_for = str(entry.__struct_config__.tag), history.game.tickets.meant_for
        try:
            same = type(meant := read_part(line, context_of(then))[0][0]) is type(entry)
            same = same and getattr(meant, "player", None) == getattr(entry, "player", None)
        except Refusal:
            same = True  # The line was not valid before the ticket came, so its meaning has not changed.
        same = same and meant_for(then.now.state, verb) == meant_for(history.now.state, verb)
        by_a_page = [one.record.header.entry for one in overtaking if one.record.header.from_page]
        may_be_doubled = not isinstance(entry, history.game.trades) and type(entry) in map(type, by_a_page)
        if same and not (isinstance(entry, Undo) or may_be_doubled):
            return
        latest = overtaking[-1]
        sender = "a host's page" if latest.record.header.from_page else "a phone"
        warning = Text(f"While you typed, {sender} sent #{latest.number} {label(latest, self.sight)}.", "loud")
        game, state = history.game, history.now.state
        prompt = game.views.waiting_for(game.waiting(state), state, self.sight).prompt
        if not conversation.confirm(f"{prompt}: still enter your line?", warning):
            raise Cancelled

    def before_saving(self, history: History, moment: Moment, conversation: Conversation) -> None:
        entry, state = moment.record.header.entry, history.now.state
        lapsing = self._lapsing(history, moment) if isinstance(entry, Finish | Leave) else []
        if isinstance(entry, Finish):
            question = "End the game now, and show everyone's books?" if names_everyone(state) else "End the game now?"
            _require_consent(conversation, question, lapsing)
        elif isinstance(entry, Leave):
            _require_consent(
                conversation, f"{state.name(entry.player)} leaves for good, and gives everything back?", lapsing
            )
        else:
            self.before_moving_on(history, moment, conversation)

    def before_moving_on(self, history: History, moment: Moment, conversation: Conversation) -> None:
        """Asks before an entry that leaves players or their tickets behind."""
        tickets, state = history.game.tickets, history.now.state
        entry = moment.record.header.entry
        if not self.tickets_in_use or isinstance(entry, Repair):  # A repair has a question of its own.
            return
        warnings = []
        closes_the_floor = tickets.meant_for(state, "") != tickets.meant_for(moment.state, "")
        if (
            closes_the_floor
            and not isinstance(entry, Undo | Redo)
            and (names := [state.name(player) for player in self._not_finished(history)])
        ):
            shown = names if len(names) <= _NAMES_LISTED else [*names[:_NAMES_LISTED], "others"]
            count = f"{len(names)} of {len(state.playing)} {'has' if len(names) == 1 else 'have'} not finished"
            warnings.append(Text(f"{count}: {listed(shown)}.", "loud"))
        if (lapsing := self._lapsing(history, moment)) or warnings:
            _require_consent(conversation, "Go on all the same?", lapsing, warnings)

    def _not_finished(self, history: History) -> list[str]:
        """A player with no phone cannot send word that they are done, so a trade on this floor counts as that."""
        tickets, state = history.game.tickets, history.now.state
        floor, traded, step = tickets.meant_for(state, ""), set[str](), history.now.head
        while step.previous and tickets.meant_for(step.before, "") == floor:
            traded.update(step.entry.accounts() if isinstance(step.entry, history.game.trades) else ())
            step = step.previous
        finished = traded - self.with_phones()
        return [player for player in tickets.unfinished(state) or () if player not in finished]

    def _lapsing(self, history: History, moment: Moment) -> list[Text]:
        return may_lapse(self.tickets_at_risk(history, moment))

    def _overtaken_by(self, history: History) -> list[Moment]:
        """What phones have entered since the host began the line. The referee's own seats only follow others."""
        since = [] if self.seen is None else history.moments[self.seen :]
        return [moment for moment in since if not moment.record.header.by_referee]


def confirm_passing_over(waiting: list[Ticket], chosen: list[Ticket], conversation: Conversation) -> None:
    """Asks before `accept bob` takes his throw ahead of moves that came first, such as a claim against him."""
    last_throw = max((waiting.index(ticket) for ticket in chosen if is_a_throw(ticket)), default=0)
    if passed_over := [one for one in waiting[:last_throw] if isinstance(one, MoveTicket) and one not in chosen]:
        _require_consent(conversation, "Go on all the same?", may_lapse(len(passed_over)))


def may_lapse(count: int) -> list[Text]:
    """A warning that so many tickets may lapse. Empty if the count is nought."""
    warning = Text(f"{counted(count, 'ticket')} may lapse.", "loud", to_type="`accept` enters what waits.")
    return [warning] if count else []


def _require_consent(
    conversation: Conversation, question: str, lapsing: list[Text], warnings: Sequence[Text] = ()
) -> None:
    """A warning that tickets may lapse names `accept`, so that is taken as an answer too."""

    def read(answer: str) -> bool:
        if lapsing and answer.casefold() in _ACCEPTING:
            raise Retyped("accept", then={question: "y"} if answer.casefold() == "both" else None)
        return yes_or_no(answer)

    choices, intro = YES_OR_NO | (_ACCEPTING if lapsing else {}), (*warnings, *lapsing)
    if not conversation.ask(Question(key=question, label=question, intro=intro, choices=choices, default="n"), read):
        raise Cancelled
