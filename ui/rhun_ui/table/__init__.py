"""The WorldKeeper’s table."""
