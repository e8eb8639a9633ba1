"""The phones and the table screen: server-drawn pages, tickets, and joining by one code."""
