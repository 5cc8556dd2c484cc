"""Dialogs and side windows that belong to no one view."""
