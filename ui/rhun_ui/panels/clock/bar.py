"""The time tracker: Day, Scene, Minor and Major Time, and the Redraw supply."""

from collections.abc import Callable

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
from rhun_ui.panels.clock.switcher import Switcher
from rhun_ui.panels.tray.cards import links_at_stake
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.layout import Flow, Group, Panel, boxed, restyle, row, show_if, show_only
from rhun_ui.widgets.pips import Pips, paint_focus
from rhun_ui.widgets.spares import warm_up
from rhun_ui.widgets.text import LEFT, Label, set_tip, write


class Scenes(QLabel):
    """Morning, Day and Night, with the present one lit and named."""

    def __init__(self, zoom: float = 1) -> None:
        super().__init__()
        self._scene: Scene = SCENES[0]
        self._zoom = zoom
        self._compact = False
        self.setFixedSize(QSize(px(156 * zoom), px(28 * zoom)))

    def set_compact(self, compact: bool) -> None:
        """Only the present one."""
        self._compact = compact
        self.setFixedWidth(px((94 if compact else 156) * self._zoom))

    def show_scene(self, scene: Scene) -> None:
        if scene != self._scene or not self.accessibleName():
            self._scene = scene
            self.setAccessibleName(f"{scene.title()} Scene")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        unit = self.height()
        x = 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for scene in (self._scene,) if self._compact else SCENES:
                now = scene == self._scene
                pill = QRect(x, 0, px(94 * self._zoom) if now else unit, unit)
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
    from rhun_ui.panels.clock.dialogs import PartyDialog

    for event in EVENTS:
        offer_item(menu, controller, event_text(controller.table.ruleset, event), a.StoryEvent(event=event))
    if len(controller.table.heroes) > 1:
        menu.addSeparator()
        menu.item("For some heroes only…", lambda: PartyDialog(parent, controller, story=True).open())


class _Day(Button):
    """It paints its own text, which a button would cut off at the foot in some typefaces."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours().hover))
                painter.drawRoundedRect(self.rect(), px(6), px(6))
            paint_focus(painter, self)
            write(painter, self.rect(), self.text(), self.font(), colours().text)


class ClockBar(Panel):
    def __init__(self, controller: Controller, show_hero: Callable[[str | None], object]) -> None:
        super().__init__()
        self.setAccessibleName("Clock")
        self._controller = controller
        self._shown: object = None
        self._fitted: object = None
        self._hero_id: str | None = None
        self._switcher = Switcher(show_hero)
        self._day = _Day("", self._correct, "quiet", "Correct the clock by hand.")
        self._day.setFont(font(21, True, True))
        self._scenes = Scenes()
        self._minor = Pips("Minor Times passed", 15)
        set_tip(self._minor, told(say.MAJOR_TIME), "Click the next pip to pass a Minor Time.")
        self._minor.valueChanged.connect(self._set_minor)
        self._major = Button("", controller.resolve_major_time, "alert", small=True)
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
        self._moment = ActionButton(controller, "Moment")
        self._moment.once = True
        self._supply = Button(
            "",
            self._correct,
            "quiet",
        )
        self._caption = Label("Minor Time", colour=colours().muted)
        self._ahead = Label(colour=colours().muted)
        self._either = boxed(row(self._major, self._ahead, gap=0))
        steps = boxed(row(8, self._caption, self._minor, self._either))
        self._buttons = boxed(
            row(
                self._moment, self._advance, end_scene, row(self._rest, self._some, gap=1), self._story, gap=5
            )
        )
        when = Group(boxed(row(self._day, self._scenes)), steps)
        self.setLayout(Flow(when, self._switcher, Group(self._supply, self._buttons), margin=7, spread=True))

    def get_ready(self) -> None:
        if self._major.isHidden():
            warm_up(self._major)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self._show_party()

    def refresh(self, hero_id: str | None) -> None:
        table = self._controller.table
        self._hero_id = hero_id
        clock = table.clock
        party = len(table.heroes)
        self._show_party()
        self._minor.show_value(clock.minor, MINORS_PER_MAJOR)
        about = f"Click when its draw is resolved. {links_at_stake(table)}"
        set_tip(self._major, about)
        if self._shown == (
            shown := (clock, table.supply, table.ruleset, party, len(table.present), bool(table.moment))
        ):
            return
        self._shown = shown
        self._day.set_text(f"Day {clock.day}")
        self._scenes.show_scene(clock.scene)
        show_only({self._major: clock.major_due, self._ahead: not clock.major_due})
        self._moment.set_text("Moment", "Begin a Moment")
        if table.moment:
            self._moment.withhold("A Moment is under way.")
        else:
            self._moment.offer(a.SetMoment(), about=f"Begin a Moment. {told(say.MOMENT)}", check=False)
        show_if(self._some, party > 1)
        self._rest.offer(a.FullRest(), about=f"For everyone. {told(say.FULL_REST)}", check=not table.present)
        set_tip(self._supply, told(say.SUPPLY, say.house_rule(table.ruleset, "redraw_supply")))
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):  # else its first resize will
            self._fit()

    def _fit(self) -> None:
        """A narrow bar says less, to save a line."""
        table = self._controller.table
        spare = self.width() - px(250) * (len(table.heroes) > 1)
        roomy = spare >= px(1240)
        middling = spare >= px(990)
        due = due_text(table)
        supply = supply_text(table)
        self._major.set_text(due if middling else due.replace(" Time", ""), due)
        self._supply.set_text(
            supply if roomy else f"Supply {'∞' if table.supply is None else table.supply}", supply
        )
        if self._fitted == (roomy, middling):
            return
        self._fitted = (roomy, middling)
        self._caption.setVisible(roomy)
        self._ahead.setText("→ Major Time" if middling else "→ Major")
        self._advance.set_text("+ Minor Time" if middling else "+ Minor", "+ Minor Time")
        self._story.set_text("Story event" if roomy else "Story", "Story event")
        # Fixed, so that as time passes no button moves and Qt has nothing to lay out.
        self._either.setFixedSize(px(118 if middling else 84), px(28))
        self._supply.setFixedSize(px(172 if roomy else 74), px(26) + 2)
        self._scenes.set_compact(not middling)
        for button in self._buttons.findChildren(Button):
            if bool(button.property("snug")) != (not middling):
                button.setProperty("snug", not middling)
                restyle(button)
                button.setText(button.text() + " ")  # Qt measures a button again only when its text changes
                button.setText(button.text()[:-1])

    def _show_party(self) -> None:
        table = self._controller.table
        spare = self.width() - px(1264)
        show_if(self._switcher, len(table.heroes) > 1)
        if len(table.heroes) > 1:
            self._switcher.show_party(
                table, self._hero_id, 6 + max(0, spare - px(200)) // px(30) if spare > -px(20) else 3
            )

    def _set_minor(self, minor: int) -> None:
        ahead = minor - self._controller.table.clock.minor
        self._controller.dispatch(*([a.AdvanceTime()] * ahead if ahead > 0 else [a.SetClock(minor=minor)]))

    def _fill_rest(self, menu: Menu) -> None:
        from rhun_ui.panels.clock.dialogs import PartyDialog

        menu.section("A Full Rest for")
        for hero in self._controller.table.present:
            offer_item(menu, self._controller, hero.name, a.FullRest(heroes=(hero.id,)))
        menu.addSeparator()
        menu.item("Several heroes…", lambda: PartyDialog(self, self._controller, story=False).open())

    def _fill_story(self, menu: Menu) -> None:
        fill_story_events(menu, self._controller, self)

    def _correct(self) -> None:
        from rhun_ui.panels.clock.dialogs import ClockDialog

        ClockDialog(self, self._controller).open()
