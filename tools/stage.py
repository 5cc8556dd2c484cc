"""A real window on the sample table, for the benchmark and the screenshots."""

import os
import random
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from rhun_desktop.model.ids import new_id
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import DuplicateHero, EditHero
from rhun_desktop.rules.engine import parse, play
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import encode
from rhun_seeds import SAMPLE
from rhun_ui.app.table_screen import TableScreen
from rhun_ui.app.window import Window
from rhun_ui.control.controller import Controller
from rhun_ui.control.settings import Settings


def six_heroes() -> Table:
    table = read(SAMPLE).table.but(pages=(), pictures=(), prepared=(), bags=())
    for original, name in (("oduya", "Corvin"), ("ilse", "Yew")):
        table = play(table, DuplicateHero(hero=original), dice=random.Random(name)).table
        table = play(table, EditHero(hero=table.heroes[-1].id, name=name, link=False)).table
    return table


def _keepers_things() -> list[dict[str, object]]:
    tokens = [
        {"id": "threat", "name": "Threat", "reserve": False, "colour": "#8c3b2e", "glyph": "skull"},
        {"id": "strike", "name": "Strike", "reserve": False, "glyph": "sword"},
    ]
    bags = [
        {"id": "world", "name": "The world", "tokens": {"threat": 3, "potential": 6}, "major_time": True},
        {"id": "men", "name": "The miller’s men", "tokens": {"strike": 6}, "hidden": True},
    ]
    return [
        {"action": "set_house_rules", "custom_tokens": tokens},
        {"action": "set_bags", "bags": bags},
        {"action": "set_table_counters", "table_counters": [{"name": "Fire spreads", "count": 3}]},
    ]


def every_feature() -> Table:
    """The six in a Moment, with the WorldKeeper's bags, and rules of their own."""
    rules = {"gain_fatigue": {"trained": 1}, "token_changes": {"order": {"expires": ["new_day"]}}}
    pathways = [{"id": "sailing", "name": "Sailing"}]
    actions = [
        *_keepers_things(),
        {"action": "set_house_rules", "house_rules": rules, "custom_pathways": pathways},
        {"action": "add_page", "page": {"title": "Notes", "text": "The miller set the fire."}},
        {"action": "set_moment", "name": "The burning mill", "target": 4, "draws": 3},
    ]
    return play(six_heroes(), *map(parse, actions)).table


def prepared(table: Table) -> Table:
    """With a few pages in the notebook, and two Moments to come."""
    ferryman = (
        "Rows the only boat across at Greywater, and forgets no debt.\n\n## What he wants\n\n"
        "- His daughter back from **the miller’s men**\n- To be *left out of it*\n\n## What he knows\n\n"
        "He saw a lantern at the Old Mill on the night of the fire.\nHe says so only on the water."
    )
    pages = [
        {"title": "Odo the ferryman", "kind": "Person", "text": ferryman},
        {"title": "The miller’s men", "kind": "Faction", "text": "Six of them. They watch Odo the ferryman."},
        {"title": "Old Mill", "kind": "Place", "text": "Dry as tinder."},
        {"title": "Greywater", "kind": "Place", "text": "A ford in summer. Ask for Odo the ferryman."},
    ]
    terms = {"prepare": {"target": 3, "draws": 3}, "breakthrough": {"target": 5, "draws": 4}}
    note = "The miller set the fire. If three fail in Advance, the loft falls with the ledger in it."
    moments = [{"name": "The burning mill", "note": note, "terms": terms}, {"name": "Across the ford"}]
    actions = [
        *({"action": "add_page", "page": page} for page in pages),
        *({"action": "add_prepared", "moment": moment} for moment in moments),
    ]
    return play(table, *map(parse, actions)).table


def saved(path: Path, table: Table, journal: Journal | None = None) -> Path:
    """As a new table, or its history would take it for an older copy of the last that was there."""
    path.write_bytes(encode(table.but(id=new_id()), journal))
    return path


def open_on(
    file: Path, settings: Settings | None = None, home: Path | None = None
) -> tuple[Window, TableScreen, Controller]:
    """Without a `home` it has no history, so it is not taken for an older copy of the last table."""
    os.environ["RHUN_HOME"] = str(home or tempfile.mkdtemp(dir=file.parent))
    window = Window(settings or Settings())
    window.resize(1280, 680)
    window.start(file)
    assert window.screens.play
    window.screens.play.controller.document.dice = random.Random(3)
    return window, window.screens.play, window.screens.play.controller


def wait(milliseconds: int) -> None:
    """Unlike QTest.qWait, this lets the autosave thread run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def mid_moment(controller: Controller) -> None:
    """A Moment at the table of six, with a card in each state, and the WorldKeeper's bags."""
    actions = [
        *_keepers_things(),
        {"action": "draw_from", "bag": "world", "token": "threat"},
        {"action": "draw_from", "bag": "men", "count": 2},
        {"action": "edit_hero", "hero": controller.table.heroes[-1].id, "away": True},
        {"action": "set_moment", "name": "The burning mill", "target": 4, "draws": 3},
        {"action": "record_performance", "hero": "tam", "outcome": "success"},
        {"action": "set_moment", "stage": "advance"},
        {"action": "gain", "hero": "tam", "token": "resources"},
    ]
    for hero, pathway, drawn, outcome in (
        ("maren", "prowess", "momentum momentum order", "success"),
        ("oduya", "influence", "potential connections potential", "failure"),
        ("ilse", "lore", "stories potential cora", ""),
    ):
        actions.append({"action": "begin_performance", "hero": hero, "pathway": pathway})
        actions += [{"action": "draw", "hero": hero, "token": token} for token in drawn.split()]
        actions += [{"action": "finish_performance", "hero": hero, "outcome": outcome}] * bool(outcome)
    for action in actions:
        controller.play(parse(action))
