"""Sentences about the app itself that more than one view shows."""

PRIVATE = "It reaches no export, recap, print or player screen."


NO_MOMENT = "Only a failure in a Moment earns Redraws."


A_PRIVATE_PAGE = "Write here. Players get none of it, unless you show, export or print it for them."


A_MOMENTS_PAGE = "What is at stake, and what may happen. Only you see it, beside the heroes, while it runs."
