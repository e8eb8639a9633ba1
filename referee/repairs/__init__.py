"""Undo, redo, amend, strike and insert, and the questions that a repair raises."""
