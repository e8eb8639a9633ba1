"""Who holds which link, and how a phone gets its seat."""
