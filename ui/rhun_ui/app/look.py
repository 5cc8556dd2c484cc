"""Changing the theme, the text size and the like while the app runs."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from rhun_ui.art import theme
from rhun_ui.control.settings import Settings


class Look(QObject):
    # Widgets read the look as they are built, so they go before it changes and are built again after.
    changing = Signal()
    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings
        theme.choose(settings.theme, settings.text_size, settings.reduced_motion)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._system_theme_changed)

    def change(self, **settings: Any) -> None:
        for name, value in settings.items():
            setattr(self.settings, name, value)
        self.settings.save()
        # Later, because the menu that asked is still handling its click.
        QTimer.singleShot(0, self, self._apply)

    def _system_theme_changed(self) -> None:
        if self.settings.theme == "system":
            self._apply()

    def _apply(self) -> None:
        self.changing.emit()
        QGuiApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # or Qt would restyle them all
        theme.apply(self.settings.theme, self.settings.text_size, self.settings.reduced_motion)
        self.changed.emit()
