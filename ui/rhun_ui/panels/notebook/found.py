"""A list of places where something is written. A click or Enter goes there."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rhun_desktop.text.search import Found
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.widgets.text import LEFT, tip, write
from rhun_ui.widgets.updating import skip_if_same

Index = QModelIndex | QPersistentModelIndex


class _TwoLines(QStyledItemDelegate):
    def __init__(self, view: "FoundList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, px(44))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c = colours()
        found = self._view.found[index.row()]
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(
                QColor(c.gold_ground if option.state & QStyle.StateFlag.State_Selected else c.raised)
            )
            painter.drawRoundedRect(option.rect, px(6), px(6))
        line = QRect(option.rect.x() + px(7), option.rect.y() + px(4), option.rect.width() - px(14), px(18))
        write(painter, line, found.title, font(SMALL, True), c.gold, LEFT)
        write(painter, line.translated(0, px(17)), found.text, font(), c.text, LEFT)


class FoundList(QListWidget):
    chosen = Signal(object)  # a Found

    def __init__(self, name: str) -> None:
        super().__init__()
        self.found: list[Found] = []
        self.setAccessibleName(name)
        self.setProperty("paper", True)
        self.setItemDelegate(_TwoLines(self))
        self.setMouseTracking(True)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self.choose)

    @skip_if_same
    def show_found(self, found: list[Found]) -> None:
        if found[: len(self.found)] != self.found:
            self.clear()
        self.found = found
        for place, each in enumerate(found[self.count() :], self.count()):
            self.addItem(f"{each.title}. {each.text}")
            self.item(place).setToolTip(tip(each.text, title=each.title))

    def choose(self) -> None:
        if self.found:
            self.chosen.emit(self.found[max(0, self.currentRow())])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.choose()
        else:
            super().keyPressEvent(event)
