"""The Sheet page. It reads as a character sheet, and whatever is clicked becomes a field."""

from PySide6.QtWidgets import QBoxLayout

from rhun_desktop.model.hero import Hero
from rhun_desktop.text.place import Place
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.live_text import LiveText
from rhun_ui.hero.ability_editor import AbilityList
from rhun_ui.hero.sheet_growth import BagContents, SoFar, TrainingList
from rhun_ui.hero.sheet_lists import GearList, Section, TraitList
from rhun_ui.hero.sheet_person import HeroNotes, Identity, MotivationList
from rhun_ui.hero.tab import HeroTab, first_column_width, take_given_size
from rhun_ui.panels.found_words import select_words
from rhun_ui.widgets.focus import bring_focus
from rhun_ui.widgets.layout import STRETCH, Panel, boxed, column, row, scrolled, settle_layouts, show_if
from rhun_ui.widgets.updating import skip_if_same

# The least room beside the first column, and the column that each group of sections then goes to.
_ARRANGEMENTS = {660: (0, 1, 2), 1: (0, 0, 1), 0: (0, 0, 0)}


class Sheet(HeroTab):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Sheet page")
        self.abilities = AbilityList(controller)
        gear, notes = GearList(controller), HeroNotes(controller)
        person = [Identity(controller), MotivationList(controller)]
        growth = [TrainingList(controller), BagContents(controller), SoFar(controller)]
        traits = TraitList(controller)
        self._sections: list[Section] = [*person, *growth, self.abilities, traits, gear, notes]
        self._belongings = row(column(traits, gear, STRETCH, gap=12), notes, gap=14)
        self._groups = [
            boxed(column(*person, STRETCH, gap=10)),
            boxed(column(*growth, STRETCH, gap=10)),
            boxed(column(self.abilities, self._belongings, gap=12, grow=self._belongings)),
        ]
        self._belongings.setStretch(0, 2)
        self._belongings.setStretch(1, 3)
        self._stacks = [column(gap=14, margin=10) for _ in self._groups]
        self._columns = [Panel(column(scrolled(stack), margin=1)) for stack in self._stacks]
        for number, panel in enumerate(self._columns, 1):
            panel.setAccessibleName(f"Sheet, column {number}")
            take_given_size(panel)
            (self.first_column if number == 1 else self.columns).addWidget(panel, (1, 27, 73)[number - 1])
        self._restack(_ARRANGEMENTS[660])

    def show_hero(self, hero: Hero) -> None:
        for section in self._sections:
            section.show_hero(hero)

    def go_to(self, place: Place, words: str) -> None:
        if field := next(filter(None, (section.field_for(place) for section in self._sections)), None):
            settle_layouts()
            bring_focus(field)
            if isinstance(field, LiveText):
                select_words(field, words)

    def fit(self) -> None:
        room = self.width() - first_column_width(self.width())
        self._restack(next(columns for least, columns in _ARRANGEMENTS.items() if room >= px(least)))
        self._columns[1].setMinimumWidth(px(262) if room >= px(660) else 0)
        is_roomy = room >= px(780) or px(520) <= room < px(660)
        self._belongings.setDirection(
            QBoxLayout.Direction.LeftToRight if is_roomy else QBoxLayout.Direction.TopToBottom
        )

    @skip_if_same
    def _restack(self, columns: tuple[int, ...]) -> None:
        for place, group in zip(columns, self._groups, strict=True):
            self._stacks[place].addWidget(group)
        for place, panel in enumerate(self._columns):
            show_if(panel, place in columns)
