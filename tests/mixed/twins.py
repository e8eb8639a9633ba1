"""The second property: two games that differ only in a rival's books look the same from a phone.

Both games are given the same actions, but for the rivals' secrets: purchases, sales, deals and tickets that differ.
After every action the watcher's phone must have had the same bytes from both, unless `heard` says that it was told.
The end of a game opens everyone's books, so nothing is compared while it is over.
"""

import difflib
import re
from collections import Counter
from contextlib import closing
from itertools import zip_longest
from random import Random
from urllib.parse import urlencode

from referee.core.state import BANK, TABLE
from referee.games.bulls_and_bears.rules.landing import corners
from referee.tickets.kinds import Offer
from tests.mixed.actions import COMPUTER, HOST, Action, Chooser
from tests.mixed.room import ORIGIN, Room
from tests.support.bots import name
from web_mirror.frames import Frames

SEAL = re.compile(r"(?<=\d)(-[0-9A-Z]{4}){3}")  # Its entry's number is left in.
RANDOM_ID = re.compile(r"\b([0-9a-f]{32}|[0-9a-f]{16})\b")  # Of the game, and of a form.
# The action bar is compared in full. Its checksum can differ only by the random id of an offer that the host made.
PANELS_MARK = re.compile(r'(shown(?:":|=)"[0-9a-f]+)\.[0-9a-f]+')


class Leak(AssertionError):
    pass


def heard(sitting, player):
    """All that the record has told this player. If it is the same in both games, they have been told nothing.

    - Every event that moves their own money, stock or piece, as it was entered and as it now stands.
    - A ruling by hand, and who has gone out, but not with how much.
    - After each entry, where the game stands for all to see: the prices, the pieces, the corners and which are
      double, what the game waits for (such as a Sell order), and who must raise cash, but not how much.
    """
    history = sitting.history
    entered = [(moment.record.events, moment.state) for moment in history.moments]
    standing = [(step.events, step.state) for step in history.now.head.path()]
    everything = (*entered, *standing)
    return [(_own(events, player), _in_public(sitting.game, state), _corners(state)) for events, state in everything]


def _own(events, player):
    return [event for event in events if event.announced or event.involves(player)]


def _in_public(game, state):
    waiting = game.waiting(state)
    pieces = [state.position(player) for player in state.playing] if state.on_turn() else []
    debtors = waiting.players if waiting.need == "bill" else ()
    return state.playing, state.out, state.period, state.quotes(), pieces, state.on_turn(), waiting.need, debtors


def _corners(state):
    players = state.playing if state.on_turn() else ()
    return {(player, stock, count >= 8) for player in players for stock, count in corners(state, player)}


def _on_the_table(sitting):
    """The table screen is also told of which stocks the Exchange has none left."""
    states = [one.state for one in (*sitting.history.moments, *sitting.history.now.head.path())]
    return [{stock for stock in state.stocks if not state.count(BANK, stock)} for state in states if state.on_turn()]


def _offers(sitting, player):
    """A rival chooses to tell these: an offer to this player, whether it still stands, and a yes to their own."""
    offers = [ticket for ticket in sitting.queue.store.all.values() if isinstance(ticket, Offer)]
    waiting = sitting.queue.store.waiting  # An offer that this player has agreed to can still end.
    standing = [offer.terms for offer in offers if offer.terms.other == player and offer.key in waiting]
    return standing, [(offer.terms, offer.agreed) for offer in offers if player in offer.concerns]


class Phone:
    """The watcher's phone in one of the games, with its page and its statement open."""

    def __init__(self, room, player):
        self.room, self.player = room, player
        self._frames = [Frames(room.sitting, view, ORIGIN, "", "") for view in ("now", "statement")]

    def look(self, addresses):
        room, link = self.room, self.room.link(self.player)
        got = [frames.next(self.player).decode() for frames in self._frames]
        got += [room.fetch(link + address)[1] for address in addresses]
        return [text.replace(link, "/LINK") for text in got]


class Twins:
    def __init__(self, chooser, folder):
        self._chooser, self._rng, self.tally = chooser, chooser.rng, Counter()
        self._folder, self._rooms = folder, []
        self._start_again()

    def close(self):
        for room in self._rooms:
            room.close()

    @property
    def _sitting(self):
        return self._rooms[0].sitting

    def _start_again(self):
        """By a rematch, unless too few are left for one."""
        if not (self._rooms and all(self._rematch(room) for room in self._rooms)):
            self.close()
            new = self._chooser.new(books=["private"])
            self._rooms = [Room(self._folder / f"{self.tally['told']}{twin}.game", new) for twin in "ab"]
        self._choose_a_watcher()

    def _rematch(self, room):
        """A seat of the referee's may throw at once, and must throw alike in both games."""
        with room.seeded_dice(f"rematch {self.tally['told']}"):
            return room.type("rematch")

    def _choose_a_watcher(self):
        if any(room.sitting.queue.store.all for room in self._rooms):
            for room in self._rooms:  # A phone is told of its own tickets that a rematch lapsed, which were secrets.
                assert self._rematch(room)
        self._watcher = self._chooser.favourite = self._rng.choice(self._sitting.state.playing)
        self._has_secrets = False
        self._pick_up_the_phones()

    def _pick_up_the_phones(self):
        self._phones = [Phone(room, self._watcher) for room in self._rooms]

    def step(self, key):
        actions = (
            self._secret() if self._rng.random() < (0.2 if self._has_secrets else 0.5) else [self._shared_action()] * 2
        )
        if actions[0].who == HOST and not self._go_alike(actions):
            return  # The host would not type what only one of the two tables could have done.
        game, entries_before = self._sitting.saved.id, self._sitting.history.now.number
        answers = [room.carry_out(action, key, self.tally) for room, action in zip(self._rooms, actions, strict=True)]
        self._has_secrets |= actions[0] != actions[1] and None not in answers
        if actions[0].who == COMPUTER:
            self._pick_up_the_phones()
        is_own_ticket = actions[0].who == self._watcher
        if self._sitting.saved.id != game:
            self._choose_a_watcher()
        elif self._was_told(is_own_ticket, entries_before):
            self.tally["told"] += 1
            self._start_again()
        elif self._has_secrets and not self._sitting.state.finished:  # An undo must close the books again.
            if is_own_ticket:
                _require_the_same(*answers, actions)
            self._compare_screens(actions)
            if self._rooms[0].state.books != self._rooms[1].state.books:
                self.tally.update(["compared", "compared a ticket"] if is_own_ticket else ["compared"])

    def _compare_screens(self, actions):
        addresses = self._addresses()
        for one, other in zip(*(phone.look(addresses) for phone in self._phones), strict=True):
            _require_the_same(one, other, actions)
        if _on_the_table(self._rooms[0].sitting) == _on_the_table(self._rooms[1].sitting):
            _require_the_same(*(room.page(TABLE).replace(room.link(TABLE), "") for room in self._rooms), actions)

    def _was_told(self, is_own_ticket, entries_before):
        """One's own ticket can tell something only if both tables enter it, or if it closes a deal at either."""
        one, other = (room.sitting for room in self._rooms)
        if not is_own_ticket:
            if _offers(one, self._watcher) != _offers(other, self._watcher):
                return True
        else:
            made = [sitting.history.moments[entries_before:] for sitting in (one, other)]
            sources = [moment.record.header.ticket for moments in made for moment in moments]
            if not (all(made) or any(source and source.agreed_by for source in sources)):
                return False
        return heard(one, self._watcher) != heard(other, self._watcher)

    def _shared_action(self):
        if not self._has_secrets and self._sitting.state.playing:
            return self._chooser.lead_on(self._sitting)
        if self._rng.random() < (0.6 if self._debtors() else 0.2) and self._watcher in self._sitting.state.names:
            return self._chooser.ticket(self._sitting, self._watcher)
        return self._chooser.action(self._sitting)

    def _debtors(self):
        """Those from whom the watcher could claim a fee, which is the likeliest way to find out what they have."""
        fees = self._sitting.state.fees if self._chooser.has_turns else ()
        return [fee.debtor for fee in fees if fee.holder == self._watcher]

    def _secret(self):
        """Two different moves of one rival's, typed by the host or sent from the rival's phone."""
        rng, state = self._rng, self._sitting.state
        if not (rivals := [one for one in state.playing if one != self._watcher and one not in state.autoplay]):
            return [self._shared_action()] * 2
        rival, buyer = rng.choice(self._debtors() or rivals), rng.choice([None, name(state, rng.choice(rivals))])
        lines = [self._secret_move(room.state, rival, buyer) for room in self._rooms]
        typed = [Action(HOST, f"{name(state, rival)} {line}") for line in lines]
        return [Action(rival, line) for line in lines] if rng.random() < 0.3 and self._go_alike(typed) else typed

    def _go_alike(self, actions):
        return len({room.would_enter(action.line) for room, action in zip(self._rooms, actions, strict=True)}) == 1

    def _secret_move(self, state, rival, buyer):
        choice = self._rng.choice
        held = [asset for asset in state.assets() if state.held(rival, asset.id)]
        own, any_stock = choice(held or state.assets()).name, choice(state.assets()).name
        if self._chooser.has_turns:
            return f'sell "{own}" to {buyer} for {choice([100, 500, 1000])}' if buyer else f'sell "{own}"'
        if state.floor == "selling" or (state.floor == "open" and held and choice([True, False])):
            return f'sell {choice([10, "all"])} "{own}"'
        margin = choice(["", "margin"]) if state.house["margin"] == "on" and state.period > 1 else ""
        return f'buy {choice([10, 10, 20])} "{any_stock}" {margin}'

    def _addresses(self):
        """The page, some entry's page, and a pad after a few taps."""
        rng, sitting, player = self._rng, self._sitting, self._watcher
        latest = sitting.history.now.number
        addresses = [
            "",
            f"/entry/{rng.choice([latest, rng.randint(1, latest)])}",
            rng.choice(["/statement", "/report"]),
        ]
        if player in sitting.state.playing:
            pad, draw = rng.choice(list(sitting.game.forms.pads.items()))
            keys = [key.tap for row in draw(sitting.state.read_by(player), player, {}, "").rows for key in row.keys]
            taps = rng.choices(keys, k=4) if keys else []
            addresses.append(f"/pad?{urlencode({'name': pad, 'tap': taps}, doseq=True)}")
        return addresses


def _require_the_same(one, other, actions):
    for lines in zip_longest(one.splitlines(), other.splitlines(), fillvalue=""):
        if lines[0] != lines[1] and masked(lines[0]) != masked(lines[1]):
            pieces = (re.findall("[^<>\n]+", masked(text)) for text in (one, other))
            raise Leak("\n".join([str(actions), *difflib.unified_diff(*pieces, n=2, lineterm="")]))


def masked(text):
    return RANDOM_ID.sub("ID", SEAL.sub("-SEAL", PANELS_MARK.sub(r"\1.MARK", text)))


def twin_evenings(game, seed, folder, actions=150):
    """Once the watcher has been told, both tables have a rematch. Returns a count of what happened."""
    with closing(Twins(Chooser(game, Random(f"twins {seed}")), folder)) as twins:
        for turn in range(actions):
            twins.step(f"{seed}-{turn}")
    return twins.tally
