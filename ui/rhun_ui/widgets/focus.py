"""Tab goes through controls as they are read. Qt's own order is that of creation, and tokens come and go."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if (
        widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not widget.focusProxy()
        and not isinstance(widget, QScrollArea)
    ):
        yield widget
        return
    for child in _in_reading_order(widget):
        yield from tab_stops(child)


def move_focus(window: QWidget, forward: bool) -> bool:
    stops, focused = list(tab_stops(window)), window.focusWidget()
    if not stops:
        return False
    if focused in stops:
        place = stops.index(focused) + (1 if forward else -1)
    else:  # focus was parked on a panel when its control went away
        while focused and not any(focused.isAncestorOf(stop) for stop in stops):
            focused = focused.parentWidget() or window
        place = next((n for n, stop in enumerate(stops) if focused and focused.isAncestorOf(stop)), 0) - (
            not forward
        )
    bring_focus(stops[place % len(stops)])
    return True


def bring_focus(widget: QWidget) -> None:
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    scroll_to(widget)


def scroll_to(widget: QWidget) -> None:
    parent = widget.parentWidget()
    while parent:
        if isinstance(parent, QScrollArea):
            parent.ensureWidgetVisible(widget, 8, 8)
        parent = parent.parentWidget()


def announce(widget: QWidget, text: str) -> None:
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # slow to load, so not at the start

    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def _in_reading_order(widget: QWidget) -> list[QWidget]:
    """By rows, unless the widget lists its children itself in a "reading_order" property."""
    listed = widget.property("reading_order")
    children = [child for child in listed or widget.children() if isinstance(child, QWidget)]
    children = [
        child for child in children if child.isVisible() and child.isEnabled() and not child.isWindow()
    ]
    if listed:
        return children
    rows: list[list[QWidget]] = []
    for child in sorted(children, key=lambda each: each.y()):
        if not rows or child.y() >= rows[-1][0].y() + rows[-1][0].height() * 0.7:
            rows.append([])
        rows[-1].append(child)
    return [child for line in rows for child in sorted(line, key=lambda each: each.x())]
