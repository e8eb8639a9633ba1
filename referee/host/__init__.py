"""Works out what a line of the host's would do: the verbs that it may use, and any guess or question."""
