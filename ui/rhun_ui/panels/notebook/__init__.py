"""The notebook: its pages, the prepared Moments, and the search through all that is written."""
