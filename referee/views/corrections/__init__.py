"""What repairs have done to old entries, and what each remedy for a slip would do."""
