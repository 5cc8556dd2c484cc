"""One page at a time, painted by the same code that prints it."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QWidget

from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.printing.page.output import picture
from rhun_ui.printing.page.paper import Printout
from rhun_ui.printing.page.text import dotted
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.fields import Check
from rhun_ui.widgets.layout import Flow, Panel, boxed, column, row, scrolled
from rhun_ui.widgets.text import CENTRE, Label

_MARGIN = 8
_ZOOMED = 5  # pixels to the millimetre, at normal text size


class SidePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.printout: Printout | None = None
        self.number = 0
        self._message = ""
        self._image = QImage()

    def show_page(self, printout: Printout | None, number: int, message: str) -> None:
        self.printout = printout
        self.number = number
        self._message = message
        self._image = QImage()
        self.setAccessibleName(f"Preview: {message}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        with QPainter(self) as painter:
            if not self.printout:
                painter.setFont(font())
                painter.setPen(QColor(colours().muted))
                painter.drawText(room, CENTRE | Qt.TextFlag.TextWordWrap, self._message)
            elif not room.isEmpty():
                paper = self.printout.paper.size
                size = paper.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio).toSize()
                pixels = size.expandedTo(QSize(1, 1)) * self.devicePixelRatioF()
                if self._image.size() != pixels:
                    self._image = picture(self.printout, self.number, pixels)
                sheet = QRect(QPoint(), size)
                sheet.moveCenter(room.center())
                painter.fillRect(sheet.adjusted(-1, -1, 1, 1), QColor(colours().line))
                painter.drawImage(sheet, self._image)


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.page = SidePreview()
        self._area = scrolled(self.page)
        self._area.setAccessibleName("Zoomed page")
        self._previous = self._arrow("‹", -1, "Previous page", Qt.Key.Key_PageUp)
        self._next = self._arrow("›", 1, "Next page", Qt.Key.Key_PageDown)
        self._where = Label(size=SMALL, colour=colours().muted)
        self._zoom = Check("Zoom in")
        self._zoom.toggled.connect(self._size_page)
        frame = Panel(column(self._area, margin=2), "raised")
        bar = Flow(boxed(row(self._previous, self._next, self._where)), self._zoom, spread=True)
        self.setLayout(column(frame, bar, grow=frame))

    def show_nothing(self, why: str) -> None:
        self.page.show_page(None, 0, why)
        self._where.setText("")
        for button in (self._previous, self._next):
            button.set_enabled(False)
        self._size_page()

    def _arrow(self, sign: str, step: int, name: str, key: Qt.Key) -> Button:
        keys = QKeySequence(key)
        QShortcut(keys, self).activated.connect(lambda: self._turn(step))
        button = Button(sign, lambda: self._turn(step), about=f"{name} ({keys.toString()})", small=True)
        button.setAccessibleName(name)
        button.setFont(font(17, bold=True))
        button.setFixedSize(px(28), px(26))
        return button

    def _turn(self, step: int) -> None:
        if self.page.printout:
            self.show_printout(self.page.printout, self.page.number + step)

    def show_printout(self, printout: Printout, number: int) -> None:
        last = len(printout.pages) - 1
        number = max(0, min(number, last))
        self._where.setText(dotted(f"{number + 1} of {last + 1}", printout.side(number)))
        self.page.show_page(printout, number, f"Page {self._where.text()}")
        self._previous.set_enabled(number > 0)
        self._next.set_enabled(number < last)
        self._size_page()

    def _size_page(self) -> None:
        printout = self.page.printout
        self._zoom.setEnabled(printout is not None)
        zoomed = (printout.paper.size * px(_ZOOMED)).toSize() if printout and self._zoom.isChecked() else None
        self.page.setMinimumSize(zoomed or QSize(0, 0))
        self._area.setFocusPolicy(Qt.FocusPolicy.StrongFocus if zoomed else Qt.FocusPolicy.NoFocus)
