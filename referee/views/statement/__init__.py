"""A player's statement: their part in each entry, as the books now stand.

A line that a repair has changed gives its first figures beside the new ones, and one that no longer counts is kept
with no amount. So the amounts always add up to the player's cash. An undo or a repair has a line that says what it did.
"""

from referee.views.statement.lines import StatementLine
from referee.views.statement.statements import Statement, Statements

__all__ = ["Statement", "StatementLine", "Statements"]
