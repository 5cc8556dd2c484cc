"""Labels and tooltips in which a name such as <b>Al</b> stays what it is."""

from html import escape

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from rhun_ui.art.theme import BODY, SMALL, colours, font, px

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def tip(*paragraphs: str, title: str = "") -> str:
    parts = [escape(part, quote=False).replace("\n", "<br>") for part in paragraphs if part]
    if title:
        parts.insert(0, f"<b>{escape(title, quote=False)}</b>")
    body = "".join(f'<p style="margin: 2px 0">{part}</p>' for part in parts)
    return f"<qt>{body}</qt>" if parts else ""


def set_tip(widget: QWidget, *paragraphs: str, title: str = "") -> None:
    """A tooltip. A screen reader gets the first paragraph; without one it would read the markup."""
    words = tip(*paragraphs, title=title)
    if words != widget.toolTip():
        widget.setToolTip(words)
        widget.setAccessibleDescription(next(filter(None, paragraphs), title))


def literal(text: str) -> str:
    """For buttons, menus and tabs, where a single & would mark a shortcut."""
    return text.replace("&", "&&")


def literal_title(text: str) -> str:
    """For a window's title, where [*] would stand for the mark of unsaved changes."""
    return text.replace("[*]", "[*][*]")


def write(
    painter: QPainter, rect: QRect, text: str, face: QFont, colour: str, align: Qt.AlignmentFlag = CENTRE
) -> None:
    """Paint one line of text, elided to fit."""
    metrics = QFontMetrics(face)
    if len(text) > 2 and width_of(text, face) > rect.width():
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    left = rect.x()
    if align & Qt.AlignmentFlag.AlignHCenter:
        left += (rect.width() - width_of(text, face)) // 2
    elif align & Qt.AlignmentFlag.AlignRight:
        left += rect.width() - width_of(text, face)
    # Centred on the capitals: some typefaces claim so much room above them that a y would lose its tail.
    baseline = rect.y() + round((rect.height() + metrics.capHeight()) / 2)
    painter.setFont(face)
    painter.setPen(QColor(colour))
    painter.drawText(left, baseline, text)


def width_of(text: str, face: QFont) -> int:
    return QFontMetrics(face).horizontalAdvance(text)


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        size: float = BODY,
        colour: str = "",
        *,
        bold: bool = False,
        display: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font(size, bold, display))
        self.colour = colours().text
        self.set_colour(colour or self.colour)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(px(40))  # or one long word would widen the whole panel
        self.setText(text)

    def set_colour(self, colour: str) -> None:
        if colour != self.colour:
            self.colour = colour
            palette = self.palette()
            palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
            self.setPalette(palette)


class Elided(Label):
    """One line that takes the width it is given. The tooltip has the whole text."""

    def __init__(
        self,
        text: str = "",
        size: float = BODY,
        colour: str = "",
        *,
        bold: bool = False,
        display: bool = False,
    ) -> None:
        self._text = ""
        self.about = ""  # follows the text in the tooltip
        super().__init__(text, size, colour, bold=bold, display=display)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(max(px(size * 1.35), 1))
        self.setAccessibleDescription(" ")  # or the tooltip would be read after the same text

    def setText(self, text: str) -> None:

        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.setToolTip(tip(text, self.about))
            self.update()

    def text(self) -> str:
        return self._text

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            write(painter, self.contentsRect(), self.text(), self.font(), self.colour, self.alignment())


def heading(text: str) -> Label:
    label = Label(text, 11.5, colours().gold, bold=True)
    face = QFont(label.font())
    face.setCapitalization(QFont.Capitalization.AllUppercase)
    face.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 112)
    label.setFont(face)
    return label


def hint(text: str = "") -> Label:
    return Label(text, SMALL, colours().muted, wrap=True)
