"""What every game is made of: books, entries, events, rules and views. No I/O."""
