"""Widgets kept ready, since building one takes longer than a click may."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from rhun_ui.widgets.layout import laid_out_once, show_if

Part = TypeVar("Part", bound=QWidget)

_AFTER_THE_START, _BETWEEN = 150, 5  # ms


def when_idle(owner: QWidget, steps: Iterator[object]) -> None:
    """Take one step at a time, soon after `owner` is built, so that no click waits for more than one."""

    def step() -> None:
        owner.style()  # PySide builds that class at its first use, which takes two frames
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
    """Do what Qt would put off until it is first shown. It must be hidden."""
    widget.ensurePolished()
    if (parent := widget.parentWidget()) and parent.isVisible():
        # Shown out of sight: to paint a hidden widget, Qt lays out the window with all its parents shown.
        with laid_out_once(widget):
            widget.move(0, -10_000)
            widget.show()
            widget.grab()
            widget.hide()


class Spares(Generic[Part]):
    def __init__(self, parent: QWidget, build: Callable[[], Part]) -> None:
        self._parent, self._build = parent, build
        self.ready: list[Part] = []

    def take(self) -> Part:
        if self.ready:
            return self.ready.pop()
        (part := self._build()).setParent(self._parent)
        part.hide()
        return part

    def give_back(self, part: Part) -> None:
        show_if(part, False)
        self.ready.append(part)

    def stock(self, fill: Callable[[Part], object] = lambda _: None) -> Part:
        (part := self._build()).setParent(self._parent)
        self.give_back(part)
        fill(part)
        return part
