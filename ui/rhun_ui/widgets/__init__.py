"""Parts that every view is built from. They know how to show users’ text literally."""
