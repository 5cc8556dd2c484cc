"""Drawing that the screen and the printer share."""
