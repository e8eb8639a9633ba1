"""Plain words: finds what a line means when it is not in the referee's own language."""
