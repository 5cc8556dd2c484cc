"""Dialogs that edit one part of a hero."""

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Item
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import find_entry
from rhun_desktop.model.tokens import Token
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.gear import recounting
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.reserve import fatigue_cost
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.control.action_dialog import ActionDialog
from rhun_ui.control.controller import Controller
from rhun_ui.panels.sheet.bag_form import BagForm
from rhun_ui.widgets.fields import Combo, Field, Spin
from rhun_ui.widgets.layout import STRETCH, column, form, row
from rhun_ui.widgets.text import Label, hint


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
        before = hero.counters.get(counter, 0)
        value = Spin(name, before, limits.COUNTER)
        body = row(Label(name), value, grow=value, gap=12)

        def action() -> a.Action:
            if value.typed_change is None:
                return a.SetCounter(hero=hero.id, counter=counter, value=value.value())
            return a.ChangeCounter(hero=hero.id, counter=counter, by=value.typed_change)

        self.finish(body, "Set", action)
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
            "Prepare",
            lambda: a.Prepare(hero=hero.id, capability=capability.value(), note=note.text()),
        )


class ReserveNoteDialog(ActionDialog):
    def __init__(self, parent: QWidget | None, controller: Controller, hero: Hero, token: Token) -> None:
        super().__init__(parent, controller, f"Where {hero.name}’s {token.name} came from")
        note = Field(
            "Where it came from",
            hero.reserve_notes.get(token.id, ""),
            limits.REMARK,
            "A favour from the ferryman",
        )
        about = hint(f"It shows when the {token.name} may expire, and goes with the last of it.")
        self.finish(
            column(note, about, STRETCH),
            "Save",
            lambda: a.NoteReserve(hero=hero.id, token=token.id, note=note.text()),
        )
        note.setFocus()


class AmountDialog(ActionDialog):
    def __init__(self, parent: QWidget | None, controller: Controller, hero: Hero, item: Item) -> None:
        super().__init__(parent, controller, f"{hero.name}’s {item.name}", 340)
        count = Spin("How many", item.count, limits.ITEM_COUNT)
        body = column(count, hint("Type the new number, or a change such as -20 or +5."))
        self.finish(body, "Set", lambda: recounting(*_held_now(controller, hero, item), count.value()))
        count.setFocus()
        count.selectAll()


def _held_now(controller: Controller, hero: Hero, item: Item) -> tuple[Hero, Item]:
    """The file may have been reloaded while a dialog was open."""
    hero = hero_at(controller.table, hero.id)
    if not (held := find_entry(hero.items, item.id)):
        raise Refusal(f"{hero.name} no longer has {item.name}.")
    return hero, held


class GiveDialog(ActionDialog):
    def __init__(self, parent: QWidget | None, controller: Controller, hero: Hero, item: Item) -> None:
        super().__init__(parent, controller, f"Give {item.name}", 380)
        taker = Combo("To", ((each.name, each.id) for each in controller.table.heroes if each.id != hero.id))
        count = Spin("How many", 1, item.count, 1)
        fields = (taker, count) if item.count > 1 else (taker,)
        self.finish(
            form(*((Label(field.accessibleName()), field) for field in fields)),
            "Give",
            lambda: a.GiveItem(hero=hero.id, item=item.id, to=taker.value(), count=count.value()),
        )
        taker.setFocus()
