"""Views skip work that seems needless. A page that has been played on must still match a new one."""

import random

import pytest
from PIL import Image, ImageChops
from PySide6.QtCore import QEvent
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractSlider, QApplication, QComboBox, QWidget

from rhun_ui.app.table_screen import TableScreen
from rhun_ui.art import theme
from rhun_ui.control.controller import Controller
from rhun_ui.control.settings import Settings
from rhun_ui.table.party import OwnFile
from rhun_ui.table.player_screen import PlayerScreen
from tests.random_play import some_action, some_game
from tests.support import act, created

# Each changes one thing alone, which random play seldom does.
ONE_THING = [
    act("set_bag", bag={"potential": 4, "momentum": 2, "dalo": 1}),
    act("edit_hero", training={"prowess": "master"}),
    act("edit_hero", training={"prowess": "trained"}),
    act("edit_hero", redraws=0),
    act("edit_hero", redraws=2),
    act("edit_hero", link=True),
    act("edit_hero", senses=[]),
    act("edit_hero", senses=["touch"]),
    act("edit_hero", name="Bea"),
    act("edit_hero", real_bag=True),
    act("edit_hero", real_bag=False),
    act("set_house_rules", house_rules={"redraw_supply": 5}),
    act("set_clock", supply=1),
    act("edit_hero", reserve_notes={"momentum": "the chase"}),
    act("use_item", item="Rope"),
    act("set_house_rules", house_rules={"potential_for": {"momentum": "spark"}, "potential_worth": 2}),
]


def seen(widget):
    """All that a widget and those inside it show and say, by their place on the page."""
    found = []
    for each in widget.findChildren(QWidget):
        if each.isVisibleTo(widget):
            text = each.currentText() if isinstance(each, QComboBox) else each.property("text")
            value = (each.value(), each.maximum()) if isinstance(each, QAbstractSlider) else None
            says = (text, each.property("plainText"), each.accessibleName(), each.accessibleDescription())
            state = (each.isEnabled(), *map(each.property, ("checked", "kind")), value, each.size().isEmpty())
            if any(says) or each.toolTip():
                found.append(repr((type(each).__name__, *says, each.toolTip(), *state)))
    return sorted(found)


def pixels(picture):
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return Image.frombytes("RGBA", image.size().toTuple(), image.constBits().tobytes())


def look_alike(one, other):
    """Qt smooths a very large letter a little differently the first time that it paints it."""
    return all(most < 10 for _, most in ImageChops.difference(pixels(one), pixels(other)).getextrema())


def settle():
    for _ in range(3):  # an inner layout asks the outer one, which asks for a paint
        QApplication.processEvents()


def shown(page):
    page.resize(1264, 620)
    page.show()
    settle()
    return page


@pytest.mark.parametrize("view", ["Play", "Sheet", "table", "player screen"])
def test_the_live_page_matches_a_new_one_after_every_step(qtbot, view):
    pick = random.Random(view)
    qtbot.addWidget(window := QWidget())
    controller = Controller(created(some_game(pick).table), Settings(), window)
    controller.document.dice = pick
    theme.choose("dark", 100, reduced_motion=True)

    def build():
        if view == "player screen":
            return shown(PlayerScreen(controller))
        return shown(
            TableScreen(
                window,
                controller,
                Settings(hero_page="Sheet" if view == "Sheet" else "Play"),
                None if view == "table" else "ana",
                OwnFile(print, print, print),
                print,
            )
        )

    def throw_away(page):
        page.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def compare(step):
        new = build()
        try:
            assert seen(live) == seen(new), step
        finally:
            throw_away(new)
        settle()
        on_screen = live.screen().grabWindow(live.winId())
        assert look_alike(on_screen, live.grab()), f"not repainted after {step}"

    live, steps = build(), 0
    try:
        for action in ONE_THING:
            controller.play(action)
            compare(action)
        while steps < 50:
            action = some_action(pick, controller.table)
            if action.kind not in ("remove_hero", "move_hero") and controller.dispatch(action):
                steps += 1
                compare(action)
                if steps % 10 == 0:
                    controller.undo()
                    compare(f"undo {action}")
    finally:
        throw_away(live)
        theme.apply()
