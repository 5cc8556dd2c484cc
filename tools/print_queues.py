"""Print to a private CUPS server, and check what its queues receive: `python -m tools.print_queues`."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QPushButton, QRadioButton

from rhun_ui.app.launch import start_qt
from rhun_ui.control.settings import Layout, PrintSetup, Settings
from rhun_ui.printing.window.dialog import PrintDialog
from tools.cups import run, server
from tools.desktop import soon

_CARD_PAGES = [4]  # 18 cards on both sides of A4


def printed(home: Path, queue: str | None, layout: Layout, pages: str = "") -> tuple[str, str, list[int]]:
    """Print the cards. Gives what the window says, the options that the queue got, and each job's pages."""
    last = Settings.load().printing or PrintSetup()
    before, logged = set((home / "spool").glob("d*")), len((home / "log").read_text())
    dialog = PrintDialog(None, Settings(printing=PrintSetup("a4", layout, printer=last.printer)))
    dialog.show()
    next(each for each in dialog.findChildren(QPushButton) if each.text() == "Print…").click()
    chooser = dialog.findChildren(QPrintDialog)[0]
    if queue:
        chooser.findChildren(QComboBox, "printers")[0].setCurrentText(queue)
    if pages:
        chooser.findChildren(QRadioButton, "pagesRadioButton")[0].setChecked(True)
        chooser.findChildren(QLineEdit, "pagesLineEdit")[0].setText(pages)
    QTimer.singleShot(0, lambda: QTest.keyClick(dialog, Qt.Key.Key_Escape))  # too late to cut the job short
    chooser.accept()
    said = " ".join(label.text() for label in dialog.findChildren(QLabel) if label.isVisibleTo(dialog))
    for button in dialog.findChildren(QPushButton):
        if button.text() == "Print the backs":
            button.click()
    QApplication.processEvents()
    dialog.close()
    jobs = sorted(set((home / "spool").glob("d*")) - before)
    soon(lambda: (home / "log").read_text()[logged:].count("argv[5]") >= len(jobs))
    count = [len(re.findall(rb"/Type /Page\b", job.read_bytes())) for job in jobs]
    return (
        said,
        " ".join(re.findall(r"argv\[[05]\]=(.*)", (home / "log").read_text()[logged:])),
        count,
    )


def checks(home: Path) -> Iterator[tuple[str, bool, object]]:
    said, options, pages = got = printed(home, "Duplex", "duplex-long")
    yield (
        "The sides chosen are sent, whatever the default printer",
        "sides=two-sided-long-edge" in options,
        got,
    )
    yield "A job goes whole", pages == _CARD_PAGES and "Sent to the printer" in said, got
    said, options, pages = got = printed(home, None, "duplex-short", pages="2-3")
    yield "The printer is remembered", options.startswith('"Duplex"') and "short-edge" in options, got
    yield (
        "No page range parts a front from its back",
        pages == _CARD_PAGES and "page-ranges" not in options,
        got,
    )
    said, options, pages = got = printed(home, "Simplex", "duplex-long")
    yield "A one-sided printer gets no two-sided job", not pages and "cannot print both sides" in said, got
    said, options, pages = got = printed(home, "Simplex", "fold")
    yield "It gets a folded one", bool(pages) and "two-sided" not in options, got
    run("lpadmin", "-p", "Duplex", "-o", "sides-default=two-sided-long-edge", "-o", "Duplex=DuplexNoTumble")
    said, options, pages = got = printed(home, "Duplex", "fold")
    yield "A sheet to fold is one-sided on any printer", bool(pages) and "sides=one-sided" in options, got
    said, options, pages = got = printed(home, "Duplex", "by-hand")
    yield (
        "By hand, fronts and backs are two one-sided jobs",
        pages == [2, 2] and options.count("sides=one-sided") == 2,
        got,
    )
    said, options, pages = got = printed(home, "Duplex", "fronts")
    yield "Fronts only get a sheet each", pages == [2] and "sides=one-sided" in options, got
    said, options, pages = got = printed(home, "Closed", "duplex-long")
    yield (
        "A rejected job is called that",
        not pages and "not accepting" in said and "Sent to" not in said,
        got,
    )


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        home, failed = Path(folder), False
        home.chmod(0o755)  # CUPS runs its filters as another user
        os.environ.update(
            HOME=folder,
            RHUN_HOME=folder,
            QT_QPA_PLATFORM="offscreen",
            LC_ALL="C.UTF-8",
        )
        os.environ["PATH"] += ":/usr/sbin"
        with server(home):
            _app = start_qt()
            for what, holds, got in checks(home):
                print(f"holds  {what}" if holds else f"FAILS  {what}: {got}")
                failed |= not holds
    return failed


if __name__ == "__main__":
    sys.exit(main())
