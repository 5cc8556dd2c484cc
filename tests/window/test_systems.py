"""What macOS, Windows and Linux desktops need of the window."""

import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QTextEdit

from rhun_desktop import __version__
from tests.support import posix_only
from tests.window.driver import words


def test_macos_can_take_no_hero_for_quit_or_about(play):
    app = play({"id": "q", "name": "Quito"}, {"id": "a", "name": "About Face"})
    app.press("Ctrl+2")
    menus = [menu for menu in app.window.findChildren(QMenu) if menu.title()]
    for menu in menus:
        menu.aboutToShow.emit()
    roles = [(each.text(), each.menuRole()) for menu in menus for each in menu.actions() if each.text()]
    assert [text for text, _ in roles].count("Quito") >= 2
    assert {text: role for text, role in roles if role != QAction.MenuRole.NoRole} == {
        "&Quit": QAction.MenuRole.QuitRole,
        "&About Rhun Desktop": QAction.MenuRole.AboutRole,
    }


def close_by_key(app, window):
    window.activateWindow()
    app.qtbot.waitUntil(window.isActiveWindow)
    QTest.keyClick(window, Qt.Key.Key_W, Qt.KeyboardModifier.ControlModifier)
    app.settle()


def beside(app):
    return [each for each in QApplication.topLevelWidgets() if each.isVisible() and each is not app.window]


@pytest.mark.parametrize("key", ["Ctrl+J", "Ctrl+Shift+P", "F1"])
def test_the_close_key_in_a_side_window_closes_only_that(play, key):
    app = play()
    app.press(key)
    close_by_key(app, *beside(app))
    assert not beside(app) and app.window.screens.play
    close_by_key(app, app.window)
    assert not app.window.screens.play and app.window.isVisible()


def test_also_with_no_table_open(start):
    app = start()
    app.press("F1")
    close_by_key(app, *beside(app))
    assert not beside(app)


def test_about_names_the_parts_and_shows_a_download_s_notices(start, tmp_path, monkeypatch):
    monkeypatch.setattr("rhun_ui.app.about.NOTICES", notices := tmp_path / "Notices.txt")
    notices.write_text("<b>Each part</b>", encoding="utf-8")
    app = start()
    app.menu("Help", "About")
    assert all(part in words(app.dialog) for part in (__version__, "Qt", "Lesser General", "Python"))
    app.click("All parts and licences")
    assert app.find("Parts and licences", kind=QTextEdit).toPlainText() == "<b>Each part</b>"


@posix_only
def test_a_folder_that_is_redirected_is_shown_where_it_really_is(home, tmp_path, play):
    (real := tmp_path / "LocalCache").mkdir()
    home.symlink_to(real)
    app = play()
    app.window.screens.report_bug(ValueError())
    assert str(real / "data" / "errors.log") in words(app.window)


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gio"), reason="about Linux desktops")
@pytest.mark.parametrize(("download", "flags"), [(True, ""), (False, "-m rhun_ui ")])
def test_the_entry_in_the_applications_menu_starts_the_app(start, tmp_path, monkeypatch, download, flags):
    program, told = tmp_path / '100% $fun "a=b\\c"' / "rhun-desktop", tmp_path / "told"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\necho "$@" > {told}\n')
    program.chmod(0o755)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("sys.frozen", download, raising=False)
    monkeypatch.setattr("sys.executable", str(program))
    app = start()
    app.menu("Help", "Add to the applications menu")
    assert "is in your applications menu" in words(app.dialog)
    entry = tmp_path / "applications" / "rhun-desktop.desktop"
    assert "application/json" not in entry.read_text()
    subprocess.run(["gio", "launch", entry, tmp_path / "A hero"], check=True)
    app.qtbot.waitUntil(lambda: told.exists() and told.read_text() == f"{flags}{tmp_path / 'A hero'}\n")


def test_on_a_small_screen_the_first_window_fills_it_and_no_more(start):
    window = start(size=None).window
    assert window.screen().availableSize().width() < 1440
    assert window.isMaximized()
    assert window.screen().availableGeometry().contains(window.geometry())


def test_a_first_pdf_is_three_clicks_from_the_welcome_page(start, tmp_path):
    app = start()
    app.click("Print cards")
    dialog = app.dialog
    app.click("Save PDF…")
    with app.qtbot.waitSignal(dialog.job.succeeded, timeout=20_000):
        app.give_path(tmp_path / "cards.pdf")
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")
