"""Chooses what happens next in an evening that uses every feature. Much of it will be refused."""

from typing import NamedTuple

from referee.core.entries import Undo
from referee.games.bulls_and_bears.rules.landing import corners
from referee.tickets.kinds import QuestionTicket
from tests.support.bots import BOTS, NAMES, name, throw
from tests.support.simulations.games import repair

HOST, STRANGER, COMPUTER = "the host", "a stranger", "the computer"
GUESTS = (*NAMES, "Team 2", "민수", "<b>Jo</b> & co", "=Sum")


class Action(NamedTuple):
    """The host types a line, a player sends one, a stranger asks to join by a name, or the computer restarts."""

    who: str
    line: str = ""
    seal_of: int = 0  # The entry whose seal a ticket bears, if it bears one.


class Chooser:
    def __init__(self, game, rng):
        self.rng, self.bot, self.has_turns = rng, BOTS[game](rng), game == "bulls-and-bears"
        self.favourite = None  # The player who is to have a corner, where that matters.

    def new(self, books=("private", "leaderboard", "open"), source=None):
        """`source` is the file of a game whose throws may be copied."""
        choice = self.rng.choice
        if self.has_turns:
            players = NAMES[: self.rng.randint(3, 5)]
            rules = f"fees={choice(['claimed', 'claimed', 'auto'])} seat={choice(['compulsory', 'optional'])} "
            rules += f"cash={choice([1000, 3000, 7500])} {choice(['', *['edition=practice'] * 4])}"
        else:
            players = [*NAMES, "Eve", "Fay", "Gus"][: choice([2, 3, 4, 11])]
            rules = f"margin={choice(['off', 'on', 'on'])} floor={choice(['ordered', 'open'])} years={choice([2, 4])}"
        throws = f'"{source}"' if source and not self.has_turns else choice(["table", "referee"])
        game = "bulls-and-bears" if self.has_turns else "stocks-and-bonds"
        return f"new {game} {' '.join(players)} {rules} books={choice(books)} throws={throws} group=Club"

    def action(self, sitting):
        if not sitting.state.playing:
            return Action(HOST, self.rng.choice(["undo", "join Ann"]))
        if isinstance(sitting.history.now.record.header.entry, Undo) and self.rng.random() < 0.15:
            return Action(HOST, "redo")
        kinds = {
            self.lead_on: 22,
            self.move: 12,
            self.ticket: 16,
            self.likely_ticket: 12,
            self.queue: 12,
            self.correction: 7,
            self.seating: 6,
            self.house: 8,
            self.query: 10,
            lambda sitting: Action(COMPUTER): 1,
        }
        return self.rng.choices(list(kinds), list(kinds.values()))[0](sitting)

    def lead_on(self, sitting):
        state, waiting = sitting.state, sitting.game.waiting(sitting.state)
        if state.finished:
            return Action(HOST, self.rng.choice(["undo", "rematch"]))
        if self.has_turns and waiting.need == "throw" and self.rng.random() < 0.5:
            return Action(HOST, self._toward_a_fee(state))
        if "random" in waiting.default and self.rng.random() < 0.8:
            return Action(HOST, waiting.default)
        return Action(HOST, self.bot.lead_on(state, waiting.need))

    def _toward_a_fee(self, state):
        """Left to the dice, a short game would have no corner, and nothing to claim."""
        thrower = state.on_turn()
        others = [player for player in state.playing if player != thrower]
        others = [self.favourite] if self.favourite in others else others
        if not (cornered := [stock for player in others for stock, _ in corners(state, player)]):
            stock = state.label(self.rng.choice([stock for stock in state.stocks if state.par(stock) >= 500]))
            return f'transfer 4 "{stock}" from bank to {name(state, self.rng.choice(others))} corner'
        for total in range(3, 12):
            face = state.spaces.get((state.position(thrower) + total) % state.size)
            if face and any(effect.stock in cornered for effect in face.effects):
                return f"roll {(total - 1) // 2} {total - (total - 1) // 2}"
        return throw(self.rng)

    def move(self, sitting):
        state = sitting.state
        return Action(HOST, (state.playing and self.bot.trade(state)) or self.bot.whim(state))

    def ticket(self, sitting, player=None):
        rng, state, latest = self.rng, sitting.state, sitting.history.now.number
        awaited = [offer.terms.other for one in state.names for offer in sitting.queue.offers_to(one)]
        awaited += [state.on_turn(), *(fee.holder for fee in state.fees)] if self.has_turns else []
        player = player or rng.choice([*list(state.names)[:4], *filter(None, awaited * 2)])
        lines = [*self._own_moves(state, player), "withdraw", *[f"question {rng.randint(1, latest + 1)} why?"] * 2]
        if self.has_turns and any(fee.holder == player for fee in state.fees):
            lines += [line for line in lines if "claim" in line] * 2 + [line for line in lines if "claim;" in line] * 8
        if sitting.queue.store.waiting_from(player):
            lines += ["withdraw"] * (len(lines) // 3)
        for offer in sitting.queue.offers_to(player):
            lines = [rng.choice(lines), *(f"{reply} {offer.reference}" for reply in ("agree", "agree", "decline"))]
        line = self._tapped(state.read_by(player), player, sitting.game.forms) if rng.random() < 0.35 else ""
        return Action(player, line or rng.choice(lines), rng.choice([0, latest, latest, max(1, latest - 3)]))

    def likely_ticket(self, sitting):
        """A move that the host could have typed, sent by the player whose move it is."""
        state = sitting.state
        line = self.rng.choice([self.lead_on, self.move])(sitting).line
        for player in state.playing:
            if line.startswith(prefix := f"{name(state, player)} "):
                return Action(player, line.removeprefix(prefix))
        return Action(state.on_turn() if line.startswith(("roll", "settle")) and self.has_turns else HOST, line)

    def _own_moves(self, state, player):
        choice = self.rng.choice
        asset, another = (f'"{choice(state.assets()).name}"' for _ in range(2))
        other, price = name(state, choice(list(state.names))), choice([100, 900, 2500, 88800])
        if not self.has_turns:
            buy = f"buy {choice([10, 20, 1000, 'max'])} {asset} {choice(['', 'margin'])}"
            return [buy, buy, f"sell all {asset}", f"sell all {another}; {buy}; pass", f"repay {asset}", "pass"]
        offer = f"buy {asset} from {other} for {price}"
        deals = [offer, f"sell {asset} to {other} for {price}", f"trade {asset} to {other} for {another}"]
        deals += [
            f"pay {other} with {asset} for {price}",
            f"claim; buy {asset} from {other} for 88800",
            f"sell {asset}; claim",
            f"claim {other}",
        ]
        own_turn = [throw(self.rng), "settle", "buy seat", f"{throw(self.rng)}; {offer}"]
        return [*deals, *own_turn, "claim", f"sell {asset}", f"warrant {asset}"]

    def _tapped(self, state, player, forms):
        """What a button sends, after a few taps on its pad if it has one."""
        actions = forms.actions(state, player) if player in state.playing and not state.finished else ()
        if not actions:
            return ""
        if not (action := self.rng.choice(actions)).pad:
            return action.line
        pad = forms.pads[action.pad](state, player, {}, "")
        for _ in range(4):
            if keys := [key for row in pad.rows for key in row.keys if key.enabled]:
                pad = forms.pads[action.pad](state, player, pad.choices, self.rng.choice(keys).tap)
        return next((send.line for send in pad.sends if send.enabled), "")

    def queue(self, sitting):
        senders = [ticket.player for ticket in sitting.queue.waiting()]
        who, anyone = self._someone(sitting, senders), self._someone(sitting)
        muted = self._someone(sitting, sorted(sitting.queue.store.muted))
        lines = [*["accept"] * 5, f"accept {who}", f"decline {who} too late"]
        if asking := [ticket.player for ticket in sitting.queue.waiting() if isinstance(ticket, QuestionTicket)]:
            lines += [f"answer {self._someone(sitting, asking)} it is right"] * 6
        lines += [
            "tickets",
            "marks",
            f"offer {anyone} sell steel to {self._someone(sitting)} for 900",
            "tickets ask",
            "tickets auto",
            "tickets auto",
            f"mute {anyone}",
            *[f"mute {muted} off"] * 2,
        ]
        if self.rng.random() < 0.03:
            lines = ["tickets off"]
        return Action(HOST, self.rng.choice([*lines, f"qr {anyone} new"]))

    def correction(self, sitting):
        back = max(1, sitting.history.now.number - self.rng.randint(2, 6))
        lines = ["undo", "undo", "undo", "redo", f"undo to {back}"]
        return Action(HOST, self.rng.choice([*lines, *(repair(self.bot, sitting) for _ in range(6))]))

    def seating(self, sitting):
        who, guest = self._someone(sitting), self.rng.choice(GUESTS)
        if self.rng.random() < 0.2:
            return Action(STRANGER, guest)
        level = self.rng.choice(["gentle", "fair", "strong"])
        played = self._someone(sitting, list(sitting.state.autoplay))
        lines = [f'join "{guest}"', f'rename {who} "{guest}"', f"{who} leave", f"remove {who} trim"]
        return Action(HOST, self.rng.choice([*lines, f"autoplay {who} {level}", f"autoplay {played} off"]))

    def house(self, sitting):
        choice, state = self.rng.choice, sitting.state
        lines = [f"title {choice(['Period 1', '<Friday> & co', '=1+1'])}", f"throws={choice(['table', 'referee'])}"]
        endings = [moment for moment in sitting.history.moments if moment.state.finished]
        lines += [
            f"replay {choice(moments).number}" for moments in (sitting.history.moments, endings, endings) if moments
        ]
        lines += ["replay off", "note pizza", f"host {self._someone(sitting)}", "host none"]
        if self.has_turns:
            lines += [f"forget space {self.rng.randrange(24)}", f"fees={choice(['claimed', 'auto'])}"]
            lines += [f'forget card "{card}"' for card in sorted(state.cards)[:1]]
        else:
            lines += [f'forget card "{choice(list(state.deck))}"', f"margin={choice(['on', 'off'])}"]
        if self.rng.random() < 0.2:
            lines = ["finish", "finish after round", "rematch"]
        return Action(HOST, choice(lines))

    def query(self, sitting):
        state, number = sitting.state, self.rng.randint(1, sitting.history.now.number)
        who, other = self._someone(sitting), self._someone(sitting)
        asset, period = f'"{self.rng.choice(state.assets()).name}"', self.rng.randint(1, state.period + 1)
        when = self.rng.choice(["", f"{state.period_name} {period}", f"entry {number}"])
        topics = [f"worth {who}", f"cash {who}", f"paid {who} to {other}", f"bought {who} {asset}", "standings"]
        topics += [f"received {who} most", f"sold {asset} last"]
        plain = [f"who was winning in {state.period_name} {period}", f"what did {who} pay for {asset}"]
        plain += [f"how much was {who} worth after entry {number}", f"when did {who} sell {asset}", f"who has {asset}"]
        others = [f"why {number}", f"why {who} cash", f"at {number}", f"show {who}", f"check {who} cash 700", "log"]
        others += [f"check {who} sheet 700 900", f"check {who} {asset} 100", f"dispute {who}", f"is {who} having fun"]
        return Action(HOST, self.rng.choice([*(f"ask {topic} {when}" for topic in topics), *plain, *others]))

    def _someone(self, sitting, likeliest=()):
        state = sitting.state
        players = [player for player in likeliest if player in state.names] or list(state.names)
        return name(state, self.rng.choice(players))
