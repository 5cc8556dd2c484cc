"""What the hero's view and the table share: the clock, the tray, the journal, counters and editors."""
