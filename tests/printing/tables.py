"""Tables to print."""

import base64

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from rhun_desktop.model import limits
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import PATHWAYS, TRAININGS
from rhun_desktop.storage.reading import read
from rhun_seeds import SAMPLE

MARKUP = "<b>Al</b> & <img src=x>"
PROSE = (
    "Whoever carries the drowned lantern through Marrowmere may summon what the water remembers, "
    "but must answer one question truthfully before morning, "
    "or wander among the windmills until the moon wanes."
)
EMPTY = Table(heroes=())


def sample():
    return read(SAMPLE).table


def table(**keys):
    return Table.model_validate({"heroes": [], **keys})


def portrait():
    image, buffer = QImage(60, 90, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("#00c0ff"))
    image.save(buffer, "PNG")
    return base64.b64encode(buffer.data().data()).decode()


def crowded(text=PROSE, heroes=1):
    """Every field at its limit, and every house rule changed."""
    wide = "W" * (limits.SHORT_NAME - 2)
    worst = {
        "pathways": PATHWAYS,
        "worth": -9,
        "pathway_worth": 9,
        "back_worth": 3,
        "expires": "situation_changed",
        "text": text,
    }
    tokens = [
        {"id": "worst", "name": f"{wide}01", "glyph": "skull", **worst},
        {"id": "ember", "name": "Ember", "glyph": "flame", "colour": "#ffffff", "text": text},
        {"id": "clay", "name": f"{wide}02", "reserve": False, "colour": "#000000"},
    ]
    counters = [{"id": f"c{n}", "name": f"{wide}{n:02}"} for n in range(limits.CUSTOM_COUNTERS)]
    hero = {
        "conviction": 99,
        "redraws": 98,
        "bag": {"potential": 300, "worst": 100, "dalo": 50, "ember": 1},
        "counters": dict.fromkeys(("fatigue", "wear", "c0"), limits.COUNTER),
        "traits": [{"name": f"{n:02}{'W' * 78}", "bonus": "M" * 80} for n in range(3)],
        "motivations": dict.fromkeys(("original", "group", "ongoing"), (PROSE * 3)[: limits.MOTIVATION]),
    }
    return table(
        name="W" * limits.NAME,
        custom_tokens=tokens,
        custom_counters=counters,
        heroes=[{"id": f"h{n}", "name": f"H{n:02}{'W' * 77}", **hero} for n in range(heroes)],
        house_rules={
            "potential_worth": -1,
            "corruption_worth": -2,
            "plain_back_worth": 4,
            "random_face": True,
            "potential_for": {"worst": "clay", "cora": "clay"},
            "reserve_limit": {"worst": 500, "cora": 5},
            "spent_leaves_bag": True,
            "starting_potential": 14,
            "redraw_supply": 999,
            "all_awards_use_supply": True,
            "replaced_goes_back": True,
            "redraw_mastery": {name: 10 + n for n, name in enumerate(TRAININGS)},
            "major_time_ends_scene": True,
            "minor_time_carries": True,
            "rest_counts_as_time": False,
        },
    )
