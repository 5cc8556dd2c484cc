"""Where a page is mentioned. In a large notebook the list fills while the page is already there to read."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.notebook import Page
from rhun_desktop.text.search import MOST_PLACES, Found, mentioned_in
from rhun_ui.control.controller import Controller
from rhun_ui.panels.notebook.found import FoundList
from rhun_ui.widgets.layout import STRETCH, column, show_only
from rhun_ui.widgets.text import heading

_SLICE = 0.006  # seconds


class Mentions(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._looking: Iterator[Found | None] = iter(())
        self._found: list[Found] = []
        self._heading = heading("Mentioned in")
        self._list = FoundList("Mentioned in")
        self._list.chosen.connect(lambda found: controller.sought.emit(found.place, found.words))
        layout = column(self._heading, self._list, STRETCH)
        layout.setStretchFactor(self._list, 1000)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._look_on)

    def look_for(self, page: Page) -> None:
        self._looking = mentioned_in(self._controller.table, self._controller.document.journal, page)
        self._found = []
        self._look_on()

    def _look_on(self) -> None:
        end = time.perf_counter() + _SLICE
        for found in self._looking:
            self._found += [found] if found else []
            if len(self._found) == MOST_PLACES:
                break
            if time.perf_counter() > end:
                self._timer.start()
                break
        self._list.show_found(list(self._found))
        show_only({self._heading: self._found, self._list: self._found})
