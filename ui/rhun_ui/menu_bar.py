"""The menu bar. One record for each command holds its title, its shortcut and when it applies."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from rhun_desktop import __version__
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.words import clipped
from rhun_desktop.rules import actions as a
from rhun_desktop.storage import places
from rhun_ui import dialogs
from rhun_ui.controller import Controller
from rhun_ui.hero import menus
from rhun_ui.play_page import PlayPage
from rhun_ui.settings import TEXT_SIZES
from rhun_ui.time.clock_bar import fill_story_events
from rhun_ui.widgets.controls import Button, Menu, Run, pop_up
from rhun_ui.widgets.folder import show_folder
from rhun_ui.widgets.text import literal, tip

if TYPE_CHECKING:
    from rhun_ui.hero.performance import PerformancePanel
    from rhun_ui.window import Window

Key = QKeySequence.StandardKey
LINE = None

ABOUT = (
    f"Rhun Desktop {__version__} is an unofficial companion for the Rhun tabletop RPG. It follows two "
    "excerpts of the rulebook and marks its own rulings as such. It never uses the network."
)


class Command(NamedTuple):
    title: str
    run: Run
    keys: tuple[Key | str, ...] = ()
    applies: Callable[[], object] = lambda: True
    ticked: Callable[[], bool] | None = None


class Submenu(NamedTuple):
    title: str
    fill: Callable[[Menu], object]
    applies: Callable[[], object] = lambda: True


class Heading(NamedTuple):
    text: Callable[[], str]


Items = list[Command | Submenu | Heading | None]


class MenuBar:
    def __init__(self, window: "Window", bar: dict[str, QMenu]) -> None:
        self._window = window
        self._actions: list[tuple[str, QAction, Command | Submenu]] = []
        self._headings: list[tuple[QAction, Heading]] = []
        lists = (
            self._file(),
            self._edit(),
            self._hero(),
            self._time(),
            self._table(),
            self._view(),
            self._help(),
        )
        for (title, menu), items in zip(bar.items(), lists, strict=True):
            menu.aboutToShow.connect(self.refresh)
            for item in items:
                if item is None:
                    menu.addSeparator()
                    continue
                if isinstance(item, Heading):
                    self._headings.append((menu.addAction(""), item))
                    continue
                action = (
                    self._command(item) if isinstance(item, Command) else Menu(window, item.fill).menuAction()
                )
                action.setText(item.title)
                menu.addAction(action)
                self._actions.append((title.replace("&", ""), action, item))
        for place in range(9):
            window.addAction(
                self._command(Command("", partial(self._open_hero, place), (f"Ctrl+{place + 1}",)))
            )

    def refresh(self) -> None:
        for action, heading in self._headings:
            action.setText(literal(clipped(heading.text(), 30)))
            action.setToolTip(tip(heading.text()))
            action.setEnabled(False)
        for _, action, item in self._actions:
            action.setEnabled(bool(item.applies()))
            if isinstance(item, Command) and item.ticked:
                action.setChecked(item.ticked())

    def shortcuts(self) -> Iterator[tuple[str, str, str]]:
        native = QKeySequence.SequenceFormat.NativeText
        yield "Getting around", f"{QKeySequence('Ctrl+1').toString(native)} to 9", "Open that hero"
        for menu, action, item in self._actions:
            if not action.shortcut().isEmpty():
                yield menu, action.shortcut().toString(native), item.title.replace("&", "").removesuffix("…")

    def _command(self, command: Command) -> QAction:
        action = QAction(self._window)
        keys = [
            QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)]
            for key in command.keys
        ]
        action.setShortcuts(list({key.toString(): key for group in keys for key in group}.values()))
        if command.ticked:
            action.setCheckable(True)
            # So that the keys that opened a side window also close it.
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        action.setAutoRepeat(command.keys[:1] in ((Key.Undo,), (Key.Redo,)))
        action.triggered.connect(lambda: command.run())
        return action

    @property
    def _page(self) -> PlayPage:
        assert self._window.page
        return self._window.page

    @property
    def _controller(self) -> Controller:
        return self._page.controller

    def _playing(self) -> bool:
        return self._window.page is not None

    def _in_play(self, title: str, run: Run, *keys: Key | str) -> Command:
        return Command(title, run, keys, self._playing)

    def _acting(self, title: str, action: Callable[[], a.Action], key: str) -> Command:
        return self._in_play(title, lambda: self._controller.dispatch(action()), key)

    def _for_hero(self, title: str, run: Callable[[Hero], object], *keys: str) -> Command:
        def run_for_hero() -> None:
            if hero := self._page.current_hero():
                run(hero)
            else:
                self._controller.refused.emit("Open a hero first, or move the focus to their card with F6.")

        return self._in_play(title, run_for_hero, *keys)

    def _hero_menu(self, title: str, fill: Callable[[Menu, Controller, Hero], None], key: str) -> Command:
        def fill_for(hero: Hero, menu: Menu) -> None:
            menu.section(hero.name)
            fill(menu, self._controller, hero)

        def show(hero: Hero) -> None:
            pop_up(
                self._window.focusWidget() or self._window,
                partial(fill_for, hero),
                inside=True,
            )

        return self._for_hero(title, show, key)

    def _performing(self, title: str, button: Callable[["PerformancePanel"], Button], *keys: str) -> Command:
        def press(hero: Hero) -> None:
            if self._page.hero_id != hero.id:
                self._page.show_hero(hero.id)
            if view := self._page.hero_view:
                view.reveal_performance()
                view.performance.press(button(view.performance))

        return self._for_hero(title, press, *keys)

    def _file(self) -> Items:
        window, files = self._window, self._window.files
        return [
            Command("&New hero, in a file of their own…", files.new_hero, (Key.New,)),
            Command("New &table", files.new_table, ("Ctrl+Shift+N",)),
            Command("&Open…", files.choose, (Key.Open,)),
            Submenu("Open &recent", self._fill_recent, lambda: window.settings.recent),
            Command("Try the sa&mple", files.open_sample),
            LINE,
            self._in_play("&Save now", window.save_now, Key.Save),
            self._in_play("Save &As…", files.choose_save_as, Key.SaveAs, "Ctrl+Shift+S"),
            self._in_play("Restore a &backup…", window.side.restore),
            self._in_play("Show the file’s &folder", self._show_folder),
            LINE,
            Command("&Print…", window.side.print, (Key.Print,)),
            LINE,
            self._in_play("&Close", files.close, "Ctrl+W"),
            Command("&Quit", window.close, ("Ctrl+Q",)),
        ]

    def _edit(self) -> Items:
        return [
            self._in_play("&Undo", lambda: self._controller.undo(), Key.Undo),
            Command(
                "&Redo",
                lambda: self._controller.redo(),
                (Key.Redo, "Ctrl+Shift+Z"),
                lambda: self._playing() and self._controller.document.redo_steps,
            ),
            LINE,
            Command(
                "&Allow anyway",
                lambda: self._controller.allow_anyway(),
                ("Ctrl+Shift+A",),
                lambda: self._playing() and self._controller.can_allow,
            ),
        ]

    def _hero(self) -> Items:
        window = self._window
        return [
            Heading(
                lambda: (
                    hero.name if self._playing() and (hero := self._page.current_hero()) else "No hero chosen"
                )
            ),
            self._performing("&Draw", lambda panel: panel.draw, "Ctrl+D"),
            self._performing("Draw &one", lambda panel: panel.draw_one, "Ctrl+Shift+D"),
            self._performing("&Redraw the chosen token", lambda panel: panel.redraw, "Ctrl+R"),
            self._performing("F&lip the chosen token", lambda panel: panel.flip, "Ctrl+L"),
            self._performing("&Success", lambda panel: panel.success, "Ctrl+Return", "Ctrl+Enter"),
            self._performing(
                "&Failure", lambda panel: panel.failure, "Ctrl+Shift+Return", "Ctrl+Shift+Enter"
            ),
            self._performing("&Cancel the Performance", lambda panel: panel.cancel),
            LINE,
            self._hero_menu("&Gain…", menus.fill_gains, "Ctrl+G"),
            self._hero_menu("S&pend…", menus.fill_spends, "Ctrl+Shift+G"),
            self._hero_menu("&Award…", menus.fill_awards, "Ctrl+Shift+R"),
            LINE,
            self._for_hero(
                "&Edit…", lambda hero: dialogs.HeroDialog(window, self._controller, hero).open(), "Ctrl+E"
            ),
            self._for_hero(
                "Recount the &bag…",
                lambda hero: dialogs.BagDialog(window, self._controller, hero).open(),
                "Ctrl+B",
            ),
            self._for_hero("E&xport…", lambda hero: self._page.party.choose_export(hero)),
            Submenu("&More", self._fill_more, lambda: self._playing() and self._page.current_hero()),
        ]

    def _time(self) -> Items:
        window = self._window
        return [
            self._acting("Pass a &Minor Time", a.AdvanceTime, "Ctrl+T"),
            self._acting("&Resolve the Major Time", a.ResolveMajorTime, "Ctrl+Shift+T"),
            self._acting("&End the Scene", a.EndScene, "Ctrl+Shift+E"),
            self._acting("&Full Rest", a.FullRest, "Ctrl+Shift+F"),
            self._in_play(
                "Full Rest for &some heroes…",
                lambda: dialogs.PartyDialog(window, self._controller, story=False).open(),
            ),
            Submenu(
                "Stor&y event", lambda menu: fill_story_events(menu, self._controller, window), self._playing
            ),
            LINE,
            self._in_play(
                "&Correct the clock…", lambda: dialogs.ClockDialog(window, self._controller).open()
            ),
        ]

    def _table(self) -> Items:
        side = self._window.side
        return [
            self._in_play("Show the &table", lambda: self._page.show_hero(None), "Esc"),
            Submenu(
                "&Open a hero", self._fill_heroes, lambda: self._playing() and self._controller.table.heroes
            ),
            LINE,
            self._in_play("&Add a hero…", lambda: self._page.party.add(), "Ctrl+Shift+I"),
            self._in_play("&Import a hero…", lambda: self._page.party.choose_import(), "Ctrl+I"),
            LINE,
            self._in_play("&House rules…", side.house_rules, "Ctrl+Shift+H"),
            self._in_play("&Rename the table…", side.rename),
        ]

    def _view(self) -> Items:
        window, side, settings = self._window, self._window.side, self._window.settings
        return [
            Command(
                "&Journal", side.toggle_journal, ("Ctrl+J",), self._playing, lambda: side.journal is not None
            ),
            Command(
                "&Player screen",
                side.toggle_player_screen,
                ("Ctrl+Shift+P",),
                self._playing,
                lambda: side.player_screen is not None,
            ),
            Command(
                "Show &odds",
                lambda: window.change_look(show_odds=not settings.show_odds),
                ticked=lambda: settings.show_odds,
            ),
            LINE,
            Submenu(
                "&Theme",
                partial(
                    self._fill_choices,
                    "theme",
                    {"system": "Follow the system", "dark": "Dark", "light": "Light"},
                ),
            ),
            Submenu(
                "Text &size",
                partial(self._fill_choices, "text_size", {size: f"{size}%" for size in TEXT_SIZES}),
            ),
            Command("&Larger text", partial(self._step_text, 1), (Key.ZoomIn, "Ctrl+=")),
            Command("S&maller text", partial(self._step_text, -1), (Key.ZoomOut,)),
            Command(
                "&Reduce motion",
                lambda: window.change_look(reduced_motion=not settings.reduced_motion),
                ticked=lambda: settings.reduced_motion,
            ),
            LINE,
            self._in_play("&Next panel", lambda: self._page.focus_next_panel(1), "F6"),
            self._in_play("Pre&vious panel", lambda: self._page.focus_next_panel(-1), "Shift+F6"),
        ]

    def _help(self) -> Items:
        side = self._window.side
        return [
            Command("&Rules reference", side.rules, ("F1",)),
            Command("&Keyboard shortcuts", lambda: side.shortcuts(self.shortcuts()), ("Ctrl+/",)),
            Command(
                "&About Rhun Desktop", lambda: dialogs.message(self._window, "Rhun Desktop", ABOUT).open()
            ),
        ]

    def _fill_recent(self, menu: Menu) -> None:
        for path in map(Path, self._window.settings.recent):
            menu.item(places.stem(path), partial(self._window.files.open, path), str(path))

    def _fill_heroes(self, menu: Menu) -> None:
        for hero in self._controller.table.heroes:
            menu.item(hero.name, partial(self._page.show_hero, hero.id))

    def _fill_more(self, menu: Menu) -> None:
        if hero := self._page.current_hero():
            self._page.party.fill_hero_menu(menu, hero)

    def _fill_choices(self, setting: str, titles: dict[object, str], menu: Menu) -> None:
        for value, title in titles.items():
            action = menu.item(title, partial(self._window.change_look, **{setting: value}))
            action.setCheckable(True)
            action.setChecked(getattr(self._window.settings, setting) == value)

    def _step_text(self, step: int) -> None:
        size = self._window.settings.text_size + step * (TEXT_SIZES[1] - TEXT_SIZES[0])
        self._window.change_look(text_size=min(TEXT_SIZES[-1], max(TEXT_SIZES[0], size)))

    def _open_hero(self, place: int) -> None:
        if self._playing() and place < len(heroes := self._controller.table.heroes):
            self._page.show_hero(heroes[place].id)

    def _show_folder(self) -> None:
        self._controller.said.emit(show_folder(self._controller.document.file.path.parent))
