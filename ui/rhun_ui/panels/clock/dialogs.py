"""Choosing who a Rest or a story event is for, and correcting the clock."""

from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.words import EVENTS, SCENES
from rhun_desktop.rules import actions as a
from rhun_desktop.text.tokens import event_text
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.fields import Check, Combo, Spin
from rhun_ui.widgets.layout import STRETCH, column, form
from rhun_ui.widgets.text import Label, heading, hint


class PartyDialog(ActionDialog):
    """A Full Rest, or a story event, for some of the heroes."""

    def __init__(self, parent: QWidget, controller: Controller, story: bool) -> None:
        super().__init__(
            parent, controller, "A story event" if story else "A Full Rest", 520 if story else 380
        )
        table = controller.table
        self._event = (
            Combo("Story event", ((event_text(table.ruleset, event), event) for event in EVENTS))
            if story
            else None
        )
        self._checks = {hero.id: Check(clipped(hero.name, 36), name=hero.name) for hero in table.heroes}
        top = self._event or hint("Others can join it from the tray without the clock moving again.")
        body = column(top, 4, heading("For"), *self._checks.values(), STRETCH, gap=4)
        self.finish(body, "It happens" if story else "Rest", self._action)

    def _action(self) -> a.Action:
        if not (heroes := tuple(hero for hero, check in self._checks.items() if check.isChecked())):
            raise Refusal("Tick at least one hero.")
        return (
            a.StoryEvent(event=self._event.value(), heroes=heroes)
            if self._event
            else a.FullRest(heroes=heroes)
        )


class ClockDialog(ActionDialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, controller, "Correct the clock", 380)
        clock = controller.table.clock
        held = controller.table.supply
        day = Spin("Day", clock.day, limits.DAY, 1)
        scene = Combo("Scene", ((each.title(), each) for each in SCENES), clock.scene)
        minor = Spin("Minor Times", clock.minor, MINORS_PER_MAJOR - 1)
        due = Spin("Major Times due", clock.major_due, limits.COUNTER)
        supply = None if held is None else Spin("Redraw supply", held, limits.SUPPLY)
        fields = (day, scene, minor, due, *([supply] if supply else []))
        lines = form(*((Label(field.accessibleName()), field) for field in fields))
        self.finish(
            column(
                hint("This only sets the numbers: nothing expires and nothing refreshes."),
                lines,
                STRETCH,
                gap=9,
            ),
            "Set",
            lambda: a.SetClock(
                day=day.value(),
                scene=scene.value(),
                minor=minor.value(),
                major_due=due.value(),
                supply=supply.value() if supply else None,
            ),
        )
