"""What can happen in Bulls and Bears."""

from referee.games.bulls_and_bears.rules.events import charges, money, turns

EVENTS = (*turns.EVENTS, *charges.EVENTS, *money.EVENTS)
