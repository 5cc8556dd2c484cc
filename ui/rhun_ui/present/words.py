"""Sentences about the app itself that more than one view shows."""

PRIVATE = "It reaches no export, recap, print or player screen."


NO_MOMENT = "Only a failure in a Moment earns Redraws."
