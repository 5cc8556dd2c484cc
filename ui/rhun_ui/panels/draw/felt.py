"""The cloth on which a draw lies, with its total."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QRadialGradient
from PySide6.QtWidgets import QWidget

from rhun_ui.art.canvas import blank
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import look_cache, px
from rhun_ui.art.tokens import mix
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.present.draw import ShownDraw
from rhun_ui.widgets.layout import STRETCH, boxed, column, row, show_if
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.text import CENTRE, Elided, Label, width_of, write
from rhun_ui.widgets.updating import skip_if_same

_CLOTH = {"success": "#1e4a39", "failure": "#4d2a1b"}
_UNDECIDED = "#28324a"


class TotalLabel(Label):
    """Tab stops on it, so that it can be heard."""

    def __init__(self, size: float) -> None:
        super().__init__("", size, bold=True)
        self.setAlignment(CENTRE)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(px(size * 1.3))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            write(painter, self.rect(), self.text(), self.font(), self.colour)
            paint_focus(painter, self, colour=DARK.focus)

    def sizeHint(self) -> QSize:
        return QSize(width_of(self.text(), self.font()) + px(8), self.height())


class Felt(QWidget):
    """Whoever builds one lays out its four parts, or has `put_words_beside` do it."""

    def __init__(self, drawn: DrawnRow, total: TotalLabel, title: Elided, detail: Elided) -> None:
        super().__init__()
        self.drawn, self.total, self.title, self.detail = drawn, total, title, detail
        self._cloth = _UNDECIDED
        self._compact = False

    def put_words_beside(self, width: int, margin: int) -> None:
        self._compact = True
        for label in (self.title, self.detail):
            label.setAlignment(CENTRE)
        words = boxed(column(STRETCH, self.total, self.title, self.detail, STRETCH, gap=0))
        words.setMinimumWidth(width)
        self.setLayout(row(self.drawn, words, gap=0, margin=margin, grow=self.drawn))

    @skip_if_same
    def show_draw(self, draw: ShownDraw) -> None:
        standing = draw.standing
        self.drawn.show_tokens(draw)
        self.total.setText(standing.total)
        self.total.set_colour(standing.colour)
        self.total.setAccessibleName(draw.spoken)
        self.title.setText(standing.title)
        self.title.set_colour(standing.colour if standing.outcome or self._compact else DARK.text)
        self.detail.setText(standing.detail)
        show_if(self.total, standing.total)
        show_if(self.detail, standing.detail)
        show_if(self.drawn, draw.tokens or draw.places or not self._compact)
        self._lay_cloth(_CLOTH.get(standing.outcome, _UNDECIDED))

    @skip_if_same
    def _lay_cloth(self, colour: str) -> None:
        self._cloth = colour
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        cloth = _cloth(self.size(), self.devicePixelRatioF(), self._cloth)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, cloth)


@look_cache(12)
def _cloth(size: QSize, ratio: float, colour: str) -> QPixmap:
    pixmap = blank(size, ratio)
    box = QRectF(0, 0, size.width(), size.height())
    light = QRadialGradient(0.5, 0.45, 0.75)
    light.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    light.setColorAt(0, QColor(colour))
    light.setColorAt(1, mix(colour, "#000000", 0.35))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(light)
        painter.drawRoundedRect(box, px(9), px(9))
    return pixmap
