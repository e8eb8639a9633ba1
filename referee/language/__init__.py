"""Reads typed lines. One registry of verbs serves parsing, help and completion."""
