"""How Stocks & Bonds is typed: the parts of its language, put together."""

from pathlib import Path

from referee.games.stocks_and_bonds import GAME
from referee.games.stocks_and_bonds.language import cards, verbs
from referee.games.stocks_and_bonds.language.phrasebook import PHRASEBOOK
from referee.language.grammar import Demo, Grammar

_TOUR = """This is a scratch copy of a game, half played. Try these, and watch under the line as you type:
  accept           enters the ticket that Dee sent from her phone
  a b 20 m         Ann buys 20 Metro
  undo             takes it back
  why ann cash     every dollar she has, explained
  amend 6 bob buy 10 shady     repairs Year 1, and rules the rest again
  qr join          one code for every phone; send a ticket from yours
  next             ends the year; then type 7, 5 and `stryker +17`"""
_HERE = Path(__file__).parents[1]
GRAMMAR = Grammar(
    game=GAME,
    verbs=(*verbs.VERBS, cards.FORGET),
    answer=verbs.read_answer,
    lesson=cards.read_lesson,
    goods=verbs.read_goods,
    phrasebook=PHRASEBOOK,
    examples=verbs.EXAMPLES,
    base_edition=_HERE / "3m.txt",
    editions={"3m": _HERE / "3m.txt"},
    demo=Demo(_HERE / "demo.txt", "buy 10 stryker; pass", _TOUR),
)
