"""The terminal: the prompt, its dialogues, and piped input."""
