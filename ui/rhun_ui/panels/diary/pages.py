"""The journal as the campaign's diary: read it by evening, search it, and write in it."""

from itertools import islice

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.evenings import Evening
from rhun_desktop.text.diary import Diary, Selection, is_story
from rhun_desktop.text.record import record_of
from rhun_ui.control.controller import Controller
from rhun_ui.panels.diary.book import Book
from rhun_ui.panels.diary.note_box import NoteBox
from rhun_ui.panels.diary.record import RecordView
from rhun_ui.present.story import rows_of
from rhun_ui.widgets.controls import Button, Tabs
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Check, Combo, Field
from rhun_ui.widgets.layout import Flow, boxed, column, settle_layouts, show_if, show_only

_PAGE = 300  # lines


class JournalParts(QWidget):
    """The pages themselves. Whoever shows them finds a place for the `filters` and the `recap` button."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._diary = Diary(controller.document.journal, controller.table.evenings)
        self._most = _PAGE
        self._search = Field("Search the journal", placeholder="Search")
        self._hero, self._evening, self._day = (
            Combo(name, ()) for name in ("Show hero", "Evening", "Show Day")
        )
        self._bookkeeping = Check("The full log", about="Every draw, Gain, Undo and correction.")
        self.filters = (self._search, self._hero, self._evening, self._day, self._bookkeeping)
        self.recap = Button("Recap…", self._export, about="An evening’s story, to read, copy or save.")
        self.note = NoteBox(controller)
        self._book = Book(controller, "Journal", self.note)
        self._earlier = Button("Show earlier lines", self._show_more, "link", small=True)
        self._evenings_listed: object = None
        self._evening.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._day.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._day.setMinimumContentsLength(16)
        self._evening.setMinimumContentsLength(19)  # measuring hundreds of evenings would be slow
        self._tabs = Tabs("Part of the journal", ("Diary", "Record"))
        self._tabs.setExpanding(False)
        self._record = RecordView()
        self._record.hide()
        self._lines = boxed(column(self._earlier, self._book, self.note, gap=4, grow=self._book))
        self.setLayout(column(self._tabs, self._lines, self._record))
        for signal in (
            self._tabs.currentChanged,
            self._search.textChanged,
            self._bookkeeping.toggled,
            *(each.currentIndexChanged for each in (self._hero, self._evening, self._day)),
        ):
            signal.connect(self._filter)
        self._book.unfolded.connect(self._refresh)
        self._book.followed.connect(controller.open_page)
        controller.changed.connect(self._refresh)

    def show_hero(self, hero_id: str | None) -> None:
        self.note.hand_in()
        self._fill_filters()
        self._hero.show_value(hero_id)
        self._filter()

    def show_line(self, line_id: str) -> None:
        """In the evening that it belongs to."""
        self._tabs.setCurrentIndex(0)
        self._search.clear()
        self._fill_filters()
        ids = [line.id for line in self._diary.journal]
        number = ids.index(line_id) if line_id in ids else -1
        for evening in self._diary.evenings:
            if number in evening.lines:
                self._bookkeeping.setChecked(not is_story(self._diary.journal[number]))
                self._hero.show_value(None)
                self._day.show_value(None)
                self._evening.show_value(evening.lines.start)
                self._most = evening.lines.stop - number + _PAGE
        self._refresh()
        settle_layouts()
        self._book.list.choose(line_id)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _filter(self) -> None:
        self._most = _PAGE
        self._refresh(to_end=True)

    def _show_more(self) -> None:
        self._most *= 3
        self._refresh()

    def _chosen_evening(self) -> Evening | None:
        start = self._evening.value()
        return next((each for each in self._diary.evenings if each.lines.start == start), None)

    def _fill_filters(self) -> None:
        table = self._controller.table
        self._diary = self._diary.continued(self._controller.document.journal, table.evenings)
        self._hero.update_options([("Everyone", None), *((hero.name, hero.id) for hero in table.heroes)])
        if (
            listed := ([each.lines.start for each in self._diary.evenings], table.evenings)
        ) != self._evenings_listed:
            self._evenings_listed = listed
            evenings = ((each.title, each.lines.start) for each in reversed(self._diary.evenings))
            self._evening.update_options([("Every evening (real time)", None), *evenings])
        days = self._diary.days(self._chosen_evening())
        self._day.update_options(
            [("Every Day (game time)", None), *((f"Day {day}", day) for day in reversed(days))]
        )
        show_if(self._hero, not table.own_hero)

    def _refresh(self, to_end: bool = False) -> None:
        if not self.isVisible():
            return
        self._fill_filters()
        hero = self._hero.value()
        own = self._controller.table.own_hero
        self.note.hero = own.id if own else hero
        selection = Selection(
            hero,
            self._chosen_evening(),
            self._day.value(),
            self._search.text(),
        )
        on_record = self._tabs.currentIndex() == 1
        show_only(
            {
                self._record: on_record,
                **dict.fromkeys((self._lines, self._search, self._bookkeeping), not on_record),
            }
        )
        if on_record:
            record = record_of(self._diary, selection._replace(words=""))
            self._record.show_record((record, self._controller.table.ruleset))
        else:
            self._show_lines(selection, to_end)

    def _show_lines(self, selection: Selection, to_end: bool) -> None:
        """What a search finds is shown in full, whatever it is."""
        lines = list(islice(self._diary.newest_first(selection), self._most + 1))
        is_whole = self._bookkeeping.isChecked() or bool(selection.words.strip())
        table, book = self._controller.table, self._book
        names_heroes = not selection.hero and not table.own_hero
        rows = rows_of(
            self._diary,
            lines[: self._most][::-1],
            table,
            is_whole,
            book.open_folds.__contains__,
            names_heroes,
        )
        is_filtered = selection != Selection(selection.hero)
        nothing = "No line matches." if is_filtered else "Nothing yet. What you write and play is told here."
        book.show_rows(self._diary, rows, to_end, nothing)
        show_if(self._earlier, len(lines) > self._most)

    def _export(self) -> None:
        from rhun_ui.panels.diary.recap_dialog import RecapDialog

        self.note.hand_in()
        RecapDialog(self.window(), self._controller, self._hero.value(), self._chosen_evening()).open()


class JournalWindow(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Journal", 800, 640)
        self.parts = JournalParts(controller)
        self.set_body(column(Flow(*self.parts.filters), self.parts, grow=self.parts), scrolls=False)
        self.put_aside(self.parts.recap)
        self.add_cancel("Close")
        self.finished.connect(self.parts.note.hand_in)
        self.parts.note.setFocus()
