"""The one place where the features are put together, round one table."""
