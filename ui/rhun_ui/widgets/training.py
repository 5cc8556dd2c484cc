"""One Pathway's Training: its name, its rank and four pips."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.words import GAIN_FATIGUE, TRAININGS, Pathway, Training
from rhun_ui.theme import SMALL, colours, px
from rhun_ui.widgets.layout import STRETCH, row
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.text import Label, tip


class TrainingRow(QWidget):
    chosen = Signal(str)

    def __init__(self, pathway: Pathway) -> None:
        super().__init__()
        self._rank = Label("", SMALL, colours().muted)
        self._pips = Pips(f"{pathway.title()} Training", 13)
        self._pips.valueChanged.connect(self._choose)
        self.setLayout(row(Label(pathway.title()), STRETCH, self._rank, self._pips))
        self.setMinimumHeight(px(23))
        self.show_training("untrained")

    @property
    def training(self) -> Training:
        return TRAININGS[self._pips.value()]

    def show_training(self, training: Training) -> None:
        if training.title() != self._rank.text():
            self._rank.setText(training.title())
            self._pips.show_value(TRAININGS.index(training), len(TRAININGS) - 1)
            self._pips.setAccessibleDescription(training.title())
            self.setToolTip(
                tip(
                    f"{training.title()}: a Gain costs {GAIN_FATIGUE[training]} Fatigue. Click a pip to "
                    "change it."
                )
            )

    def _choose(self) -> None:
        self.show_training(self.training)
        self.chosen.emit(self.training)
