"""A game at the terminal: show what the rules need, hand the line to the table, print its reply, and go round."""

from contextlib import suppress
from functools import partial

from referee.console.code_prompt import CodePrompt
from referee.console.hints import hint_for
from referee.console.noticing import Noticed
from referee.console.panel import panel
from referee.console.phones import Phones
from referee.console.prompting.ask import Ask
from referee.console.prompting.prompt import Prompt
from referee.console.prompting.questions import converse
from referee.core.conversation import Conversation
from referee.core.views import Block, Text
from referee.hosting.codes import Mirror
from referee.sitting.sitting import Sitting
from referee.table.replies import Done, Instead, Refused, Reply, reply_of
from referee.table.requests import Request
from referee.tickets import notices
from referee.views.briefing import label
from referee.views.narration import explain, narrate_all
from referee.views.standings import heading

_RECAP_ENTRIES = 3
_REMEMBERED = 100


class Session:
    def __init__(self, prompt: Prompt, sitting: Sitting, mirror: Mirror) -> None:
        self._prompt, self._sitting, self._phones = prompt, sitting, Phones(sitting, mirror)
        self._noticed = Noticed(sitting.history.now.number)
        self._line = ""  # The line that the table is replying to.
        self._now_before, self._replaying_before = sitting.history.now, sitting.replaying  # Both from before that line.
        self._was_under_a_code = False
        self._enter_may_be_late = False  # A code has gone by itself, and the host may yet press Enter to dismiss it.
        sitting.more_verbs += self._phones.verbs()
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
                *([] if tour else self._tickets_from_before()),
                Text("`help` says what to type. Every entry is saved at once.", "faint"),
                *sitting.remarks(),
            ]
        )
        with suppress(EOFError):
            while True:
                if wants_phones and not sitting.game.waiting(sitting.state).setting_up:
                    wants_phones = False
                    self._finish(self._submit("qr join"))
                if self._phones.has_arrived():
                    self._finish(reply_of(lambda: Done(self._phones.next_code())))
                    self._enter_may_be_late = not self._phones.showing
                self._finish(self._ask())

    def _tickets_from_before(self) -> list[Block]:
        """The tickets from before a restart, since `accept` takes only those that have been shown."""
        sitting = self._sitting
        with sitting.writing():
            told = (block for ticket in sitting.queue.waiting() for block in notices.waiting(ticket, sitting.history))
            return sitting.sight().worded(told)

    def _ask(self) -> Reply | None:
        prompt, sitting = self._prompt, self._sitting
        with sitting.writing():  # The table is held so that no ticket comes between the news and the prompt.
            news = sitting.news.take(has_a_panel=True)
            self._noticed.new_prompt(sitting.history.now.number, sitting.queue.waiting(), bool(news))
            game, state = sitting.game, sitting.state
            waiting = game.views.waiting_for(game.waiting(state), state, sitting.sight())
        passed_over, prompt.passed_over = prompt.passed_over, []
        prompt.say([*passed_over, *news])
        if self._was_under_a_code and not self._phones.showing and waiting.advice:
            prompt.say([Text(waiting.advice, "loud")])  # The code has pushed this advice off the screen.
        self._was_under_a_code = bool(self._phones.showing)
        default, hint = waiting.default, hint_for(waiting)
        if default and self._enter_may_be_late:
            default, hint = "", "Enter goes back to the game, and so does any entry."

        def send(line: str) -> Reply:
            self._enter_may_be_late = False
            if not line:
                self._noticed.line_begun()
            return self._submit(line or default)

        ask = Ask(
            label=waiting.prompt,
            send=send,
            hint=lambda: hint,
            preview=lambda line: sitting.preview(line, self._noticed.seen, self._noticed.shown),
            explain=partial(explain, game=sitting.game),
            complete=sitting.complete,
            panel=self._panel,
            is_outdated=sitting.news.is_waiting,
            on_first_key=self._noticed.line_begun,
            keeps_time=(sitting.timer.seconds_left() or 0) > 0,
            cancellable=False,
        )
        if self._phones.showing:
            ask = CodePrompt(ask, sitting, self._phones, self._noticed, self._submit).as_an_ask()
        try:
            return prompt.ask(ask, self._load_the_rest)
        except KeyboardInterrupt:
            self._phones.stop_showing()
            return None

    def _load_the_rest(self) -> None:
        """Loads what the first prompt did not wait for, while the host is still reading it."""
        from referee.audit.questions.verb import get_ready_for_questions

        get_ready_for_questions(self._sitting.history, self._sitting.context())
        self._phones.mirror.resume()

    def _panel(self, width: int) -> list[str]:
        self._noticed.panel_drawn()
        return panel(self._sitting, self._phones, width)

    def _submit(self, line: str) -> Reply:
        if not line or line.startswith("#"):
            return Done([])
        self._line = line
        self._now_before, self._replaying_before = self._sitting.history.now, self._sitting.replaying
        return self._send(Conversation())

    def _send(self, answers: Conversation) -> Reply:
        return self._sitting.submit(Request(self._line, answers, self._noticed.seen, self._noticed.shown))

    def _finish(self, reply: Reply | None) -> None:
        """Holds whatever conversation the reply opens, and prints how it ends."""
        if not reply:
            return
        prompt, sitting = self._prompt, self._sitting
        pasted = prompt.take_paste()  # Pasted entries must not answer the table's questions.
        try:
            while True:
                reply = converse(prompt, reply, self._send)
                if not isinstance(reply, Instead):
                    break
                if not reply.line.endswith(f"; {self._line}"):  # A lost trade may have been put in front of it.
                    prompt.say([Text(f"Not entered: {self._line}", "loud")])
                reply = self._submit(reply.line)
        except KeyboardInterrupt:
            reply = Refused("Nothing was changed.", final=True)
        passed_over, prompt.passed_over = prompt.passed_over, []
        told: list[Block] = [*passed_over]
        if isinstance(reply, Done):
            prompt.resume_paste(pasted)
            if reply.entered:
                self._noticed.own_entry(reply.entered)
            if self._line and sitting.history.now is self._now_before:  # A line that makes entries needs no echo.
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
