"""The two helpers that keep a view current."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import wraps
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLayout, QWidget

from rhun_ui.widgets.layout import discard

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Widget = TypeVar("Widget", bound=QWidget)


def skip_if_same(show: Callable[[Widget, Value], None]) -> Callable[[Widget, Value], None]:
    """For a method that shows one frozen value, and reads nothing else that can change."""
    last = f"_last_{show.__name__}"

    @wraps(show)
    def show_if_changed(widget: Widget, value: Value) -> None:
        if not hasattr(widget, last) or getattr(widget, last) != value:
            setattr(widget, last, value)
            show(widget, value)

    return show_if_changed


class WidgetList(Generic[Key, Widget]):
    """One widget for each key. A widget lives as long as its key, so it keeps its focus and typed text.

    It keeps `layout`, which must hold nothing else, in order. Without one, the caller places the widgets.
    """

    def __init__(self, build: Callable[[Key], Widget], layout: QLayout | None = None) -> None:
        self._build, self._layout = build, layout
        self.by_key: dict[Key, Widget] = {}

    def __iter__(self) -> Iterator[Widget]:
        return iter(self.by_key.values())

    def match(self, keys: Iterable[Key]) -> list[Widget]:
        """Build and discard until there is a widget for each of `keys`, and return them in that order."""
        keys = list(keys)
        if keys == list(self.by_key):
            return list(self)
        old = self.by_key
        self.by_key = {key: old.pop(key) if key in old else self._build(key) for key in keys}
        for widget in old.values():
            discard(widget)
        if self._layout is not None:
            while self._layout.takeAt(0):
                pass
            for widget in self:
                self._layout.addWidget(widget)
        for widget in self:
            if widget.parentWidget():
                widget.show()
        return list(self)
