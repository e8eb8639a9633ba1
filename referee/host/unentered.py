"""Trades that the host typed and then typed over. The floor does not close over one without asking."""

from collections.abc import Callable

from msgspec import Struct

from referee.core.conversation import Cancelled, Conversation, Question, Retyped, yes_or_no
from referee.core.entries import Finish, Redo, Repair, Undo
from referee.core.state import State
from referee.core.views import Text
from referee.language.grammar import ParseContext
from referee.language.guessing.questions import asks_outright
from referee.language.guessing.spotting import spot
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, OrderWords
from referee.record.history import History, Moment

LegalForm = Callable[[str, History], str]
"""Gives a line as it could be entered after that history, or nothing if it could not."""


class _Line(Struct, frozen=True):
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

    def add(self, line: str, history: History, context: ParseContext[State]) -> bool:
        """Keeps the line if it looks like a trade, and says whether it does."""
        words = spot(line, context, near_spellings=True)
        if is_a_trade := _looks_like_a_trade(words, context):
            self._lines[line] = _Line(history.now.number, set(words.ids(PLAYER)), set(words.ids(ASSET)))
        return is_a_trade

    def forget(self, line: str) -> None:
        self._lines.pop(line, None)

    def ask_before(
        self, moment: Moment, typed: str, history: History, conversation: Conversation, legal_form: LegalForm
    ) -> None:
        """`moment` is where the line `typed` would lead. A lost line that the host wants is put in front of it."""
        if not (self._lines and _closes_the_floor(moment, history)):
            return
        for line, lost in list(self._lines.items()):
            if lost.is_made_good(history):
                continue
            if not (meant := legal_form(line, history)) and legal_form(line, history.followed_by([moment])):
                continue  # A purchase that was typed during selling is asked about as buying closes.
            if _is_wanted(line, meant, conversation):
                self._lines[line] = _Line(lost.after, lost.players, set())  # A guess may have read another stock.
                raise Retyped(f"{meant}; {typed}")
            self.forget(line)


def _is_wanted(line: str, meant: str, conversation: Conversation) -> bool:
    intro = (Text(f'"{line}" was never entered{"" if meant else ", and cannot go in as it is"}.', "loud"),)
    if meant:
        label, choices = f"Record {meant} first?", {"y": "Yes, record it", "n": "No, go on without it"}
    else:
        label, choices = "Stop, to correct it?", {"y": "Yes, stop", "n": "No, go on without it"}
    question = Question(key=f"unentered {line}", label=label, intro=intro, choices=choices, default="y")
    is_wanted = conversation.ask(question, yes_or_no)
    if is_wanted and not meant:
        raise Cancelled
    return is_wanted


def _closes_the_floor(moment: Moment, history: History) -> bool:
    """Passing the dice counts as that, and so does ending the game."""
    tickets, state, entry = history.game.tickets, history.now.state, moment.record.header.entry
    opens_a_floor = tickets.unfinished(state) is None and tickets.unfinished(moment.state) is not None
    moves_on = tickets.meant_for(state, "") != tickets.meant_for(moment.state, "") or isinstance(entry, Finish)
    return moves_on and not opens_a_floor and not isinstance(entry, Undo | Redo | Repair)


def _looks_like_a_trade(words: OrderWords, context: ParseContext[State]) -> bool:
    commands = [verb.name for verb in context.verbs if not verb.by_player]
    if words.line.partition(" ")[0].lower() in commands or asks_outright(words):
        return False
    if context.grammar.phrasebook.awaits_wording(context.state):
        return False
    if words.has(PLAYER):
        return words.has(ASSET, NUMBER, "buy", "sell")
    return words.has(ASSET, "buy", "sell") and context.game.tickets.unfinished(context.state) is not None
