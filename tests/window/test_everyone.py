"""Keyboard, screen readers, contrast, text size and small windows."""

import pytest
from PySide6.QtCore import QAbstractAnimation, QTimer
from PySide6.QtGui import QAccessible, QAction, QColor, QKeySequence
from PySide6.QtWidgets import QApplication, QPushButton, QScrollArea, QWidget

from rhun_ui.app.window import Window
from rhun_ui.art import theme
from rhun_ui.art.palettes import DARK, LIGHT
from rhun_ui.control.settings import Settings
from rhun_ui.widgets.focus import tab_stops
from tests.window.driver import named

PARTY = [
    {"name": name, "bag": {"potential": 5, "momentum": 2, "nari": 1}}
    for name in ("Bo", "Cy", "Di", "Ed", "Flo")
]
BUSY = {
    "bag": {"potential": 4, "momentum": 12, "dalo": 1},
    "redraws": 1,
    "counters": {"fatigue": 3},
    "abilities": [{"name": "Rush", "spends": {"momentum": 1}}],
    "items": [{"name": "Rope"}],
}


def tab_to(app, name):
    for _ in range(200):
        if QApplication.focusWidget().accessibleName().startswith(name):
            return
        app.press("Tab")
    raise AssertionError(f"Tab never reaches {name!r}")


def scrolling(window, bar):
    areas = [each for each in window.findChildren(QScrollArea) if each.isVisible()]
    return [area.parentWidget() for area in areas if getattr(area, bar)().maximum()]


def test_an_evening_from_the_keyboard(start):
    app = start()
    tab_to(app, "New hero")
    app.press("Space", "A", "Return")
    app.press("Ctrl+G", "Down", "Return")
    tab_to(app, "More for this Performance")
    app.press("Space", "A", "D", "Return", "Ctrl+D", "Ctrl+Shift+Return", "Ctrl+D", "Ctrl+R", "Ctrl+Return")
    tab_to(app, "Another counter")
    app.press("Space", "W", "E", "Return")
    tab_to(app, "Wear")
    app.press("Up", "Down", "Ctrl+T", "Ctrl+Shift+F", "Ctrl+Shift+T")
    tab_to(app, "One by one")
    app.press("Space")
    tab_to(app, "Return a’s Momentum")
    app.press("Space", "Ctrl+Shift+E")
    hero, clock = app.hero("a"), app.table.clock
    assert (hero.redraws, hero.counters["fatigue"], hero.counters["wear"]) == (1, 3, 1)
    assert (hero.bag, hero.performance, clock.scene, clock.major_due) == ({"potential": 10}, None, "day", 1)


def test_shortcuts_on_the_table_act_on_the_chosen_hero(play):
    app = play(*PARTY)
    tab_to(app, "Draw: Bo")
    app.press("Ctrl+Shift+G", "Down", "Return", "F6")
    assert app.hero("Bo").holds("momentum") == 1
    assert app.find("Bo’s tools").isAncestorOf(QApplication.focusWidget())


def test_every_control_has_a_name_and_a_place_in_the_tab_order(play):
    app = play(*PARTY, **BUSY)
    app.click("Full Rest")
    app.choose_hero("Flo")  # as Tab will have, when it comes to the tools
    for keys in (
        (),
        ("Ctrl+1", "Ctrl+D"),
        ("Ctrl+Shift+M", "Ctrl+K"),
        ("F3",),
        ("F4",),
        ("Esc", "Ctrl+B"),
        ("Esc", "Ctrl+N"),
        ("Esc", "Ctrl+Shift+H"),
    ):
        app.press(*keys)
        stops, visited = set(tab_stops(app.front)), set()
        names = {each.accessibleName() for each in stops}
        assert all(names)
        assert {
            each for each in app.front.findChildren(QPushButton) if each.isVisible() and each.isEnabled()
        } <= stops
        for _ in stops:
            app.press("Tab")
            visited.add(QApplication.focusWidget().accessibleName())
        assert visited == names


def test_focus_is_visible(play):
    app = play(**BUSY)
    for stop in tab_stops(app.window):
        app.window.screens.play.setFocus()
        plain = stop.grab().toImage()
        stop.setFocus()
        assert stop.grab().toImage() != plain, stop.accessibleName()


def test_draws_are_announced(play, monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: heard.append(event.message()))
    app = play(bag={"momentum": 3})
    app.rarely("Draw one")
    app.qtbot.waitUntil(lambda: bool(heard))
    assert heard[-1].endswith("Ana draws Momentum (2): 2 Versatility.")


def luminance(colour):
    parts = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
    ]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


@pytest.mark.parametrize("palette", [DARK, LIGHT])
def test_text_has_enough_contrast(palette):
    surfaces = ("window", "panel", "raised", "control", "hover", "field", "alert_ground", "gold_ground")
    pairs = [(ink, ground) for ink in ("text", "muted", "gold") for ground in surfaces]
    pairs += [
        (ink, ground) for ink in ("alert", "good", "wither") for ground in (*surfaces[:6], f"{ink}_ground")
    ]
    pairs += [("on_gold", "gold_fill"), ("on_gold", "gold_hover"), ("text", "lining"), ("muted", "lining")]
    for ink, ground in pairs:
        dark, light = sorted(luminance(getattr(palette, name)) for name in (ink, ground))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, (ink, ground)


def test_the_hero_view_and_a_table_of_six_fit_without_scrolling(play):
    app = play(*PARTY, **BUSY)
    assert not scrolling(app.window, "verticalScrollBar")
    app.press("Ctrl+1", "Ctrl+D")
    assert not scrolling(app.window, "verticalScrollBar")


@pytest.mark.parametrize("text_size", [100, 150, 200])
def test_nothing_is_clipped_in_the_smallest_window(play, text_size):
    app = play(*PARTY, **BUSY, look={"size": (1024, 600), "text_size": text_size})
    app.click("Full Rest")
    for step in (
        lambda: None,
        lambda: app.press("Ctrl+1", "Ctrl+D"),
        lambda: app.tab("At hand"),
        lambda: app.tab("Story"),
        lambda: app.click("Begin a Moment"),
        lambda: app.tab("Sheet"),
        lambda: app.tab("Journal"),
    ):
        step()
        assert app.window.size().toTuple() == (1024, 600)
        assert not scrolling(app.window, "horizontalScrollBar")
        for widget in (each for each in app.window.centralWidget().findChildren(QWidget) if each.isVisible()):
            if widget.objectName() != "scrolled":
                assert widget.parentWidget().rect().contains(widget.geometry()), (
                    widget.accessibleName() or widget
                )
            if isinstance(widget, QPushButton):
                assert widget.fontMetrics().horizontalAdvance(widget.text()) < widget.width(), widget.text()


def test_the_look_and_the_layout_are_remembered(play, start):
    app = play({"name": "Bo"})
    small = app.find("End Scene").font().pixelSize()
    app.press("Ctrl+2")
    app.tab("Sheet")
    app.menu("View", "Theme", "Light")
    app.press("Ctrl+J")
    app.window.close()
    again = start()
    assert theme.colours() is LIGHT and again.window.side.journal.isVisible()
    assert again.window.screens.play.hero_id == "bo" and again.find("Senses: all five")
    again.menu("View", "Text size", "200%")
    assert again.find("End Scene").font().pixelSize() in range(2 * small - 1, 2 * small + 2)


def test_the_window_size_is_remembered(play):
    app = play(look={"size": (800, 560)})
    app.window.close()
    window = Window(Settings.load())
    assert window.height() == 560
    window.deleteLater()


def test_reduced_motion_runs_no_animation_and_an_idle_window_no_timer(play):
    app = play(**BUSY)
    app.click(app.bag_tokens()[0])
    app.click("Draw 3")
    assert not [
        each for each in app.window.findChildren(QAbstractAnimation) if each.state().name == "Running"
    ]
    app.wait_saved()
    objects = (app.window, app.window.current.controller)
    app.qtbot.waitUntil(
        lambda: not any(timer.isActive() for each in objects for timer in each.findChildren(QTimer))
    )


def test_the_reference_and_the_shortcut_sheet_can_be_searched(play):
    app = play(table={"house_rules": {"redraw_supply": 7}})
    app.press("F1")
    app.type("Search: Rules reference", "supply day", app.dialog)
    text = named(app.dialog, "Rules reference")[0].toPlainText()
    assert "House rule \tRedraw supply each Day: 7." in text and "Book \t" in text and "Seedling" not in text
    app.click("Close", app.dialog)
    app.press("Ctrl+/")
    key = QKeySequence("Ctrl+D").toString(QKeySequence.SequenceFormat.NativeText)  # ⌘D on macOS
    assert f"{key} \tDraw" in named(app.dialog, "Keyboard shortcuts")[0].toPlainText()


def test_no_two_commands_share_a_shortcut(play):
    keys = [key.toString() for action in play().window.findChildren(QAction) for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 40


def test_the_hero_menu_names_the_card_that_had_the_focus(play):
    app = play(*PARTY)
    app.press("Ctrl+3", "Esc")
    app.menu("Hero", "More", "Duplicate")
    assert app.hero("Cy (2)")


def test_a_narrow_view_names_its_hero_and_a_shortcut_shows_the_draw(play):
    app = play(*PARTY, **BUSY, look={"size": (1024, 600), "text_size": 200})
    app.press("Ctrl+1")
    assert "Ana" in app.find("Purpose").placeholderText()
    app.tab("Story")
    app.press("Ctrl+D")
    assert not app.view.performance.drawn.buttons[0].visibleRegion().isEmpty()
