"""Time and the Moment, along the top of the window."""
