"""The two ends of starting up, which the benchmark times."""

import builtins
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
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


def without_pydantic_plugins() -> None:
    """We use none, and one could reach the network. Even switched off, their loader takes 15 ms to import."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)


def import_qt() -> None:
    """Without PySide's hook for `from __feature__`, which reads the source of every later import."""
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain


def run_events(app: "QApplication") -> int:
    return app.exec()
