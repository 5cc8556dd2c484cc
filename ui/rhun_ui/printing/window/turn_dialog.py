"""The pause between the fronts and the backs, when the sheets are turned by hand."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rhun_ui.art.theme import px
from rhun_ui.printing.page import turning
from rhun_ui.printing.page.ink import WHITE, panel
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.text import Label, hint

_BORDER = 3  # mm


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(px(270))

    def paintEvent(self, event: QPaintEvent) -> None:
        paper = QRectF(0, 0, turning.SIZE.width() + 2 * _BORDER, turning.SIZE.height() + 2 * _BORDER)
        scale = min(self.width() / paper.width(), self.height() / paper.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(scale, scale)
            painter.translate(-paper.center())
            panel(painter, paper, WHITE, radius=2)
            painter.translate(_BORDER, _BORDER)
            turning.paint_steps(painter)


class TurnDialog(Dialog):
    def __init__(self, parent: QWidget, print_backs: Callable[[], bool]) -> None:
        super().__init__(parent, "Turn the stack", 740)
        wait = "Wait until all the fronts are printed."
        self.setAccessibleDescription(" ".join((wait, *turning.STEPS, turning.WHICH_WAY_UP)))
        self.set_body(column(Label(wait, wrap=True), _Picture(), hint(turning.WHICH_WAY_UP)))
        self.add_cancel("Leave the backs blank")
        # It stays open after a failure, or the fronts would have to be printed again.
        again = "The backs were not printed. Check the printer, then try again."
        backs = Button("Print the backs", kind="primary")
        backs.clicked.connect(lambda: self.accept() if print_backs() else self.complain(again))
        self.put_last(backs)
        backs.setFocus()
