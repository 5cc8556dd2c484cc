"""Work that would hold up the window."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal


class Background(QObject):
    """One job at a time. What it returns or raises is handed to `then`, on the window's own thread."""

    _done = Signal()

    def __init__(self, parent: QObject, then: Callable[[Any], object]) -> None:
        super().__init__(parent)
        self._then = then
        self._thread: threading.Thread | None = None
        self._outcomes: list[object] = []
        self._done.connect(self._take_if_done)

    @property
    def is_busy(self) -> bool:
        return self._thread is not None

    def start(self, job: Callable[[], object]) -> None:
        self._thread = threading.Thread(target=self._run, args=(job,))
        self._thread.start()

    def wait(self) -> None:
        while self._thread:
            self._thread.join()
            self._thread = None
            self._then(self._outcomes.pop())

    def _run(self, job: Callable[[], object]) -> None:
        try:
            self._outcomes.append(job())
        except Exception as error:
            self._outcomes.append(error)
        with suppress(RuntimeError):  # its dialog may have been closed meanwhile
            self._done.emit()

    def _take_if_done(self) -> None:
        if self._thread and self._outcomes:
            self._thread.join()
            self._thread = None
            self._then(self._outcomes.pop())
