"""The one writer. It knows none of the features that use it."""
