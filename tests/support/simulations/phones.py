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
            if change := cash - self._cash.get(player, 0):
                self._changes.setdefault(player, []).append((table.history.now.number, change, cash))
            self._cash[player] = cash

    def check_statements(self, table):
        """Each change has its line, with that amount and that balance, and no other line has an amount."""
        for player, changes in self._changes.items():
            lines = _section(table.screens.statement(player), Statement).lines[::-1]
            assert all(line.summary for line in lines)
            assert [(one.number, amount(one.amount), amount(one.balance)) for one in lines if one.amount] == changes
