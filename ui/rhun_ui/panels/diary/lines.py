"""The diary's lines under their headings. Each row is as tall as its text."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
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
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QTextLayout, QTextOption
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rhun_desktop.model.line import Line
from rhun_desktop.model.links import directory_of
from rhun_desktop.model.mentions import Mention, mentions_in
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Catalogue, Token
from rhun_desktop.model.words import Face
from rhun_desktop.text.diary import Diary, is_story
from rhun_ui.art.theme import BODY, SMALL, colours, font, look_cache, px
from rhun_ui.widgets.text_box import qt_length
from rhun_ui.widgets.token_button import token_pixmap

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_TOKEN, _WIDEST = 30, 860


class ShownLine(NamedTuple):
    style: str  # evening, scene, note, success, failure, story, bookkeeping or struck
    text: str
    line: str = ""  # its id in the journal
    tokens: tuple[tuple[Token, Face], ...] = ()
    private: bool = False
    links: tuple[Mention, ...] = ()


def rows_of(
    diary: Diary, lines: Sequence[tuple[int, Line]], table: Table, bookkeeping: bool
) -> list[ShownLine]:
    """`lines` have their numbers, which rise."""
    rows = []
    directory = directory_of(table.pages, table.pictures)
    evenings = iter(diary.evenings)
    evening = None
    scene = None
    for number, entry in lines:
        if not evening or number not in evening.lines:
            evening = next(each for each in evenings if number in each.lines)
            scene = None
            rows.append(ShownLine("evening", evening.title))
        if scene != (entry.day, entry.scene):
            scene = (entry.day, entry.scene)
            rows.append(ShownLine("scene", f"Day {entry.day} · {entry.scene.title()} Scene"))
        style = "struck" if bookkeeping and diary.is_struck(entry) else _style(entry)
        drawn = () if style == "struck" else _drawn(entry, table.tokens)
        if style == "note":
            rows.append(
                ShownLine(
                    style, entry.text, entry.id, (), entry.private, tuple(mentions_in(entry.text, directory))
                )
            )
        else:
            rows.append(ShownLine(style, entry.marked_text, entry.id, drawn, entry.private))
    return rows


def _drawn(entry: Line, tokens: Catalogue) -> tuple[tuple[Token, Face], ...]:
    faces: Iterable[Face] = chain(entry.facts.faces, repeat("front"))
    slots = zip(entry.facts.tokens, faces, strict=False)
    return tuple((tokens[token], face) for token, face in slots if token in tokens)


def _style(entry: Line) -> str:
    if entry.is_result:
        return str(entry.facts.outcome)
    if entry.mark == "note":
        return "note"
    return "story" if is_story(entry) else "bookkeeping"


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
    height: int


@look_cache(2000)
def _layout(row: ShownLine, width: int) -> _Layout:
    face = {
        "evening": font(19, True, True),
        "scene": font(SMALL, True),
        "bookkeeping": font(SMALL),
        "struck": font(SMALL),
    }.get(row.style, font(BODY, bold=row.style in ("success", "failure")))
    above, below = {
        "evening": (14, 0),
        "scene": (8, 2),
        "note": (9, 9),
        "bookkeeping": (2, 2),
        "struck": (2, 2),
    }.get(row.style, (4, 4))
    left = px({"evening": 6, "scene": 6, "note": 18}.get(row.style, 12))
    room = QRect(left, px(above), max(px(60), width - left - px(64 if row.private else 10)), 100_000)
    words = _wrapped(row, face, room.width())
    text = QRect(room)
    text.setHeight(math.ceil(words.boundingRect().height()))
    step = px(_TOKEN + 3)
    across = max(1, room.width() // step)
    tokens = [
        QRect(
            left + place % across * step,
            text.bottom() + px(4) + place // across * step,
            px(_TOKEN),
            px(_TOKEN),
        )
        for place in range(len(row.tokens))
    ]
    return _Layout(words, text, tokens, (tokens[-1] if tokens else text).bottom() + 1 + px(below))


def _wrapped(row: ShownLine, face: QFont, width: int) -> QTextLayout:
    face = QFont(face)
    face.setStrikeOut(row.style == "struck")
    words = QTextLayout(row.text.replace("\n", "\N{LINE SEPARATOR}"), face)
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
        box = QRect(px(6), px(2), self._width() - px(8), layout.height - px(4))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(option.rect.topLeft())
        painter.setPen(Qt.PenStyle.NoPen)
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        if row.style == "note" or chosen:
            ground = c.wither_ground if row.private else c.raised
            painter.setBrush(QColor(c.gold_ground if chosen else ground))
            painter.drawRoundedRect(
                box if row.style == "note" else QRect(0, 0, self._width(), layout.height), px(6), px(6)
            )
        if row.style == "note":
            painter.setBrush(QColor(c.wither if row.private else c.gold_fill))
            painter.drawRoundedRect(QRect(box.x(), box.y(), px(3), box.height()), 1.5, 1.5)
        inks = {
            "scene": c.gold,
            "success": c.good,
            "failure": c.alert,
            "bookkeeping": c.muted,
            "struck": c.muted,
        }
        painter.setPen(QColor(inks.get(row.style, c.text)))
        layout.words.draw(painter, layout.text.topLeft())
        for (token, face_up), place in zip(row.tokens, layout.tokens, strict=True):
            painter.drawPixmap(
                place.topLeft(), token_pixmap(token, face_up, place.width(), self._view.devicePixelRatioF())
            )
        if row.private:
            painter.setFont(font(11.5, True))
            painter.setPen(QColor(c.wither))
            painter.drawText(
                QRect(0, layout.text.y(), box.right() - px(8), px(18)), Qt.AlignmentFlag.AlignRight, "Private"
            )
        painter.restore()


class DiaryList(QListView):
    followed = Signal(str)  # a link, to the page with this id

    def __init__(self) -> None:
        super().__init__()
        self._model = _Rows(self)
        self._model.rows = []
        self.setAccessibleName("Journal")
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
        if rows != self.rows:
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
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum() - self._from_end)

    def _note_place(self, value: int) -> None:
        self._from_end = self.verticalScrollBar().maximum() - value
