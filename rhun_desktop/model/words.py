"""The game's fixed words, by id. Its numbers are in the ruleset."""

from typing import Annotated, Literal, get_args

from rhun_desktop.model.fields import Folded, Id

_Sense = Literal["touch", "sight", "sound", "taste", "smell"]
_Training = Literal["untrained", "trained", "adept", "master", "exemplar"]
_Scene = Literal["morning", "day", "night"]
_Stage = Literal["prepare", "advance", "breakthrough"]
_Event = Literal[
    "left_social_space",
    "situation_changed",
    "undertaking_ended",
    "order_violated",
    "balance_lost",
    "left_conflict",
    "journey_resolved",
    "conditions_stabilized",
]

Pathway = Id  # a table may add its own, so the ruleset knows which there are
Sense = Annotated[_Sense, Folded]
Capability = Id  # a Pathway or a Sense
Training = Annotated[_Training, Folded]
Scene = Annotated[_Scene, Folded]
Stage = Annotated[_Stage, Folded]
Event = Annotated[_Event, Folded]
Trigger = Annotated[Literal["full_rest", "scene_end", "major_time", "new_day", _Event], Folded]
Face = Annotated[Literal["front", "back"], Folded]
Outcome = Annotated[Literal["success", "failure", "cancelled"], Folded]
Decided = Annotated[Literal["success", "failure"], Folded]
Loses = Annotated[Literal["all", "one"], Folded]
OncePer = Annotated[Literal["scene", "rest", "day"], Folded]
ReserveFamily = Annotated[Literal["aspect", "sanction", "thread"], Folded]
Role = Annotated[Literal["solo", "guest", "keeper"], Folded]
Choice = Annotated[Literal["return", "remove", "keep"], Folded]

PATHWAYS: tuple[Pathway, ...] = ("prowess", "influence", "lore", "skill", "divinity", "devotion", "threads")
SENSES: tuple[Sense, ...] = get_args(_Sense)
TRAININGS: tuple[Training, ...] = get_args(_Training)
SCENES: tuple[Scene, ...] = get_args(_Scene)
STAGES: tuple[Stage, ...] = get_args(_Stage)
FAMILIES: tuple[ReserveFamily, ...] = ("aspect", "sanction", "thread")
EVENTS: tuple[Event, ...] = get_args(_Event)

COUNTERS = {
    "fatigue": "Fatigue",
    "wear": "Wear",
    "impact": "Impact",
    "exertion": "Exertion",
    "wither_seedlings": "Wither Seedlings",
}

TRIGGERS: dict[Trigger, str] = {
    "full_rest": "After a Full Rest",
    "scene_end": "The Scene ended",
    "major_time": "After a Major Time",
    "new_day": "A new Day began",
    "left_social_space": "Left the Settlement, Faction Space or Social Arc",
    "situation_changed": "The Obstacle, Mystery, Region or Objective changed",
    "undertaking_ended": "The Expedition, Project or Major Obstacle ended",
    "order_violated": "A major violation of Order",
    "balance_lost": "Dramatic imbalance or long inactivity",
    "left_conflict": "Left the Conflict, Territory or controlled situation",
    "journey_resolved": "The Journey, Discovery or Decision Point resolved",
    "conditions_stabilized": "Conditions stabilized",
}


def is_better(training: Training, than: Training) -> bool:
    return TRAININGS.index(training) > TRAININGS.index(than)
