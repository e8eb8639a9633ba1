"""Seats that the referee plays. It is one more client of the writer, outside the rules."""
