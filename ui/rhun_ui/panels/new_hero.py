"""Making a hero, on one page."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import POTENTIAL
from rhun_desktop.rules.actions import AddHero
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import px
from rhun_ui.panels.forms import BagForm, IdentityForm
from rhun_ui.panels.training import TrainingRow
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.layout import STRETCH, Flow, boxed, column
from rhun_ui.widgets.text import heading, hint


class NewHeroDialog(Dialog):
    def __init__(self, parent: QWidget, table: Table, create: Callable[[AddHero], None]) -> None:
        """`create` may raise a Refusal."""
        super().__init__(parent, "A new hero", 880)
        self._create, rules = create, table.house_rules
        self._identity = IdentityForm(Hero(name="?", conviction=rules.starting_conviction), named=False)
        self._identity.failed.connect(self.complain)
        self._training = {pathway: TrainingRow(table.ruleset, pathway) for pathway in table.ruleset.pathways}
        self._bag = BagForm(table.tokens, {POTENTIAL: rules.starting_potential})
        left = boxed(column(self._identity, 6, heading("Training"), *self._training.values(), gap=2))
        start = say.house_rule(table.ruleset, "starting_potential")
        about = hint(f"{told(start, say.GAIN)} You can change all of this later.")
        right = boxed(column(heading("Hero Bag"), about, self._bag, STRETCH, gap=8))
        left.setFixedWidth(px(360))
        right.setFixedWidth(px(420))
        for part in (left, right):
            part.setFixedHeight(max(left.heightForWidth(px(360)), right.heightForWidth(px(420))))
        self.set_body(column(Flow(left, right, gap=24, spread=True), STRETCH))
        self.add_cancel()
        self.add_button("Create hero", self._finish, primary=True)
        self._identity.name.setFocus()

    def _finish(self) -> None:
        training = {pathway: line.training for pathway, line in self._training.items()}
        sheet = {**self._identity.values(), "training": training, "bag": self._bag.bag()}
        self._create(AddHero(sheet=Hero.model_validate(sheet)))
