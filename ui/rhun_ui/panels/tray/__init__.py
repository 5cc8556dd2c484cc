"""Whatever waits for a decision."""
