"""Puts marks into a teacher's own gradebook, which is a CSV file or a workbook, and changes nothing else in it."""
