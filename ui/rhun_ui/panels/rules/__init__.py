"""The editor of a table's house rules and definitions."""
