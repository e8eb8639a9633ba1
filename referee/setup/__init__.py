"""Before a game: choosing a saved one, or asking what a new one needs and starting its file."""
