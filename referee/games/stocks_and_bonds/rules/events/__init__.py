"""What can happen in Stocks & Bonds."""

from referee.games.stocks_and_bonds.rules.events import compensation, money, year

EVENTS = (*year.EVENTS, *money.EVENTS, *compensation.EVENTS)
