"""The third property: a console and two paired pages host one game at once, and nothing is lost or doubled.

Each acts on what it last showed, which is often out of date. A page's answer may be lost, so that it sends its line
again, even after a restart.
"""

import json
import re
from collections import Counter
from contextlib import closing
from html import unescape
from random import Random

from referee.audit.verify import verify
from referee.cli.common import GRAMMARS
from referee.core.conversation import Conversation
from referee.core.entries import ByChance, Repair, Undo
from referee.record.file import GameFile
from referee.table.replies import Asked, Done
from referee.table.requests import Request, Shown
from tests.mixed.actions import HOST, Chooser
from tests.mixed.room import Room

_TRADES = ("buy", "sell", "repay", "pass", "trade", "pay", "claim", "warrant")
_MOST_ANSWERS = 8


def _tag(moment):
    return moment.record.header.entry.__struct_config__.tag


def _moves_play(moment):
    return isinstance(moment.record.header.entry, ByChance | Undo | Repair) or _tag(moment) == "next"


class _Screen:
    """What one of the host's clients last showed."""

    def __init__(self, room, rng, tally):
        self.room, self.rng, self.tally = room, rng, tally
        self.look()

    def look(self):
        sitting = self.room.sitting
        self.game, self.seen, self.tickets = sitting.links.key, sitting.history.now.number, sitting.queue.waiting()

    def act(self, line):
        sitting = self.room.sitting
        game, before = sitting.links.key, sitting.history.now.number
        is_stale = self.game != game or any(_tag(one) not in _TRADES for one in sitting.history.moments[self.seen :])
        is_done = self.send(line)
        if self.room.sitting.links.key != game:
            return
        made = self.room.sitting.history.moments[before:]
        assert is_done or not made, line
        for ticket in (moment.record.header.ticket for moment in made):
            if ticket and ticket.accepted and line.startswith("accept"):
                assert (ticket.player, ticket.id) in [one.key for one in self.tickets], line
                self.tally["accepted"] += 1
        own = [one for one in made if not (one.record.header.by_referee or one.record.header.ticket)]
        self.check(own, is_stale, line)


class _Console(_Screen):
    def send(self, line):
        """It says no whenever it is warned that a page has got there first."""
        sitting, answers = self.room.sitting, {}
        if self.game != sitting.links.key:
            self.look()  # A terminal draws its prompt afresh.
        for _ in range(_MOST_ANSWERS):
            reply = sitting.submit(
                Request(line, Conversation(answers.copy()), self.seen, Shown(frozenset(self.tickets)))
            )
            if not isinstance(reply, Asked):
                break
            question = reply.question
            answers[question.key] = "n" if "still enter" in question.label else question.default or "y"
        return isinstance(reply, Done)

    def check(self, made, is_stale, line):
        assert not any(one.record.header.from_page for one in made), line
        if made and isinstance(made[0].record.header.entry, ByChance):
            since = self.room.sitting.history.moments[self.seen : made[0].number - 1]
            assert not any(one.record.header.from_page and _tag(one) == _tag(made[0]) for one in since), line
        self.tally["entered at the console"] += bool(made)


class _Page(_Screen):
    def __init__(self, room, rng, tally):
        pairing = room.phones.mirror.pairing
        token = pairing.ask(re.search(r"/pair/(\S+)", room.type("pair"))[1])
        assert room.type(f"pair {pairing.number_of(token)}")
        self.link = f"/host/{token}"
        super().__init__(room, rng, tally)

    def look(self):
        status, self.html = self.room.fetch(self.link)
        assert status == 200
        super().look()

    def any_key(self):
        """The line of a button on the page, or in a dialog or a pad that the page opens."""
        html = self.html
        for _ in range(self.rng.randint(0, 2)):
            last = self.room.sitting.history.now.number
            addresses = [*re.findall(r'data-(?:open|pad)="([^"]+)"', html), f"entries/{self.rng.randint(1, last)}"]
            html = self.room.fetch(f"{self.link}/{unescape(self.rng.choice(addresses))}")[1]
        lines = [unescape(line) for line in re.findall(r'name="line" value="([^"]+)"', html)]
        return self.rng.choice(
            [line for line in lines if line.split()[0] not in ("pair", "finish", "rematch")] or ["show"]
        )

    def send(self, line):
        fields = {"line": line, "seen": self.seen, "game": self.game}
        for _ in range(_MOST_ANSWERS):
            answer = self._deliver({**fields, "id": self.rng.randbytes(8).hex()})
            if answer["status"] != "asked":
                break
            hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', answer["dialog"])
            choices = re.findall(r'data-answer="([^"]*)"', answer["dialog"]) or [""]
            fields = {name: unescape(value) for name, value in hidden}
            fields["answer"] = unescape(self.rng.choice([choices[0], *choices]))
        return answer["status"] == "done"

    def _deliver(self, fields):
        def post():
            status, body = self.room.fetch(f"{self.link}/lines", fields, "application/json")
            assert status == 200, (status, fields)
            return json.loads(body)

        answer = post()
        assert "Unexpected fault" not in answer["told"], fields
        seal, chance = self.room.sitting.history.now.seal, self.rng.random()
        if chance < 0.3:
            again = post()
            assert (again["status"], again["told"]) == (answer["status"], answer["told"]), fields
            self.tally["sent twice"] += 1
        elif chance < 0.4 and answer["entered"] and fields["game"] == self.room.sitting.links.key:
            is_its_own = any(one.record.header.from_page for one in self.room.sitting.history.moments[self.seen :])
            self.room.restart()
            assert post()["status"] == "done" or not is_its_own, fields
            self.tally["sent again after a restart"] += 1
        assert self.room.sitting.history.now.seal == seal, fields
        return answer

    def check(self, made, is_stale, line):
        assert all(one.record.header.from_page for one in made), line
        assert not (is_stale and any(map(_moves_play, made))), line
        self.tally["entered on a page"] += bool(made)
        self.tally["out of date"] += is_stale


def three_hosts(game, seed, folder, actions=150):
    """Returns a count of what happened."""
    rng, tally = Random(seed), Counter()
    chooser = Chooser(game, rng)
    room = Room(folder / "first.game", chooser.new())
    with closing(room):
        screens = [_Console(room, rng, tally), _Page(room, rng, tally), _Page(room, rng, tally)]
        for turn in range(actions):
            action, screen = chooser.action(room.sitting), rng.choice(screens)
            if action.who != HOST:
                room.carry_out(action, f"{seed}-{turn}", tally)
                continue
            if rng.random() < 0.7:
                screen.look()
            line = screen.any_key() if isinstance(screen, _Page) and rng.random() < 0.25 else action.line
            with room.seeded_dice(f"{seed}-{turn}"):
                screen.act(line)
                if rng.random() < 0.2:  # The host's helper has the same idea.
                    rng.choice(screens).act(line)
        path = room.sitting.path
    with closing(GameFile(path, GRAMMARS.game)) as file:
        verify(file, None)
    return tally
