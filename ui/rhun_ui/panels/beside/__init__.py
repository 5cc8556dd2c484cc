"""What runs beside the game, for one hero and for the whole table."""
