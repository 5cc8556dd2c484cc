"""Every command of the menu bar."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence

from rhun_desktop import FileError
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.words import Outcome
from rhun_desktop.rules import actions as a
from rhun_desktop.storage import places
from rhun_ui.app import answers, desktop_entry
from rhun_ui.app.files import Files
from rhun_ui.app.look import Look
from rhun_ui.app.menu_bar import LINE, Command, Heading, MenuBar, MenuItems, Role, Submenu
from rhun_ui.app.screens import Screens
from rhun_ui.app.side_windows import SideWindows
from rhun_ui.app.status import ALLOW_KEYS
from rhun_ui.app.table_screen import TableScreen
from rhun_ui.art.theme import system_reduces_motion
from rhun_ui.control.controller import Controller
from rhun_ui.control.settings import TEXT_SIZES
from rhun_ui.panels.clock.bar import fill_prepared, fill_story_events
from rhun_ui.panels.clock.dialogs import ClockDialog, PartyDialog
from rhun_ui.panels.sheet import menus
from rhun_ui.panels.sheet.dialogs import BagDialog
from rhun_ui.panels.sheet.using import fill_uses
from rhun_ui.present import moves
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer
from rhun_ui.present.tray import awaits_draw
from rhun_ui.widgets.controls import Menu, Run, pop_up
from rhun_ui.widgets.dialog import message
from rhun_ui.widgets.folder import show_folder
from rhun_ui.widgets.pictures import pasted_portrait

StandardKey = QKeySequence.StandardKey
_THEMES: dict[object, str] = {"system": "Follow the system", "dark": "Dark", "light": "Light"}
_TEXT_SIZES: dict[object, str] = {size: f"{size}%" for size in TEXT_SIZES}


class Commands:
    def __init__(self, bar: MenuBar, pages: Screens, files: Files, side: SideWindows, look: Look) -> None:
        self._bar, self._pages, self._files, self._side, self._look = bar, pages, files, side, look
        self._window = pages.window()
        self._settings = look.settings
        bar.left.connect(partial(self._foresee, None))

    def by_menu(self) -> dict[str, MenuItems]:
        return {
            "File": self._file(),
            "Edit": self._edit(),
            "Hero": self._hero(),
            "Time": self._time(),
            "Table": self._table(),
            "View": self._view(),
            "Help": self._help(),
        }

    def unlisted(self) -> list[Command]:
        heroes = (Command("", partial(self._open_hero, place), (f"Ctrl+{place + 1}",)) for place in range(9))
        return [*heroes, self._in_play("", self._escape, "Esc")]

    @property
    def _page(self) -> TableScreen:
        assert self._pages.play
        return self._pages.play

    @property
    def _controller(self) -> Controller:
        return self._page.controller

    def _playing(self) -> bool:
        return self._pages.play is not None

    def _in_play(self, title: str, run: Run, *keys: StandardKey | str) -> Command:
        return Command(title, run, keys, self._playing)

    def _acting(self, title: str, action: Callable[[], a.Action], key: str) -> Command:
        return self._in_play(title, lambda: self._controller.dispatch(action()), key)

    def _passing_time(self, title: str, action: a.Action, key: str) -> Command:
        command = self._acting(title, lambda: action, key)
        return command._replace(pointed_at=partial(self._foresee, action))

    def _foresee(self, action: a.Action | None) -> None:
        if self._playing():
            self._controller.foresee(action)

    def _for_hero(self, title: str, run: Callable[[Hero], object], *keys: str) -> Command:
        def run_for_hero() -> None:
            if hero := self._page.current_hero():
                run(hero)
            else:
                self._controller.refused.emit("Open a hero first, or move the focus to their card with F6.")

        return self._in_play(title, run_for_hero, *keys)

    def _asking(self, title: str, answer: Callable[[Controller, Hero], str], key: str) -> Command:
        def ask(hero: Hero) -> None:
            self._controller.reveal.finish()
            self._pages.answer(answer(self._controller, hero))

        return self._for_hero(title, ask, key)

    def _hero_menu(self, title: str, fill: Callable[[Menu, Controller, Hero], None], key: str) -> Command:
        def fill_for(hero: Hero, menu: Menu) -> None:
            menu.section(hero.name)
            fill(menu, self._controller, hero)

        def show(hero: Hero) -> None:
            pop_up(self._window.focusWidget() or self._window, partial(fill_for, hero), inside=True)

        return self._for_hero(title, show, key)

    def _moving(self, title: str, move: Callable[[HeroState], Offer], *keys: str) -> Command:
        return self._for_hero(title, lambda hero: self._controller.make_move(hero.id, move), *keys)

    def _declaring(self, title: str, outcome: Outcome, *keys: str) -> Command:
        return self._moving(title, lambda state: moves.declare(state, outcome), *keys)

    def _draw(self, move: Callable[[HeroState], Offer], hero: Hero) -> None:
        if hero.real_bag:
            self._page.open_recorder(hero.id)
        else:
            self._controller.make_move(hero.id, move)

    def _redraw(self, hero: Hero) -> None:
        state = self._controller.state_of(hero)
        if moves.needs_replacement(state) and moves.redraw(state).enabled:
            self._controller.expect_replacement(hero.id, not state.replacing)
            self._page.open_recorder(hero.id)
        else:
            self._controller.make_move(hero.id, moves.redraw)

    def _hero_name(self) -> str:
        hero = self._page.current_hero() if self._playing() else None
        return hero.name if hero else "No hero chosen"

    def _file(self) -> MenuItems:
        window, files = self._window, self._files
        return [
            Command("&New hero, in a file of their own…", files.new_hero, (StandardKey.New,)),
            Command("New &table", files.new_table, ("Ctrl+Shift+N",)),
            Command("New table &with the rules of a file…", self._new_table_with_rules),
            Command("&Open…", files.choose, (StandardKey.Open,)),
            Submenu("Open &recent", self._fill_recent, lambda: self._settings.recent),
            Command("Try the sa&mple", files.open_sample),
            LINE,
            self._in_play("&Save now", files.save_now, StandardKey.Save),
            self._in_play("Save &As…", files.choose_save_as, StandardKey.SaveAs, "Ctrl+Shift+S"),
            self._in_play("Restore a &backup…", self._side.restore),
            self._in_play("Show the file’s &folder", self._show_folder),
            LINE,
            Command("&Print…", self._side.print, (StandardKey.Print,)),
            LINE,
            Command(
                "&Close",
                lambda: (self._side.in_front() or files).close(),
                ("Ctrl+W",),
                lambda: self._playing() or self._side.in_front(),
                anywhere=True,
            ),
            Command("&Quit", window.close, ("Ctrl+Q",), role=Role.QuitRole),
        ]

    def _edit(self) -> MenuItems:
        return [
            self._in_play("&Undo", lambda: self._controller.undo(), StandardKey.Undo),
            Command(
                "&Redo",
                lambda: self._controller.redo(),
                (StandardKey.Redo, "Ctrl+Shift+Z"),
                lambda: self._playing() and self._controller.document.history.redo,
            ),
            LINE,
            Command("&Search…", self._side.search, (StandardKey.Find,), self._playing, anywhere=True),
            LINE,
            Command(
                "&Allow anyway",
                lambda: self._controller.allow_anyway(),
                (ALLOW_KEYS,),
                lambda: self._playing() and self._controller.can_allow,
            ),
        ]

    def _hero(self) -> MenuItems:
        window = self._window
        return [
            Heading(self._hero_name),
            self._for_hero("&Draw", partial(self._draw, moves.draw), "Ctrl+D"),
            self._for_hero("Draw &one", partial(self._draw, moves.draw_one), "Ctrl+Shift+D"),
            self._for_hero("&Redraw the chosen token", self._redraw, "Ctrl+R"),
            self._moving("F&lip the chosen token", moves.flip, "Ctrl+L"),
            self._declaring("&Success", "success", "Ctrl+Return", "Ctrl+Enter"),
            self._declaring("&Failure", "failure", "Ctrl+Shift+Return", "Ctrl+Shift+Enter"),
            self._declaring("&Cancel the Performance", "cancelled"),
            LINE,
            self._hero_menu("&Gain…", menus.fill_gains, "Ctrl+G"),
            self._hero_menu("S&pend…", menus.fill_spends, "Ctrl+Shift+G"),
            self._hero_menu("&Use…", fill_uses, "F5"),
            self._hero_menu("&Award…", menus.fill_awards, "Ctrl+Shift+R"),
            LINE,
            self._for_hero("Pla&y", lambda hero: self._page.show_hero(hero.id, "Play"), "F2"),
            self._for_hero("Sh&eet", lambda hero: self._page.show_hero(hero.id, "Sheet"), "F3"),
            self._for_hero("&Journal", lambda hero: self._page.show_hero(hero.id, "Journal"), "F4"),
            LINE,
            self._for_hero(
                "Recount the &bag…",
                lambda hero: BagDialog(window, self._controller, hero).open(),
                "Ctrl+B",
            ),
            self._in_play("Pas&te a portrait", self._paste_portrait, "Ctrl+V"),
            self._for_hero("E&xport…", lambda hero: self._page.party.choose_export(hero)),
            Submenu("&More", self._fill_more, lambda: self._playing() and self._page.current_hero()),
        ]

    def _time(self) -> MenuItems:
        window = self._window
        return [
            self._acting(
                "&Begin or end a Moment",
                lambda: a.EndMoment() if self._controller.table.moment else a.SetMoment(),
                "Ctrl+Shift+M",
            ),
            Submenu(
                "Begin a &prepared Moment",
                lambda menu: fill_prepared(menu, self._controller),
                lambda: self._playing() and self._controller.table.prepared,
            ),
            self._in_play("Prepare &a Moment", lambda: self._page.show_notebook().prepare_moment()),
            LINE,
            self._passing_time("Pass a &Minor Time", a.AdvanceTime(), "Ctrl+T"),
            self._in_play("&Resolve the Major Time", self._resolve_major_time, "Ctrl+Shift+T"),
            self._passing_time("&End the Scene", a.EndScene(), "Ctrl+Shift+E"),
            self._passing_time("&Full Rest", a.FullRest(), "Ctrl+Shift+F"),
            self._in_play(
                "Full Rest for &some heroes…",
                lambda: PartyDialog(window, self._controller, story=False).open(),
            ),
            Submenu(
                "Stor&y event", lambda menu: fill_story_events(menu, self._controller, window), self._playing
            ),
            LINE,
            self._in_play("&Correct the clock…", lambda: ClockDialog(window, self._controller).open()),
        ]

    def _table(self) -> MenuItems:
        side = self._side
        return [
            self._in_play("Show the &table", lambda: self._page.show_hero(None)),
            Submenu(
                "&Open a hero", self._fill_heroes, lambda: self._playing() and self._controller.table.heroes
            ),
            LINE,
            self._in_play("&Add a hero…", lambda: self._page.party.add(), "Ctrl+Shift+I"),
            self._in_play("&Import a hero…", lambda: self._page.party.choose_import(), "Ctrl+I"),
            self._in_play("&Export all heroes…", lambda: self._page.party.choose_export_all()),
            LINE,
            self._in_play("&Bags and counters", lambda: self._page.show_keeper("Bags"), "Ctrl+K"),
            self._in_play("&Notebook", lambda: self._page.show_notebook(), "Ctrl+Shift+K"),
            self._in_play("Re&cap of an evening…", side.recap),
            LINE,
            self._in_play("&House rules…", side.house_rules, "Ctrl+Shift+H"),
            self._in_play("Ta&ke rules from a file…", lambda: self._page.party.choose_rules()),
            self._in_play("&Save the rules as a file…", lambda: self._page.party.choose_rules_export()),
            self._in_play("&Rename the table…", side.rename),
        ]

    def _view(self) -> MenuItems:
        side, settings, pages = self._side, self._settings, self._pages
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
            self._in_play("&Next panel", lambda: self._page.focus_next_panel(1), "F6"),
            self._in_play("Pre&vious panel", lambda: self._page.focus_next_panel(-1), "Shift+F6"),
            LINE,
            self._in_play("Say the last result a&gain", lambda: pages.answer(pages.last_result), "F7"),
            self._asking("Say the o&dds", answers.the_odds, "F8"),
            self._asking("Say what is in the &bag", answers.the_bag, "F9"),
        ]

    def _help(self) -> MenuItems:
        side = self._side
        items: MenuItems = [
            Command("&Rules reference", side.rules, ("F1",)),
            Command("&Keyboard shortcuts", lambda: side.shortcuts(self._bar.shortcuts()), ("Ctrl+/",)),
        ]
        if sys.platform == "linux":
            items.append(Command("Add to the applications &menu", self._add_to_menu))
        return [*items, Command("&About Rhun Desktop", side.about, role=Role.AboutRole)]

    def _fill_recent(self, menu: Menu) -> None:
        for path in map(Path, self._settings.recent):
            menu.item(places.stem(path), partial(self._files.open, path), str(path))

    def _fill_heroes(self, menu: Menu) -> None:
        for hero in self._controller.table.heroes:
            menu.item(hero.name, partial(self._page.show_hero, hero.id))

    def _fill_more(self, menu: Menu) -> None:
        if hero := self._page.current_hero():
            self._page.party.fill_hero_menu(menu, hero)

    def _fill_choices(self, setting: str, titles: dict[object, str], menu: Menu) -> None:
        for value, title in titles.items():
            action = menu.item(title, partial(self._look.change, **{setting: value}))
            action.setCheckable(True)
            action.setChecked(getattr(self._settings, setting) == value)

    def _step_text(self, step: int) -> None:
        size = self._settings.text_size + step * (TEXT_SIZES[1] - TEXT_SIZES[0])
        self._look.change(text_size=min(TEXT_SIZES[-1], max(TEXT_SIZES[0], size)))

    def _new_table_with_rules(self) -> None:
        self._files.choose_rules(lambda path: self._page.party.take_rules(path))

    def _escape(self) -> None:
        if self._playing() and self._page.in_notebook:
            self._page.back_to_play()
        elif self._playing() and len(self._controller.table.heroes) > 1:
            self._page.show_hero(None)
        elif self._playing():
            self._controller.collect_typing.emit()
            self._page.setFocus()

    def _paste_portrait(self) -> None:
        self._page.give_portrait(self._page.current_hero(), pasted_portrait)

    def _toggle_blank(self) -> None:
        self._controller.showing.toggle_blank()
        self._pages.answer(f"The player screen shows {self._controller.showing.words}.")

    def _toggle_secret(self) -> None:
        self._controller.note_use("Secret")
        self._controller.dispatch(a.HideTarget(hidden=not self._controller.table.target_hidden))

    def _resolve_major_time(self) -> None:
        if awaits_draw(self._controller.table):
            self._page.show_keeper("Waiting")
        self._controller.resolve_major_time()

    def _open_hero(self, place: int) -> None:
        heroes = self._controller.table.heroes if self._playing() else ()
        if place < len(heroes):
            self._page.show_hero(heroes[place].id)

    def _add_to_menu(self) -> None:
        try:
            desktop_entry.install()
            text = (
                "Rhun Desktop is in your applications menu, and opens heroes that you double-click. "
                "If you move its folder, do this again."
            )
        except FileError as error:
            text = str(error)
        message(self._window, "The applications menu", text).open()

    def _show_folder(self) -> None:
        self._controller.said.emit(show_folder(self._controller.document.file.path.parent))
