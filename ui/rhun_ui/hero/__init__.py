"""One hero’s own view."""
