"""What can happen in Bulls and Bears."""

from referee.games.bulls_and_bears.rules.events import charges, lessons, money, rounds, turns

EVENTS = (*lessons.EVENTS, *turns.EVENTS, *rounds.EVENTS, *charges.EVENTS, *money.EVENTS)
