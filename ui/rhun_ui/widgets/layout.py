"""Panels, rows, columns, scrolling, and a row that wraps."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakSet

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from rhun_ui.art.theme import px
from rhun_ui.widgets.focus import release_focus

STRETCH = None
_areas: WeakSet[QScrollArea] = WeakSet()
_SAID_SO = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
Part = QWidget | QLayout | int | None  # a number is a gap
Box = TypeVar("Box", bound=QBoxLayout)


def _fill(box: Box, parts: tuple[Part, ...], gap: int, margin: int, grow: Part) -> Box:
    box.setSpacing(px(gap))
    box.setContentsMargins(*[px(margin)] * 4)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(px(part))
        elif isinstance(part, QLayout):
            box.addLayout(part, part is grow)
        else:
            box.addWidget(part, part is grow)
    return box


def row(*parts: Part, gap: int = 6, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    return _fill(QHBoxLayout(), parts, gap, margin, grow)


def column(*parts: Part, gap: int = 6, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, gap, margin, grow)


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Panel(QFrame):
    """A rounded surface: "panel", "lit", "raised", "alert" or "empty"."""

    def __init__(self, layout: QLayout | None = None, surface: str = "panel") -> None:
        super().__init__()
        self.setProperty("surface", surface)
        if layout is not None:
            self.setLayout(layout)

    def set_surface(self, surface: str) -> None:
        if surface != self.property("surface"):
            self.setProperty("surface", surface)
            restyle(self)


def restyle(widget: QWidget) -> None:
    """After a change to a property that the style sheet reads."""
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().polish(widget)
        widget.update()


def scrolled(content: QWidget | QLayout) -> QScrollArea:
    widget = boxed(content) if isinstance(content, QLayout) else content
    widget.setObjectName("scrolled")
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidgetResizable(True)
    area.setWidget(widget)
    _areas.add(area)
    widget.setAutoFillBackground(False)
    return area


def show_if(widget: QWidget, shown: object) -> None:
    if shown:
        if widget.isHidden():
            widget.show()
    elif not widget.isHidden() or not widget.testAttribute(_SAID_SO):  # a new one would show with its parent
        release_focus(widget)
        widget.hide()


def show_only(wanted: Mapping[QWidget, object]) -> None:
    """Hiding comes first: Qt lays out at each showing, and would make room for both."""
    for widget, shown in sorted(wanted.items(), key=lambda each: bool(each[1])):
        show_if(widget, shown)


def settle_layouts() -> None:
    """Nested layouts settle one level a pass, and Qt would paint between the passes."""
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    for area in list(_areas):  # each has put off showing or hiding its scroll bar
        if isValid(area):
            QApplication.sendPostedEvents(area, QEvent.Type.MetaCall)
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


@contextmanager
def laid_out_once(layout: QLayout) -> Iterator[None]:
    """For showing several widgets. Qt would lay them all out again at each."""
    layout.setEnabled(False)
    try:
        yield
    finally:
        layout.setEnabled(True)
        layout.activate()


def discard(widget: QWidget) -> None:
    show_if(widget, False)
    parent = widget.parentWidget()
    if parent and (layout := parent.layout()):
        layout.removeWidget(widget)
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)


class Flow(QLayout):
    """A row that wraps. With `spread`, the space left in a line goes between its widgets."""

    def __init__(self, *widgets: QWidget, gap: int = 6, margin: int = 0, spread: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap, self._margin, self._spread = px(gap), px(margin), spread
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        heights = [max(size.height() for _, size in line) for line in self._lines(width)]
        return sum(heights) + self._gap * max(0, len(heights) - 1) + 2 * self._margin

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size + QSize(2 * self._margin, 2 * self._margin)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        y = rect.y() + self._margin
        for line in self._lines(rect.width()):
            height, x, gap = max(size.height() for _, size in line), rect.x() + self._margin, self._gap
            if self._spread and len(line) > 1:
                gap = (rect.width() - 2 * self._margin - sum(size.width() for _, size in line)) // (
                    len(line) - 1
                )
            for item, size in line:
                item.setGeometry(QRect(x, y + (height - size.height()) // 2, size.width(), size.height()))
                x += size.width() + gap
            y += height + self._gap

    def _lines(self, width: int) -> list[list[tuple[QLayoutItem, QSize]]]:
        lines: list[list[tuple[QLayoutItem, QSize]]] = []
        room, left = max(1, width - 2 * self._margin), -1
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint()
            size.setWidth(min(room, size.width()))
            if item.hasHeightForWidth():
                size.setHeight(item.heightForWidth(size.width()))
            if size.width() > left:
                lines.append([])
                left = room
            lines[-1].append((item, size))
            left -= size.width() + self._gap
        return lines


class Group(QWidget):
    """Widgets that keep to one line inside a Flow for as long as they fit."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self._widgets = widgets
        self.setLayout(Flow(*widgets))

    def sizeHint(self) -> QSize:
        hints = [
            widget.sizeHint().boundedTo(widget.maximumSize()).expandedTo(widget.minimumSize())
            for widget in self._widgets
        ]
        return QSize(sum(size.width() + px(6) for size in hints), max(size.height() for size in hints))


def form(*lines: tuple[QWidget, QWidget | QLayout]) -> QGridLayout:
    """Labels down the left, each level with its field."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(px(12))
    grid.setVerticalSpacing(px(6))
    grid.setColumnStretch(1, 1)
    for place, (label, field) in enumerate(lines):
        grid.addWidget(label, place, 0)
        grid.addLayout(field if isinstance(field, QLayout) else row(field), place, 1)
    return grid
