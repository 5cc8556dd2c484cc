"""What the window shows is what happens."""

import struct
import zlib

import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QInputMethodEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QScrollBar,
    QTabBar,
    QWidget,
)

from rhun_desktop import FileError
from rhun_ui.app.launch import reach_fcitx
from rhun_ui.widgets.fields import Millimetres
from rhun_ui.widgets.pictures import as_image, picture_at
from tests.window.driver import named, words

TIRED = {"counters": {"fatigue": 9}}


def fatigue(app):
    return [hero.counters["fatigue"] for hero in app.table.heroes]


@pytest.mark.parametrize("button", ["Done with the Rest", "Begin Day 2"])
def test_a_rest_ends_with_the_fatigue_that_it_shows(play, button):
    app = play({"name": "Bo", **TIRED}, **TIRED, table={"clock": {"scene": "night"}})
    app.click("Full Rest")
    app.click("One by one")
    assert app.find("Bo’s Fatigue after the Rest").value() == 9
    app.type("Ana’s Fatigue after the Rest", 2)
    app.click(button)
    assert (fatigue(app), app.table.rest) == ([2, 9], None)
    app.click("Undo")
    app.click("One by one")
    app.click("All to 0")
    assert fatigue(app) == [0, 0]


def test_one_heros_done_leaves_the_others_to_set_their_fatigue(play):
    app = play({"name": "Bo", **TIRED}, **TIRED)
    app.click("Full Rest")
    app.click("End Scene")
    app.press("Ctrl+1")
    app.click("One by one")
    app.click("Done with the Rest")
    app.press("Esc")
    app.click("One by one")
    app.type("Bo’s Fatigue after the Rest", 1)
    app.click("Done with the Rest")
    assert (fatigue(app), app.table.rest) == ([9, 1], None)


def test_return_all_takes_the_numbers_on_the_cards(play):
    app = play(bag={"momentum": 3, "nari": 2})
    app.click("Full Rest")
    app.click("One by one")
    app.type("How many of Ana’s Momentum", 1)
    app.click("Return all*")
    assert app.hero().bag == {"potential": 3, "momentum": 2}


@pytest.mark.parametrize("open_meanwhile", [False, True])
def test_a_stage_ends_with_its_scene_but_an_open_performance_keeps_it(play, open_meanwhile):
    app = play()
    app.rarely("Prepare")
    for button in (
        ("Draw 3", "End Scene", "Failure") if open_meanwhile else ("Draw 3", "Failure", "End Scene")
    ):
        app.click(button)
    assert app.hero().redraws == 1 and not named(app.window, "Moment stage")
    app.click("Draw 3")
    app.click("Failure")
    assert app.hero().redraws == 1


def test_the_tray_says_to_swap_back_what_undo_takes_back(play):
    app = play(real_bag=True)
    for button in ("Gain Order*", "Ana’s tokens are swapped", "Undo", "Undo"):
        app.click(button)
    assert "swap 1 Order for 1 Potential" in words(app.view.story.tray)


@pytest.mark.parametrize("way", ["Close", "Esc", "Ctrl+J", "frame"])
def test_a_typed_note_is_kept_however_its_window_closes(play, way):
    app = play()
    app.press("Ctrl+J")
    field = app.type("Note", "the ferry sank", journal := app.dialog)
    if way == "Close":
        app.click("Close", journal)
    elif way == "frame":
        journal.close()
    else:
        QTest.keySequence(field, way)
    assert app.journal == ["Note: the ferry sank"]


def test_the_wheel_changes_no_number_and_no_choice(play):
    app = play()
    for keys in ((), ("Ctrl+Shift+H",), ("Esc", "Ctrl+P"), ("Esc", "Ctrl+O")):
        app.press(*keys)
        kinds = QAbstractSpinBox | QComboBox | QTabBar | QAbstractSlider
        controls = [each for each in app.front.findChildren(QWidget) if isinstance(each, kinds)]
        assert controls
        for control in (each for each in controls if not isinstance(each, QScrollBar)):
            control.setFocus()
            before = [control.property(name) for name in ("value", "currentIndex")]
            for turn in (120, -120, -120):
                at, nothing = QPointF(4, 4), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
                wheel = QWheelEvent(
                    at, at, QPoint(), QPoint(0, turn), *nothing, Qt.ScrollPhase.NoScrollPhase, False
                )
                QApplication.sendEvent(control, wheel)
                assert [control.property(name) for name in ("value", "currentIndex")] == before, control


@pytest.mark.parametrize("locale", ["de_DE", "en_GB", "fr_FR"])
@pytest.mark.parametrize("typed", ["-0.5", "-0,5"])
def test_either_decimal_mark_works_in_any_locale(qtbot, locale, typed):
    qtbot.addWidget(field := Millimetres("Backs right", 0, -10, 10, 0.5))
    field.setLocale(QLocale(locale))
    field.selectAll()
    QTest.keyClicks(field, typed)
    field.interpretText()
    assert field.value() == -0.5


def test_typed_look_ups_ignore_accents(play):
    table = {"custom_tokens": [{"id": "e", "name": "Élan"}]}
    app = play({"name": "Éowyn"}, real_bag=True, bag={"e": 1}, table=table)
    app.press("Ctrl+1")
    app.enter("Tokens drawn from the real bag", "elan")
    assert app.hero().performance.drawn[0].token == "e"
    app.press("F1")
    app.type("Search: Rules reference", "elan", app.dialog)
    assert "Élan" in named(app.dialog, "Rules reference")[0].toPlainText()
    app.click("Close", app.dialog)
    app.press("Ctrl+J")
    QTest.keyClicks(heroes := app.find("Show hero", app.dialog), "eo")
    assert heroes.currentText() == "Éowyn"


@pytest.mark.parametrize(("button", "times"), [("End Scene", 1), ("Full Rest", 1), ("+ Minor Time", 2)])
def test_a_double_click_repeats_only_what_is_often_repeated(play, button, times):
    app = play()
    app.double_click(app.find(button))
    assert len(app.window.current.controller.document.steps.undo) == times


def test_esc_only_leaves_the_field_of_a_solo_player(play):
    app = play()
    field = app.type("Target", 4)
    app.press("Esc")
    assert app.view.isVisible() and not field.hasFocus() and field.value() == 4


def test_a_token_that_was_looked_at_turns_back_at_the_next_action(play):
    app = play(bag={"dalo": 1})
    app.click("Dalo, front*")
    app.select("Pathway", "Lore")
    assert app.find("Dalo, Corruption*")
    app.click("+ Minor Time")
    assert app.find("Dalo, front*") and not named(app.window, "Dalo: Flip*")


def test_composing_is_typing_and_a_chmod_does_not_end_it(play):
    app = play(motivations={"group": "Say:"})
    app.tab("Sheet")
    field = app.type("Group Motivation", "")
    field.moveCursor(field.textCursor().MoveOperation.End)
    for half, whole in (("ni", "你"), ("hao", "好"), ("ma", "吗")):
        QApplication.sendEvent(field, QInputMethodEvent(half, []))
        commit = QInputMethodEvent()
        commit.setCommitString(whole)
        QApplication.sendEvent(field, commit)
    with app.qtbot.assertNotEmitted(app.window.current.controller.typing.wanted):
        app.file.chmod(0o600)
        app.window.current.saver.look_at_disk()
    app.qtbot.waitUntil(lambda: app.hero().motivations.group == "Say:你好吗")
    app.press("Ctrl+Z")
    assert app.hero().motivations.group == "Say:"


@pytest.mark.parametrize(
    ("given", "modules"),
    [
        ({"QT_IM_MODULE": "fcitx"}, "fcitx;ibus"),
        ({"XMODIFIERS": "@im=fcitx", "WAYLAND_DISPLAY": "w"}, "wayland;ibus"),
        ({"QT_IM_MODULE": "compose", "XMODIFIERS": "@im=fcitx"}, None),
        ({}, None),
    ],
)
def test_fcitx_is_reached_through_ibus(given, modules):
    reach_fcitx(given)
    assert (given.get("QT_IM_MODULES"), "IBUS_USE_PORTAL" in given) == (modules, bool(modules))


@pytest.mark.parametrize("kind", ["jpg", "png"])
def test_a_picture_gets_its_true_cause(start, tmp_path, qtlog, kind):
    picture, file = QImage(300, 300, QImage.Format.Format_RGB32), tmp_path / f"face.{kind}"
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(file))
    assert "This is not a Rhun file" in start(file).words
    file.write_bytes(file.read_bytes()[:-200])
    with qtlog.disabled(), pytest.raises(FileError, match="cut off"):
        as_image(picture_at(file))


def test_a_huge_sixteen_bit_picture_loads(qapp, tmp_path):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    packer = zlib.compressobj(1)
    rows = b"".join(packer.compress(bytes(1 + 6000 * 6)) for _ in range(6000)) + packer.flush()
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", 6000, 6000, 16, 2, 0, 0, 0))
    (file := tmp_path / "a.png").write_bytes(
        b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )
    assert as_image(picture_at(file), 1024).width() == 1024


def test_a_choosers_title_keeps_the_name_as_it_is(play):
    app = play(name="Ana [*]")
    app.menu("Hero", "Export")
    assert app.dialog.windowHandle().title() == "Export Ana [*]"
