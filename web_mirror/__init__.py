"""The phones and the table screen: read-only pages, drawn from views that the table hands over."""
