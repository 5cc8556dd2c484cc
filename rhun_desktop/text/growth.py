"""A hero's milestones in words."""

from rhun_desktop.model.milestones import Milestone
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.words import SENSES


def milestone_text(ruleset: Ruleset, milestone: Milestone) -> str:
    field, _, key = milestone.about.partition(".")
    match field:
        case "training":
            is_known = key in ruleset.pathways or key in SENSES
            return f"{milestone.after.title()} in {ruleset.name_of(key) if is_known else key}"
        case "abilities":
            return f"Learnt {milestone.after}"
        case "motivations":
            return f"Fulfilled: {milestone.before}"
    return f"{field.title()} {milestone.before} → {milestone.after}"
