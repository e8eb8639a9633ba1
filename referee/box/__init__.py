"""`referee box`: enters, checks and prints an edition, with no game running."""
