"""Printing, without ever reaching for this computer's own printers."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageSize, QPdfWriter
from PySide6.QtPrintSupport import QPrinter

from rhun_desktop import Refusal
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.page.calibration import calibration_sheet
from rhun_ui.printing.window.printer import send, with_copies
from tests.printing.pdf import apart, read_pdf

# With no plugin path Qt finds no print system, and a QPrinter can only write a file.
THROUGH_THE_DIALOGS = """
import sys
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QApplication, QDialog
from rhun_ui.printing.window.dialog import PrintDialog
from rhun_ui.control.settings import PrintSetup, Settings

app = QApplication([])
app.setLibraryPaths([])
QPrinterInfo.availablePrinterNames = lambda: ["Imaginary"]
QPrinter.setDuplex = lambda printer, mode: print(mode.name)
dialog = PrintDialog(None, Settings(printing=PrintSetup("letter", "duplex-short")))
dialog.open()
dialog._print.click()
chooser = dialog.findChild(QPrintDialog)
chooser.printer().setOutputFileName(sys.argv[1])
QDialog.done(chooser, 1)
print(dialog.status.text())
"""


class StandIn(QPdfWriter):
    state = QPrinter.PrinterState.Idle

    def setFullPage(self, _):
        self.setPageMargins(QMarginsF())

    def setDocName(self, name):
        self.setTitle(name)

    def printerState(self):
        return self.state

    def outputFormat(self):
        return QPrinter.OutputFormat.PdfFormat

    def supportsMultipleCopies(self):
        return False

    def copyCount(self):
        return 3


@pytest.fixture
def stand_in(qapp, out):
    return StandIn(str(out))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system's own dialog would open")
def test_a_printer_gets_the_same_pages_as_a_pdf(cards, tmp_path):
    spooled = tmp_path / "spooled.pdf"
    command = [sys.executable, "-c", THROUGH_THE_DIALOGS, str(spooled)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines() == ["DuplexShortSide", "Sent to the printer."], done.stderr
    pages = cards("--paper", "letter", "--layout", "duplex-short")
    sent = read_pdf(spooled)
    assert [page.width for page in sent] == [page.width for page in pages]
    for got, wanted in zip(sent[-2:], pages[-2:], strict=True):
        assert got.text() == wanted.text()
        assert apart(got.letters[0].box.topLeft(), wanted.letters[0].box.topLeft()) < 0.05


def test_copies_keep_each_back_after_its_front(stand_in, out):
    done = []
    send(with_copies(calibration_sheet(PrintSetup()), stand_in), stand_in, done.append)
    assert done == [1, 2, 3, 4, 5, 6]
    assert ["Readtheoffset" in page.text() for page in read_pdf(out)] == [False, True] * 3


def test_a_printer_that_lacks_the_paper_is_refused(stand_in):
    stand_in.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    stand_in.setPageSize = lambda size: False
    with pytest.raises(Refusal, match="does not take A4"):
        send(calibration_sheet(PrintSetup()), stand_in, print)


def test_a_printer_error_is_not_called_success(stand_in):
    stand_in.state = QPrinter.PrinterState.Error
    with pytest.raises(Refusal, match="reported an error"):
        send(calibration_sheet(PrintSetup()), stand_in, print)
