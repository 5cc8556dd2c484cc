"""The time tracker: Day, Scene, Minor and Major Time, and the Redraw supply."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from rhun_desktop.model.grammar import clipped, counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import EVENTS, SCENES, Scene
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.place import Place
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import event_text
from rhun_ui.art.theme import BODY, colours, font, px
from rhun_ui.art.tokens import paint_glyph
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.panels.clock.called import Called
from rhun_ui.panels.clock.priced import TimeButton, time_item
from rhun_ui.panels.clock.switcher import Switcher
from rhun_ui.present.offer import Offer
from rhun_ui.present.tray import links_at_stake
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Run, pop_up
from rhun_ui.widgets.layout import Flow, Group, Panel, boxed, keep_place, row, set_look, show_if, show_only
from rhun_ui.widgets.pips import Pips, paint_focus
from rhun_ui.widgets.text import LEFT, Label, set_tip, write
from rhun_ui.widgets.updating import skip_if_same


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

    @skip_if_same
    def show_scene(self, scene: Scene) -> None:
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
                    words = pill.adjusted(round(unit * 1.1), 0, 0, 0)
                    write(painter, words, scene.title(), font(BODY * self._zoom), c.text, LEFT)
                x += pill.width() + px(3)


def due_text(table: Table, name: str = "Major Time") -> str:
    due = table.clock.major_due
    return f"{name} due" if due < 2 else f"{due} {name}s due"


def supply_text(table: Table) -> str:
    if table.role == "guest":
        return "Supply: the table’s"
    full = table.full_supply
    return "Redraw supply: no limit" if full is None else f"Redraw supply {table.supply} of {full}"


def _fill_supply_had(menu: Menu, controller: Controller, hero: Hero) -> None:
    earned = hero.last_result.earned if hero.last_result else 0
    menu.section("The table’s supply had")
    for had in range(earned):
        offer_item(
            menu,
            controller,
            counted(had, "Redraw") if had else "No Redraws",
            a.LimitAward(hero=hero.id, supply=had),
        )


def fill_story_events(menu: Menu, controller: Controller, parent: QWidget) -> None:
    from rhun_ui.panels.clock.dialogs import PartyDialog

    for event in EVENTS:
        time_item(menu, controller, event_text(controller.table.ruleset, event), a.StoryEvent(event=event))
    if len(controller.table.heroes) > 1:
        menu.addSeparator()
        menu.item("For some heroes only…", lambda: PartyDialog(parent, controller, story=True).open())


def fill_prepared(menu: Menu, controller: Controller) -> None:
    menu.section("Begin a prepared Moment")
    for moment in controller.table.prepared:
        title = f"{moment.name} · played" if moment.played else moment.name
        offer_item(menu, controller, title, a.SetMoment(prepared=moment.id), about=clipped(moment.note, 300))
    menu.addSeparator()
    for moment in controller.table.prepared[:1]:
        menu.item("Read or edit them…", partial(controller.sought.emit, Place("prepared", moment.id), ""))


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
    def __init__(
        self, controller: Controller, show_hero: Callable[[str | None], object], open_tray: Run
    ) -> None:
        super().__init__()
        self.setAccessibleName("Clock")
        self._controller = controller

        self._hero_id: str | None = None
        self._switcher = Switcher(show_hero)
        self._day = _Day("", self._correct, "quiet", "Correct the clock by hand.")
        self._day.setFont(font(21, True, True))
        self._scenes = Scenes()
        self._minor = Pips("Minor Times passed", 15)
        set_tip(self._minor, told(say.MAJOR_TIME), "Click the next pip to pass a Minor Time.")
        self._minor.valueChanged.connect(self._set_minor)
        self._major = Button("", open_tray, "alert", small=True)
        self._advance = TimeButton(controller, "+ Minor Time", a.AdvanceTime(), told(say.MINOR_TIME))
        about = f"Go on to the next Scene. {told(say.THE_SCENES, say.NEW_DAY)}"
        self._end_scene = TimeButton(controller, "End Scene", a.EndScene(), about)
        self._rest = TimeButton(controller, "Full Rest", a.FullRest(), told(say.FULL_REST))
        self._some = MenuButton("", self._fill_rest, "A Full Rest for some of the heroes.")
        self._some.setAccessibleName("Full Rest for some heroes")
        self._story = MenuButton(
            "Story event", self._fill_story, "Turns in the story that may expire Reserve."
        )
        self._moment = ActionButton(controller, "Moment")
        self._moment.set_text("Moment", "Begin a Moment")
        self._moment.show_offer(Offer((a.SetMoment(),), f"Begin a Moment. {told(say.MOMENT)}"))
        self._moment.setObjectName("moment")
        self._advance.setObjectName("minor time")
        self._rest.setObjectName("full rest")
        self._prepared = MenuButton(
            "", lambda menu: fill_prepared(menu, controller), "Begin a prepared Moment."
        )
        self._prepared.setAccessibleName("Prepared Moments")
        self._moments = boxed(row(self._moment, self._prepared, gap=1))
        self._supply = Button("", self._open_supply, "quiet")
        self._caption = Label("Minor Time", colour=colours().muted)
        self._ahead = Label(colour=colours().muted)
        self._either = boxed(row(self._major, self._ahead, gap=0))
        steps = boxed(row(8, self._caption, self._minor, self._either))
        self._called = Called(controller)
        self._buttons = boxed(
            row(
                self._called,
                self._moments,
                self._advance,
                self._end_scene,
                row(self._rest, self._some, gap=1),
                self._story,
                gap=5,
            )
        )
        when = Group(boxed(row(self._day, self._scenes)), steps)
        self.setLayout(Flow(when, self._switcher, Group(self._supply, self._buttons), margin=7, spread=True))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh(self._hero_id)

    def refresh(self, hero_id: str | None) -> None:
        self._hero_id = hero_id
        table = self._controller.table
        clock = table.clock
        self._day.set_text(f"Day {clock.day}")
        self._scenes.show_scene(clock.scene)
        self._minor.show_value(clock.minor, MINORS_PER_MAJOR)
        set_tip(self._major, f"It waits in the tray. {links_at_stake(table)}")
        show_only({self._major: clock.major_due, self._ahead: not clock.major_due})
        guest = table.own_hero if table.role == "guest" else None
        if guest:
            self._called.show_hero(guest)
        keep_place(self._moments, not guest)
        show_only({self._moments: not table.moment and not guest, self._prepared: table.prepared})
        has_earned = guest and guest.fresh_result and guest.fresh_result.earned
        show_only({self._called: guest, self._advance: not guest, self._supply: not guest or has_earned})
        for button in (self._advance, self._end_scene, self._rest):
            button.refresh()
        size = say.GUEST_SUPPLY if table.role == "guest" else say.house_rule(table.ruleset, "redraw_supply")
        set_tip(self._supply, told(say.SUPPLY, size))
        show_only(
            {
                self._some: len(table.heroes) > 1 and not hero_id,
                self._switcher: hero_id and not table.own_hero,
            }
        )
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):  # until then its width means nothing
            self._fit(table)

    def _open_supply(self) -> None:
        table = self._controller.table
        if table.role == "guest" and (hero := table.own_hero):
            pop_up(self._supply, lambda menu: _fill_supply_had(menu, self._controller, hero))
        else:
            self._correct()

    def _fit(self, table: Table) -> None:
        room = self.width()
        if self._hero_id and not table.own_hero:
            portraits = 6 + max(0, room - px(1464)) // px(30) if room > px(1244) else 3
            self._switcher.show_party(table, self._hero_id, portraits)
            room -= px(250)
        elif table.role == "guest":
            room -= px(200)
        elif table.prepared:
            room -= px(27)
        # A narrow bar says less, to save a line.
        roomy = room >= px(1240)
        narrow = room < px(990)
        self._major.set_text(due_text(table, "Major" if narrow else "Major Time"), due_text(table))
        short_supply = f"Supply {'∞' if table.supply is None else table.supply}"
        if table.role == "guest":
            self._supply.set_text("Supply short?", supply_text(table))
            self._supply.set_kind("link")
        else:
            self._supply.set_text(supply_text(table) if roomy else short_supply, supply_text(table))
            self._supply.set_kind("quiet")
        self._story.set_text("Story event" if roomy else "Story", "Story event")
        show_if(self._caption, roomy)
        # Fixed, so that no button moves as time passes.
        self._supply.setFixedSize(px(96 if table.role == "guest" else 172 if roomy else 74), px(26) + 2)
        self._show_narrow(narrow)

    @skip_if_same
    def _show_narrow(self, narrow: bool) -> None:
        self._ahead.setText("→ Major" if narrow else "→ Major Time")
        self._advance.set_text("+ Minor" if narrow else "+ Minor Time", "+ Minor Time")
        self._either.setFixedSize(px(84 if narrow else 118), px(28))
        self._scenes.set_compact(narrow)
        for button in self._buttons.findChildren(Button):
            set_look(button, "snug", narrow)
            text = button.text()
            button.setText("")  # Qt measures a button again only when its text changes
            button.setText(text)

    def _set_minor(self, minor: int) -> None:
        ahead = minor - self._controller.table.clock.minor
        self._controller.dispatch(*([a.AdvanceTime()] * ahead if ahead > 0 else [a.SetClock(minor=minor)]))

    def _fill_rest(self, menu: Menu) -> None:
        from rhun_ui.panels.clock.dialogs import PartyDialog

        menu.section("A Full Rest for")
        for hero in self._controller.table.present:
            time_item(menu, self._controller, hero.name, a.FullRest(heroes=(hero.id,)))
        menu.addSeparator()
        menu.item("Several heroes…", lambda: PartyDialog(self, self._controller, story=False).open())

    def _fill_story(self, menu: Menu) -> None:
        fill_story_events(menu, self._controller, self)

    def _correct(self) -> None:
        from rhun_ui.panels.clock.dialogs import ClockDialog

        ClockDialog(self, self._controller).open()
