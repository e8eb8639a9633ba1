"""What the keys of the questions that take a name begin with. Any words at all may answer those."""

PLAYERS_QUESTION, NAME_QUESTION = "players", "group name"
