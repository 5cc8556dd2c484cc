"""The print window: choices beside a live preview, to a printer or a PDF."""

import os
import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLocale, QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QProgressBar, QWidget

from rhun_desktop import Refusal
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.table import Table
from rhun_desktop.storage import places
from rhun_ui.art.theme import colours, px
from rhun_ui.control.settings import PrintSetup, Settings
from rhun_ui.control.trouble import StartError
from rhun_ui.printing.page import output
from rhun_ui.printing.page.paper import Printout
from rhun_ui.printing.page.pictures import deck_numbers
from rhun_ui.printing.request import CUT_OUT, make_pictures, make_pieces, make_printout
from rhun_ui.printing.window import printer
from rhun_ui.printing.window.choices import Choices
from rhun_ui.printing.window.job import Job
from rhun_ui.printing.window.preview import Preview
from rhun_ui.printing.window.turn_dialog import TurnDialog
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.dialog import Dialog, choose_folder, choose_to_save
from rhun_ui.widgets.layout import boxed, column, row, scrolled, show_if
from rhun_ui.widgets.speech import announce
from rhun_ui.widgets.text import Elided

_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR"}


class PrintDialog(Dialog):
    """It stays open after a job, since cards, tokens and sheets are often printed in one sitting."""

    def __init__(
        self,
        parent: QWidget | None,
        settings: Settings,
        table: Table | None = None,
        pages: str | None = None,
        album: Path = Path(),
    ) -> None:
        super().__init__(parent, "Print", 980, 720)
        self.printout: Printout | None = None
        self._settings = settings
        self._table = table or Table(heroes=())
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        self._folder = Path(documents)
        in_letter_country = QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES
        self._first_setup = settings.printing or PrintSetup("letter" if in_letter_country else "a4")
        self._printer = self._first_setup.printer
        self.choices = Choices(self._table, settings.open_hero, self._first_setup, pages, album)
        self.choices.setContentsMargins(0, 0, px(6), 0)
        self.preview = Preview()
        side = scrolled(self.choices)
        side.setFixedWidth(px(272))
        self.set_body(column(row(side, self.preview, gap=10, grow=self.preview)), scrolls=False)

        self.status = Elided()
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Pages done")
        self._progress.setFixedWidth(px(90))
        self._close = Button("Close", self.reject)
        self._save = Button("Save PDF…", self._choose_file)
        self._save.setShortcut(QKeySequence.StandardKey.Save)
        about = "A PNG of each face, for a virtual tabletop or a print shop."
        self._pictures = Button("Save pictures…", self._choose_folder, about=about)
        self._open = Button("Open it", self._open_result, "good")
        self._result: Path | None = None
        self._print = Button("Print…", self._choose_printer, "primary")
        self._print.setShortcut(QKeySequence.StandardKey.Print)
        self._print.setDefault(True)
        buttons = (self._open, self._close, self._pictures, self._save, self._print)
        footer = row(self._progress, self.status, *buttons, grow=self.status)
        self.layout().addWidget(boxed(footer))  # type: ignore[union-attr]

        self.job = Job(self)
        self.job.advanced.connect(self._advance)
        self.job.ended.connect(self._refresh_controls)
        self.job.succeeded.connect(self._offer_result)
        self.job.failed.connect(self.complain)
        self.choices.changed.connect(self._rebuild)
        self._rebuild(from_start=True)
        self.choices.setFocus()

    def save_pdf(self, path: Path) -> None:
        if self.printout:
            self._start(output.write_pdf(self.printout, path), len(self.printout.pages), path)

    def _save_pictures(self, folder: Path) -> None:
        """In a new folder within that one, so that nothing is overwritten."""
        request = self.choices.request()
        pictures = make_pictures(request, self._table)
        title = make_pieces(request, self._table).title
        path = places.free_path(folder, f"Rhun {title.lower()}", suffix="")
        self._start(output.write_pictures(pictures, path), len(pictures), path)

    def _start(self, steps: output.Progress, count: int, result: Path) -> None:
        self._folder = result.parent
        self._result = result
        self._progress.setRange(0, count)
        self._progress.setValue(0)
        self.complain("")
        self.job.start(steps)
        self._refresh_controls()

    def _offer_result(self) -> None:
        numbers = self._deck_numbers()  # which are needed next, so a long path must not push them out
        self._report(f"{numbers}. Saved {self._result}" if numbers else f"Saved {self._result}")
        self._open.show()
        self._open.setFocus()

    def _deck_numbers(self) -> str:
        request = self.choices.request()
        return deck_numbers(make_pieces(request, self._table)) if self.printout and request.deck else ""

    def _open_result(self) -> None:
        if self._result and not QDesktopServices.openUrl(QUrl.fromLocalFile(self._result)):
            self.complain(f"No program here would open it. It is at {self._result}.")

    def print_on(self, device: QPrinter) -> None:
        printout = self.printout
        if not printout:
            return
        self._printer = device.printerName()
        if printout.layout != "by-hand":
            self._send(printout, device, "Sent to the printer.")
        elif self._send(printout.only("front"), device, "Sent the fronts to the printer."):
            backs = printout.only("back")
            TurnDialog(self, lambda: self._send(backs, device, "Sent the backs to the printer.")).open()

    def reject(self) -> None:
        """Escape stops a running job first, and closes the window only after that."""
        if self.job.running:
            self.job.stop()
            is_folder = self._result and os.path.isdir(self._result)
            self._say(
                "Cancelled. Some pictures are missing." if is_folder else "Cancelled. No PDF was written."
            )
        else:
            super().reject()

    def done(self, result: int) -> None:
        self.job.stop()
        setup = replace(self.choices.request().setup, printer=self._printer)
        if self.choices.wants_deck:  # which is no way of printing
            setup = replace(setup, layout=self._first_setup.layout)
        if setup != self._first_setup:
            self._settings.printing = setup
            self._settings.save()
        super().done(result)

    def _send(self, printout: Printout, device: QPrinter, when_sent: str) -> bool:
        """Returns whether it was sent. The window waits, so that a job goes whole or not at all."""
        printout = printer.with_copies(printout, device)
        self._progress.setRange(0, len(printout.pages))
        self.complain("")
        self.setCursor(Qt.CursorShape.WaitCursor)
        try:
            printer.send(printout, device, self._advance_now)
        except Refusal as why:
            self._refresh_controls()
            self.complain(why.reason)
            self._save.setFocus()
            return False
        finally:
            self.unsetCursor()
        self._report(when_sent)
        return True

    def _rebuild(self, from_start: bool) -> None:
        try:
            output.require_fonts()
            self.printout = make_printout(self.choices.request(), self._table)
            self.preview.show_printout(self.printout, 0 if from_start else self.preview.page.number)
        except (Refusal, StartError) as why:
            self.printout = None
            self.preview.show_nothing(str(why))
        self.complain("")
        self._refresh_controls()

    def _refresh_controls(self) -> None:
        running = self.job.running
        printout = self.printout
        self._close.set_text("Cancel" if running else "Close")
        if running:
            self._close.setFocus()
        self.choices.setEnabled(not running)
        show_if(self._progress, running)
        show_if(self._open, False)
        show_if(self._pictures, self.choices.request().kind in CUT_OUT)
        is_for_shop = printout and printout.layout == "shop"
        numbers = self._deck_numbers()
        is_ready = printout is not None and not running
        self._pictures.set_enabled(is_ready)
        self._save.set_enabled(is_ready and not numbers)
        self._print.set_enabled(is_ready and not is_for_shop)
        if numbers:
            self._say(numbers)
        elif printout and is_for_shop:
            size = printout.paper.size
            self._say(
                f"{counted(len(printout.pages), 'page')} of {size.width():.0f} × {size.height():.0f} mm"
            )
        elif printout:
            sheets = f"{counted(printout.sheets, 'sheet')} of {printout.paper.name.title()}"
            self._say(f"{sheets}, printed on {'both sides' if printout.two_sided else 'one side'}")
        else:
            self._say("Nothing to print")

    def _report(self, success: str) -> None:
        self._say(success, colours().good)
        announce(self, success)

    def _say(self, text: str, colour: str = "") -> None:
        self.status.set_colour(colour or colours().muted)
        self.status.setText(text)
        self.status.update()

    def _choose_file(self) -> None:
        if self.printout:
            name = re.sub(r"[\W_]+", " ", self.printout.title).strip()[:60] or "Rhun"
            suggested = self._folder / f"{name}.pdf"
            choose_to_save(self, "Save PDF", suggested, "PDF files (*.pdf)", "pdf", self.save_pdf)

    def _choose_folder(self) -> None:
        choose_folder(self, "Where the folder of pictures goes", self._folder, self._save_pictures)

    def _choose_printer(self) -> None:
        if self.printout:
            try:
                printer.choose_printer(self, self.printout, self._printer, self.print_on)
            except Refusal as why:
                self.complain(str(why))

    def _advance(self, done: int) -> None:
        self._say(f"{done} of {self._progress.maximum()}…")
        self._progress.setValue(done)

    def _advance_now(self, done: int) -> None:
        self._advance(done)
        self.status.repaint()  # no event loop runs while a printer's job is painted
