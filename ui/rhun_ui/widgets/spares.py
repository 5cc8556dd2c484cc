"""Widgets kept ready, since building one takes longer than a click may."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rhun_ui.widgets.layout import show_if

Part = TypeVar("Part", bound=QWidget)

_AFTER_THE_START, _BETWEEN = 150, 5  # ms


def when_idle(owner: QWidget, steps: Iterator[object]) -> None:
    """Take one step at a time, soon after `owner` is built, so that no click waits for more than one."""

    def step() -> None:
        for _ in steps:
            QTimer.singleShot(_BETWEEN, owner, step)
            return

    def begin(tries: int) -> None:
        window = owner.window().windowHandle()
        if tries and not (window and window.isExposed()):  # the first picture goes first
            QTimer.singleShot(_AFTER_THE_START, owner, lambda: begin(tries - 1))
        else:
            step()

    QTimer.singleShot(_AFTER_THE_START, owner, lambda: begin(10))


def warm_up(widget: QWidget) -> None:
    """Do what Qt would put off until it is first shown. With a parent, Qt would make room for it there."""
    assert not widget.parent()
    widget.grab()


class Spares(Generic[Part]):
    def __init__(self, parent: QWidget, build: Callable[[], Part]) -> None:
        self._parent, self._build = parent, build
        self.ready: list[Part] = []

    def take(self) -> Part:
        return self.ready.pop() if self.ready else self._build()

    def give_back(self, part: Part) -> None:
        show_if(part, False)
        self.ready.append(part)

    def stock(self, fill: Callable[[Part], object] = lambda _: None) -> Part:
        fill(part := self._build())
        warm_up(part)
        part.setParent(self._parent)
        self.give_back(part)
        return part
