"""A table with all its features. The console, the pipe and every page work through one of these."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.sight import Sight
from referee.core.state import State
from referee.core.views import Block, Document, Text
from referee.host.seat import HostSeat
from referee.joining.links import Links
from referee.joining.seat_requests import SeatRequests
from referee.language.grammar import ParseContext, Query, Verb
from referee.language.grammars import Grammars
from referee.language.words import Suggestion
from referee.record import folder
from referee.record.errors import FileTrouble
from referee.record.history import Moment
from referee.seats.client import Autoplayer
from referee.sitting import overtaking
from referee.sitting.timer import Timer
from referee.table.replies import Done, Instead, Reply, reply_of
from referee.table.requests import Client, Request, Shown
from referee.table.table import Table
from referee.tickets.queue import TicketQueue
from referee.views.narration import narrate_all

if TYPE_CHECKING:
    from referee.sitting.interpreter import Interpreter
    from referee.views.screens import Screens


class Sitting(Table):
    more_verbs: tuple[Verb[State], ...] = ()  # Added by the features above this one, such as `qr`.
    more_remarks: tuple[Callable[[], list[Block]], ...] = ()

    def __init__(self, path: Path, grammars: Grammars, *, playing: bool = False) -> None:
        super().__init__(path, grammars, playing=playing)
        self.seats = Autoplayer(self, lambda: self.queue, lambda history: self._interpreter.context(history))

    @classmethod
    def create(cls, line: str, path: Path | None, grammars: Grammars, reserved: Sequence[Verb[State]] = ()) -> Self:
        from referee.sitting import starting

        grammar, new = starting.opening(line, grammars, reserved)
        return cls(starting.create(grammar, new, line, path), grammars, playing=True)

    def _open(self, path: Path, playing: bool) -> None:
        super()._open(path, playing)
        self.links = Links(self.saved.id, self.history, self.warn)
        self.seat_requests = SeatRequests(self, self.links, lambda: self.context().verbs)
        self.queue = TicketQueue(self, self.links)
        self.host = HostSeat(self, self.links, self.queue)
        self.timer = Timer(self)
        self.replaying: Moment | None = None  # The past moment that the table screen shows.
        self._loaded_interpreter: Interpreter | None = None
        self._loaded_screens: Screens | None = None

    @property
    def screens(self) -> "Screens":
        if not self._loaded_screens:
            from referee.views.screens import Screens  # A game with no phones never loads the screens.

            self._loaded_screens = Screens(self.history)
        return self._loaded_screens

    @property
    def _interpreter(self) -> "Interpreter":
        if not self._loaded_interpreter:
            from referee.sitting.interpreter import Interpreter  # Merely showing a game does not wait for this.

            self._loaded_interpreter = Interpreter(
                self,
                self.queue,
                self.seat_requests,
                self.timer,
                self.host,
                self.seats,
                self.rematch,
                lambda: self.more_verbs,
            )
        return self._loaded_interpreter

    def sight(self) -> Sight:
        return self.host.sight()

    def submit(self, request: Request) -> Reply:
        """Reads, rules and saves the host's line. Every client calls this."""
        reply = reply_of(partial(self._carry_out, request), self.game)
        if isinstance(reply, Instead) and reply.then is not None:
            return self._submit_both(reply.line, request, reply.then)
        if isinstance(reply, Instead):
            self.note_as_unentered(request.line)
        return reply

    def _submit_both(self, first_line: str, request: Request, answers: Mapping[str, str]) -> Reply:
        with self.writing():
            first = self.submit(replace(request, line=first_line, conversation=Conversation()))
            if not isinstance(first, Done):
                return first
            second = self.submit(replace(request, conversation=Conversation(answers), seen=self.history.now.number))
        if isinstance(second, Done):
            return Done([*first.told, *second.told], second.entered)
        # The first line has been carried out, so the host must not be left thinking that nothing was.
        return Done([*first.told, Text(f"Not entered: {request.line}. The game has changed, so look again.", "loud")])

    def note_as_unentered(self, line: str) -> bool:
        """Whether a line that the host typed over is a trade. If so, they are asked before the floor closes."""
        with self.writing():
            return self._interpreter.unentered.add(line, self.history, self.context())

    def enter(self, line: str) -> Document:
        """As `submit`, for a program: it asks nothing, and a refusal is raised."""
        return self._carry_out(Request(line)).told

    def plan(self, request: Request) -> Query | list[Moment]:
        """The query to answer, or the entries to save. Nothing is changed."""
        with self.serving(request):
            if self._is_from_an_outdated_page(request):
                return self._plan_if_timeless(request)
            return self._interpreter.planner(request.conversation, request.seen).plan(request.line)

    def _is_from_an_outdated_page(self, request: Request) -> bool:
        return request.client.is_a_page and overtaking.is_out_of_date(self.history, request.seen or 0)

    def _plan_if_timeless(self, request: Request) -> Query | list[Moment]:
        """A new line is first ruled with nobody to ask, so that nothing is asked about one that must be refused."""
        if not (request.conversation and request.conversation.answers):
            try:
                overtaking.require_timeless(self.history, self._interpreter.planner(None, None).plan(request.line))
            except Refusal:
                raise overtaking.refusal(self.history) from None
        plan = self._interpreter.planner(request.conversation, None).plan(request.line)
        overtaking.require_timeless(self.history, plan)
        return plan

    def _carry_out(self, request: Request) -> Done:
        with self.serving(request):
            self._interpreter.unentered.forget(request.line)
            plan, history, before = self.plan(request), self.history, self.history.now.number
            if isinstance(plan, Query):
                told = plan.answer()
                self._tell_the_other_clients(self.history.moments[before if history is self.history else 0 :])
                return Done(self.sight_of(request).worded([*told, *self._remarks_for(request.client)]))
            self.seats.require_consent(plan)
            self.replaying = None
            if overtaking.holds_a_correction(plan):
                self.news.drop_for_pages()
            earlier = self.take_news()  # Older entries from phones are told before this line's own.
            try:
                self.save(plan)
            except BaseException:
                self.news.put_back(earlier, request.client)
                raise
            answers, last = self.seats.answer(), self.history.now.number
            self._tell_the_other_clients(history.moments[before:])
        # The entries are put into words only now, so that the phones have not waited for that.
        told = [*earlier, *narrate_all(history, plan), *answers, *self._remarks_for(request.client)]
        return Done(self.sight_of(request).worded(told), entered=last)

    def _tell_the_other_clients(self, entered: list[Moment]) -> None:
        if entered:
            self.news.add(narrate_all(self.history, entered), but=self.request.client)

    def _remarks_for(self, client: Client) -> list[Block]:
        """A remark is made only once, so the other clients hear it as news. A page always shows the advice."""
        notices, advice = self.notices(), self.advice()
        more = [block for remark in self.more_remarks for block in remark()]
        self.news.add([*notices, *more], but=client)
        if client.is_a_page:
            self.news.add_for_the_console(advice)
            return [*notices, *more]
        return [*notices, *advice, *more]

    def remarks(self) -> list[Block]:
        return [*super().remarks(), *(block for remark in self.more_remarks for block in remark())]

    def preview(self, line: str, seen: int | None = None, shown: Shown | None = None) -> str:
        """What the line would do. Raises what it would be refused with."""
        with self.serving(Request(line, Conversation(), seen, shown or Shown())):
            return self._interpreter.planner(Conversation(), seen).preview(line)

    def complete(self, line: str) -> list[Suggestion]:
        with self.writing():
            return self._interpreter.complete(line)

    def context(self) -> ParseContext[State]:
        """What reading a line depends on, as the game stands now."""
        return self._interpreter.context(self.history)

    def show_the_past(self, number: int | None) -> None:
        """Puts the game as it stood after that entry on the table screen. None returns it to the present."""
        self.replaying = self.history.at(number) if number else None
        self.changed()

    @contextmanager
    def visited_by(self, token: str) -> Iterator[str | None]:
        """Gives whose link this is. No entry and no rematch comes between that answer and the end of the block."""
        with self.writing():
            yield self.links.viewer(token)

    def close(self) -> None:
        self.seats.stop()
        super().close()
        self.queue.close()
        self.links.close()

    def rematch(self, path: Path) -> None:
        """Goes on with the new game in that file. Each phone follows the player of its name."""
        with self.writing():
            finished, links, queue, host, last = self.saved, self.links, self.queue, self.host, self.state
            presence = self.seat_requests.presence
            self.seat_requests.close()  # A request that is under way must get no seat in the old game.
            self._open(path, playing=True)
            finished.close()
            folder.remember(self.path)
            seats = {name: player for player, name in self.state.names.items()}
            ids = {player: seats[name] for player, name in last.names.items() if name in seats}
            for inherit in (
                partial(self.seat_requests.presence.inherit, presence),
                partial(self.links.inherit, links),
                partial(self.queue.inherit, queue),
                partial(self.host.inherit, host),
            ):
                try:
                    inherit(ids)
                except FileTrouble as trouble:
                    self.warn(f"{trouble} The rematch has begun. `qr join` lets the phones back in.")
            queue.close()
            links.close()
            self.seats.carry_over(last)
            self.changed()
