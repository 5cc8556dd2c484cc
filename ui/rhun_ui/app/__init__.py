"""The command line, start-up, the main window, its menus and its files."""
