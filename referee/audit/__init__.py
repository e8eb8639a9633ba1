"""Settles a dispute: explains, checks, lists, repairs and verifies the record."""
