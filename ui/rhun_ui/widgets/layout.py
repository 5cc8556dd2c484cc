"""Panels, rows, columns, scrolling, and a row that wraps."""

from collections.abc import Mapping, Sequence
from typing import TypeVar
from weakref import WeakSet

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFormLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from rhun_ui.art.theme import px
from rhun_ui.widgets.focus import release_focus

STRETCH = None
_areas: WeakSet[QScrollArea] = WeakSet()
_SHOWN_OR_HIDDEN = Qt.WidgetAttribute.WA_WState_ExplicitShowHide
_Lines = list[list[tuple[QLayoutItem, QSize]]]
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
            box.addLayout(part, 1 if part is grow else 0)
        else:
            box.addWidget(part, 1 if part is grow else 0)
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
    """A rounded surface: "panel", "lit" (with a gold edge), "gold", "raised", "alert" or "empty"."""

    def __init__(self, layout: QLayout | None = None, surface: str = "panel") -> None:
        super().__init__()
        self.setProperty("surface", surface)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # see `keyboard_focus_only`
        if layout is not None:
            self.setLayout(layout)

    def set_lit(self, lit: bool) -> None:
        set_look(self, "surface", "lit" if lit else "panel")


class View(QWidget):
    """It fills the window, and asks for no more than its minimum size: what it holds scrolls instead."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSizeHint(self) -> QSize:
        return self.minimumSize()

    def hasHeightForWidth(self) -> bool:
        return False


def set_look(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet reads. Qt does not notice such a change by itself."""
    if (widget.property(name) or None) != (value or None):  # to the style sheet, unset is false
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
            widget.update()


def scrolled(content: QWidget | QLayout) -> QScrollArea:
    widget = boxed(content) if isinstance(content, QLayout) else content
    widget.setObjectName("scrolled")
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    widget.setAutoFillBackground(False)
    _areas.add(area)
    return area


def show_if(widget: QWidget, shown: object) -> None:
    if shown:
        if widget.isHidden():
            widget.show()
    elif not widget.isHidden() or not widget.testAttribute(_SHOWN_OR_HIDDEN):
        # A new widget counts as hidden, but would appear with its parent.
        release_focus(widget)
        widget.hide()


def keep_place(widget: QWidget, keeps: bool = True) -> None:
    """Hidden, it leaves a gap, so that its neighbours do not move."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keeps)
    widget.setSizePolicy(policy)


def show_only(wanted: Mapping[QWidget, object]) -> None:
    """Show those whose value is true. It hides the others first, or Qt would make room for both."""
    for widget in sorted(wanted, key=lambda widget: bool(wanted[widget])):
        show_if(widget, wanted[widget])


def settle_layouts() -> None:
    """Nested layouts settle one level a pass, and Qt would paint between the passes."""
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    for area in list(_areas):  # each has put off showing or hiding its scroll bar
        if isValid(area):
            QApplication.sendPostedEvents(area, QEvent.Type.MetaCall)
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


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
            if not widget.isHidden()
        ]
        return QSize(
            sum(size.width() + px(6) for size in hints), max((size.height() for size in hints), default=0)
        )


def form(*lines: tuple[QWidget, QWidget | QLayout]) -> QFormLayout:
    """Labels down the left, each level with its field."""
    layout = QFormLayout()
    layout.setHorizontalSpacing(px(12))
    layout.setVerticalSpacing(px(6))
    for label, field in lines:
        label.setMinimumHeight(px(28))  # that of a field
        layout.addRow(label, field)
    return layout


def grid(gap: int) -> QGridLayout:
    layout = QGridLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(px(gap))
    return layout


def fill_grid(layout: QGridLayout, widgets: Sequence[QWidget], columns: int, widen_last: bool) -> None:
    """In rows of equal cells. With `widen_last`, the last widget takes what is left of its row."""
    while layout.takeAt(0):
        pass
    for place, widget in enumerate(widgets):
        line, start = divmod(place, columns)
        span = columns - start if widen_last and widget is widgets[-1] else 1
        layout.addWidget(widget, line, start, 1, span)
    for line in range(layout.rowCount()):
        layout.setRowStretch(line, 1 if line * columns < len(widgets) else 0)
    for start in range(max(columns, layout.columnCount())):
        layout.setColumnStretch(start, 1 if start < columns else 0)


def room_on_screen(window: QWidget) -> QSize:
    """The most that fits within the window's frame. Wayland does not say what the desktop's panels take."""
    panels = 48 if QGuiApplication.platformName() == "wayland" else 0
    return window.screen().availableSize() - QSize(24, 56 + panels)
