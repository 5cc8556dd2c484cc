"""Showing and editing parts of one hero."""
