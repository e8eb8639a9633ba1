"""Table Referee: applies the rules and keeps the books for games played at a real table."""
