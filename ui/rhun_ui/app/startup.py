"""The two ends of starting up, which the benchmark times."""

import builtins
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

# Never "mapping": PySide reads its dictionary from C++, and aborts if that is still empty.
_SIGNATURE_PARTS = {"errorhandler", "layout", "parser", "enum_sig", "pyi_generator", "tool"}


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


def _load_at_first_use(name: str) -> None:
    """Not importlib's LazyLoader, which even a look at the module's name sets off."""
    if name in sys.modules or not (spec := find_spec(name)) or not (loader := spec.loader):
        return
    module = sys.modules[name] = module_from_spec(spec)

    def load(attribute: str) -> object:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        del vars(module)["__getattr__"]
        spec.name = name  # PySide has given it another since
        loader.exec_module(module)
        return getattr(module, attribute)

    vars(module)["__getattr__"] = load


def import_qt() -> None:
    """Without two parts of PySide that a start has no use for.

    Its hook for `from __feature__` reads the source of every later import, and the modules with which it
    words the error for a wrong argument are compiled anew at each start.
    """
    plain = builtins.__import__

    def importing(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if name.startswith("shibokensupport.signature"):
            for part in _SIGNATURE_PARTS.intersection(fromlist or ()):
                _load_at_first_use(f"{name}.{part}")
        return plain(name, globals, locals, fromlist, level)

    builtins.__import__ = importing
    try:
        import_module("PySide6.QtCore")
    finally:
        builtins.__import__ = plain


def run_events(app: "QApplication") -> int:
    return app.exec()
