"""Choosing a printer and sending a printout to it."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_ui.printing.output import Steps, paint_pages
from rhun_ui.printing.paper import Printout
from rhun_ui.widgets.fields import ignore_wheel

_DUPLEX = {
    None: QPrinter.DuplexMode.DuplexNone,
    "duplex-long": QPrinter.DuplexMode.DuplexLongSide,
    "duplex-short": QPrinter.DuplexMode.DuplexShortSide,
}


def choose_printer(parent: QWidget, printout: Printout, then: Callable[[QPrinter], object]) -> None:
    if not QPrinterInfo.availablePrinterNames():
        raise Refusal("No printer is set up on this computer. Save a PDF and print that elsewhere.")
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(printout.title)
    printer.setDuplex(_DUPLEX[printout.duplex])
    _load_paper(printer, printout)
    chooser = QPrintDialog(printer, parent)
    # Qt's own way to a file could leave half of one; and a range could part a back from its front.
    chooser.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
    chooser.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    chooser.finished.connect(lambda accepted: accepted and then(printer))
    chooser.finished.connect(chooser.deleteLater)
    chooser.setWindowModality(Qt.WindowModality.WindowModal)
    chooser.show()
    ignore_wheel(chooser)


def with_copies(printout: Printout, printer: QPrinter) -> Printout:
    """Some printers leave the copies to the program."""
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return replace(printout, pages=[*printout.pages] * copies)


def send(printout: Printout, printer: QPrinter) -> Steps:
    _load_paper(printer, printout)  # again, since the system's dialog can change it
    if printer.pageLayout().fullRectPoints() != printout.stock.page_layout.fullRectPoints():
        paper = printout.stock.paper.title()
        raise Refusal(f"That printer does not take {paper} paper. Choose the other size, or save a PDF.")
    with closing(paint_pages(printout, printer)) as steps:
        for done in steps:
            try:
                yield done
            except GeneratorExit:
                printer.abort()  # before the painter ends, which hands the job over
                raise
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise Refusal("The printer reported an error. Check it, then print again.")


def _load_paper(printer: QPrinter, printout: Printout) -> None:
    layout = printout.stock.page_layout
    printer.setFullPage(True)  # measure from the paper's corner, not the printer's margin
    printer.setPageSize(layout.pageSize())
    printer.setPageOrientation(layout.orientation())
