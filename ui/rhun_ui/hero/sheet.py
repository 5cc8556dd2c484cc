"""The Sheet page: all that is written about a hero, edited in place."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero, Motivations
from rhun_desktop.model.portrait import Frame
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import RESERVE
from rhun_desktop.model.words import SENSES, TRAININGS, Pathway, Sense, Training
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.corrections import setting_conviction
from rhun_desktop.text import statements as say
from rhun_desktop.text.place import Place
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine, LiveSpin
from rhun_ui.control.live_text import LiveText, Writing
from rhun_ui.hero.ability_editor import AbilityList
from rhun_ui.hero.sheet_lists import GearList, Section, TraitList
from rhun_ui.hero.tab import HeroTab, first_column_width, take_given_size
from rhun_ui.panels.found_words import select_words
from rhun_ui.panels.glossary import explained
from rhun_ui.panels.sheet.training import TrainingRow
from rhun_ui.widgets.fields import Check, Combo, small
from rhun_ui.widgets.focus import bring_focus
from rhun_ui.widgets.layout import STRETCH, Panel, column, form, row, scrolled, settle_layouts, show_if
from rhun_ui.widgets.portrait_editor import PortraitEditor
from rhun_ui.widgets.text import Label, heading, set_tip
from rhun_ui.widgets.updating import WidgetList, skip_if_same


class _Arrangement(NamedTuple):
    least_room: int  # beside the first column
    columns: tuple[int, ...]  # which one each group of sections goes to
    shares: tuple[int, ...]  # of that room


_ARRANGEMENTS = (
    _Arrangement(950, (0, 1, 2, 3), (29, 37, 34)),
    _Arrangement(660, (0, 1, 2, 2), (44, 56)),
    _Arrangement(1, (0, 0, 1, 1), (100,)),
    _Arrangement(0, (0, 0, 0, 0), ()),
)


class _Identity(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._portrait = PortraitEditor(controller.table, Hero(name="?"))
        self._portrait.edited.connect(self._set_portrait)
        self._portrait.failed.connect(controller.refused)
        self._name = LiveLine(controller, "Name", limits.NAME, lambda name: self.edit(name=name))
        self._conviction = LiveSpin(controller, "Conviction", limits.CONVICTION, self._with_conviction)
        self._before_stepping = Hero(name="?")
        self._composure = LiveSpin(
            controller, "Composure", limits.CONVICTION, lambda n: self.edit(composure=n)
        )
        for spin in (self._conviction, self._composure):
            set_tip(spin, told(say.REDRAW_CAP, say.TOTALS))
        self._real_bag = Check("Draws from a real bag", about="The app records draws instead of making them.")
        self._real_bag.clicked.connect(lambda on: controller.dispatch(self.edit(real_bag=on)))
        totals = form(
            (explained(Label("Conviction")), self._conviction),
            (explained(Label("Composure")), self._composure),
        )
        self.setLayout(column(self._portrait, self._name, totals, self._real_bag))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        self._portrait.show_hero(self.controller.table, hero)
        self._name.show_text(hero.id, hero.name)
        self._conviction.show_number(hero.conviction)
        self._composure.show_number(hero.composure)
        self._real_bag.setChecked(hero.real_bag)

    def field_for(self, place: Place) -> QWidget | None:
        return self._name if place.field == "name" else None

    def _with_conviction(self, conviction: int) -> a.Action:
        if (
            not self.controller.document.is_typing(self._conviction.field)
            or self._before_stepping.id != self.hero.id
        ):
            self._before_stepping = self.hero
        return setting_conviction(self._before_stepping, conviction)

    def _set_portrait(self, portrait: str, frame: Frame) -> None:
        self.controller.dispatch(
            self.edit(portrait=portrait, portrait_frame=frame),
            typing=f"{self.hero.id} portrait",
            after_pause=True,
        )


class _Training(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)

        self._access: dict[Sense, Check] = {}
        self._training: dict[Sense, Combo] = {}
        pathways = column(gap=1)
        self._rows = WidgetList(self._new_row, pathways)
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
        self.setLayout(column(explained(heading("Training")), pathways, 6, heading("Senses"), senses, gap=4))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        ruleset = self.controller.table.ruleset
        lines = self._rows.match((ruleset, pathway) for pathway in ruleset.pathways)
        for line, pathway in zip(lines, ruleset.pathways, strict=True):
            line.show_training(hero.trained(pathway))
        for sense in SENSES:
            self._access[sense].setChecked(sense in hero.senses)
            self._training[sense].show_value(hero.training.get(sense))

    def _new_row(self, key: tuple[Ruleset, Pathway]) -> TrainingRow:
        line = TrainingRow(*key)
        line.chosen.connect(partial(self._train, key[1]))
        return line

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

    def field_for(self, place: Place) -> QWidget | None:
        return self._fields[place.entry] if place.field == "motivations" else None

    def _editing(self, kind: str, text: str) -> a.Action:
        return self.edit(motivations={kind: text})


class _Notes(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._text = Writing(controller, "Notes", limits.NOTES, lambda text: self.edit(notes=text))
        self._text.setPlaceholderText("Looks, history, people met, promises made…")
        self._text.setMinimumHeight(px(220))
        self.setLayout(column(heading("Notes"), self._text, grow=self._text))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        self._text.show_text(hero.id, hero.notes)

    def field_for(self, place: Place) -> QWidget | None:
        return self._text if place.field == "notes" else None


class Sheet(HeroTab):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Sheet page")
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
        for number, panel in enumerate(self._columns, 1):
            panel.setAccessibleName(f"Sheet, column {number}")
            take_given_size(panel)
            (self.first_column if number == 1 else self.columns).addWidget(panel, 1)
        self._restack(_ARRANGEMENTS[0])

    def show_hero(self, hero: Hero) -> None:
        for section in (section for group in self._groups for section in group):
            section.show_hero(hero)

    def go_to(self, place: Place, words: str) -> None:
        fields = (section.field_for(place) for group in self._groups for section in group)
        if field := next(filter(None, fields), None):
            settle_layouts()
            bring_focus(field)
            if isinstance(field, LiveText):
                select_words(field, words)

    def fit(self) -> None:
        room = self.width() - first_column_width(self.width())
        self._restack(next(each for each in _ARRANGEMENTS if room >= px(each.least_room)))

    @skip_if_same
    def _restack(self, arrangement: _Arrangement) -> None:
        for place, (stack, panel) in enumerate(zip(self._stacks, self._columns, strict=True)):
            while stack.takeAt(0):
                pass
            show_if(panel, place in arrangement.columns)
        for place, group in zip(arrangement.columns, self._groups, strict=True):
            for section in group:
                self._stacks[place].addWidget(section, 1 if section is self._notes else 0)
        for stack in self._stacks[: arrangement.columns[-1]]:
            stack.addStretch(1)
        for panel, share in zip(self._columns[1:], arrangement.shares, strict=False):
            self.columns.setStretchFactor(panel, share)
