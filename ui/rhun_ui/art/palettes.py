"""The colours of both themes."""

from typing import NamedTuple


class Colours(NamedTuple):
    window: str
    panel: str
    raised: str
    control: str
    hover: str
    field: str
    line: str
    text: str
    muted: str
    faint: str  # outlines, and text that is disabled
    focus: str
    gold: str
    gold_fill: str
    gold_hover: str
    gold_ground: str
    on_gold: str
    alert: str
    alert_ground: str
    good: str
    good_ground: str
    wither: str
    wither_ground: str
    lining: str  # behind a bag's tokens on a card


DARK = Colours(
    window="#141519",
    panel="#1e2027",
    raised="#282b34",
    control="#2e313c",
    hover="#3a3e4b",
    field="#17181d",
    line="#414554",
    text="#ece7dc",
    muted="#b0ab9f",
    faint="#787a82",
    focus="#9fd0ff",
    gold="#e2b659",
    gold_fill="#e2b659",
    gold_hover="#f0ca78",
    gold_ground="#403720",
    on_gold="#1d1808",
    alert="#ffb489",
    alert_ground="#43271a",
    good="#8fe0bb",
    good_ground="#1c3a30",
    wither="#dcb8f2",
    wither_ground="#35223f",
    lining="#17171b",
)
LIGHT = Colours(
    window="#e6dfd0",
    panel="#faf7ef",
    raised="#efe9db",
    control="#fffdf8",
    hover="#f1e8d2",
    field="#ffffff",
    line="#c9bfa9",
    text="#29241c",
    muted="#5c5547",
    faint="#8f8775",
    focus="#1560b8",
    gold="#7a5406",
    gold_fill="#e2b04a",
    gold_hover="#edc267",
    gold_ground="#f5e3b5",
    on_gold="#1d1808",
    alert="#93380b",
    alert_ground="#fbe0cc",
    good="#14603f",
    good_ground="#d5eedd",
    wither="#652a8a",
    wither_ground="#ecdcf5",
    lining="#efe4cb",
)
