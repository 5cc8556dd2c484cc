"""The print window, and the way from it to a printer."""
