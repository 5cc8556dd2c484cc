"""Dialogs that edit one part of a hero."""

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero, Trait
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.reserve import fatigue_cost
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.panels.forms import BagForm, IdentityForm
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.fields import Check, Combo, Field, Spin
from rhun_ui.widgets.layout import STRETCH, column, discard, row
from rhun_ui.widgets.text import Label, hint


class HeroDialog(ActionDialog):
    def __init__(self, parent: QWidget | None, controller: Controller, hero: Hero) -> None:
        super().__init__(parent, controller, f"Edit {hero.name}")
        form = IdentityForm(hero)
        form.failed.connect(self.complain)
        self.finish(column(form, STRETCH), "Save", lambda: a.EditHero(hero=hero.id, **form.values()))


class BagDialog(ActionDialog):
    def __init__(self, parent: QWidget | None, controller: Controller, hero: Hero) -> None:
        super().__init__(parent, controller, f"Recount {hero.name}’s bag", 500)
        form = BagForm(controller.table.tokens, hero.bag)
        note = hint("Count every token that the hero owns, drawn ones too. This costs no Fatigue.")
        self.finish(
            column(note, form, STRETCH), "Set the bag", lambda: a.SetBag(hero=hero.id, bag=form.bag())
        )


class CounterDialog(ActionDialog):
    def __init__(self, parent: QWidget | None, controller: Controller, hero: Hero, counter: str) -> None:
        name = controller.table.counters[counter]
        super().__init__(parent, controller, f"{hero.name}’s {name}", 340)
        value = Spin(name, hero.counters.get(counter, 0), limits.COUNTER)
        body = row(Label(name), value, grow=value, gap=12)
        self.finish(body, "Set", lambda: a.SetCounter(hero=hero.id, counter=counter, value=value.value()))
        value.setFocus()
        value.selectAll()


class PrepareDialog(ActionDialog):
    def __init__(self, parent: QWidget | None, controller: Controller, hero: Hero) -> None:
        super().__init__(parent, controller, f"{hero.name} prepares")
        ruleset = controller.table.ruleset
        options = (
            (f"{name} · {fatigue_cost(ruleset, hero, each)} Fatigue", each)
            for each, name in ruleset.pathways.items()
        )
        capability = Combo("Capability", options)
        note = Field("Preparation", most=limits.MOTIVATION, placeholder="What is prepared?")
        about = hint(told(say.GAIN, say.PREPARATION))
        self.finish(
            column(about, note, capability, STRETCH, gap=9),
            "Gain",
            lambda: a.Prepare(hero=hero.id, capability=capability.value(), note=note.text()),
        )


class _TraitRow(QWidget):
    def __init__(self, trait: Trait | None) -> None:
        super().__init__()
        self._trait = trait or Trait(name="?")
        self.name = Field("Trait", trait.name if trait else "", limits.NAME, "Trait")
        self._redraw = Check("R", self._trait.redraw, "Carries an R", told(say.TRAIT, say.R_OR_BONUS))
        self._bonus = Field("Bonus", self._trait.bonus, limits.NAME, "Bonus, if any")
        self._used = Check("Used", self._trait.used, "Used this Scene", "Has earned its Redraw this Scene.")
        self.remove = Button("Remove", kind="quiet", small=True)
        self._redraw.toggled.connect(self._bonus.setDisabled)
        self._bonus.setDisabled(self._trait.redraw)
        self.setLayout(row(self.name, self._redraw, self._bonus, self._used, self.remove))

    def trait(self) -> Trait:
        redraw = self._redraw.isChecked()
        bonus = "" if redraw else self._bonus.text()
        return self._trait.but(
            name=self.name.text(), redraw=redraw, bonus=bonus, used=self._used.isChecked()
        ).checked()


class TraitsDialog(ActionDialog):
    def __init__(self, parent: QWidget | None, controller: Controller, hero: Hero) -> None:
        super().__init__(parent, controller, f"{hero.name}’s Traits", 560, 380)
        self._rows: list[_TraitRow] = []
        self._list = column()
        about = hint(told(say.TRAIT, say.TOTALS))
        self.finish(
            column(about, self._list, STRETCH, gap=9),
            "Save",
            lambda: a.EditHero(
                hero=hero.id, traits=tuple(each.trait() for each in self._rows if each.name.text().strip())
            ),
        )
        self.add_aside("Add a Trait", lambda: self._add(None))
        for trait in hero.traits or (None,):
            self._add(trait)

    def _add(self, trait: Trait | None) -> None:
        line = _TraitRow(trait)
        line.remove.clicked.connect(lambda: self._remove(line))
        self._rows.append(line)
        self._list.addWidget(line)
        line.name.setFocus()

    def _remove(self, line: _TraitRow) -> None:
        self._rows.remove(line)
        discard(line)
