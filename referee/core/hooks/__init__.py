"""What a game gives each feature. Every hook that a game can do without has a default."""
