"""The kinds of thing that a loosely worded line can hold. `vocabulary` gives the words of each."""

from typing import Literal, NewType

GameKind = NewType("GameKind", str)
"""A kind that only one game knows. That game's own vocabulary names it."""

# fmt: off
SharedKind = Literal[
    # Not in the vocabulary. The empty kind is what lies past either end of the line.
    "", "player", "asset", "number", "unknown", "?",
    # Small words
    "filler", "and", "lets", "to", "from", "for", "with", "at", "because", "he", "own", "it",
    # Who, and how much
    "bank", "everyone", "nobody", "each", "per share", "dollars", "shares",
    "all", "everything", "all but", "both", "half", "max", "some", "nothing", "same",
    # What is done
    "buy", "sell", "was sold", "trade", "pay", "give", "get", "spend", "add", "put", "charge", "owe", "keep",
    "up", "down", "roll", "double", "snake eyes", "boxcars", "card", "random", "join", "leave", "finish",
    # Doubts and second thoughts
    "not", "doubt", "oops", "only", "undo", "redo", "make that", "that was", "instead of", "after all", "entry", "last",
    # Questions
    "question", "does", "has", "books", "ranks", "price", "progress", "afford", "short", "happened", "save",
    "left", "game", "next",
]
# fmt: on

Kind = SharedKind | GameKind
Kinds = tuple[Kind, ...]
