"""The benchmark's parts on the notebook."""

import gc
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar

from rhun_desktop.api import export_notes, import_notes
from rhun_desktop.text.search import search
from rhun_ui.control.live_text import LiveText
from tools.measuring import Figure, frames, journal_of, put_away, repainted, settled, slow_end, timed
from tools.stage import every_feature, open_on, saved, wait

_PASSAGE = (
    "## What is known\n\nShe met [[Person {0}]] at the *ford*, and kept the lantern that Person {1} had "
    "left there. Nobody in the café speaks of it.\n\n- Who paid for the crossing\n- Why the mill burnt\n\n"
)


def write_notes(folder: Path, pages: int) -> Path:
    """Each has 2,000 characters and 20 links. One in four has a picture of 900 × 600 pixels."""
    dice = random.Random(4)
    for number in range(pages):
        text = "".join(_PASSAGE.format(dice.randrange(pages), dice.randrange(pages)) for _ in range(10))
        own = folder / f"Part {number // 100}"
        own.mkdir(parents=True, exist_ok=True)
        if number % 4 == 0:
            Image.frombytes("RGB", (24, 16), dice.randbytes(24 * 16 * 3)).resize((900, 600)).save(
                own / f"{number}.jpg"
            )
            text = f"![[{number}.jpg]]\n\n{text}"
        (own / f"Person {number}.md").write_text(
            f"---\ntype: Person\ntags: [ford]\n---\n{text}", encoding="utf-8"
        )
    return folder


def notebooks(folder: Path) -> Iterator[Figure]:
    took = []
    for pages in (400, 4_000):
        file = saved(folder / f"{pages}.rhun.json", every_feature().but(pages=()), journal_of(5_000))
        notes = write_notes(folder / f"{pages} notes", pages)
        took.append((timed(import_notes, file, notes), timed(export_notes, file, folder / f"{pages} out")))
        yield from in_the_window(file, pages)
    for what, few, many in zip(("Importing", "Exporting"), *took, strict=True):
        yield Figure(f"{what} 4,000 pages, against 400", many / few, "×", 15, f"{many:.0f} / {few:.0f} ms")


def in_the_window(file: Path, pages: int) -> Iterator[Figure]:
    window, _, controller = open_on(file)
    settled(window)
    gc.freeze()
    opening = timed(repainted, controller.open_page, "Person 99")
    turns = []
    for page in controller.table.pages[:40]:
        wait(100)
        turns.append(timed(repainted, controller.open_page, page.id))
    next(each for each in window.findChildren(QTabBar) if each.tabText(1) == "Write").setCurrentIndex(1)
    field = next(each for each in window.findChildren(LiveText) if each.isVisible())
    keys, passes = [], []
    for letter in "and then it rained " * 8:
        keys.append(timed(repainted, QTest.keyClick, field, letter))
        passes += frames(100)  # in which the text is handed in and recorded
    passes += frames(4000)  # and saved
    size = f"{file.stat().st_size / 10**6:.0f} MB"
    yield Figure(f"A key typed, among {pages:,} pages, median", median(keys), " ms", 16, size)
    yield Figure("  95th percentile", slow_end(keys), " ms", 16)
    yield Figure("  The longest wait while they are saved", max(passes), " ms", 100)
    yield Figure(
        "  Turning to a page",
        median(turns),
        " ms",
        50,
        f"the slowest {max(turns):.0f}, the first {opening:.0f} ms",
    )
    words = ("lantern", "cafe mill", "person 12", "nowhere", "ford")
    searches = [timed(search, controller.table, controller.document.journal, each) for each in words]
    yield Figure("  A search", median(searches), " ms", 100, f"the slowest {max(searches):.0f} ms")
    put_away(window)


def heavy_pages(folder: Path) -> Iterator[Figure]:
    rows = "".join(f"| {number} | A lame horse |\n" for number in range(1, 2_001))
    texts = {
        "a table of 2,000 rows": f"| Roll | On the road |\n|-|-|\n{rows}",
        "5,500 links": "[[Odo]], " * 5_500,
        "5,500 links, one on each line": "[[Odo]]\n" * 5_500,
    }
    pages = [
        {"title": "Odo", "text": "Rows."},
        *({"title": key, "text": text} for key, text in texts.items()),
    ]
    window, _, controller = open_on(
        saved(folder / "heavy.rhun.json", every_feature().but(pages=pages).checked())
    )
    wait(600)
    for title in texts:
        openings = []
        for _ in range(3):
            repainted(controller.open_page, "Odo")
            wait(300)
            openings.append(timed(repainted, controller.open_page, title) + max(frames(600)))
        yield Figure(f"Opening a page with {title}", median(openings), " ms", 500)
    put_away(window)
