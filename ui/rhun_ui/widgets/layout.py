"""Panels, rows, columns, scrolling, and a row that wraps."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakSet

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRegion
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

from rhun_ui.art.theme import colours, px
from rhun_ui.widgets.focus import release_focus

STRETCH = None
_areas: WeakSet[QScrollArea] = WeakSet()
_SAID_SO = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
_Lines = list[list[tuple[QLayoutItem, QSize]]]
Part = QWidget | QLayout | int | None  # a number is a gap
Widget = TypeVar("Widget", bound=QWidget)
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
    widget = holder(QWidget())
    widget.setLayout(layout)
    return widget


def holder(widget: Widget) -> Widget:
    """For one that paints nothing itself. Qt would repaint all that it holds at each change of size."""
    widget.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
    return widget


class Panel(QFrame):
    """A rounded surface: "panel", "gold", "raised", "alert" or "empty"."""

    def __init__(self, layout: QLayout | None = None, surface: str = "panel") -> None:
        super().__init__()
        self.setProperty("surface", surface)
        if layout is not None:
            self.setLayout(layout)


class LitPanel(Panel):
    """One that can have a gold edge. Changing its style instead would repaint all that it holds."""

    def __init__(self) -> None:
        super().__init__()
        self._lit = False

    def set_lit(self, lit: bool) -> None:
        if lit != self._lit:
            self._lit = lit
            inset = px(5)
            self.update(QRegion(self.rect()) - QRegion(self.rect().adjusted(inset, inset, -inset, -inset)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._lit:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(colours().gold))
                edge = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
                radius = px(10) - 0.5
                painter.drawRoundedRect(edge, radius, radius)


def restyle(widget: QWidget) -> None:
    """After a change to a property that the style sheet reads."""
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().polish(widget)
        widget.update()


class Scrolled(QScrollArea):
    def __init__(self, content: QWidget) -> None:
        super().__init__()
        content.setObjectName("scrolled")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        _areas.add(self)


def scrolled(content: QWidget | QLayout) -> QScrollArea:
    return Scrolled(boxed(content) if isinstance(content, QLayout) else content)


def show_if(widget: QWidget, shown: object) -> None:
    if shown:
        if widget.isHidden():
            widget.show()
    elif not widget.isHidden() or not widget.testAttribute(_SAID_SO):  # a new one would show with its parent
        release_focus(widget)
        widget.hide()


def show_only(wanted: Mapping[QWidget, object]) -> None:
    """Hiding comes first: Qt lays out at each showing, and would make room for both."""
    coming = []
    for widget, shown in wanted.items():
        if not shown:
            show_if(widget, False)
        elif widget.isHidden():
            coming.append(widget)
    if coming:
        with laid_out_once(*coming[:-1]):
            for widget in coming:
                widget.show()


def settle_layouts() -> None:
    """Nested layouts settle one level a pass, and Qt would paint between the passes."""
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    for area in list(_areas):  # each has put off showing or hiding its scroll bar
        if isValid(area):
            QApplication.sendPostedEvents(area, QEvent.Type.MetaCall)
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


@contextmanager
def laid_out_once(*parts: QWidget) -> Iterator[None]:
    """For showing several parts of one parent. Qt would lay it out again at each."""
    parents = filter(None, (part.parentWidget() for part in parts))
    layouts = [each for parent in dict.fromkeys(parents) if (each := parent.layout()) and each.isEnabled()]
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in layouts:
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
        self._wrapped: dict[int, _Lines] = {}  # by width: Qt asks many times over
        self._gap = px(gap)
        self._margin = px(margin)
        self._spread = spread
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def invalidate(self) -> None:
        self._wrapped = {}
        super().invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._wrapped = {}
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
            height = max(size.height() for _, size in line)
            x = rect.x() + self._margin
            gap = self._gap
            if self._spread and len(line) > 1:
                gap = (rect.width() - 2 * self._margin - sum(size.width() for _, size in line)) // (
                    len(line) - 1
                )
            for item, size in line:
                item.setGeometry(QRect(x, y + (height - size.height()) // 2, size.width(), size.height()))
                x += size.width() + gap
            y += height + self._gap

    def _lines(self, width: int) -> _Lines:
        if width not in self._wrapped:
            self._wrapped[width] = self._wrap(width)
        return self._wrapped[width]

    def _wrap(self, width: int) -> _Lines:
        lines: _Lines = []
        room = max(1, width - 2 * self._margin)
        left = -1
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
