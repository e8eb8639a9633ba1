"""The host's pages as clients of the table: what each has been shown and told, and the lines that each sends."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from hashlib import sha256
from threading import Condition, Event, RLock
from typing import Protocol

from msgspec import Struct

from referee.core.conversation import Conversation
from referee.core.paths import only_by_id
from referee.core.rules import unexpected
from referee.core.views import Document, Text
from referee.hosting.codes import Mirror
from referee.hosting.files import Files
from referee.hosting.verbs import Quit
from referee.hosting.waiting_list import shown_by
from referee.record.history import History
from referee.record.origin import sent_from_a_page
from referee.sitting import overtaking
from referee.sitting.sitting import Sitting
from referee.table.replies import Asked, Done, Instead, Refused, Reply
from referee.table.requests import Client, Request, Shown
from referee.views.narration import recall

_IDS_REMEMBERED = 5_000  # For each page.
_LATEST_KEPT = 6

_log = logging.getLogger(__name__)


class WithoutAConsole(Protocol):
    """What the pages need when no console opens and closes the game."""

    has_quit: Event

    def before_a_game(self, line: str, conversation: Conversation) -> Reply: ...
    def follow_up(self) -> None: ...


class Sent(Struct, frozen=True):
    """A line, as a page sends it."""

    line: str
    id: str
    seen: int  # The last entry that the page showed, or 0 before there is a game.
    answers: Mapping[str, str] = {}
    game: str = ""  # The game that the page showed, if it says.
    listed: str | None = None  # The marks of what waited on the page. None means all that it was last sent.


class Outcome(Struct, frozen=True):
    reply: Done | Refused | Asked
    line: str  # An answer can put another line in place of the one that was sent.
    answers: Mapping[str, str] = {}
    entered: int = 0  # The number of the last entry that it made, if it made any.


class HostPage:
    """All that is kept for one host's link."""

    def __init__(self, token: str) -> None:
        self.client = Client(sha256(token.encode()).hexdigest(), is_a_page=True)
        self.shown = Shown(frozenset(), 0)
        self.latest: deque[Document] = deque(maxlen=_LATEST_KEPT)  # Replies and news, newest first.
        self.hidden: frozenset[str] = frozenset()  # Whose books were hidden when it last took its news.
        self.told_until = 0  # The last entry when `latest` was brought up to date.
        self.outcomes: dict[str, Outcome] = {}  # By id, oldest first.


class HostPages:
    def __init__(self, mirror: Mirror, sitting: Sitting | None) -> None:
        self.mirror, self.pairing, self.files = mirror, mirror.pairing, Files()
        self.standalone: WithoutAConsole | None = None  # Only `referee page` has one.
        self.sitting: Sitting | None = None
        self.changes = 0  # It goes up whenever a page may have to be drawn again.
        self.is_closed = False
        self._pages: dict[str, HostPage] = {}
        self._one_line_at_a_time, self._changed = RLock(), Condition()
        self.attach(sitting)

    def attach(self, sitting: Sitting | None) -> None:
        self.sitting = sitting
        if sitting:
            sitting.watchers.append(self.wake)
        for page in self._pages.copy().values():
            page.latest.clear()
            if sitting:
                sitting.news.follow(page.client)
        self.wake()

    def page(self, token: str) -> HostPage | None:
        """None unless this is a host's link."""
        if not self.pairing.is_a_hosts(token):
            return None
        page = self._pages.setdefault(token, HostPage(token))
        if sitting := self.sitting:
            sitting.news.follow(page.client)
        return page

    def wake(self) -> None:
        with self._changed:
            self.changes += 1
            self._changed.notify_all()

    def wait_for_a_change(self, since: int, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.changes != since, seconds)

    def close(self) -> None:
        self.is_closed = True
        self.files.close()
        self.wake()

    @contextmanager
    def looking(self) -> Iterator[Sitting | None]:
        """Gives the game, which stands still until the block ends. No path can be named within it."""
        with self._one_line_at_a_time, only_by_id(self.files.by_id):
            sitting = self.sitting
            with sitting.writing() if sitting else nullcontext():
                yield sitting

    def catch_up(self, page: HostPage, sitting: Sitting) -> None:
        """A page that has been told nothing yet starts with the last entry."""
        sight, history = sitting.sight(), sitting.history
        if sight.hidden - page.hidden:  # What it was told before may show books that are now hidden.
            page.latest.clear()
        page.hidden = sight.hidden
        _drop_what_was_corrected(page, history)
        page.latest.extendleft(told for told in sitting.news.take_each(True, page.client) if told)
        if not page.latest:
            page.latest.append(recall(history, sight))

    def send(self, page: HostPage, sent: Sent) -> Outcome:
        """The same id gets the same outcome, and is carried out only once."""
        with self._one_line_at_a_time:
            if not (outcome := page.outcomes.get(sent.id)):
                outcome = page.outcomes[sent.id] = self._carry_out(page, sent)
                if len(page.outcomes) > _IDS_REMEMBERED:
                    del page.outcomes[next(iter(page.outcomes))]
        self.wake()
        return outcome

    def _carry_out(self, page: HostPage, sent: Sent) -> Outcome:
        mark = sha256(f"{page.client.name} {sent.id}".encode()).hexdigest()[:16]
        try:
            with self.looking() as sitting, sent_from_a_page(mark):
                if sitting:
                    outcome = self._in_the_game(page, sent, sitting, mark)
                else:
                    assert self.standalone
                    outcome = _followed(self.standalone.before_a_game, sent)
                    if opened := self.sitting:
                        outcome = Outcome(outcome.reply, outcome.line, entered=opened.history.now.number)
        except Quit:
            if not self.standalone:
                return Outcome(Refused("This game is open at a console. Quit there.", final=True), sent.line)
            self.standalone.has_quit.set()
            return Outcome(Done([Text("The referee has stopped, and all is saved.")]), sent.line)
        except Exception as error:  # A page would otherwise send the line again for ever.
            _log.exception("A line from a host's page could not be carried out.")
            return Outcome(Refused(unexpected(error), final=True), sent.line)
        if self.standalone:
            self.standalone.follow_up()
        return outcome

    def _in_the_game(self, page: HostPage, sent: Sent, sitting: Sitting, mark: str) -> Outcome:
        history, before = sitting.history, sitting.history.now
        # The ids in memory are lost in a crash, but the record still knows the lines that it took.
        if taken := [one.number for one in history.moments[sent.seen :] if one.record.header.from_page == mark]:
            return Outcome(Done([Text(f"Entered as #{taken[-1]}.")], taken[-1]), sent.line, entered=taken[-1])
        if sent.game not in ("", sitting.links.key) or not (sent.line.strip() or sent.seen):
            return Outcome(Refused("Not entered: another game has begun since.", final=True), sent.line)
        shown = page.shown if sent.listed is None else shown_by(sent.listed.split(), sitting)

        def submit(line: str, conversation: Conversation) -> Reply:
            return sitting.submit(Request(line, conversation, sent.seen, shown, page.client))

        self.catch_up(page, sitting)
        outcome = _followed(submit, sent)
        page.shown = sitting.listed.pop(page.client, page.shown)
        if not isinstance(outcome.reply, Done) or sitting.history.now is before:
            return outcome
        if sitting.history is not history:
            for each in self._pages.copy().values():
                each.latest.clear()
        _drop_what_was_corrected(page, sitting.history)
        page.latest.appendleft(outcome.reply.told)
        return Outcome(outcome.reply, outcome.line, entered=sitting.history.now.number)


def _drop_what_was_corrected(page: HostPage, history: History) -> None:
    if overtaking.holds_a_correction(history.moments[page.told_until :]):
        page.latest.clear()
    page.told_until = history.now.number


def _followed(submit: Callable[[str, Conversation], Reply], sent: Sent) -> Outcome:
    line, answers = sent.line, sent.answers
    while isinstance(reply := submit(line, Conversation(answers)), Instead):
        line, answers = reply.line, {}
    return Outcome(reply, line, answers)
