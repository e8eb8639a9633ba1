"""Finds the meaning of what is printed on a space or a card. `reader` is the way in."""
