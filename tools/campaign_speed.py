"""The benchmark's parts on saving, merging and the history."""

import gc
import os
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from unittest.mock import patch

from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar

from rhun_desktop.document import Document
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.notebook import Page
from rhun_desktop.model.stamps import Copy
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions as a
from rhun_desktop.storage.pictures import as_portrait
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import encode
from rhun_desktop.table_file import TableFile
from rhun_ui.app.versions import VersionsDialog
from rhun_ui.control.live_text import LiveText
from tools.measuring import Figure, journal_of, put_away, repainted, some_action, timed
from tools.stage import every_feature, open_on, saved, wait

ROUNDS, EVENINGS, WEEK = 3, 500, 7 * 86_400
_TEXT = "She met the miller at the ford, and kept the lantern.\n\n"


def campaign(megabytes: float) -> tuple[Table, Journal]:
    """Seven tenths of it are pages with pictures, and the rest is the journal."""
    dice = random.Random(4)
    pages: list[dict[str, str]] = []
    while sum(len(page["text"] + page["portrait"]) for page in pages) < megabytes * 700_000:
        noise = Image.frombytes("RGB", (300, 300), dice.randbytes(300 * 300 * 3))
        pages.append({"title": f"Person {len(pages)}", "text": _TEXT * 100, "portrait": as_portrait(noise)})
    return every_feature().but(pages=pages).checked(), journal_of(int(megabytes * 1_300))


def bytes_written() -> int:
    return int(Path("/proc/self/io").read_text().split("wchar:")[1].split()[0])


def seconds_until(is_done: Callable[[], object]) -> float:
    start = time.perf_counter()
    while not is_done():
        wait(5)
    return time.perf_counter() - start


def large_tables(folder: Path) -> Iterator[Figure]:
    for megabytes in (4.6, 46):
        (own := folder / f"{megabytes} MB").mkdir()
        yield from large_table(saved(own / "large.rhun.json", *campaign(megabytes)), is_usual=megabytes < 10)


def large_table(path: Path, is_usual: bool) -> Iterator[Figure]:
    window, _, controller = open_on(path)
    file, saver = controller.file, window.current.saver
    assert saver
    gc.freeze()

    def gesture() -> float:
        wait(1000)
        controller.play(a.ChangeCounter(hero="maren", counter="wear", by=1))
        return seconds_until(lambda: not file.unsaved)

    gestures = [gesture() for _ in range(ROUNDS + 1)][1:]  # the first also begins the history
    size = path.stat().st_size
    yield Figure(
        f"A gesture is in a file of {size / 1e6:.1f} MB", median(gestures), " s", 1 if is_usual else None
    )

    controller.open_page("Person 1")
    next(each for each in window.findChildren(QTabBar) if each.tabText(1) == "Write").setCurrentIndex(1)
    field = next(each for each in window.findChildren(LiveText) if each.isVisible())
    before, end = bytes_written(), time.perf_counter() + 20
    while time.perf_counter() < end:
        wait(150)
        QTest.keyClicks(field, "a")
    text = field.text()
    took = seconds_until(lambda: controller.table.pages[1].text == text and not file.unsaved)
    yield Figure("  20 s of typing write, against the file", (bytes_written() - before) / size, "×", 3)
    yield Figure("  The file has the text, after the last key", took, " s", 3)

    def open_versions() -> None:
        dialogs.append(VersionsDialog(window, controller))
        dialogs[-1].open()

    dialogs: list[VersionsDialog] = []
    openings = []
    for _ in range(ROUNDS):
        openings.append(timed(repainted, open_versions))
        wait(3000)
        dialogs[-1].close()
    yield Figure("  Earlier versions opens", median(openings), " ms", 300)

    def merge() -> float:
        saver.wait()
        other = Document(read(path).copy)
        other.play(a.EditPage(page="Person 2", text=str(time.time())), a.AddNote(text="From elsewhere."))
        data = encode(*other.copy())
        controller.play(a.ChangeCounter(hero="maren", counter="wear", by=1))
        path.write_bytes(data)
        took = timed(repainted, saver.look_at_disk)
        assert controller.table.pages[2].text == other.table.pages[2].text
        seconds_until(lambda: not file.unsaved)
        return took

    yield Figure(
        "  A merge, with reading the other file", median(merge() for _ in range(ROUNDS)), " ms", 2000
    )
    put_away(window)


def many_evenings(folder: Path) -> Iterator[Figure]:
    """A week apart. Each is a new opening, with 100 gestures, a new page and a rewritten one."""
    os.environ["RHUN_HOME"] = str(folder / "evenings")
    file = TableFile.create(Copy(every_feature().but(pages=()), Journal()), folder / "evenings.rhun.json")
    dice, now = random.Random(6), time.time()
    with patch("time.time", lambda: now):
        for evening in range(EVENINGS):
            now += WEEK
            document = file.document = Document(file.document.copy(), dice)
            document.play(a.AddPage(page=Page(id=f"page{evening}", title=f"Evening {evening}")))
            for gesture in range(100):
                now += 100
                document.play(some_action(document.table, dice, None))
                if gesture % 20 == 0:
                    text = _TEXT * (1 + gesture // 2)
                    document.play(a.EditPage(page=f"page{evening}", text=text), typing="page", is_step=False)
                    file.record(file.snapshot())
            document.play(a.EditPage(page=f"page{dice.randint(0, evening)}", text=f"{evening}. {_TEXT * 50}"))
            file.record(file.snapshot())
        file.save()
    size, bare = file.path.stat().st_size, len(encode(document.table, document.journal))
    yield Figure(
        "After 500 evenings, the stamps in the file",
        100 - 100 * bare / size,
        " %",
        10,
        f"{size / 1e6:.1f} MB",
    )
    yield Figure("  The history", file.recorder.history.file.stat().st_size / 1e6, " MB", 300)
    window, _, controller = open_on(file.path, home=folder / "evenings")
    wait(3000)
    opening = timed(repainted, lambda: VersionsDialog(window, controller).open())
    yield Figure("  Earlier versions opens", opening, " ms", 300, f"{len(file.recorder.timeline())} versions")
    wait(3000)
    put_away(window)
