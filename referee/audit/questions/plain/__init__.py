"""Maps a plain question onto an exact one. Every word must be accounted for, or there is no answer."""
