"""The View menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_ui.app import answers
from rhun_ui.app.commands.base import MenuCommands
from rhun_ui.app.menu_bar import LINE, Command, MenuItems, Submenu
from rhun_ui.art.theme import system_reduces_motion
from rhun_ui.control.controller import Controller
from rhun_ui.control.settings import TEXT_SIZES
from rhun_ui.widgets.controls import Menu

StandardKey = QKeySequence.StandardKey
_THEMES: dict[object, str] = {"system": "Follow the system", "dark": "Dark", "light": "Light"}
_TEXT_SIZES: dict[object, str] = {size: f"{size}%" for size in TEXT_SIZES}


class ViewCommands(MenuCommands):
    def items(self) -> MenuItems:
        side, settings, screens = self._side, self._settings, self._screens
        return [
            Command(
                "&Journal",
                side.toggle_journal,
                ("Ctrl+J",),
                self._playing,
                lambda: side.journal is not None,
                anywhere=True,
            ),
            Command(
                "&Player screen",
                side.toggle_player_screen,
                ("Ctrl+Shift+P",),
                self._playing,
                lambda: side.player_screen is not None,
                anywhere=True,
            ),
            Command(
                "Blan&k the player screen",
                self._toggle_blank,
                ("F12",),
                lambda: side.player_screen,
                lambda: self._playing() and self._controller.showing.is_blank,
                anywhere=True,
            ),
            Submenu("The player screen’s displa&y", side.fill_displays, lambda: side.player_screen),
            Command(
                "&Hide targets from the player screen",
                self._toggle_secret,
                applies=self._playing,
                ticked=lambda: self._playing() and self._controller.table.target_hidden,
            ),
            Command(
                "Show &odds",
                lambda: self._look.change(show_odds=not settings.show_odds),
                ticked=lambda: settings.show_odds,
            ),
            LINE,
            Submenu("&Theme", partial(self._fill_choices, "theme", _THEMES)),
            Submenu("Text &size", partial(self._fill_choices, "text_size", _TEXT_SIZES)),
            Command("&Larger text", partial(self._step_text, 1), (StandardKey.ZoomIn, "Ctrl+=")),
            Command("S&maller text", partial(self._step_text, -1), (StandardKey.ZoomOut,)),
            Command(
                "&Reduce motion",
                lambda: self._look.change(reduced_motion=not settings.reduced_motion),
                applies=lambda: not system_reduces_motion(),
                ticked=lambda: settings.reduced_motion or system_reduces_motion(),
            ),
            LINE,
            self._in_play("&Next panel", lambda: self._screen.focus_next_panel(1), "F6"),
            self._in_play("Pre&vious panel", lambda: self._screen.focus_next_panel(-1), "Shift+F6"),
            LINE,
            self._in_play("Say the last result a&gain", lambda: screens.answer(screens.last_result), "F7"),
            self._asking("Say the o&dds", answers.the_odds, "F8"),
            self._asking("Say what is in the &bag", answers.the_bag, "F9"),
        ]

    def _asking(self, title: str, answer: Callable[[Controller, Hero], str], key: str) -> Command:
        def ask(hero: Hero) -> None:
            self._controller.reveal.finish()
            self._screens.answer(answer(self._controller, hero))

        return self._for_hero(title, ask, key)

    def _fill_choices(self, setting: str, titles: dict[object, str], menu: Menu) -> None:
        for value, title in titles.items():
            action = menu.item(title, partial(self._look.change, **{setting: value}))
            action.setCheckable(True)
            action.setChecked(getattr(self._settings, setting) == value)

    def _step_text(self, step: int) -> None:
        size = self._settings.text_size + step * (TEXT_SIZES[1] - TEXT_SIZES[0])
        self._look.change(text_size=min(TEXT_SIZES[-1], max(TEXT_SIZES[0], size)))

    def _toggle_blank(self) -> None:
        self._controller.showing.toggle_blank()
        self._screens.answer(f"The player screen shows {self._controller.showing.words}.")

    def _toggle_secret(self) -> None:
        self._controller.note_use("Secret")
        self._controller.dispatch(a.HideTarget(hidden=not self._controller.table.target_hidden))
