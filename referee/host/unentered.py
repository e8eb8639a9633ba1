"""Trades that the host typed and then typed over. The floor does not close over one without asking."""

from msgspec import Struct

from referee.core.conversation import Conversation, Question, Retyped, yes_or_no
from referee.core.entries import Finish, Redo, Repair, Undo
from referee.core.state import State
from referee.core.views import Text
from referee.language.grammar import ParseContext
from referee.language.guessing.questions import asks_outright
from referee.language.guessing.spotting import spot
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, OrderWords
from referee.record.history import History, Moment

_CHOICES = {"y": "Yes, record it", "n": "No, go on without it"}


class _Line(Struct, frozen=True):
    floor: object  # The floor or the turn that it was typed in.
    after: int  # The last entry when it was typed.
    players: set[str]
    assets: set[str]

    def is_made_good(self, history: History) -> bool:
        """Whether a trade since has had the same player and stock, as far as the line named them."""
        standing = (entry for entry in history.now.last_in_force.stack() if entry.number > self.after)
        for trade in (entry.record for entry in standing if isinstance(entry.record.header.entry, history.game.trades)):
            moved = {asset for event in trade.events for _, _, asset, _ in event.transfers()}
            same_player = not self.players or self.players.intersection(trade.header.entry.accounts())
            if moved and same_player and (not self.assets or self.assets & moved):
                return True
        return False


class UnenteredLines:
    def __init__(self) -> None:
        self._lines: dict[str, _Line] = {}

    def add(self, line: str, history: History, context: ParseContext[State]) -> None:
        words = spot(line, context, near_spellings=True)
        if _looks_like_a_trade(words, context):
            floor = history.game.tickets.meant_for(context.state, "")
            self._lines[line] = _Line(floor, history.now.number, set(words.ids(PLAYER)), set(words.ids(ASSET)))

    def forget(self, line: str) -> None:
        self._lines.pop(line, None)

    def ask_before(self, moment: Moment, history: History, conversation: Conversation) -> None:
        tickets, state, entry = history.game.tickets, history.now.state, moment.record.header.entry
        floor = tickets.meant_for(state, "")
        opens_a_floor = tickets.unfinished(state) is None and tickets.unfinished(moment.state) is not None
        moves_on = floor != tickets.meant_for(moment.state, "") or isinstance(entry, Finish)
        if not moves_on or opens_a_floor or isinstance(entry, Undo | Redo | Repair):
            return
        for line, lost in self._lines.items():
            if lost.floor == floor and not lost.is_made_good(history):
                intro = (Text(f"This line was never entered: {line}", "loud"),)
                question = Question(
                    key=f"unentered {line}", label="Record it first?", intro=intro, choices=_CHOICES, default="y"
                )
                if conversation.ask(question, yes_or_no):
                    raise Retyped(line)


def _looks_like_a_trade(words: OrderWords, context: ParseContext[State]) -> bool:
    commands = [verb.name for verb in context.verbs if not verb.by_player]
    if words.line.partition(" ")[0].lower() in commands or asks_outright(words):
        return False
    if context.grammar.phrasebook.awaits_wording(context.state):
        return False
    if words.has(PLAYER):
        return words.has(ASSET, NUMBER, "buy", "sell")
    return words.has(ASSET, "buy", "sell") and context.game.tickets.unfinished(context.state) is not None
