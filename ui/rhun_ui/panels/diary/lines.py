"""The diary's lines under their headings. Each row is as tall as its text."""

import math
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QResizeEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rhun_desktop.model.mentions import Mention
from rhun_ui.art.theme import SMALL, colours, font, italic, look_cache, px
from rhun_ui.present.story import ShownLine
from rhun_ui.widgets.text import LEFT, RIGHT, width_of, write
from rhun_ui.widgets.text_box import qt_length
from rhun_ui.widgets.token_button import token_pixmap

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_TOKEN, _WIDEST = 30, 720
_CARDS = ("success", "failure")
_ROOM = {
    "evening": (16, 2),
    "scene": (10, 3),
    "note": (5, 6),
    "story": (3, 4),
    "success": (11, 11),
    "failure": (11, 11),
}


class _Rows(QAbstractListModel):
    rows: list[ShownLine]

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        said = f"Taken back: {row.text}" if row.style == "struck" else row.text
        if row.private:
            said = f"Private: {said}"
        return said if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole) else None


class _Layout(NamedTuple):
    words: QTextLayout
    text: QRect
    tokens: list[QRect]
    detail: QRect
    height: int


@look_cache(2000)
def _layout(row: ShownLine, width: int) -> _Layout:
    is_card = row.style in _CARDS
    face = {
        "evening": font(22, True, True),
        "scene": font(15, True, True),
        "note": font(15.5, display=True),
        "story": italic(14),
    }.get(row.style, font(14.5, True, True) if is_card else font(SMALL))
    above, below = _ROOM.get(row.style, (2, 2))
    left = px(14 if is_card else 6)
    right = px(74 if is_card else 56 if row.private else 6)
    text = QRect(left, px(above), max(px(60), width - left - right), 0)
    words = _wrapped(row, face, text.width())
    text.setHeight(math.ceil(words.boundingRect().height()))
    step, inside = px(_TOKEN + 3), width - 2 * left
    across = max(1, inside // step)
    tokens = [
        QRect(
            left + place % across * step,
            text.bottom() + px(4) + place // across * step,
            px(_TOKEN),
            px(_TOKEN),
        )
        for place in range(len(row.tokens))
    ]
    last = tokens[-1] if tokens else text
    detail = QRect(left, last.y(), inside, px(_TOKEN))
    if row.detail and (
        not tokens or last.right() + px(6) + width_of(row.detail, font(SMALL)) > detail.right()
    ):
        last = detail = QRect(left, last.bottom() + px(2), inside, px(17))
    return _Layout(words, text, tokens, detail, last.bottom() + 1 + px(below))


def _wrapped(row: ShownLine, face: QFont, width: int) -> QTextLayout:
    face = QFont(face)
    face.setStrikeOut(row.style == "struck")
    words = QTextLayout((row.title or row.text).replace("\n", "\N{LINE SEPARATOR}"), face)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    words.setTextOption(option)
    words.setFormats([_as_link(row.text, link) for link in row.links])
    words.beginLayout()
    top = 0.0
    while (line := words.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    words.endLayout()
    return words


def _as_link(text: str, link: Mention) -> QTextLayout.FormatRange:
    part = QTextLayout.FormatRange()
    part.start = qt_length(text[: link.start])
    part.length = qt_length(text[link.start : link.end])
    part.format.setForeground(QColor(colours().gold))
    part.format.setFontUnderline(True)
    return part


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "DiaryList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, _layout(self._view.rows[index.row()], self._width()).height)

    def _width(self) -> int:
        return min(px(_WIDEST), self._view.viewport().width())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        c = colours()
        row = self._view.rows[index.row()]
        layout = _layout(row, self._width())
        inks = {"scene": c.gold, "success": c.good, "failure": c.alert}
        ground = {"success": c.good_ground, "failure": c.alert_ground}.get(row.style)
        box = (
            QRect(px(3), px(3), self._width() - px(6), layout.height - px(6))
            if ground
            else QRect(0, 0, self._width(), layout.height)
        )
        if option.state & QStyle.StateFlag.State_Selected:
            ground = c.gold_ground
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(option.rect.topLeft())
        if ground:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ground))
            painter.drawRoundedRect(box, px(8), px(8))
        is_loud = row.style in ("evening", "note", *_CARDS)
        painter.setPen(QColor(c.text if is_loud else inks.get(row.style, c.muted)))
        layout.words.draw(painter, layout.text.topLeft())
        ratio = self._view.devicePixelRatioF()
        for (token, face_up), place in zip(row.tokens, layout.tokens, strict=True):
            painter.drawPixmap(place.topLeft(), token_pixmap(token, face_up, place.width(), ratio))
        corner = QRect(0, layout.text.y(), box.right() - px(9), px(20))
        if row.style in _CARDS:
            write(painter, corner, row.style.title(), font(SMALL, True), inks[row.style], RIGHT)
            write(painter, layout.detail, row.detail, font(SMALL), c.muted, RIGHT if row.tokens else LEFT)
        elif row.private:
            write(painter, corner, "Private", font(11.5, True), c.wither, RIGHT)
        painter.restore()


class DiaryList(QListView):
    followed = Signal(str)  # a link, to the page with this id

    def __init__(self, name: str) -> None:
        super().__init__()
        self._model = _Rows(self)
        self._model.rows = []
        self.setAccessibleName(name)
        self.setProperty("paper", True)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)  # so that rows are measured again at a new width
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(px(20))
        self.setMouseTracking(True)
        self._from_end = 0
        self.verticalScrollBar().setEnabled(False)  # the style sheet shows none that is disabled
        self.verticalScrollBar().rangeChanged.connect(self._keep_place)
        self.verticalScrollBar().valueChanged.connect(self._note_place)

    @property
    def rows(self) -> list[ShownLine]:
        return self._model.rows

    @property
    def chosen(self) -> ShownLine | None:
        return next((self.rows[index.row()] for index in self.selectedIndexes()), None)

    def show_rows(self, rows: list[ShownLine], to_end: bool) -> None:
        """It holds its distance from the end, so that earlier lines can be put in above."""
        from_end = 0 if to_end else self._from_end
        last_styles = [each.style for each in (*rows[-1:], *self.rows[-1:])]
        if last_styles == ["folded", "folded"] and rows[:-1] == self.rows[:-1]:
            self._model.rows = rows  # one more small step, which is the usual news
            self._model.dataChanged.emit(last := self._model.index(len(rows) - 1), last)
        elif rows != self.rows:
            self._model.beginResetModel()
            self._model.rows = rows
            self._model.endResetModel()
            self.doItemsLayout()
        self._from_end = from_end
        self._keep_place()

    def choose(self, line_id: str) -> None:
        for place, row in enumerate(self.rows):
            if row.line == line_id:
                self.setCurrentIndex(self._model.index(place))
                self.scrollTo(self.currentIndex(), QListView.ScrollHint.PositionAtCenter)
                self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.chosen:  # its buttons have appeared below, and it must stay under the pointer
            self._from_end = max(0, self._from_end + event.oldSize().height() - event.size().height())
        super().resizeEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        on_link = self._link_at(event.position().toPoint())
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if on_link else Qt.CursorShape.ArrowCursor
        )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and (
            page := self._link_at(event.position().toPoint())
        ):
            self.followed.emit(page)

    def _link_at(self, point: QPoint) -> str:
        index = self.indexAt(point)
        if not index.isValid() or not (row := self.rows[index.row()]).links:
            return ""
        layout = _layout(row, min(px(_WIDEST), self.viewport().width()))
        point = point - self.visualRect(index).topLeft() - layout.text.topLeft()
        for line in map(layout.words.lineAt, range(layout.words.lineCount())):
            if line.naturalTextRect().contains(point):
                at = line.xToCursor(point.x(), line.CursorPosition.CursorOnCharacter)
                for link, part in zip(row.links, layout.words.formats(), strict=True):
                    if part.start <= at < part.start + part.length:
                        return link.page.id
        return ""

    def _keep_place(self) -> None:
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum() - self._from_end)

    def _note_place(self, value: int) -> None:
        self._from_end = self.verticalScrollBar().maximum() - value
