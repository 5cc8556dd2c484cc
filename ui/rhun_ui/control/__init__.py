"""Between the widgets and the table: the controller, autosave, settings, and buttons that offer an action."""
