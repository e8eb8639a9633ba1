"""The rules of Stocks & Bonds: its state, entries, events and decisions."""
