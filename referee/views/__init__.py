"""What people are shown, as data, and its drawing as HTML."""
