"""Choosing a printer and sending a printout to it."""

import ctypes
import sys
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrintEngine, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_ui.printing.page.output import paint_pages
from rhun_ui.printing.page.paper import Printout
from rhun_ui.widgets.fields import ignore_wheel

_DUPLEX = {
    "duplex-long": QPrinter.DuplexMode.DuplexLongSide,
    "duplex-short": QPrinter.DuplexMode.DuplexShortSide,
}
_SIMPLEX = QPrinter.DuplexMode.DuplexNone
# Where Qt's dialog leaves its options for CUPS, as name, value, name, value.
_CUPS_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)
_OPTIONS_THAT_PART_SIDES = ("page-ranges", "page-set", "number-up", "outputorder", "sides", "Duplex")
_CUPS_FAILURES = 0x400  # and above


def choose_printer(
    parent: QWidget, printout: Printout, last: str, then: Callable[[QPrinter], object]
) -> None:
    """The dialog starts on the printer named `last`, if that is still there."""
    if not (names := QPrinterInfo.availablePrinterNames()):
        raise Refusal("No printer is set up on this computer. Save a PDF and print that elsewhere.")
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    if last in names:
        printer.setPrinterName(last)
    printer.setDocName(printout.title)
    printer.setDuplex(_DUPLEX.get(printout.layout or "", _SIMPLEX))
    _load_paper(printer, printout)
    chooser = QPrintDialog(printer, parent)
    # Qt's own way to a file could leave half of one; and a range could part a back from its front.
    chooser.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
    chooser.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    chooser.finished.connect(lambda accepted: then(printer) if accepted else None)
    chooser.finished.connect(chooser.deleteLater)
    chooser.setWindowModality(Qt.WindowModality.WindowModal)
    chooser.show()
    ignore_wheel(chooser)


def with_copies(printout: Printout, printer: QPrinter) -> Printout:
    """Repeats the pages for a printer that cannot make the copies itself."""
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return replace(printout, pages=list(printout.pages) * copies)


def send(printout: Printout, printer: QPrinter, progress: Callable[[int], object]) -> None:
    """Sends it all or raises a Refusal. There is no cancelling: Qt would still hand over what was painted."""
    _load_paper(printer, printout)  # again, since the system's dialog can change it
    if printer.pageLayout().fullRectPoints() != printout.paper.page_layout.fullRectPoints():
        name = printout.paper.name.title()
        raise Refusal(f"That printer does not take {name} paper. Choose the other size, or save a PDF.")
    printer.setDocName(printout.title)
    if printout.layout:
        _keep_sides_together(printer, _DUPLEX.get(printout.layout, _SIMPLEX))
    for done in paint_pages(printout, printer):
        progress(done)
    why = _cups_failure(printer)
    if why or printer.printerState() == QPrinter.PrinterState.Error:
        raise Refusal(
            f"Nothing was printed. {why or 'The printer reported an error.'} "
            "Check the printer, or choose Save PDF… and print that elsewhere."
        )


def _load_paper(printer: QPrinter, printout: Printout) -> None:
    layout = printout.paper.page_layout
    printer.setFullPage(True)  # measure from the paper's corner, not the printer's margin
    printer.setPageSize(layout.pageSize())
    printer.setPageOrientation(layout.orientation())


def _keep_sides_together(printer: QPrinter, sides: QPrinter.DuplexMode) -> None:
    """Undoes any choice in the system's dialog that would part a back from its front."""
    if not _is_real(printer):
        return
    if sides != _SIMPLEX and sides not in QPrinterInfo(printer).supportedDuplexModes():
        raise Refusal(
            f"{printer.printerName()} cannot print both sides that way, so nothing was sent. "
            "Under Sides choose “Two, turned by hand”, or choose another printer."
        )
    printer.setDuplex(sides)
    printer.setPageRanges(QPageRanges())
    printer.setPrintRange(QPrinter.PrintRange.AllPages)
    printer.setPageOrder(QPrinter.PageOrder.FirstPageFirst)
    printer.setCollateCopies(True)
    if options := printer.printEngine().property(_CUPS_OPTIONS):
        pairs = zip(options[::2], options[1::2], strict=False)
        kept = [word for pair in pairs if pair[0] not in _OPTIONS_THAT_PART_SIDES for word in pair]
        printer.printEngine().setProperty(_CUPS_OPTIONS, kept)


def _is_real(printer: QPrinter) -> bool:
    return printer.outputFormat() == QPrinter.OutputFormat.NativeFormat


def _cups_failure(printer: QPrinter) -> str:
    """Why the queue rejected the job, or "". Qt ignores its answer, but libcups still has it."""
    if sys.platform != "linux" or not _is_real(printer):
        return ""
    try:
        cups = ctypes.CDLL("libcups.so.2")
    except OSError:
        return ""
    cups.cupsLastErrorString.restype = ctypes.c_char_p
    if cups.cupsLastError() < _CUPS_FAILURES:
        return ""
    said = (cups.cupsLastErrorString() or b"").decode(errors="replace").rstrip(".")
    return f"The printer’s queue said: {said or 'no'}."
