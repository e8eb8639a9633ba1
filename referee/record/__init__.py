"""The game file, its seal, and which entries stand."""
