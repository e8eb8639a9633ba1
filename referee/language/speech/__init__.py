"""A loosely worded line as data, which the guesser fills in and each game's phrasebook reads."""
