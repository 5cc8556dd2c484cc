"""The frame of every dialog, and the file choosers."""

import os
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError
from PySide6 import QtWidgets
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from rhun_desktop import FileError, Refusal
from rhun_desktop.model.faults import explain
from rhun_desktop.model.grammar import clipped
from rhun_desktop.storage import places
from rhun_ui.art.theme import colours, px
from rhun_ui.widgets.controls import Button, Run
from rhun_ui.widgets.fields import ignore_wheel
from rhun_ui.widgets.focus import move_focus
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, column, room_on_screen, row, scrolled
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import Elided, Label, literal_title

RHUN_FILES = "Rhun files (*.rhun.json *.rhun*.json);;All files (*)"


class Dialog(QDialog):
    """Show it with `open()`. It changes nothing until one of its buttons is pressed."""

    def __init__(self, parent: QWidget | None, title: str, width: int = 440, height: int = 0) -> None:
        """Without a `height` it is as tall as its body, up to the screen."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(literal_title(clipped(title, 100)))
        self._wanted = QSize(px(width), px(height))
        self._body: QWidget | None = None
        self._panel = Panel(column(margin=4))
        self.error = Label(colour=colours().alert, wrap=True)
        self._aside = row()
        self._buttons = row()
        self._footer = Flow(boxed(self._aside), boxed(self._buttons), spread=True)
        title_label = Elided(title, 20, bold=True, display=True)
        self.setLayout(
            column(title_label, self._panel, self.error, self._footer, gap=8, margin=12, grow=self._panel)
        )
        self._aside.addSpacing(1)
        self.error.hide()

    def set_body(self, body: QLayout, scrolls: bool = True) -> None:
        body.setContentsMargins(*[px(10)] * 4)
        self._body = boxed(body)
        self._panel.layout().addWidget(scrolled(self._body) if scrolls else self._body)  # type: ignore[union-attr]

    def add_button(self, text: str, submit: Run, primary: bool = False) -> Button:
        """The dialog closes after `submit`, unless that raises an error for the user to read."""
        button = Button(text, lambda: self.submit(submit), "primary" if primary else "")
        self._buttons.addWidget(button)
        if primary:
            button.setDefault(True)
        return button

    def add_closing(self, text: str, then: Run, primary: bool = False) -> Button:
        """A button that closes the dialog first, so that `then` may open another."""
        button = self.add_button(text, lambda: None, primary)
        button.clicked.connect(lambda: then())
        if primary:
            button.setFocus()
        return button

    def add_cancel(self, text: str = "Cancel") -> Button:
        button = Button(text, self.reject)
        self._buttons.addWidget(button)
        return button

    def add_aside(self, text: str, run: Run) -> Button:
        """A button on the left that leaves the dialog open."""
        button = Button(text, run)
        self.put_aside(button)
        return button

    def put_aside(self, widget: QWidget) -> None:
        self._aside.addWidget(widget)

    def put_last(self, button: Button) -> None:
        """The main button, where it does not close the dialog by itself."""
        self._buttons.addWidget(button)
        button.setDefault(True)

    def complain(self, fault: str) -> None:
        before = 0 if self.error.isHidden() else self.error.height() + px(8)
        self.error.setText(fault)
        self.error.setVisible(bool(fault))
        if fault:
            announce(self, fault)
        after = self.error.heightForWidth(self.width() - px(24)) + px(8) if fault else 0
        if self.isVisible():  # grow, so that the message does not push the body out of sight
            self.resize(
                self.width(),
                min(self.height() + after - before, max(self.height(), room_on_screen(self).height())),
            )

    def submit(self, submit: Run) -> None:
        try:
            submit()
        except (Refusal, FileError) as error:
            self.complain(str(error))
        except ValidationError as error:
            self.complain(explain(error, None))
        else:
            self.accept()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def setVisible(self, visible: bool) -> None:
        if visible and not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.resize(self._fitted())
        super().setVisible(visible)

    def paintEvent(self, event: QPaintEvent) -> None:
        """An edge, since some Wayland desktops draw none and the window behind is the same colour."""
        with QPainter(self) as painter:
            painter.setPen(QColor(colours().faint))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _fitted(self) -> QSize:
        room = room_on_screen(self)
        width, height = min(self._wanted.width(), room.width()), self._wanted.height()
        if not height and self._body:
            self._body.ensurePolished()
            inner = self._body.heightForWidth(width - px(32)) if self._body.hasHeightForWidth() else 0
            height = (inner or self._body.sizeHint().height()) + px(112)
        return QSize(width, min(height, room.height()))


def message(parent: QWidget | None, title: str, text: str, close: str = "OK") -> Dialog:
    """A dialog of plain text. Add any other buttons, then open it."""
    dialog = Dialog(parent, title, 500)
    label = Label(text, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.set_body(column(label, STRETCH))
    dialog.setAccessibleDescription(text)
    dialog.add_cancel(close)
    return dialog


def choose_to_open(
    parent: QWidget, title: str, start: Path, kinds: str, then: Callable[[Path], object]
) -> None:
    chooser = _chooser(parent, title, start, kinds, then)
    chooser.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFile)
    chooser.open()


def choose_folder(parent: QWidget, title: str, start: Path, then: Callable[[Path], object]) -> None:
    chooser = _chooser(parent, title, start, "", then)
    chooser.setFileMode(QtWidgets.QFileDialog.FileMode.Directory)
    chooser.setOption(QtWidgets.QFileDialog.Option.ShowDirsOnly)
    chooser.open()


def choose_to_save(
    parent: QWidget, title: str, suggested: Path, kinds: str, suffix: str, then: Callable[[Path], object]
) -> None:
    def with_suffix(path: Path) -> None:
        # Qt takes the end of "St. Maren" for a suffix, and Open would then hide the file.
        complete = os.path.exists(path) or path.suffix.lower() == suggested.suffix
        then(path if complete else places.free_path(path.parent, path.name, suffix=f".{suffix}"))

    chooser = _chooser(parent, title, suggested.parent, kinds, with_suffix)
    chooser.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
    chooser.setDefaultSuffix(suffix)
    chooser.selectFile(suggested.name)
    chooser.open()


def _chooser(
    parent: QWidget, title: str, folder: Path, kinds: str, then: Callable[[Path], object]
) -> "QtWidgets.QFileDialog":
    chooser = QtWidgets.QFileDialog(
        parent, literal_title(title), str(folder if os.path.isdir(folder) else Path.home()), kinds
    )
    chooser.setViewMode(QtWidgets.QFileDialog.ViewMode.List)  # Qt's own dialog cuts its other columns short
    ignore_wheel(chooser)
    chooser.accepted.connect(lambda: then(Path(chooser.selectedFiles()[0])))
    chooser.finished.connect(chooser.deleteLater)
    return chooser
