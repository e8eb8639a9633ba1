"""Standings across games: who leads overall, as a table, a page, a spreadsheet or marks in a gradebook."""
