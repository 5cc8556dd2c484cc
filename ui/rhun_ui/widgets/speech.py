"""Telling a screen reader what has happened, wherever the focus is."""

import sys
from functools import cache
from weakref import WeakKeyDictionary

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

# A reader breaks off when the focus moves, and Orca drops what comes amid many changes. So a result waits
# for the window to settle, and a long one, which has changed more, waits longer. In ms.
_WAIT, _FOR_EACH_LETTER, _LONGEST_WAIT = 60, 4, 1200
_announcers: "WeakKeyDictionary[QWidget, Announcer]" = WeakKeyDictionary()


def announce(widget: QWidget, text: str) -> None:
    window = widget.window()
    if window not in _announcers:
        _announcers[window] = Announcer(window)
    _announcers[window].add(text)


class Announcer(QWidget):
    """It is never seen. Its accessible name is what was said last."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._waiting: list[str] = []
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._speak)
        self.hide()

    def add(self, text: str) -> None:
        self._waiting.append(text)
        if not self._soon.isActive():
            self._soon.start(min(_LONGEST_WAIT, _WAIT + _FOR_EACH_LETTER * len(text)))

    def _speak(self) -> None:
        # Slow to load, so not at the start.
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent

        text = " ".join(self._waiting)
        self._waiting = []
        # Orca 43 ignores announcements, but reads a notification when it is shown.
        as_notification = sys.platform == "linux" and QAccessible.isActive()
        if as_notification:
            _register_as_notification()
            known = QAccessible.queryAccessibleInterface(self)
            if known.role() != QAccessible.Role.Notification:
                QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(known))
        self.setAccessibleName(text)
        QAccessible.updateAccessibility(
            QAccessibleEvent(self, QAccessible.Event.ObjectShow)
            if as_notification
            else QAccessibleAnnouncementEvent(self.window(), text)
        )


@cache
def _register_as_notification() -> None:
    from PySide6.QtGui import QAccessible
    from PySide6.QtWidgets import QAccessibleWidget

    def interface(_: str, widget: object) -> QAccessibleWidget | None:
        return (
            QAccessibleWidget(widget, QAccessible.Role.Notification)
            if isinstance(widget, Announcer)
            else None
        )

    QAccessible.installFactory(interface)
