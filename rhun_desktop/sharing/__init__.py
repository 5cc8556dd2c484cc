"""What the players may have of a table and its journal. It is the one way out of the app."""
