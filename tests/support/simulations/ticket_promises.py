"""A seeded game by tickets, mixed with the host's own entries, undos, joins, new links, restarts and a full disk.

After every step it holds four promises: what a phone was told stays true, the host accepts what they saw, nothing
lapses unsaid, and being prompt never costs.
"""

import sqlite3
from collections import Counter
from contextlib import closing, contextmanager, suppress
from itertools import count
from random import Random

from referee.audit.log import Filter, log
from referee.console.draw import plain
from referee.core.rules import Refusal
from referee.record.errors import FileTrouble
from referee.record.folder import data_folder
from referee.table.replies import Asked
from referee.table.requests import Request, Shown
from referee.tickets.action_bar import action_bar
from referee.tickets.kinds import Fate, MoveTicket, Offer, QuestionTicket
from tests.support.host import Host, converse

OPENINGS = {
    "stocks-and-bonds": "new stocks-and-bonds ann bob cy cash=90000 years=20\nroll 7\nroll 8\ncard none",
    # Corners on the stocks of most early spaces, so that fees arise.
    "bulls-and-bears": """new bulls-and-bears ann bob cy edition=practice cash=90000
        transfer 4 boston from bank to ann x\ntransfer 4 motors from bank to ann x\ntransfer 4 kodak from bank to bob x
        transfer 4 lantern from bank to cy x\ntransfer 4 electric from bank to bob x\ntreasurer ann""",
}


@contextmanager
def full_disk():
    """SQLite itself fails every write of a ticket."""
    with closing(sqlite3.connect(data_folder("tickets") / "tickets.sqlite", isolation_level=None)) as store:
        store.execute("CREATE TRIGGER full BEFORE INSERT ON tickets BEGIN SELECT RAISE(ABORT, 'disk is full'); END")
        try:
            yield
        finally:
            store.execute("DROP TRIGGER full")


class Simulation:
    def __init__(self, game, mode, seed, path):
        self.rng, self.tally, self.ids, self.mode = Random(seed), Counter(), count(), mode
        self.has_turns, self.host = game == "bulls-and-bears", Host(path)
        self.host.play(f"{OPENINGS[game]}\ntickets {mode}")
        self.told = {}  # The last receipt that each ticket's phone was given.
        self.send(self.state.playing[0], "question 1")

    @property
    def queue(self):
        return self.host.table.queue

    @property
    def state(self):
        return self.host.table.state

    def run(self, steps):
        moves = [self.a_move] * 6 + [self.accept_what_was_shown] * 3 + [self.host_plays] * 3 + [self.an_answer] * 2
        moves += [self.a_prompt_claim] * 3 * self.has_turns + [self.a_question, self.a_reused_id, self.an_upset]
        with closing(self.host):
            for _ in range(steps):
                waiting, step = self.queue.waiting(), self.rng.choice(moves)
                if step in (self.a_move, self.an_answer, self.host_plays) and self.rng.random() < 0.15:
                    with full_disk():
                        step()
                    self.tally["full disk"] += 1
                    self.check_what_was_told()
                    self.host.reopen()
                else:
                    step()
                self.check_nothing_lapsed_unsaid(waiting)
                self.check_what_was_told()
            self.finish()
            assert log(self.host.table.history, Filter())
        return self.tally

    def send(self, player, line):
        ticket_id = str(next(self.ids))
        receipt = self.queue.send(player, ticket_id, line, self.host.table.history.now.seal)
        if (player, ticket_id) in self.queue.store.all or receipt.status == "refused":
            self.told[player, ticket_id] = receipt
        return receipt

    def try_line(self, line):
        with suppress(Refusal, FileTrouble):
            self.host.table.enter(line)

    def anyone(self):
        return self.rng.choice(self.state.playing)

    def dice(self):
        return f"{self.rng.randint(1, 6)} {self.rng.randint(1, 6)}"

    def a_move(self):
        rng, player = self.rng, self.anyone()
        if not self.has_turns:
            self.send(player, rng.choice(["buy 10 metro", "sell 10 metro", "buy 10 valley; pass", "pass"]))
        elif rng.random() < 0.5:
            self.send(self.state.on_turn(), rng.choice([f"roll {self.dice()}", "settle"]))
        else:
            other, stock = self.state.name(self.anyone()), rng.choice(["steel", "zenith", "prairie"])
            self.send(player, rng.choice([f"sell {stock}", "claim", *[f"sell {stock} to {other} for 900"] * 2]))

    def an_answer(self):
        if waiting := self.queue.waiting():
            ticket = self.rng.choice(waiting)
            if isinstance(ticket, Offer) and self.rng.random() < 0.8:
                self.send(ticket.terms.other, f"{self.rng.choice(['agree', 'decline'])} {ticket.reference}")
            else:
                self.send(ticket.player, f"withdraw {ticket.reference}")

    def a_question(self):
        self.send(self.anyone(), f"question {self.rng.randint(1, self.host.table.history.now.number)}")

    def a_reused_id(self):
        player, ticket_id = self.rng.choice(list(self.queue.store.all))
        assert self.queue.send(player, ticket_id, "sell 70 stryker").status == "refused"

    def an_upset(self):
        name = self.state.name(self.anyone())
        upset = self.rng.choice(["undo", f"decline {name} no", f"answer {name} so", "link", "restart", "join"])
        if upset == "link":
            player = self.anyone()
            self.host.table.links.token(player, renew=True)
            assert not self.queue.store.waiting_from(player)
        elif upset == "restart":
            self.host.reopen()
        elif upset == "join" and not self.has_turns:
            self.try_line("join Dee")
            self.send(self.state.playing[-1], "question 2")
            self.try_line("undo")
            self.try_line("accept")
        elif upset != "undo" or self.host.table.history.now.last_in_force.number > 8:
            self.try_line(upset)

    def host_plays(self):
        """Types what the game waits for, or by hand what a phone has sent."""
        table = self.host.table
        moves = [ticket for ticket in self.queue.waiting() if isinstance(ticket, MoveTicket)]
        if moves and (move := moves[0]).verbs == ("roll",):
            before = table.history.now
            self.try_line(f"roll {' '.join(move.line.split()[:0:-1])}")  # The same two faces, the other way round.
            if table.history.now is not before:
                assert self.queue.send(move.player, move.id, move.line).entry == before.number + 1
                self.tally["typed by hand"] += 1
            return
        need = table.game.waiting(self.state).need
        if need == "card":
            self.try_line(f'card "{self.rng.choice(sorted(self.state.cards))}"' if self.has_turns else "card none")
        else:
            self.try_line({"throw": f"roll {self.dice()}", "order": "settle"}.get(need, "next"))

    def accept_what_was_shown(self):
        history, shown = self.host.table.history, self.queue.waiting()
        self.a_move()  # It comes while the host types.
        first = history.now.number
        self.host.table.submit(Request("accept", shown=Shown(frozenset(shown))))
        sources = [moment.record.header.ticket for moment in history.moments[first:]]
        seen = {ticket.key for ticket in shown if not isinstance(ticket, QuestionTicket)}
        assert {(source.player, source.id) for source in sources if source.accepted} <= seen
        assert all(ticket in self.queue.waiting() for ticket in shown if isinstance(ticket, QuestionTicket))
        self.tally["accepted"] += len(sources)

    def a_prompt_claim(self):
        """Every rival taps Claim as the dice land, so no fee may be left once the host has caught up."""
        self.try_line("accept")
        thrower, first = self.state.on_turn(), self.host.table.history.now.number
        if self.send(thrower, f"roll {self.dice()}").status == "refused":
            return
        for rival in self.state.playing:
            if rival != thrower:
                self.send(rival, "claim")
        self.try_line("accept")
        while self.host.table.game.waiting(self.state).need == "card":
            self.host_plays()
            self.try_line("accept")
        assert not [fee for fee in self.state.fees if fee.holder != thrower]
        made = (moment.record.header.entry for moment in self.host.table.history.moments[first:])
        self.tally["claimed"] += sum(type(entry).__name__ == "Claim" for entry in made)

    def finish(self):
        self.try_line("tickets ask")
        self.a_move(), self.a_move()
        waiting = self.queue.waiting()
        if isinstance(asked := converse(self.host.table, "finish"), Asked):
            is_warned = "may lapse" in plain(asked.question.intro)
            assert is_warned == any(not isinstance(ticket, QuestionTicket) for ticket in waiting)
            converse(self.host.table, "finish", "y")
            assert all(isinstance(ticket, QuestionTicket) for ticket in self.queue.waiting())
            self.check_nothing_lapsed_unsaid(waiting)

    def check_what_was_told(self):
        history, store = self.host.table.history, self.queue.store
        recorded = Counter((s.player, s.id) for moment in history.moments if (s := moment.record.header.ticket))
        for key, was in self.told.items():
            if key not in store.all:
                assert was.status == "refused" and key not in recorded
                continue
            now = self.told[key] = self.queue.send(*key, "")
            assert was.status == "waiting" or (now.status, now.entry) == (was.status, was.entry)
            assert now.status == "entered" or key not in recorded
            assert recorded[key] <= store.all[key].line.count(";") + 1

    def check_nothing_lapsed_unsaid(self, were_waiting):
        for was in were_waiting:
            now = self.queue.store.all[was.key]
            if now.status != "refused":
                continue
            ended_it = {Fate.WITHDRAWN: was.player, Fate.DECLINED: was.concerns[-1]}.get(now.fate)
            for player in set(was.concerns) - {ended_it}:
                shown = {ticket.reference: ticket for ticket in action_bar(self.host.table, self.queue, player).ended}
                assert shown[was.reference].told
            if isinstance(was, Offer):
                assert now.fate is not Fate.LAPSED
            self.tally["ended"] += 1
