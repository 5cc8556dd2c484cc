"""The two ends of starting up, which the benchmark times."""

import builtins
import gc
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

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


def _stand_in(name: str) -> ModuleType:
    """A module in which any public name gives nothing when called, so that no later release trips on it."""

    def anything(attribute: str) -> object:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return lambda *_: ()

    module = ModuleType(name)
    vars(module).update(__spec__=ModuleSpec(name, None), __getattr__=anything)
    return module


def without_pydantic_plugins() -> None:
    """We use none, and one could reach the network. Even switched off, their loader takes 15 ms to import."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    loader = _stand_in("pydantic.plugin._loader")
    sys.modules.setdefault(loader.__name__, loader)


class _LatePattern:
    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._source = pattern, flags

    def __getattr__(self, method: str) -> Callable[..., object]:
        return lambda *arguments: getattr(re.compile(*self._source), method)(*arguments)


def import_qt() -> None:
    """Without three parts of PySide that a start has no use for.

    Its hook for `from __feature__` reads the source of every later import, its tool for writing type stubs
    is compiled anew each time, and so is a long pattern with which it words the error for a wrong argument.
    """
    plain = builtins.__import__
    tool = [_stand_in(f"shibokensupport.signature.lib.{name}") for name in ("pyi_generator", "enum_sig")]

    def importing(name: str, globals: Any = None, *arguments: Any, **options: Any) -> Any:
        if name == "re" and (globals or {}).get("__name__") == "shibokensupport.signature.parser":
            return SimpleNamespace(**vars(re) | {"compile": _LatePattern})
        for module in tool:  # each time, since PySide clears these out as it begins
            sys.modules.setdefault(module.__name__, module)
        return plain(name, globals, *arguments, **options)

    builtins.__import__ = importing
    try:
        import_module("PySide6.QtCore")
    finally:
        builtins.__import__ = plain


def run_events(app: "QApplication") -> int:
    return app.exec()
