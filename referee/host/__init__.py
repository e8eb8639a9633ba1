"""Works out what a line of the host's would do, what to ask about it, and what the host may be shown."""
