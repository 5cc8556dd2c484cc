"""The tabs of the sheet: Training with Traits, Senses, and the hero's story."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero, Motivations, Trait
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.terms import SENSES, TRAININGS, Capability, Pathway, Sense, Training
from rhun_desktop.model.tokens import RESERVE
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.live_text import LiveText
from rhun_ui.panels.training import TrainingRow
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.fields import Check, Combo
from rhun_ui.widgets.layout import STRETCH, Flow, clear, column, row
from rhun_ui.widgets.text import heading, hint


class _Tab(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._hero: Hero | None = None

    def show_hero(self, hero: Hero) -> None:
        self._hero = hero

    def _train(self, capability: Capability, training: Training | None) -> None:
        if self._hero:
            self._controller.dispatch(a.EditHero(hero=self._hero.id, training={capability: training}))


class TrainingTab(_Tab):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._ruleset: Ruleset | None = None
        self._rows: dict[Pathway, TrainingRow] = {}
        self._list = column(gap=1)
        self._traits = Flow(gap=4)
        self._no_traits = hint(f"No Traits yet. {told(say.TRAIT)}")
        self._edit = Button("Edit", self._edit_traits, "link", small=True)
        self._edit.setAccessibleName("Edit Traits")
        title = row(heading("Traits"), STRETCH, self._edit)
        self.setLayout(column(4, self._list, 4, title, 2, self._traits, self._no_traits, STRETCH, gap=1))

    def show_hero(self, hero: Hero) -> None:
        before, self._hero = self._hero, hero
        if (ruleset := self._controller.table.ruleset) is not self._ruleset:
            clear(self._list)
            self._ruleset, self._rows = (
                ruleset,
                {each: TrainingRow(ruleset, each) for each in ruleset.pathways},
            )
            for pathway, line in self._rows.items():
                line.chosen.connect(partial(self._train, pathway))
                self._list.addWidget(line)
        for pathway, line in self._rows.items():
            line.show_training(hero.trained(pathway))
        if before and (before.id, before.traits) == (hero.id, hero.traits):
            return
        clear(self._traits)
        self._no_traits.setVisible(not hero.traits)
        for trait in hero.traits:
            self._traits.addWidget(self._chip(hero, trait))

    def _chip(self, hero: Hero, trait: Trait) -> Button:
        name = trait.name if len(trait.name) < 20 else f"{trait.name[:18]}…"
        if not trait.redraw:
            text = f"{name} · {trait.bonus[:16]}" if trait.bonus else name
            return Button(text, self._edit_traits, about=f"{trait.name}. {trait.bonus}", small=True)
        chip = ActionButton(self._controller, f"{name} · {'used' if trait.used else 'R'}", small=True)
        chip.setAccessibleName(f"Award a Redraw for being {trait.name}")
        about = told(say.TRAIT)
        return chip.offer(a.AwardRedraw(hero=hero.id, trait=trait.name), about=about)

    def _edit_traits(self) -> None:
        from rhun_ui.panels.editors import TraitsDialog

        if self._hero:
            TraitsDialog(self, self._controller, self._hero).open()


class SensesTab(_Tab):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._access: dict[Sense, Check] = {}
        self._training: dict[Sense, Combo] = {}
        threads = {token.sense: token.name for token in RESERVE}
        lines: list[QHBoxLayout] = []
        for sense in SENSES:
            access = Check(f"{sense.title()} · {threads[sense]}", name=f"Access to {sense.title()}")
            access.clicked.connect(self._set_access)
            training = Combo(
                f"{sense.title()} Training", [("As Threads", None), *((t.title(), t) for t in TRAININGS)]
            )
            training.currentIndexChanged.connect(partial(self._set_training, sense))
            self._access[sense], self._training[sense] = access, training
            lines.append(row(access, STRETCH, training, gap=0))
        note = hint(told(say.THREAD_TRAINING))
        self.setLayout(column(4, *lines, note, STRETCH, gap=5))

    def show_hero(self, hero: Hero) -> None:
        self._hero = hero
        for sense in SENSES:
            self._access[sense].setChecked(sense in hero.senses)
            self._training[sense].show_value(hero.training.get(sense))

    def _set_access(self) -> None:
        if self._hero:
            senses = tuple(sense for sense, check in self._access.items() if check.isChecked())
            self._controller.dispatch(a.EditHero(hero=self._hero.id, senses=senses))

    def _set_training(self, sense: Sense, _: int) -> None:
        self._train(sense, self._training[sense].value())


class StoryTab(_Tab):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._motivations: dict[str, LiveText] = {}
        layout = column(7, gap=3)
        for kind in Motivations.model_fields:
            name = f"{kind.title()} Motivation"
            field = self._motivations[kind] = LiveText(controller, name, limits.MOTIVATION, _motivation(kind))
            field.setFixedHeight(px(52))
            layout.addWidget(heading(name))
            layout.addWidget(field)
        self._notes = LiveText(
            controller, "Notes", limits.NOTES, lambda hero, text: a.EditHero(hero=hero, notes=text)
        )
        self._notes.setPlaceholderText("Vel, Keywords, gear, promises made…")
        self._notes.setMinimumHeight(px(70))
        self._notes.setSizePolicy(
            self._notes.sizePolicy().horizontalPolicy(), self._notes.sizePolicy().Policy.Ignored
        )
        layout.addWidget(heading("Notes"))
        layout.addWidget(self._notes, 1)
        self.setLayout(layout)

    def show_hero(self, hero: Hero) -> None:
        for kind, field in self._motivations.items():
            field.show_text(hero.id, getattr(hero.motivations, kind))
        self._notes.show_text(hero.id, hero.notes)


def _motivation(kind: str) -> Callable[[str, str], a.Action]:
    return lambda hero, text: a.EditHero(hero=hero, motivations=Motivations.model_validate({kind: text}))
