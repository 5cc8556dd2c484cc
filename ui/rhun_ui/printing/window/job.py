"""Writing a PDF a page at a time, so that the window stays alive and the job can be cancelled."""

from PySide6.QtCore import QObject, QTimer, Signal

from rhun_desktop import FileError, Refusal
from rhun_ui.printing.page.output import Progress


class Job(QObject):
    advanced = Signal(int)  # pages done
    ended = Signal()  # in any way, before `succeeded` or `failed`
    succeeded = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: Progress | None = None
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._step)

    @property
    def running(self) -> bool:
        return self._steps is not None

    def start(self, steps: Progress) -> None:
        self._steps = steps
        self._timer.start()

    def stop(self) -> None:
        if self._steps:
            self._timer.stop()
            self._steps.close()
            self._steps = None
            self.ended.emit()

    def _step(self) -> None:
        assert self._steps
        try:
            done = next(self._steps, None)
        except (FileError, Refusal) as error:
            self.stop()
            self.failed.emit(str(error))
            return
        except Exception:
            self.stop()  # a bug must not leave the window locked
            raise
        if done is None:
            self.stop()
            self.succeeded.emit()
        else:
            self._timer.start()
            self.advanced.emit(done)
