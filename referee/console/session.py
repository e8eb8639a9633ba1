"""A game at the terminal: show what the rules need, hand the line to the table, print its reply, and go round."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic

from msgspec.structs import replace

from referee.console.hints import hint_for
from referee.console.panel import fitted, panel
from referee.console.phones import Phones
from referee.console.prompting.ask import Ask
from referee.console.prompting.prompt import Prompt
from referee.console.prompting.questions import converse
from referee.console.verbs import console_verbs
from referee.core.conversation import Conversation
from referee.core.views import Block, Text
from referee.hosting.codes import ROOM, WHAT_TO_CHECK, Mirror
from referee.sitting.sitting import Sitting
from referee.table.replies import Done, Instead, Refused, Reply, reply_of
from referee.table.requests import Request, Shown
from referee.tickets import notices
from referee.views.briefing import label
from referee.views.narration import explain, narrate_all
from referee.views.standings import heading

_RECAP_ENTRIES = 3
_REMEMBERED = 100
_PATIENCE_SECONDS = 20
_SECONDS_TO_NOTICE = 0.5  # A ticket printed more lately than this is not what the host was looking at.


class Session:
    def __init__(self, prompt: Prompt, sitting: Sitting, mirror: Mirror) -> None:
        self._prompt, self._sitting, self._phones = prompt, sitting, Phones(sitting, mirror)
        self._line = ""  # The one that the table is replying to.
        self._before_the_line = sitting.history.now
        self._seen = sitting.history.now.number  # The last entry that the host had noticed as they began the line.
        self._printed: list[tuple[float, int]] = []  # When phones' entries were printed, and the last one's number.
        self._on_the_screen = Shown(frozenset(), 0)  # The tickets and newcomers that have been printed or listed.
        self._shown = self._on_the_screen  # Those that were there as the host began the line.
        self._replaying_before = sitting.replaying
        self._was_under_a_code = False
        self._enter_may_be_late = False  # A code has gone by itself, and the host may yet press Enter to dismiss it.
        sitting.more_verbs += console_verbs(sitting, self._phones)
        sitting.watchers.append(prompt.redraw)
        prompt.on_unentered = sitting.note_as_unentered

    def run(self, is_new: bool, wants_phones: bool, tour: str) -> None:
        prompt, sitting, history = self._prompt, self._sitting, self._sitting.history
        prompt.remember(m.record.header.typed for m in history.moments[1:][-_REMEMBERED:] if not m.record.header.ticket)
        if is_new:
            prompt.say(sitting.sight().worded(narrate_all(history, history.moments)))
        elif tour:
            prompt.say([Text(tour)])
        else:
            sight = sitting.sight()
            recent = [Text(f"#{one.number} {label(one, sight)}") for one in history.moments[1:][-_RECAP_ENTRIES:]]
            prompt.say([*recent, heading(history, history.now)[0]])
        prompt.say(
            [
                *([] if tour else self._left_waiting()),
                Text("`help` says what to type. Every entry is saved at once.", "faint"),
                *sitting.remarks(),
            ]
        )
        with suppress(EOFError):
            while True:
                if wants_phones and not sitting.game.waiting(sitting.state).setting_up:
                    wants_phones = False
                    self._follow(self._submit("qr join"))
                if self._phones.has_arrived():
                    self._follow(reply_of(lambda: Done(self._phones.next_code())))
                    self._enter_may_be_late = not self._phones.showing
                self._follow(self._ask())

    def _left_waiting(self) -> list[Block]:
        """The tickets from before a restart, since `accept` takes only those that have been shown."""
        sitting = self._sitting
        with sitting.writing():
            told = (block for ticket in sitting.queue.waiting() for block in notices.waiting(ticket, sitting.history))
            return sitting.sight().worded(told)

    def _ask(self) -> Reply | None:
        prompt, sitting = self._prompt, self._sitting
        with sitting.writing():  # So that no ticket comes between the news and the prompt that follows from it.
            news = sitting.news.take(has_a_panel=True)
            self._on_the_screen = replace(self._on_the_screen, tickets=frozenset(sitting.queue.waiting()))
            self._shown = self._on_the_screen
            number, waiting = sitting.history.now.number, sitting.game.waiting(sitting.state)
            waiting = sitting.game.views.waiting_for(waiting, sitting.state, sitting.sight())
        if news:
            self._printed.append((monotonic(), number))
        elif not self._printed or self._printed[-1][1] != number:  # After `accept` or `rematch`.
            self._seen, self._printed = number, []
        passed_over, prompt.passed_over = prompt.passed_over, []
        prompt.say([*passed_over, *news])
        if self._was_under_a_code and not self._phones.showing and waiting.advice:
            prompt.say([Text(waiting.advice, "loud")])  # The code pushed it off the screen.
        self._was_under_a_code = bool(self._phones.showing)
        default, hint = waiting.default, hint_for(waiting)
        if default and self._enter_may_be_late:
            default, hint = "", "Enter goes back to the game, and so does any entry."

        def send(line: str) -> Reply:
            self._enter_may_be_late = False
            if not line:
                self._notice_what_was_printed()
            return self._submit(line or default)

        ask = Ask(
            label=waiting.prompt,
            send=send,
            hint=lambda: hint,
            preview=lambda line: sitting.preview(line, self._seen, self._shown),
            explain=partial(explain, game=sitting.game),
            complete=sitting.complete,
            panel=partial(self._drawn, partial(panel, sitting, self._phones)),
            is_outdated=sitting.news.is_waiting,
            on_first_key=self._notice_what_was_printed,
            keeps_time=(sitting.timer.seconds_left() or 0) > 0,
            cancellable=False,
        )
        try:
            return prompt.ask(self._under_a_code(ask) if self._phones.showing else ask, self._catch_up)
        except KeyboardInterrupt:
            self._phones.stop_showing()
            return None

    def _catch_up(self) -> None:
        """Loads what the first prompt did not wait for, while the host is still reading it."""
        from referee.audit.questions.verb import get_ready_for_questions

        get_ready_for_questions(self._sitting.history, self._sitting.context())
        self._phones.mirror.resume()

    def _drawn(self, draw: Callable[[int], list[str]], width: int) -> list[str]:
        """A panel, which lists those who ask for a seat as soon as they come."""
        self._on_the_screen = replace(self._on_the_screen, requests_until=monotonic())
        return draw(width)

    def _notice_what_was_printed(self) -> None:
        """As the host begins a line."""
        self._shown = self._on_the_screen
        while self._printed and monotonic() - self._printed[0][0] > _SECONDS_TO_NOTICE:
            self._seen = self._printed.pop(0)[1]

    def _submit(self, line: str) -> Reply:
        if not line or line.startswith("#"):
            return Done([])
        self._line, self._before_the_line = line, self._sitting.history.now
        self._replaying_before = self._sitting.replaying
        return self._sitting.submit(Request(line, Conversation(), self._seen, self._shown))

    def _under_a_code(self, ask: Ask) -> Ask:
        """Almost no panel, so that the code fits the screen. Any entry goes back to the game."""
        phones, sitting, since = self._phones, self._sitting, monotonic()
        viewer = phones.showing or ""

        def send(line: str) -> Reply:
            if line.lower() == "big":
                return reply_of(lambda: Done(phones.larger_code()))
            if (
                viewer == ROOM
                and sitting.seat_requests.asking()
                and line.lower().partition(" ")[0] in ("", "accept", "decline")
            ):
                if not line:
                    self._notice_what_was_printed()
                return self._answer_newcomers(line or "accept")
            if not line:
                return reply_of(lambda: Done(phones.next_code()))
            codes_shown, reply = phones.codes_shown, ask.send(line)
            if not isinstance(reply, Refused) and phones.codes_shown == codes_shown:
                phones.stop_showing()
            return reply

        def hint() -> str:
            if viewer == ROOM and sitting.seat_requests.asking():
                return "Enter seats those who ask. `decline NAME` turns one away."
            if monotonic() - since > _PATIENCE_SECONDS and not phones.newly_connected():
                return f"Nobody yet. {WHAT_TO_CHECK}"
            if viewer == ROOM:
                return "Enter moves on. `big` draws it larger. `qr table` puts it on a projector."
            return "Enter moves on. `big` draws it larger. Any entry goes back to the game."

        return replace(
            ask,
            label=f"Code for {phones.name(viewer)}",
            send=send,
            hint=hint,
            panel=partial(self._drawn, lambda width: fitted(phones.status(), width, 1))
            if viewer == ROOM
            else lambda _: [],
            is_outdated=phones.has_arrived,
            keeps_time=True,
            cancellable=True,
        )

    def _answer_newcomers(self, line: str) -> Reply:
        """Draws the room's code again, since seating many would scroll it away while others still scan."""
        reply = self._submit(line)
        if not isinstance(reply, Done):
            return reply
        return reply_of(lambda: replace(reply, told=[*reply.told, *self._phones.same_code()]))

    def _follow(self, reply: Reply | None) -> None:
        """Holds whatever conversation the reply opens, and prints how it ends."""
        if not reply:
            return
        prompt, sitting = self._prompt, self._sitting
        pasted = prompt.take_paste()  # Pasted entries must not answer the table's questions.
        try:
            while True:
                reply = converse(
                    prompt, reply, lambda answers: sitting.submit(Request(self._line, answers, self._seen, self._shown))
                )
                if not isinstance(reply, Instead):
                    break
                prompt.say([Text(f"Not entered: {self._line}", "loud")])
                reply = self._submit(reply.line)
        except KeyboardInterrupt:
            reply = Refused("Nothing was changed.", final=True)
        passed_over, prompt.passed_over = prompt.passed_over, []
        told: list[Block] = [*passed_over]
        if isinstance(reply, Done):
            prompt.resume_paste(pasted)
            if reply.entered:  # The host's own entry is now what they are looking at.
                self._seen, self._printed = reply.entered, []
            elif (
                self._line and sitting.history.now is self._before_the_line
            ):  # The entries of an `accept` speak for it.
                told.append(Text(f"> {self._line}", "faint"))
            told += reply.told
        elif isinstance(reply, Refused):
            prompt.pass_over(pasted)
            told += [Text(f"> {self._line}", "faint"), Text(reply.reason, "loud" if reply.final else "bad")]
        prompt.say(told)
        self._line = ""
        if sitting.replaying and sitting.replaying is not self._replaying_before:  # A host's page may be replaying.
            self._step_through(sitting.replaying.number)

    def _step_through(self, start: int) -> None:
        from referee.console import replay

        sitting = self._sitting

        def ask_first(conversation: Conversation) -> Done:
            sitting.sight().ask_first(conversation, sitting.state, sitting.state.names)
            return Done([])

        def send(conversation: Conversation) -> Reply:
            return reply_of(partial(ask_first, conversation))

        try:
            with suppress(KeyboardInterrupt):
                if isinstance(converse(self._prompt, send(Conversation()), send), Done):
                    replay.run(sitting.history, start, sitting.show_the_past)
        finally:
            sitting.show_the_past(None)
