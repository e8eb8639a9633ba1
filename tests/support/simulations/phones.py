"""Watches the cash on every player's phone, and holds their statements to it."""

import re

from referee.views.own_figures import Balance
from referee.views.statement import Statement


def amount(text):
    return int(re.sub("[$,]", "", text or "0"))


def _section(screen, kind):
    return next((section for section in screen.sections if isinstance(section, kind)), None)


class Phones:
    def __init__(self):
        self._table, self._cash, self._changes = None, {}, {}

    def look(self, table):
        """Call it after each line."""
        if table.saved.id != self._table:
            self._table, self._cash, self._changes = table.saved.id, {}, {}
        for player in {*table.state.names, *self._cash}:
            balance = _section(table.screens.now(player), Balance)
            cash = amount(balance.cash) if balance else 0  # A seat that was taken back shows none.
            if balance and player in self._cash and self._cash[player] not in (None, cash):
                self._changes.setdefault(player, []).append(table.history.now.number)
            self._cash[player] = cash if balance else None

    def check_statements(self, table):
        """The amounts add up to each balance and to the cash on the phone, and each change of that cash has a line."""
        for player, cash in self._cash.items():
            lines = _section(table.screens.statement(player), Statement).lines[::-1]
            total = 0
            for line in lines:
                total += amount(line.amount)
                assert line.summary and (not line.balance or amount(line.balance) == total)
            assert total == (cash or 0)
            assert set(self._changes.get(player, ())) <= {line.number for line in lines}
