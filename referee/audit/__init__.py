"""Settles a dispute: shows, explains, checks, lists and verifies the record."""
