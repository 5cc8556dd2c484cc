"""The WorldKeeper's bags, counters and notebook."""
