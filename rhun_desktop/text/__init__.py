"""What the app says about the rules, built from a table's own numbers."""
