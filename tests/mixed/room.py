"""A game with its host and its phones, all in one process. The phones reach the mirror's real pages, with no socket."""

import json
from contextlib import contextmanager, suppress
from random import Random, SystemRandom
from unittest.mock import patch

from werkzeug.test import EnvironBuilder

from referee.cli.common import GRAMMARS
from referee.console.draw import plain
from referee.console.phones import Phones
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.state import TABLE
from referee.hosting.verbs import RESERVED
from referee.sitting.sitting import Request, Sitting
from referee.standings.verbs import Standings
from referee.table.replies import Asked, Done
from tests.mixed.actions import COMPUTER, HOST, STRANGER
from web_mirror.app import create_app
from web_mirror.feed import Feed
from web_mirror.host.app import create_hosts_app
from web_mirror.mirror import Mirror

ORIGIN = "http://127.0.0.1:8936"


class MirrorWithoutASocket(Mirror):
    def _serve(self):
        self.origin = ORIGIN


class Room:
    def __init__(self, path, new="", at_a_terminal=False):
        self._at_a_terminal = at_a_terminal
        self.sitting = Sitting.create(new, path, GRAMMARS, RESERVED) if new else Sitting(path, GRAMMARS, playing=True)
        self._attach()

    def _attach(self):
        sitting = self.sitting
        self.phones = Phones(sitting, MirrorWithoutASocket(sitting, None, None))
        sitting.more_verbs += self.phones.verbs()
        Standings(sitting).attach()
        self._feed = Feed(sitting)
        self._app = create_app(sitting, self._feed, lambda: ORIGIN)
        self._hosts_app = None

    @property
    def state(self):
        return self.sitting.state

    def close(self):
        self._feed.stop()
        self.phones.mirror.close()
        self.sitting.close()

    def restart(self):
        """Whatever the screens had kept from earlier entries, they must show what they do when drawn afresh."""
        seal, screens = self.sitting.history.now.seal, self._screens()
        self.close()
        self.sitting = Sitting(self.sitting.path, GRAMMARS, playing=True)
        assert self.sitting.history.now.seal == seal and self._screens() == screens
        self._attach()

    def _screens(self):
        screens, players = self.sitting.screens, self.state.names
        return [screens.now(TABLE), *map(screens.now, players), *map(screens.statement, players)]

    def carry_out(self, action, key, tally):
        """As `do`, and counts what came of it."""
        history, before = self.sitting.history, self.sitting.history.now.number
        told = self.do(action, key)
        if action.who == HOST and told is not None:
            tally[action.line.split()[0].partition("=")[0]] += 1
        elif action.who != HOST:
            tally[action.who if action.who in (COMPUTER, STRANGER) else json.loads(told)["status"]] += 1
        tally.update(type(moment.record.header.entry).__name__ for moment in history.moments[before:])
        return told

    @contextmanager
    def seeded_dice(self, key):
        dice = Random(key)
        with (
            patch.multiple(SystemRandom, random=dice.random, getrandbits=dice.getrandbits),
            patch("referee.seats.offers.token_hex", lambda size: dice.randbytes(size).hex()),  # A seat's offer.
            patch("referee.tickets.offering.token_hex", lambda size: dice.randbytes(size).hex()),
        ):
            yield

    def do(self, action, key):
        """Gives what the doer is told, or None if the host is refused. The key names a ticket, and seeds the dice."""
        with self.seeded_dice(key):
            if action.who == HOST:
                return self.type(action.line)
            if action.who == COMPUTER:
                return self.restart()
            if action.who == STRANGER:
                return self._ask_to_join(action.line)
            seal = self.sitting.history.at(action.seal_of).seal if action.seal_of else ""
            return self.send(action.who, key, action.line, seal)

    def _ask_to_join(self, name):
        self.type("qr join")
        self.page(TABLE)  # With the room's code on it.
        answer = self.fetch(f"/j/{self.sitting.seat_requests.secret}", {"name": name})[1]
        self.type("qr join off")
        return answer

    def type(self, line):
        """Gives what the host is told, or None if the line is not carried out."""
        reply = self._converse(line) if self._at_a_terminal else self.sitting.submit(Request(line))
        plain(self.sitting.news.take())
        return plain(reply.told) if isinstance(reply, Done) else None

    def _converse(self, line):
        """The line is completed and previewed, as while it is typed, and every question gets Enter or a yes."""
        self.sitting.complete(line)
        with suppress(Refusal):
            self.sitting.preview(line)
        answers = {}
        while isinstance(reply := self.sitting.submit(Request(line, Conversation(answers.copy()))), Asked):
            if reply.question.key in answers:
                break
            answers[reply.question.key] = reply.question.default or "y"
        return reply

    def would_enter(self, line):
        """How many entries the line would make, or None if it would be refused."""
        try:
            with self.sitting.writing():
                plan = self.sitting.plan(Request(line))
        except Refusal:
            return None
        return len(plan) if isinstance(plan, list) else 0

    def link(self, viewer):
        return f"/{self.sitting.links.token(viewer)}"

    def fetch(self, address, form=None, accept="text/html"):
        """Gives the status and the body. Flask's own test client would drop what a stream writes."""
        method, chunks, statuses = "POST" if form else "GET", [], []
        environ = EnvironBuilder(address, method=method, data=form, headers={"Accept": accept}).get_environ()

        def start(status, headers, exc_info=None):
            statuses.append(int(status[:3]))
            return chunks.append

        for chunk in self._app_for(address)(environ, start):
            chunks.append(chunk)
        assert statuses[0] < 500, address
        return statuses[0], b"".join(chunks).decode()

    def _app_for(self, address):
        if not address.startswith(("/host/", "/pair/")):
            return self._app
        self._hosts_app = self._hosts_app or create_hosts_app(self.phones.mirror.host_pages)
        return self._hosts_app

    def page(self, viewer, rest=""):
        status, body = self.fetch(self.link(viewer) + rest)
        assert status == 200 and body, (viewer, rest, status)
        return body

    def send(self, player, ticket_id, line, seal=""):
        """Gives the answer, which is JSON."""
        form = {"id": ticket_id, "line": line, "seal": seal}
        return self.fetch(f"{self.link(player)}/tickets", form, "application/json")[1]
