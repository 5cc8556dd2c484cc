"""The two ends of starting up, which the benchmark times."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


@contextmanager
def loading() -> Iterator[None]:
    """For making what lasts as long as the process: the garbage collector leaves it alone, now and later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def run_events(app: "QApplication") -> int:
    return app.exec()
