"""The Sheet page: all that is written about a hero, edited in place."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero, Motivations
from rhun_desktop.model.portrait import Frame
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.terms import SENSES, TRAININGS, Pathway, Sense, Training
from rhun_desktop.model.tokens import RESERVE
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine, LiveSpin
from rhun_ui.control.live_text import LiveText
from rhun_ui.hero.ability_editor import AbilityList
from rhun_ui.hero.page import GAP, Page
from rhun_ui.hero.sheet_lists import GearList, Section, TraitList
from rhun_ui.panels.sheet.training import TrainingRow
from rhun_ui.widgets.fields import Check, Combo, small
from rhun_ui.widgets.layout import STRETCH, Panel, clear, column, form, row, scrolled, show_if
from rhun_ui.widgets.portrait_editor import PortraitEditor
from rhun_ui.widgets.text import Label, heading, set_tip


class _Identity(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._portrait = PortraitEditor(controller.table, Hero(name="?"))
        self._portrait.edited.connect(self._set_portrait)
        self._portrait.failed.connect(controller.refused)
        self._name = LiveLine(controller, "Name", limits.NAME, lambda name: self.edit(name=name))
        self._conviction = LiveSpin(
            controller, "Conviction", limits.CONVICTION, lambda n: self.edit(conviction=n)
        )
        self._composure = LiveSpin(
            controller, "Composure", limits.CONVICTION, lambda n: self.edit(composure=n)
        )
        for spin in (self._conviction, self._composure):
            set_tip(spin, told(say.REDRAW_CAP, say.TOTALS))
        self._real_bag = Check("Draws from a real bag", about="The app records draws instead of making them.")
        self._real_bag.clicked.connect(lambda on: controller.dispatch(self.edit(real_bag=on)))
        totals = form((Label("Conviction"), self._conviction), (Label("Composure"), self._composure))
        self.setLayout(column(self._portrait, self._name, totals, self._real_bag))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        self._portrait.show_hero(self.controller.table, hero)
        self._name.show_text(hero.id, hero.name)
        self._conviction.show_number(hero.conviction)
        self._composure.show_number(hero.composure)
        self._real_bag.setChecked(hero.real_bag)

    def _set_portrait(self, portrait: str, frame: Frame) -> None:
        self.controller.dispatch(
            self.edit(portrait=portrait, portrait_frame=frame),
            typing=f"{self.hero.id} portrait",
            after_pause=True,
        )


class _Training(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._ruleset: Ruleset | None = None
        self._rows: dict[Pathway, TrainingRow] = {}
        self._access: dict[Sense, Check] = {}
        self._training: dict[Sense, Combo] = {}
        self._list = column(gap=1)
        senses = column(gap=2)
        threads = {token.sense: token.name for token in RESERVE}
        for sense in SENSES:
            access = Check(f"{sense.title()} · {threads[sense]}", name=f"Access to {sense.title()}")
            access.clicked.connect(self._set_access)
            training = Combo(
                f"{sense.title()} Training", [("As Threads", None), *((t.title(), t) for t in TRAININGS)]
            )
            small(training)
            set_tip(training, told(say.THREAD_TRAINING))
            training.currentIndexChanged.connect(partial(self._train_sense, sense))
            self._access[sense] = access
            self._training[sense] = training
            senses.addLayout(row(access, STRETCH, training, gap=0))
        self.setLayout(column(heading("Training"), self._list, 6, heading("Senses"), senses, gap=4))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        if (ruleset := self.controller.table.ruleset) is not self._ruleset:
            clear(self._list)
            self._ruleset = ruleset
            self._rows = {each: TrainingRow(ruleset, each) for each in ruleset.pathways}
            for pathway, line in self._rows.items():
                line.chosen.connect(partial(self._train, pathway))
                self._list.addWidget(line)
        for pathway, line in self._rows.items():
            line.show_training(hero.trained(pathway))
        for sense in SENSES:
            self._access[sense].setChecked(sense in hero.senses)
            self._training[sense].show_value(hero.training.get(sense))

    def _train(self, capability: str, training: Training) -> None:
        self.controller.dispatch(a.Train(hero=self.hero.id, capability=capability, training=training))

    def _train_sense(self, sense: Sense, _: int) -> None:
        if training := self._training[sense].value():
            self._train(sense, training)
        else:
            self.controller.dispatch(self.edit(training={sense: None}))

    def _set_access(self) -> None:
        self.controller.dispatch(
            self.edit(senses=tuple(sense for sense, check in self._access.items() if check.isChecked()))
        )


class _Motivations(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._fields: dict[str, LiveText] = {}
        layout = column(heading("Motivations"), gap=2)
        for kind in Motivations.model_fields:
            field = LiveText(
                controller, f"{kind.title()} Motivation", limits.MOTIVATION, partial(self._editing, kind)
            )
            field.grow_with_text(1, 8)
            self._fields[kind] = field
            layout.addWidget(Label(kind.title(), SMALL, colours().muted))
            layout.addWidget(field)
        self.setLayout(layout)

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        for kind, field in self._fields.items():
            field.show_text(hero.id, getattr(hero.motivations, kind))

    def _editing(self, kind: str, text: str) -> a.Action:
        return self.edit(motivations={kind: text})


class _Notes(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._text = LiveText(controller, "Notes", limits.NOTES, lambda text: self.edit(notes=text))
        self._text.setPlaceholderText("Looks, history, people met, promises made…")
        self._text.setMinimumHeight(px(220))
        self.setLayout(column(heading("Notes"), self._text, grow=self._text))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        self._text.show_text(hero.id, hero.notes)


class Sheet(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Sheet page")
        self.abilities = AbilityList(controller)
        self._notes = _Notes(controller)
        self._groups: list[list[Section]] = [
            [_Identity(controller), _Motivations(controller)],
            [_Training(controller), TraitList(controller)],
            [self.abilities],
            [GearList(controller), self._notes],
        ]
        self._stacks = [column(gap=14, margin=10) for _ in self._groups]
        self._columns = [Panel(column(scrolled(stack), margin=1)) for stack in self._stacks]
        self._plan: tuple[int, ...] = ()
        for number, panel in enumerate(self._columns, 1):
            panel.setAccessibleName(f"Sheet, column {number}")
            panel.setParent(self)
        self.setProperty("reading_order", self._columns)

    def panels(self) -> list[QWidget]:
        return [*self._columns]

    def show_hero(self, hero: Hero) -> None:
        for section in (section for group in self._groups for section in group):
            section.show_hero(hero)

    def arrange(self) -> None:
        gap = px(GAP)
        first = self.corner.width()
        top = self.corner.height() + px(GAP)
        room = self.width() - first
        # Which column each group goes to, and how the columns after the first share the room.
        plan, shares = (
            ((0, 1, 2, 3), (29, 37, 34))
            if room >= px(950)
            else ((0, 1, 2, 2), (44, 56))
            if room >= px(660)
            else ((0, 0, 1, 1), (100,))
            if room
            else ((0, 0, 0, 0), ())
        )
        if plan != self._plan:
            self._plan = plan
            self._restack(plan)
        self._columns[0].setGeometry(QRect(0, top, first, self.height() - top))
        left = first
        for panel, share in zip(self._columns[1:], shares, strict=False):
            right = min(self.width(), left + -(-room * share // 100))
            panel.setGeometry(QRect(left + gap, 0, right - left - gap, self.height()))
            left = right

    def _restack(self, plan: tuple[int, ...]) -> None:
        for place, (stack, panel) in enumerate(zip(self._stacks, self._columns, strict=True)):
            while stack.takeAt(0):
                pass
            show_if(panel, place in plan)
        for place, group in zip(plan, self._groups, strict=True):
            for section in group:
                self._stacks[place].addWidget(section, section is self._notes)
        for stack in self._stacks[: plan[-1]]:
            stack.addStretch(1)
