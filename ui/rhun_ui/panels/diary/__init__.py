"""Reading the journal, and writing notes in it."""
