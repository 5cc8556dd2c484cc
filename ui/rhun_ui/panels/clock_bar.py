"""The time tracker: Day, Scene, Minor and Major Time, and the Redraw supply."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.table import Table
from rhun_desktop.model.terms import EVENTS, SCENES, Scene
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import event_text
from rhun_ui.art.theme import BODY, colours, font, px
from rhun_ui.art.tokens import paint_glyph
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.panels.tray_cards import links_at_stake
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Run
from rhun_ui.widgets.layout import Flow, Group, Panel, boxed, row, show_if
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.text import LEFT, Label, tip, write


class Scenes(QLabel):
    """Morning, Day and Night, with the present one lit and named."""

    def __init__(self, zoom: float = 1) -> None:
        super().__init__()
        self._scene: Scene = SCENES[0]
        self._zoom = zoom
        self.setFixedSize(QSize(px(156 * zoom), px(28 * zoom)))

    def show_scene(self, scene: Scene) -> None:
        if scene != self._scene or not self.accessibleName():
            self._scene = scene
            self.setAccessibleName(f"{scene.title()} Scene")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, unit, x = colours(), self.height(), 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for scene in SCENES:
                now = scene == self._scene
                pill = QRect(x, 0, self.width() - 2 * (unit + px(3)) if now else unit, unit)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(c.gold_ground if now else c.raised))
                painter.drawRoundedRect(pill, unit / 2, unit / 2)
                icon = QRectF(x + unit * (0.3 if now else 0.2), unit * 0.2, unit * 0.6, unit * 0.6)
                paint_glyph(painter, icon, scene, c.gold if now else c.faint)
                if now:
                    write(
                        painter,
                        pill.adjusted(round(unit * 1.1), 0, 0, 0),
                        scene.title(),
                        font(BODY * self._zoom),
                        c.text,
                        LEFT,
                    )
                x += pill.width() + px(3)


def due_text(table: Table) -> str:
    due = table.clock.major_due
    return "Major Time due" if due < 2 else f"{due} Major Times due"


def supply_text(table: Table) -> str:
    full = table.house_rules.redraw_supply
    return "Redraw supply: no limit" if full is None else f"Redraw supply {table.supply} of {full}"


def fill_story_events(menu: Menu, controller: Controller, parent: QWidget) -> None:
    from rhun_ui.panels.clock_dialogs import PartyDialog

    for event in EVENTS:
        offer_item(menu, controller, event_text(controller.table.ruleset, event), a.StoryEvent(event=event))
    if len(controller.table.heroes) > 1:
        menu.addSeparator()
        menu.item("For some heroes only…", lambda: PartyDialog(parent, controller, story=True).open())


class ClockBar(Panel):
    def __init__(self, controller: Controller, show_table: Run) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self._back = Button("‹ Table", show_table, about="Back to the whole party (Esc).")
        self._back.setAccessibleName("Back to the table")
        self._day = Button("", self._correct, "quiet", "Correct the clock by hand.")
        self._day.setFont(font(21, True, True))
        self._scenes, self._minor = Scenes(), Pips("Minor Times passed", 15)
        self._minor.setToolTip(tip(told(say.MAJOR_TIME), "Click the next pip to pass a Minor Time."))
        self._minor.valueChanged.connect(self._set_minor)
        self._major = ActionButton(controller, kind="alert", small=True)
        self._advance = ActionButton(controller, "+ Minor Time").offer(
            a.AdvanceTime(), about=told(say.MINOR_TIME), check=False
        )
        end_scene = ActionButton(controller, "End Scene")
        end_scene.offer(
            a.EndScene(),
            about=f"Go on to the next Scene. {told(say.THE_SCENES, say.NEW_DAY)}",
            check=False,
        )
        self._rest = ActionButton(controller, "Full Rest")
        end_scene.once = self._rest.once = self._major.once = True
        self._some = MenuButton("", self._fill_rest, "A Full Rest for some of the heroes.")
        self._some.setAccessibleName("Full Rest for some heroes")
        self._story = MenuButton(
            "Story event", self._fill_story, "Turns in the story that may expire Reserve."
        )
        self._supply = Button(
            "",
            self._correct,
            "quiet",
        )
        self._caption, self._ahead = (
            Label("Minor Time", colour=colours().muted),
            Label(colour=colours().muted),
        )
        steps = boxed(row(8, self._caption, self._minor, self._major, self._ahead))
        buttons = boxed(row(self._advance, end_scene, row(self._rest, self._some, gap=1), self._story, gap=5))
        when = Group(boxed(row(self._back, self._day, self._scenes)), steps)
        self.setLayout(Flow(when, Group(self._supply, buttons), margin=7, spread=True))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_words()

    def refresh(self, in_hero_view: bool) -> None:
        table = self._controller.table
        clock, party = table.clock, len(table.heroes)
        show_if(self._back, in_hero_view and party > 1)
        self._minor.show_value(clock.minor, MINORS_PER_MAJOR)
        about = f"Click when its draw is resolved. {links_at_stake(table)}"
        self._major.offer(a.ResolveMajorTime(), about=about, check=False)
        if self._shown == (shown := (clock, table.supply, table.ruleset, party)):
            return
        self._shown = shown
        self._day.set_text(f"Day {clock.day}")
        self._scenes.show_scene(clock.scene)
        show_if(self._major, clock.major_due)
        show_if(self._ahead, not clock.major_due)
        show_if(self._some, party > 1)
        self._rest.offer(a.FullRest(), about=f"For everyone. {told(say.FULL_REST)}")
        self._supply.setToolTip(tip(told(say.SUPPLY, say.house_rule(table.ruleset, "redraw_supply"))))
        self._show_words()

    def _show_words(self) -> None:
        """A narrow bar says less, to save a line. Widths are fixed so that no button moves as time passes."""
        table, roomy = self._controller.table, self.width() >= px(1200)
        due, supply = due_text(table), supply_text(table)
        self._caption.setVisible(roomy)
        self._major.set_text(due if roomy else due.replace(" Time", ""), due)
        self._ahead.setText("→ Major Time" if roomy else "→ Major")
        for either in (self._major, self._ahead):
            either.setFixedWidth(px(124 if roomy else 92))
        self._advance.set_text("+ Minor Time" if roomy else "+ Minor", "+ Minor Time")
        self._story.set_text("Story event" if roomy else "Story", "Story event")
        self._supply.set_text(
            supply if roomy else f"Supply {'∞' if table.supply is None else table.supply}", supply
        )
        self._supply.setFixedWidth(px(172 if roomy else 82))

    def _set_minor(self, minor: int) -> None:
        ahead = minor - self._controller.table.clock.minor
        self._controller.dispatch(*([a.AdvanceTime()] * ahead if ahead > 0 else [a.SetClock(minor=minor)]))

    def _fill_rest(self, menu: Menu) -> None:
        from rhun_ui.panels.clock_dialogs import PartyDialog

        menu.section("A Full Rest for")
        for hero in self._controller.table.heroes:
            offer_item(menu, self._controller, hero.name, a.FullRest(heroes=(hero.id,)))
        menu.addSeparator()
        menu.item("Several heroes…", lambda: PartyDialog(self, self._controller, story=False).open())

    def _fill_story(self, menu: Menu) -> None:
        fill_story_events(menu, self._controller, self)

    def _correct(self) -> None:
        from rhun_ui.panels.clock_dialogs import ClockDialog

        ClockDialog(self, self._controller).open()
