"""The referee with no console: its page sets a game up, or opens one, and can leave it for another."""

from functools import partial
from pathlib import Path
from threading import Event

from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.views import Document, Text
from referee.hosting.codes import Codes
from referee.hosting.host_pages import HostPages
from referee.hosting.verbs import RESERVED, Quit, hosts_verbs, read_pair
from referee.language.grammar import Query, always, command
from referee.language.grammars import Grammars
from referee.language.splitting import clean
from referee.language.words import Words
from referee.record import folder
from referee.record.errors import FileTrouble
from referee.seats.client import SECONDS_BEFORE_A_THROW
from referee.setup.choosing import ChosenGame, SetUp
from referee.sitting.sitting import Sitting
from referee.standings.verbs import Standings
from referee.table.replies import Done, Reply, reply_of
from referee.table.requests import CONSOLE
from referee.views.narration import narrate_all


class Standalone:
    def __init__(self, pages: HostPages, path: Path | None, grammars: Grammars) -> None:
        """With a path that does not exist yet, the first game is made there."""
        self._pages, self._path, self._grammars = pages, path, grammars
        self._set_up = SetUp(path, grammars, RESERVED)
        self._wants_phones = self._wants_another_game = False
        self.has_quit = Event()
        pages.standalone = self

    def open(self, chosen: ChosenGame) -> None:
        sitting, mirror = chosen.sitting, self._pages.mirror
        folder.remember(sitting.path)
        sitting.news.unfollow(CONSOLE)
        sitting.seats.pace = SECONDS_BEFORE_A_THROW
        leaving = Query(self._ask_for_another_game, "leaves this game saved, and lists them all")
        games = command("games", lambda *_: leaving, "go on with another game, or start one", ("games",), always)
        sitting.more_verbs += (*hosts_verbs(sitting, mirror, Codes(sitting, mirror)), games)
        Standings(sitting).attach()
        self._pages.attach(sitting)
        mirror.attach(sitting)
        if chosen.is_new:
            sitting.news.add(_opening(sitting)[1:])  # The title is the whole `new` line, which nobody here typed.
        sitting.news.add(sitting.notices())
        mirror.resume()
        self._wants_phones = chosen.wants_phones

    def before_a_game(self, line: str, conversation: Conversation) -> Reply:
        """An empty line holds the conversation that sets a game up."""
        if line.strip():
            return reply_of(partial(self._carry_out, line))
        reply = self._set_up.submit(conversation)
        if isinstance(reply, Done) and self._set_up.seated:
            self.open(self._set_up.seated)
        return reply

    def follow_up(self) -> None:
        """Does what has to wait until a line is done with the table."""
        sitting = self._pages.sitting
        if self._wants_another_game:
            self._wants_another_game = False
            self.close_the_game()
        elif sitting and self._wants_phones and not sitting.game.waiting(sitting.state).setting_up:
            self._wants_phones = False
            try:
                self._pages.mirror.join_link()
            except (Refusal, FileTrouble) as trouble:
                sitting.news.add([Text(f"Phones are off. {trouble}", "bad")])

    def close_the_game(self) -> None:
        if sitting := self._pages.sitting:
            self._pages.mirror.attach(None)
            self._pages.attach(None)
            sitting.close()
            self._path, self._set_up = None, SetUp(None, self._grammars, RESERVED)

    def _carry_out(self, line: str) -> Done:
        words = Words.of(clean(line))
        if words.skip("quit", "exit"):
            raise Quit
        if words.skip("pair"):
            query = read_pair(words, self._pages.mirror)
            words.end()
            return Done(query.answer())
        if words.peek() != "new":
            raise Refusal("No game is open. Choose one on the host's page.", instead="Or send a `new` line.")
        sitting = Sitting.create(line, self._path, self._grammars, RESERVED)
        self.open(ChosenGame(sitting, is_new=True))
        return Done(_opening(sitting), entered=1)

    def _ask_for_another_game(self) -> Document:
        assert self._pages.sitting
        self._pages.sitting.make_sure_it_is_saved()
        self._wants_another_game = True
        return [Text("This game is saved.")]


def _opening(sitting: Sitting) -> Document:
    return sitting.sight().worded(narrate_all(sitting.history, sitting.history.moments))
