"""Making a hero, on one page."""

from collections.abc import Callable
from typing import cast

from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import new_id
from rhun_desktop.model.portrait import Frame
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL
from rhun_desktop.model.words import Role
from rhun_desktop.rules.actions import AddHero
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import px
from rhun_ui.panels.glossary import explained
from rhun_ui.panels.sheet.bag_form import BagForm
from rhun_ui.panels.sheet.training import TrainingRow
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Check, Combo, Field, Spin
from rhun_ui.widgets.layout import STRETCH, Flow, boxed, column, row
from rhun_ui.widgets.portrait_editor import PortraitEditor
from rhun_ui.widgets.text import Label, heading, hint

_ROLES = (("I play alone", "solo"), ("I play at a table that somebody else runs", "guest"))


class NewHeroDialog(Dialog):
    def __init__(
        self, parent: QWidget, table: Table, create: Callable[[AddHero], None], asks_role: bool = False
    ) -> None:
        """`create` may raise a Refusal."""
        super().__init__(parent, "A new hero", 880)
        self._table = table
        self._create = create
        rules = table.house_rules
        self._sketch = Hero(id=new_id(), name="?")  # the id decides the colour
        self._name = Field("Name", "", limits.NAME, "Your hero’s name")
        self._portrait = PortraitEditor(table, self._sketch)
        self._conviction = Spin("Conviction", rules.starting_conviction, limits.CONVICTION)
        self._composure = Spin("Composure", 0, limits.CONVICTION)
        self._real_bag = Check("Draws from a real bag", about="The app records draws instead of making them.")
        self._training = {each: TrainingRow(table.ruleset, each) for each in table.ruleset.pathways}
        self._bag = BagForm(table.tokens, {POTENTIAL: rules.starting_potential})
        self._role = Combo("How you play", _ROLES)
        self._asks_role = asks_role
        self._name.textChanged.connect(self._rename)
        self._portrait.edited.connect(self._set_portrait)
        self._portrait.failed.connect(self.complain)
        self._lay_out()
        self.add_cancel()
        self.add_button("Create hero", self._finish, primary=True)
        self._name.setFocus()

    @property
    def role(self) -> Role:
        return cast(Role, self._role.value())

    def _lay_out(self) -> None:
        totals = row(
            explained(Label("Conviction")),
            self._conviction,
            8,
            explained(Label("Composure")),
            self._composure,
            STRETCH,
        )
        self._portrait.setMaximumWidth(px(250))
        identity = column(
            self._name, self._role, self._portrait, totals, hint(told(say.REDRAW_CAP)), self._real_bag, gap=7
        )
        left = boxed(column(identity, 6, explained(heading("Training")), *self._training.values(), gap=2))
        self._role.setVisible(self._asks_role)
        start = say.house_rule(self._table.ruleset, "starting_potential")
        about = hint(f"{told(start, say.GAIN)} You can change all of this later.")
        right = boxed(column(explained(heading("Hero Bag")), about, self._bag, STRETCH, gap=8))
        left.setFixedWidth(px(360))
        right.setFixedWidth(px(420))
        for part in (left, right):
            part.setFixedHeight(max(left.heightForWidth(px(360)), right.heightForWidth(px(420))))
        self.set_body(column(Flow(left, right, gap=24, spread=True), STRETCH))

    def _rename(self, name: str) -> None:
        self._sketch = self._sketch.but(name=name)
        self._portrait.show_hero(self._table, self._sketch)

    def _set_portrait(self, portrait: str, frame: Frame) -> None:
        self._sketch = self._sketch.but(portrait=portrait, portrait_frame=frame)
        self._portrait.show_hero(self._table, self._sketch)
        self.complain("")

    def _finish(self) -> None:
        if not self._name.text().strip():
            self._name.setFocus()
            raise Refusal("Give the hero a name.")
        sheet = self._sketch.but(
            conviction=self._conviction.value(),
            composure=self._composure.value(),
            real_bag=self._real_bag.isChecked(),
            training={pathway: line.training for pathway, line in self._training.items()},
            bag=self._bag.bag(),
        )
        self._create(AddHero(sheet=sheet.checked()))
