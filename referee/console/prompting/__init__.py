"""One prompt at a terminal: its keys, its colours, and what it shows under the line. It knows no game."""
