"""The window and the command line. Nothing here is a supported interface."""
