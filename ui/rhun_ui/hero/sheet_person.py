"""Who the hero is: their portrait, name and totals, their Motivations and their notes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero, Motivations
from rhun_desktop.model.portrait import Frame
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.corrections import setting_conviction
from rhun_desktop.text import statements as say
from rhun_desktop.text.place import Place
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, colours, font, italic, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_fields import LiveLine, LiveSpin
from rhun_ui.control.live_text import LiveText, Writing
from rhun_ui.hero.sheet_lists import Section
from rhun_ui.panels.glossary import explained
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.layout import STRETCH, column, row, show_if
from rhun_ui.widgets.portrait_editor import PortraitEditor
from rhun_ui.widgets.text import CENTRE, Label, heading, set_tip


class _Total(QWidget):
    """A large number over its name. A click or Enter makes it a field, until the focus leaves."""

    def __init__(self, spin: LiveSpin) -> None:
        super().__init__()
        self._spin = spin
        self._number = Button("", self._edit, "number")
        self._number.setFont(font(27, True, True))
        spin.setFixedHeight(px(42))
        spin.editingFinished.connect(self._read)
        name = explained(Label(spin.accessibleName(), SMALL, colours().muted))
        name.setAlignment(CENTRE)
        self.setLayout(column(self._number, spin, name, gap=0))
        spin.hide()

    def show_number(self, number: int) -> None:
        self._spin.show_number(number)
        self._number.set_text(str(number), f"{self._spin.accessibleName()}, {number}")

    def _edit(self) -> None:
        self._spin.show()
        self._spin.setFocus()
        self._number.hide()

    def _read(self) -> None:
        self._number.show()
        if self._spin.hasFocus():
            self._number.setFocus()
        self._spin.hide()


class Identity(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._portrait = PortraitEditor(controller.table, Hero(name="?"), is_large=True)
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
        self._name.setProperty("bare", True)
        self._name.setFont(font(24, True, True))
        self._name.setAlignment(CENTRE)
        self._name.setFixedHeight(px(38))
        self._player = LiveLine(
            controller, "Player", limits.NAME, lambda player: self.edit(player=player), "The player’s name"
        )
        self._player.setProperty("bare", True)
        self._player.setAlignment(CENTRE)
        self._totals = _Total(self._conviction), _Total(self._composure)
        self.setLayout(column(self._portrait, self._name, self._player, row(*self._totals), gap=2))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        self._portrait.show_hero(self.controller.table, hero)
        self._name.show_text(hero.id, hero.name)
        self._player.show_text(hero.id, hero.player)
        show_if(self._player, hero.player or self.controller.table.role == "keeper")
        for total, number in zip(self._totals, (hero.conviction, hero.composure), strict=True):
            total.show_number(number)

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


class MotivationList(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._fields: dict[str, LiveText] = {}
        self._fulfil: dict[str, Button] = {}
        layout = column(8, heading("Motivations"), 2, gap=1)
        for kind in Motivations.model_fields:
            name = f"{kind.title()} Motivation"
            field = self._fields[kind] = LiveText(
                controller, name, limits.MOTIVATION, partial(self._editing, kind)
            )
            field.setProperty("bare", True)
            field.setFont(italic(15))
            field.setPlaceholderText("None yet")
            field.grow_with_text(1, 12)
            about = "It goes under So far, and you can write the next."
            button = self._fulfil[kind] = Button(
                "Mark fulfilled", partial(self._mark_fulfilled, kind), "link", about, True
            )
            button.setAccessibleName(f"The {name} is fulfilled")
            button.setProperty("tiny", True)
            layout.addLayout(row(4, Label(kind.title(), SMALL, colours().muted), STRETCH, button, gap=0))
            layout.addWidget(field)
        self.setLayout(layout)

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        for kind, field in self._fields.items():
            field.show_text(hero.id, getattr(hero.motivations, kind))
            show_if(self._fulfil[kind], getattr(hero.motivations, kind))

    def field_for(self, place: Place) -> QWidget | None:
        return self._fields[place.entry] if place.field == "motivations" else None

    def _editing(self, kind: str, text: str) -> a.Action:
        return self.edit(motivations={kind: text})

    def _mark_fulfilled(self, kind: str) -> None:
        if self.controller.dispatch(
            a.FulfilMotivation.model_validate({"hero": self.hero.id, "motivation": kind})
        ):
            self._fields[kind].setFocus()


class HeroNotes(Section):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._text = Writing(controller, "Notes", limits.NOTES, lambda text: self.edit(notes=text))
        self._text.setPlaceholderText("Looks, history, people met, promises made…")
        self._text.setMinimumHeight(px(140))
        self._text.setProperty("bare", True)
        self._text.setFont(font(15, display=True))
        self.setLayout(column(4, heading("Notes"), self._text, grow=self._text))

    def show_hero(self, hero: Hero) -> None:
        super().show_hero(hero)
        self._text.show_text(hero.id, hero.notes)

    def field_for(self, place: Place) -> QWidget | None:
        return self._text if place.field == "notes" else None
