"""Turns the record into answers: explanations, checks, screens and exports."""
