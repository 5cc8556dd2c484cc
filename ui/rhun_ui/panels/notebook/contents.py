"""The notebook's contents: its pages by kind or by folder, and the prepared Moments."""

from collections import Counter
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import in_reading_order
from rhun_desktop.model.links import Directory, directory_of
from rhun_desktop.model.notebook import PreparedMoment
from rhun_desktop.model.table import Table
from rhun_desktop.rules.notebook import jotting_page
from rhun_desktop.text.place import Place
from rhun_ui.art.theme import colours, font
from rhun_ui.widgets.controls import Tabs
from rhun_ui.widgets.fields import Filter
from rhun_ui.widgets.layout import column, show_if
from rhun_ui.widgets.text import tip
from rhun_ui.widgets.updating import skip_if_same

_order = lru_cache(maxsize=2 * limits.PAGES)(in_reading_order)


class _Listed(NamedTuple):
    heading: str
    title: str
    place: Place
    also: str = ""  # more words to filter by


class _Names(NamedTuple):
    """All that the list depends on. It is quick to compare, as it must be after each few keys."""

    directory: Directory
    kinds: list[str]
    prepared: list[tuple[str, str]]


class Contents(QWidget):
    chosen = Signal(object)  # a Place

    def __init__(self) -> None:
        super().__init__()
        self._table = Table(heroes=())
        self._listed: list[_Listed] = []
        self._rows: list[Place | None] = []  # None for a heading
        self._current: Place | None = None
        self._is_grouping_chosen = False
        self._filter = Filter("Filter the notebook")
        self._grouping = Tabs("Group the pages", ("By kind", "By folder"), pills=True)
        self._list = QListWidget()
        self._list.setAccessibleName("Contents")
        self._list.setProperty("paper", True)
        self._list.setFont(font())
        self._list.setUniformItemSizes(True)
        self._list.setMouseTracking(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._choose)
        self._list.itemEntered.connect(_give_tip)
        self._filter.textChanged.connect(self._fill)
        self._filter.returnPressed.connect(self._choose_first)
        self._grouping.currentChanged.connect(self._regroup)
        self.setLayout(column(self._filter, self._grouping, self._list, gap=4))
        self.setFocusProxy(self._list)

    def show_table(self, table: Table, current: Place) -> None:
        self._table, self._current = table, current
        kinds, prepared = (
            [each.kind for each in table.pages],
            [(each.id, _title_of(each)) for each in table.prepared],
        )
        self._show(_Names(directory_of(table.pages, table.pictures), kinds, prepared))
        self._mark_current()

    @skip_if_same
    def _show(self, names: _Names) -> None:
        in_folders = sum(bool(page.folder) for page in self._table.pages)
        of_a_kind = sum(map(bool, names.kinds))
        show_if(self._grouping, in_folders and of_a_kind)
        if not (self._is_grouping_chosen and in_folders and of_a_kind):
            with QSignalBlocker(self._grouping):
                self._grouping.setCurrentIndex(in_folders > of_a_kind)
        self._list_anew()

    def _regroup(self) -> None:
        self._is_grouping_chosen = True
        self._list_anew()

    def _list_anew(self) -> None:
        table, by_folder = self._table, self._grouping.currentIndex() == 1
        titles = Counter(page.title for page in table.pages)
        pages = [
            _Listed(
                (page.folder.replace("/", " / ") if by_folder else page.kind).upper(),
                f"{page.title} · {page.folder}"
                if page.folder and titles[page.title] > 1 and not by_folder
                else page.title,
                Place("page", page.id),
                " ".join((page.kind, page.folder, *page.aliases)),
            )
            for page in table.pages or [jotting_page(table)]
        ]
        self._listed = sorted(
            pages, key=lambda each: (_order(each.heading), each.heading, _order(each.title))
        )
        self._listed += [
            _Listed("PREPARED MOMENTS", _title_of(each), Place("prepared", each.id))
            for each in table.prepared
        ]
        self._filter.offer_for(len(self._listed))
        self._fill()

    def _fill(self) -> None:
        wanted = (each for each in self._listed if self._filter.passes(each.heading, each.title, each.also))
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
                entries = list(group)
                self._list.addItems([each.title for each in entries])
                self._rows += [each.place for each in entries]
        self._mark_current()

    def _mark_current(self) -> None:
        row = self._rows.index(self._current) if self._current and self._current in self._rows else -1
        if row != self._list.currentRow():
            with QSignalBlocker(self._list):
                self._list.setCurrentRow(row)

    def _choose(self, row: int) -> None:
        if row >= 0 and self._rows[row]:
            self.chosen.emit(self._rows[row])

    def _choose_first(self) -> None:
        if first := next(filter(None, self._rows), None):
            self.chosen.emit(first)


def _give_tip(item: QListWidgetItem) -> None:
    """Not before it is pointed at, since there may be thousands."""
    item.setToolTip(tip(item.text()))


def _title_of(moment: PreparedMoment) -> str:
    return f"{moment.name} · played" if moment.played else moment.name
