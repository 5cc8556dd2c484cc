"""A long job in the background, with a bar that shows how far it is."""

from collections.abc import Callable, Generator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar

from rhun_desktop import FileError, Refusal
from rhun_ui.control.background import Background

Steps = Generator[tuple[int, int], None, None]  # how many are done, and of how many


class Progress(QProgressBar):
    failed = Signal(str)
    _advanced = Signal(int, int)

    def __init__(self, name: str) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(name)
        self._job = Background(self, self._end)
        self._then: Callable[[], object] | None = None
        self._advanced.connect(self._show)
        self.hide()

    def start(self, steps: Steps, then: Callable[[], object]) -> None:
        self._then = then
        self._show(0, 0)
        self.show()
        self._job.start(lambda: self._run(steps))

    def stop(self) -> None:
        """It returns once the step in hand is done."""
        self._then = None
        self._job.wait()

    def _run(self, steps: Steps) -> None:
        for done, total in steps:
            if not self._then:
                steps.close()
            elif done % (1 + total // 200) == 0:
                self._advanced.emit(done, total)

    def _show(self, done: int, total: int) -> None:
        self.setRange(0, total)
        self.setValue(done)

    def _end(self, error: Exception | None) -> None:
        self.hide()
        if isinstance(error, FileError | Refusal):
            self.failed.emit(str(error))
        elif error:
            raise error
        elif self._then:
            self._then()
