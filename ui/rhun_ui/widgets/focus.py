"""Tab goes through controls as they are read. Qt's own order is that of creation, and tokens come and go."""

from collections.abc import Iterable, Iterator
from weakref import ref

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QScrollArea, QWidget
from shiboken6 import isValid

_parked: dict[str, ref[QWidget]] = {}  # the panel that took the focus last, and where in it Tab goes on


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if (
        widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not widget.focusProxy()
        and not isinstance(widget, QScrollArea)
    ):
        yield widget
        return
    children = _in_reading_order(widget)
    if kind := getattr(widget, "one_stop_for", None):  # the arrow keys lead to the others
        alike = [child for child in children if isinstance(child, kind)]
        kept = next((child for child in alike if child.hasFocus()), alike[0] if alike else None)
        children = [child for child in children if child is kept or child not in alike]
    for child in children:
        yield from tab_stops(child)


def move_focus(window: QWidget, forward: bool) -> bool:
    stops = list(tab_stops(window))
    focused = window.focusWidget()
    if not stops:
        return False
    if focused in stops:
        place = stops.index(focused) + (1 if forward else -1)
    else:  # focus was parked on a panel when its control went away
        if _parked and _parked["on"]() is focused and (near := _parked["near"]()) and isValid(near):
            focused = near
        while focused and not any(focused.isAncestorOf(stop) for stop in stops):
            focused = focused.parentWidget() or window
        place = next((n for n, stop in enumerate(stops) if focused and focused.isAncestorOf(stop)), 0)
        if not forward:
            place -= 1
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


def release_focus(widget: QWidget, near: QWidget | None = None) -> None:
    """Before a focused control goes away. Qt would focus its neighbour, which a second Space would press.

    The next Tab goes into `near`, or else into the control's parent.
    """
    focused = widget.window().focusWidget()  # also while a dialog has the keyboard
    if focused and (focused is widget or widget.isAncestorOf(focused)) and (parent := widget.parentWidget()):
        named = parent  # or a screen reader would have nothing to say
        while not named.accessibleName() and not named.isWindow():
            named = named.parentWidget() or named.window()
        named.setFocus()
        _parked.update(on=ref(named), near=ref(near or parent))


def keyboard_focus_only(control: QWidget) -> None:
    """A click passes the focus to the panel around it, so that typing afterwards presses nothing."""
    control.setFocusPolicy(Qt.FocusPolicy.TabFocus)


def neighbour_of(widget: QWidget, others: Iterable[QWidget], way: QPoint) -> QWidget | None:
    """Where an arrow key leads. Left and right follow the reading order; up and down keep to the column."""
    others = sorted(others, key=lambda each: (each.y(), each.x()))
    if way.x():
        place = others.index(widget) + way.x()
        return others[place] if 0 <= place < len(others) else None
    beyond = (each for each in others if (each.y() - widget.y()) * way.y() > widget.height() / 2)
    return min(beyond, key=lambda each: (each.pos() - widget.pos()).manhattanLength(), default=None)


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
