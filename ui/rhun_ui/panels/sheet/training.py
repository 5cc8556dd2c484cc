"""One Pathway's Training: its name, its rank and four pips."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.words import TRAININGS, Pathway, Training
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.widgets.layout import STRETCH, row
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.text import Label, set_tip


class TrainingRow(QWidget):
    chosen = Signal(str)

    def __init__(self, ruleset: Ruleset, pathway: Pathway) -> None:
        super().__init__()
        self._ruleset = ruleset
        self._rank = Label("", SMALL, colours().muted)
        self._pips = Pips(f"{ruleset.name_of(pathway)} Training", 13)
        self._pips.valueChanged.connect(self._choose)
        self.setLayout(
            row(Label(ruleset.name_of(pathway), 15, display=True), STRETCH, self._rank, self._pips)
        )
        self.setMinimumHeight(px(23))
        self.show_training("untrained")

    @property
    def training(self) -> Training:
        return TRAININGS[self._pips.value()]

    def show_training(self, training: Training) -> None:
        self._rank.setText(training.title())
        self._pips.show_value(TRAININGS.index(training), len(TRAININGS) - 1)
        self._pips.setAccessibleDescription(training.title())
        set_tip(self, told(say.gain_fatigue(self._ruleset, training)), "Click a pip to change it.")

    def _choose(self) -> None:
        self.show_training(self.training)
        self.chosen.emit(self.training)
