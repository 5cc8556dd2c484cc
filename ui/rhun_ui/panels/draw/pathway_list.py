"""The choice of a Pathway. Opened, it shows each one's Training and what it offers the planned draw."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.present.choices import pathway_figure
from rhun_ui.present.hero_state import HeroState
from rhun_ui.widgets.fields import Combo
from rhun_ui.widgets.text import LEFT, RIGHT, width_of, write

_COLUMNS = Qt.ItemDataRole.UserRole + 1
_TRAINING, _FIGURE = 68, 76  # their widths


class _Columns(QStyledItemDelegate):
    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        training, figure = index.data(_COLUMNS) or ("", "")
        place = option.rect.adjusted(option.rect.width() - px(_TRAINING + _FIGURE), 0, -px(6), 0)
        write(painter, place, training, font(SMALL), colours().muted, LEFT if figure else RIGHT)
        write(painter, place, figure, font(SMALL, True), colours().text, RIGHT)


class PathwayList(Combo):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Pathway", ())
        self._controller = controller
        self._state: HeroState | None = None
        self.setItemDelegate(_Columns(self))
        self.currentIndexChanged.connect(self._choose)

    def show_state(self, state: HeroState) -> None:
        self._state = state
        self.update_options([(name, pathway) for pathway, name in state.ruleset.pathways.items()])
        self.show_value(state.plan.pathway)

    def showPopup(self) -> None:
        """The odds are worked out only now, so that play does not wait for them."""
        if state := self._state:
            names = state.ruleset.pathways
            for place, (pathway, name) in enumerate(names.items()):
                columns = [state.hero.trained(pathway).title(), pathway_figure(state, pathway)]
                spoken = ", ".join(filter(None, [name, *columns]))
                self.setItemData(place, columns, _COLUMNS)
                self.setItemData(place, spoken, Qt.ItemDataRole.AccessibleTextRole)
            widest = max(width_of(name, self.font()) for name in names.values())
            self.view().setMinimumWidth(widest + px(_TRAINING + _FIGURE + 34))
        super().showPopup()

    def _choose(self) -> None:
        if self._state:
            self._controller.replan(self._state.hero, pathway=self.value())
