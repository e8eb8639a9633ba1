"""The parts of `scripts/bundle`."""
