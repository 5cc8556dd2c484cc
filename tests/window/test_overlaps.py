"""On every page, at three sizes, nothing overlaps and nothing is cut off without a tooltip."""

from itertools import combinations

import pytest
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QCheckBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from rhun_desktop.storage.writing import encode
from rhun_ui.hero.bag import BagView
from rhun_ui.hero.view import HeroView
from rhun_ui.widgets.text import Elided
from tests.support import act
from tools.stage import every_feature, prepared

SIZES = [(1024, 600), (1366, 768), (1920, 1080)]
LAYERED = (BagView, HeroView)  # the cord lies over the bag, and a hero's name over the page's free corner
ABILITY = {
    "name": "Call the river",
    "spends": {"dalo": 1, "order": 2},
    "once_per": "day",
    "text": "Long words. " * 30,
}
STEPS = [
    (),
    ("Ctrl+K",),
    ("Ctrl+Shift+K",),
    ("F6", "F6", "Shift+F6", "Tab", "Down"),
    ("End", "Up"),
    ("Ctrl+1",),
    ("Ctrl+D",),
    ("Ctrl+Shift+F",),
    ("Ctrl+K",),
    ("F3",),
    ("F4",),
    ("F2", "Ctrl+Shift+M"),
    ("Esc",),
]


def label(widget):
    return widget.accessibleName() or getattr(widget, "text", str)() or type(widget).__name__


def faults(parent):
    children = [each for each in parent.children() if isinstance(each, QWidget)]
    children = [each for each in children if each.isVisible() and not each.isWindow()]
    if not isinstance(parent, LAYERED):
        for one, other in combinations(children, 2):
            if one.geometry().intersects(other.geometry()):
                yield f"{label(one)} overlaps {label(other)}"
    for child in children:
        if not parent.rect().contains(child.geometry()):
            yield f"{label(child)} sticks out of {label(parent)}"
        if is_cut(child):
            yield f"{label(child)} is cut off"
        if isinstance(child, QAbstractScrollArea):
            yield from (
                fault
                for each in child.viewport().children()
                if isinstance(each, QWidget)
                for fault in faults(each)
            )
        else:
            yield from faults(child)


def is_cut(widget):
    if isinstance(widget, QSpinBox):
        return widget.fontMetrics().horizontalAdvance(widget.text()) > widget.findChild(QLineEdit).width() - 4
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height()
    has_words = isinstance(widget, QPushButton | QCheckBox | QLabel) and not isinstance(widget, Elided)
    return has_words and widget.fontMetrics().size(0, widget.text()).width() > widget.width()


@pytest.mark.parametrize("size", SIZES)
def test_no_page_overlaps_or_cuts_anything(start, tmp_path, size):
    assert list(faults(start(size=size).window.screens)) == []
    (file := tmp_path / "full.rhun.json").write_bytes(encode(prepared(every_feature())))
    app = start(file, size=size)
    app.controller.play(
        act("edit_hero", hero="maren", abilities=[ABILITY], items=[{"name": "Coins", "count": 1249}]),
        act(
            "set_table_counters", table_counters=[{"name": "The fire spreads to the granary", "hidden": True}]
        ),
    )
    for keys in STEPS:
        app.press(*keys)
        app.settle()
        assert list(faults(app.window.screens)) == [], keys
