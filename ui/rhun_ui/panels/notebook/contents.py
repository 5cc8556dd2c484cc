"""The notebook's contents: its pages by kind, and the prepared Moments."""

from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.table import Table
from rhun_desktop.rules.notebook import jotting_page
from rhun_desktop.text.search import Place
from rhun_ui.art.theme import colours, font
from rhun_ui.widgets.fields import Filter
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.text import tip
from rhun_ui.widgets.updating import skip_if_same


class _Listed(NamedTuple):
    heading: str
    title: str
    place: Place


class Contents(QWidget):
    chosen = Signal(object)  # a Place

    def __init__(self) -> None:
        super().__init__()
        self._listed: list[_Listed] = []
        self._rows: list[Place | None] = []  # None for a heading
        self._current: Place | None = None
        self._filter = Filter("Filter the notebook")
        self._list = QListWidget()
        self._list.setAccessibleName("Contents")
        self._list.setProperty("paper", True)
        self._list.setFont(font())
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._choose)
        self._filter.textChanged.connect(self._fill)
        self.setLayout(column(self._filter, self._list, gap=4))
        self.setFocusProxy(self._list)

    def show_table(self, table: Table, current: Place) -> None:
        pages = [
            _Listed(page.kind.upper(), page.title, Place("page", page.id))
            for page in table.pages or [jotting_page(table)]
        ]
        prepared = [
            _Listed("PREPARED MOMENTS", each.name, Place("prepared", each.id)) for each in table.prepared
        ]
        self._current = current
        self._show((pages, prepared))
        self._mark_current()

    @skip_if_same
    def _show(self, pages_and_prepared: tuple[list[_Listed], list[_Listed]]) -> None:
        pages, prepared = pages_and_prepared
        self._listed = [
            *sorted(pages, key=lambda each: (each.heading, searchable(each.title))),
            *prepared,
        ]
        self._filter.offer_for(len(self._listed))
        self._fill()

    def _fill(self) -> None:
        wanted = (each for each in self._listed if self._filter.passes(each.heading, each.title))
        self._rows = []
        with QSignalBlocker(self._list):
            self._list.clear()
            for heading, group in groupby(wanted, lambda each: each.heading):
                if heading:
                    item = QListWidgetItem(heading, self._list)
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                    item.setFont(font(11.5, True))
                    item.setForeground(QColor(colours().gold))
                    self._rows.append(None)
                for _, title, place in group:
                    QListWidgetItem(title, self._list).setToolTip(tip(title))
                    self._rows.append(place)
        self._mark_current()

    def _mark_current(self) -> None:
        row = self._rows.index(self._current) if self._current and self._current in self._rows else -1
        if row != self._list.currentRow():
            with QSignalBlocker(self._list):
                self._list.setCurrentRow(row)

    def _choose(self, row: int) -> None:
        if row >= 0 and self._rows[row]:
            self.chosen.emit(self._rows[row])
