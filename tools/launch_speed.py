"""The benchmark's figures for starting the app."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from PIL import ImageGrab

from rhun_desktop.api import import_notes
from tools.desktop import display, running, soon
from tools.measuring import WITH_BYTECODE, Figure, journal_of
from tools.notebook_speed import write_notes
from tools.stage import every_feature, saved

LAUNCHES, PAGES = 25, 200
_BELOW_THE_TITLE = (0, 100, 1400, 400)
_COLOURS_OF_A_BLANK = 40  # a window with text in it has more


def launch(*arguments: str) -> tuple[float, float]:
    start = time.perf_counter()
    command = [sys.executable, str(Path(__file__).with_name("launch_probe.py")), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | WITH_BYTECODE) as process:
        assert process.stdout
        peak = int(process.stdout.readline()) / 2**10
        return (time.perf_counter() - start) * 1000, peak


def launches(folder: Path) -> Iterator[Figure]:
    files = [str(saved(folder / f"{n}.rhun.json", every_feature(), journal_of(n))) for n in (5_000, 50_000)]
    kinds = ("--bare BaseModel Field", "--sample")
    commands = [*(kind.split() for kind in kinds), *([file] for file in files)]
    runs = [[launch(*command) for command in commands] for _ in range(LAUNCHES + 1)][1:]

    def ratio(what: str, unit: str, over: int, under: int, must: float | None) -> Figure:
        """Of neighbours in time, since a shared machine changes its pace every few seconds."""
        part = ("ms", "MB").index(unit)
        pairs = [(run[over][part], run[under][part]) for run in runs]
        detail = " / ".join(f"{median(side):.0f}" for side in zip(*pairs, strict=True))
        return Figure(what, median(top / foot for top, foot in pairs), "×", must, f"{detail} {unit}")

    yield ratio("Launch to the sample, against a bare window", "ms", 1, 0, 2.5)
    yield ratio("Peak memory, against the bare window", "MB", 1, 0, 2)
    yield ratio("Launch with 50,000 journal lines, against 5,000", "ms", 3, 2, 2)


def to_the_pixels(folder: Path) -> Iterator[Figure]:
    """As a user waits for it: the real program, under a window manager, until the screen shows it."""
    file = saved(folder / "pixels.rhun.json", every_feature().but(pages=()))
    notes = write_notes(folder / "pixels", PAGES)
    import_notes(file, notes)
    rhun = [sys.executable, "-m", "rhun_ui"]
    commands = {"the sample": [*rhun, "--sample"], f"a table of {PAGES} pages": [*rhun, str(file)]}
    if shutil.which("zim"):
        commands["Zim with those pages"] = ["zim", "--standalone", *_for_zim(notes, folder / "zim")]
    with display():
        environment = os.environ | WITH_BYTECODE | {"HOME": str(folder), "NO_AT_BRIDGE": "1"}
        runs = [[_until_seen(each, environment) for each in commands.values()] for _ in range(LAUNCHES + 1)]
    for what, times in zip(commands, zip(*runs[1:], strict=True), strict=True):
        yield Figure(f"Launch to the pixels: {what}", median(times), " ms", None)


def _for_zim(notes: Path, notebook: Path) -> tuple[str, str]:
    """The notebook, and a page to open. Zim writes its links as we do."""
    notebook.mkdir()
    (notebook / "notebook.zim").write_text("[Notebook]\nname=Notes\n")
    for page in notes.rglob("*.md"):
        text = f"Content-Type: text/x-zim-wiki\n\n{page.read_text(encoding='utf-8')}"
        (notebook / f"{page.stem.replace(' ', '_')}.txt").write_text(text, encoding="utf-8")
    return str(notebook), "Person 1"


def _is_drawn() -> bool:
    return ImageGrab.grab(_BELOW_THE_TITLE).getcolors(_COLOURS_OF_A_BLANK) is None


def _until_seen(command: list[str], environment: dict[str, str]) -> float:
    assert soon(lambda: not _is_drawn()), "the last window is still there"
    start = time.perf_counter()
    with running(*command, env=environment) as app:
        while not _is_drawn():
            assert app.poll() is None, f"{command[0]} did not start"
            time.sleep(0.01)
        took = time.perf_counter() - start
        time.sleep(1)  # for it to finish starting, as it would have the time before
    return took * 1000
