"""The application: the one writer that every client calls, its conversations, tickets and links."""
