"""The notebook's contents: its pages by kind, and the prepared Moments."""

from itertools import groupby

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rhun_desktop.model.grammar import searchable
from rhun_desktop.model.notebook import FIRST_PAGE
from rhun_desktop.model.table import Table
from rhun_desktop.text.search import Place
from rhun_ui.art.theme import colours, font
from rhun_ui.widgets.fields import Filter
from rhun_ui.widgets.layout import column
from rhun_ui.widgets.text import tip
from rhun_ui.widgets.updating import skip_if_same

FIRST = Place("page", "")
Listed = tuple[str, Place]  # under that heading


class Contents(QWidget):
    chosen = Signal(object)  # a Place

    def __init__(self) -> None:
        super().__init__()
        self._listed: list[Listed] = []
        self._rows: list[Place | None] = []  # None for a heading
        self._current = FIRST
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
        pages = [(page.kind.upper(), Place("page", page.title)) for page in table.pages]
        prepared = [("PREPARED MOMENTS", Place("prepared", each.name)) for each in table.prepared]
        self._current = current
        self._show((pages, prepared))
        self._mark_current()

    @skip_if_same
    def _show(self, pages_and_prepared: tuple[list[Listed], list[Listed]]) -> None:
        pages, prepared = pages_and_prepared
        self._listed = [
            ("", FIRST),
            *sorted(pages, key=lambda each: (each[0], searchable(each[1].key))),
            *prepared,
        ]
        self._filter.offer_for(len(self._listed))
        self._fill()

    def _fill(self) -> None:
        wanted = (each for each in self._listed if self._filter.passes(each[0], each[1].key or FIRST_PAGE))
        self._rows = []
        with QSignalBlocker(self._list):
            self._list.clear()
            for heading, group in groupby(wanted, lambda each: each[0]):
                if heading:
                    item = QListWidgetItem(heading, self._list)
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                    item.setFont(font(11.5, True))
                    item.setForeground(QColor(colours().gold))
                    self._rows.append(None)
                for _, place in group:
                    QListWidgetItem(place.key or FIRST_PAGE, self._list).setToolTip(tip(place.key))
                    self._rows.append(place)
        self._mark_current()

    def _mark_current(self) -> None:
        row = self._rows.index(self._current) if self._current in self._rows else -1
        if row != self._list.currentRow():
            with QSignalBlocker(self._list):
                self._list.setCurrentRow(row)

    def _choose(self, row: int) -> None:
        if row >= 0 and self._rows[row]:
            self.chosen.emit(self._rows[row])
