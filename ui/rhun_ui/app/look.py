"""Changing the theme, the text size and the like while the app runs."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from rhun_ui.art import theme
from rhun_ui.control.settings import TEXT_SIZES, Settings

_ZOOMS = {150: QSize(2300, 1200), 120: QSize(1800, 940)}  # in percent, from this size of window


class Look(QObject):
    # Widgets read the look as they are built, so they go before it changes and are built again after.
    changing = Signal()
    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings
        self._zoom = 100
        self._choose()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._system_theme_changed)

    def change(self, **settings: Any) -> None:
        for name, value in settings.items():
            setattr(self.settings, name, value)
        self.settings.save()
        # Later, because the menu that asked is still handling its click.
        QTimer.singleShot(0, self, self._apply)

    def fit(self, window: QSize, is_built: bool = True) -> None:
        """A large window shows everything larger, so that no page is mostly empty."""
        fitting = (zoom for zoom, least in _ZOOMS.items() if window.boundedTo(least) == least)
        if (zoom := next(fitting, 100)) != self._zoom:
            self._zoom = zoom
            (self._apply if is_built else self._choose)()

    def _choose(self) -> None:
        size = min(TEXT_SIZES[-1], self.settings.text_size * self._zoom // 100)
        theme.choose(self.settings.theme, size, self.settings.reduced_motion)

    def _system_theme_changed(self) -> None:
        if self.settings.theme == "system":
            self._apply()

    def _apply(self) -> None:
        self.changing.emit()
        QGuiApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # or Qt would restyle them all
        self._choose()
        theme.dress()
        self.changed.emit()
