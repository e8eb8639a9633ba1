"""The part of `dispute` for a throw or a card that was misheard."""

from functools import partial

from referee.core.entries import ByChance, Entry, Repair, Roll
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.core.views import Document, Text
from referee.disputes.asking import Asker
from referee.record.history import History
from referee.repairs.compensating import require_no_compensation


def wrong_throw(history: History, ask: Asker) -> str | Document:
    """The line of its repair, or else why there can be none."""
    game = history.game
    entered = [step for step in reversed(history.now.head.path()) if _was_entered_by_hand(step.entry)]
    if not (step := ask.pick_a_step("Which throw or card was wrong?", entered, partial(_told, game))):
        return [Text("No throw or card has been entered by hand.")]
    try:
        require_no_compensation(history, Repair("amend", step.number))
    except Refusal as refusal:  # No answer could mend this, so the dispute ends and the host can act on it.
        return [Text(refusal.told(), "loud")]
    results = [entry for entry in game.answers.slips.other_results(step) if entry != step.entry]
    intro = [Text(f"The books have {_told(game, step)}.")]
    if isinstance(step.entry, Roll):
        return f"amend {step.number} roll {_real_throw(ask, results, intro)}"
    return f"amend {step.number} card {_real_card(ask, results, step.before, intro)}"


def _real_throw(ask: Asker, results: list[Entry], intro: Document) -> str:
    """A throw is chosen by its own digits, so that typing `5` never means the fifth choice."""
    throws = [list(map(str, roll.dice)) for roll in results if isinstance(roll, Roll)]
    options = {"".join(dice): (" and ".join(dice), " ".join(dice)) for dice in throws}
    hint = "Type the total." if len(throws[0]) == 1 else "Type both dice, as in `3 4`."
    return ask.choose("What was really thrown?", options, intro, hint, typed=str, has_every_choice=True)


def _real_card(ask: Asker, results: list[Entry], then: State, intro: Document) -> str:
    cards = [entry.spell(then).removeprefix("card ") for entry in results]
    options = {str(number): (card, card) for number, card in enumerate(cards, 1)}
    return ask.choose("Which card was it really?", options, intro, "Type its number, or what the card says.", typed=str)


def _told(game: Game[State], step: Step) -> str:
    if not isinstance(step.entry, Roll):
        return f"{step.before.when()}: {step.canonical}"
    turn = f"{step.before.when()}: " if step.before.on_turn() else ""
    return f"{turn}{game.waiting(step.before).headline}, {' and '.join(map(str, step.entry.dice))}"


def _was_entered_by_hand(entry: Entry) -> bool:
    return isinstance(entry, ByChance) and not (entry.random or entry.copied)
