"""The journal as the campaign's diary: read it by evening, search it, and write in it."""

from itertools import islice

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.evenings import Evening
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.line import Line
from rhun_desktop.model.links import Named
from rhun_desktop.rules.actions import DeleteNote, StrikeLine
from rhun_desktop.rules.results import correcting
from rhun_desktop.text.diary import Diary, Selection, is_story
from rhun_desktop.text.record import record_of
from rhun_ui.art.theme import SMALL
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.diary.lines import DiaryList, rows_of
from rhun_ui.panels.diary.note_box import NoteBox
from rhun_ui.panels.diary.record import RecordView
from rhun_ui.present.moves import CORRECTING, correction_text
from rhun_ui.present.offer import Offer
from rhun_ui.widgets.controls import Button, Tabs
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Check, Combo, Field
from rhun_ui.widgets.layout import STRETCH, Flow, boxed, column, row, settle_layouts, show_if, show_only
from rhun_ui.widgets.text import Label, hint
from rhun_ui.widgets.updating import WidgetList

_PAGE = 120
_MOST_LINKS = 4
_STRIKING = "Takes it out of the story, and out of all that players get. The table stays as it is."
_TOO_OLD = "Only a hero’s last result can be corrected, or their latest in a stage of the open Moment."


class JournalParts(QWidget):
    """The pages themselves. Whoever shows them finds a place for the `filters` and the `recap` button."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._diary = Diary(controller.document.journal)
        self._most = _PAGE
        self._search = Field("Search the journal", placeholder="Search")
        self._hero, self._evening, self._day = (
            Combo(name, ()) for name in ("Show hero", "Evening", "Show Day")
        )
        self._bookkeeping = Check(
            "Bookkeeping", True, about="Every draw, Gain and correction, besides the story."
        )
        self.filters = (self._search, self._hero, self._evening, self._day, self._bookkeeping)
        self.recap = Button("Recap…", self._export, about="An evening’s story, to read, copy or save.")
        self._list = DiaryList()
        self.note = NoteBox(controller)
        self._empty = hint()
        self._earlier = Button("Show earlier lines", self._show_more, "link", small=True)
        reword = Button("Reword", self._reword, small=True)
        delete = Button("Delete", self._delete, small=True)
        links = row(gap=2)
        self._links = WidgetList(self._new_link, links)
        self._of_note = boxed(row(links, STRETCH, Label("This note:", SMALL), reword, delete))
        self._correct = ActionButton(controller, small=True)
        self._strike = ActionButton(controller, "Leave out", small=True)
        self._of_line = boxed(row(STRETCH, Label("This line:", SMALL), self._correct, self._strike))
        self._empty.setWordWrap(False)
        self._evening.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._evening.setMinimumContentsLength(19)  # measuring hundreds of evenings would be slow
        self._tabs = Tabs("Part of the journal", ("Diary", "Record"))
        self._tabs.setExpanding(False)
        self._record = RecordView()
        self._record.hide()
        parts = (self._earlier, self._empty, self._list, self._of_note, self._of_line, self.note)
        self._lines = boxed(column(*parts, gap=4, grow=self._list))
        self.setLayout(column(self._tabs, self._lines, self._record))
        for signal in (
            self._tabs.currentChanged,
            self._search.textChanged,
            self._bookkeeping.toggled,
            *(each.currentIndexChanged for each in (self._hero, self._evening, self._day)),
        ):
            signal.connect(self._filter)
        self._list.selectionModel().selectionChanged.connect(self._offer_changes)
        self._list.activated.connect(self._reword)
        self._list.followed.connect(controller.open_page)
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
        self._list.choose(line_id)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _filter(self) -> None:
        self._most = _PAGE
        self._refresh(to_end=True)

    def _show_more(self) -> None:
        self._most *= 3
        self._refresh()

    def _chosen_evening(self) -> Evening | None:
        return next(
            (each for each in self._diary.evenings if each.lines.start == self._evening.value()), None
        )

    def _fill_filters(self) -> None:
        table = self._controller.table
        self._diary = Diary(self._controller.document.journal, table.evenings)
        evenings = [(each.title, each.lines.start) for each in reversed(self._diary.evenings)]
        self._hero.update_options([("Everyone", None), *((hero.name, hero.id) for hero in table.heroes)])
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
            self._bookkeeping.isChecked(),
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
        lines = list(islice(self._diary.newest_first(selection), self._most + 1))
        shown = lines[: self._most][::-1]
        self._list.show_rows(
            rows_of(self._diary, shown, self._controller.table, selection.bookkeeping), to_end
        )
        show_if(self._earlier, len(lines) > self._most)
        nothing = (
            "No line matches." if self._diary.journal else "Nothing yet. All that you play is written here."
        )
        self._empty.setText("" if lines else nothing)
        show_if(self._empty, not lines)
        self._offer_changes()

    def _chosen(self) -> Line | None:
        return self._diary.journal.find(self._list.chosen.line) if self._list.chosen else None

    def _offer_changes(self) -> None:
        line = self._chosen()
        stands = line and not line.retraces and not self._diary.journal.withdrawn().has(line)
        is_result = line and stands and line.is_result
        if line and is_result:
            action = correcting(self._controller.table, line)
            self._correct.set_text(correction_text(action.outcome) if action else "Correct it")
            self._correct.show_offer(Offer((action,), CORRECTING) if action else Offer(why_not=_TOO_OLD))
        pages = dict.fromkeys(link.page for link in self._list.chosen.links) if self._list.chosen else {}
        self._links.match(islice(pages, _MOST_LINKS))
        is_note = line and line.mark == "note"
        if line:
            self._strike.show_offer(Offer((StrikeLine(line=line.id),), _STRIKING))
        show_only({self._of_note: is_note, self._of_line: stands and not is_note, self._correct: is_result})

    def _new_link(self, page: Named) -> Button:
        """So that the keyboard can follow a note's links too."""
        link = Button(
            clipped(page.title, 16), lambda: self._controller.open_page(page.id), "link", small=True
        )
        link.setAccessibleName(f"Open the page {page.title}")
        return link

    def _reword(self) -> None:
        line = self._chosen()
        if line and line.mark == "note":
            self.note.reword(line.id)

    def _delete(self) -> None:
        if line := self._chosen():
            self._controller.dispatch(DeleteNote(note=line.id))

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
