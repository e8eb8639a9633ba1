"""`throws=FILE`: a game that copies its throws and cards from another."""
