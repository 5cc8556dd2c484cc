"""The Time menu."""

from collections.abc import Callable
from functools import partial

from rhun_desktop.model.words import STAGES
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.clock import calling_major_time
from rhun_ui.app.commands.base import MenuCommands
from rhun_ui.app.menu_bar import LINE, Command, MenuItems, Submenu
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.clock.bar import fill_prepared, fill_story_events
from rhun_ui.panels.clock.dialogs import ClockDialog, PartyDialog
from rhun_ui.present.tray import awaits_draw
from rhun_ui.widgets.controls import Menu


class TimeCommands(MenuCommands):
    def items(self) -> MenuItems:
        window = self._window
        return [
            self._acting(
                "&Begin or end a Moment",
                lambda: a.EndMoment() if self._controller.table.moment else a.SetMoment(),
                "Ctrl+Shift+M",
            )._replace(
                applies=lambda: self._running() or (self._playing() and self._controller.table.moment)
            ),
            Submenu(
                "Begin a &prepared Moment",
                lambda menu: fill_prepared(menu, self._controller),
                lambda: self._running() and self._controller.table.prepared,
            ),
            Submenu("Sta&ge", self._fill_stages, self._playing),
            self._for_who_runs("Prepare &a Moment", lambda: self._screen.show_notebook().prepare_moment()),
            LINE,
            self._passing_time("Pass a &Minor Time", a.AdvanceTime(), "Ctrl+T"),
            self._in_play(
                "Ca&ll a Major Time now", lambda: self._controller.dispatch(*self._calling())
            )._replace(plays=self._calling, pointed_at=partial(self.foresee, a.CallMajorTime())),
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

    def foresee(self, action: a.Action | None) -> None:
        if self._playing():
            self._controller.foresee(action)

    def _calling(self) -> list[a.Action]:
        return calling_major_time(self._controller.table) if self._is_guest() else [a.CallMajorTime()]

    def _fill_stages(self, menu: Menu) -> None:
        """A guest only hears it called."""
        controller, hero = self._controller, self._controller.table.own_hero
        for stage in STAGES:
            if hero and self._is_guest() and not controller.table.moment:
                menu.item(stage.title(), partial(controller.replan, hero, stage=stage))
            else:
                offer_item(menu, controller, stage.title(), a.SetMoment(stage=stage))

    def _acting(self, title: str, action: Callable[[], a.Action], *keys: str) -> Command:
        return self._in_play(title, lambda: self._controller.dispatch(action()), *keys)._replace(
            plays=lambda: (action(),)
        )

    def _passing_time(self, title: str, action: a.Action, *keys: str) -> Command:
        command = self._acting(title, lambda: action, *keys)
        return command._replace(pointed_at=partial(self.foresee, action))

    def _resolve_major_time(self) -> None:
        if awaits_draw(self._controller.table):
            self._screen.show_beside("Waiting")
        self._screen.major_time.resolve()
