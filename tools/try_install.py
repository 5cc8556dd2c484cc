"""Play an install or a Linux download with no Python on the path. Name its folder or file."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rhun_desktop import __version__, check, plan
from rhun_desktop.storage.album import album_of
from rhun_seeds import ADVENTURE
from tools.bundle import NOTICES, ROOT
from tools.desktop import display, in_front, require, running, soon, wait_for_window, xdotool

Command = Callable[..., list[str]]  # from a program's name and its arguments
_PICTURES = len(list(ADVENTURE.glob("pictures/*")))


class Trial:
    """`heroes` and `data` are the folders that the app will choose."""

    def __init__(self, command: Command, heroes: Path, data: Path) -> None:
        self._command, self._data = command, data
        self.file = heroes / "Sample table.rhun.json"

    def rhun(self, *arguments: str | Path, typed: str = "") -> str:
        command = self._command("rhun", *arguments)
        done = subprocess.run(command, input=typed.encode(), capture_output=True, timeout=120, check=False)
        if done.returncode:
            raise SystemExit(f"rhun {arguments[0]} failed: {done.stderr.decode()}")
        return done.stdout.decode()

    @contextmanager
    def window(self, *arguments: str | Path) -> Iterator[None]:
        """The sample table, until it is quit by the keyboard."""
        log = self._data / "errors.log"
        with running(*self._command("rhun-desktop", *arguments)) as app:
            try:
                wait_for_window("Sample table")
                yield
            finally:
                if log.exists():
                    print(log.read_text(encoding="utf-8"))
            wait_for_window("Sample table")
            require(press("ctrl+q", lambda: app.poll() == 0), "It quits")
        require(not log.exists(), "It logged no error")

    def play(self, pdf: Path) -> None:
        require(self.rhun("--version").strip() == f"Rhun Desktop {__version__}", "It knows its version")
        self.rhun("cards", pdf, "--layout", "shop")
        require(b"/TrimBox" in pdf.read_bytes(), "It writes cards for a shop")
        with self.window("--sample"):
            require(soon(lambda: _pictures_of(self.file) == _PICTURES, 60), "It brings the adventure")
            require(press("ctrl+t", lambda: self._noted("time")), "A Minor Time passes, and is saved")
            xdotool("key", "ctrl+1")
            require(press("ctrl+d", lambda: self._noted("draw")), "A hero draws")
            for keys, title in ((["ctrl+p"], "Print"), (["alt+h", "a"], "About")):
                xdotool("key", "--delay", "500", *keys)
                wait_for_window(title)
                press("Escape", lambda: "Sample table" in in_front())
            xdotool("key", "ctrl+shift+p")
            require(soon(lambda: xdotool("search", "--name", "player screen"), 60), "It has a player screen")
            xdotool("search", "--onlyvisible", "--name", "Sample table", "windowactivate", "--sync")
        require(json.loads(self.rhun("check", self.file)) == check(self.file), "It reads what it saved")
        with tempfile.TemporaryDirectory(dir=pdf.parent) as folder:
            self._merge(Path(folder))
            self._plan()
            self._take_notes(Path(folder))

    def _merge(self, folder: Path) -> None:
        ours, theirs = (Path(shutil.copy(self.file, folder / f"{name}.rhun.json")) for name in "ab")
        for file, counter in ((ours, "wear"), (theirs, "impact")):
            action = {"action": "set_counter", "hero": "maren", "counter": counter, "value": 9}
            self.rhun("apply", file, typed=json.dumps(action))
        self.rhun("merge", ours, theirs)
        counters = check(ours)["heroes"][0]["counters"]
        require(counters["wear"] == counters["impact"] == 9, "It merges two copies")

    def _plan(self) -> None:
        terms = ("--hero", "maren", "--pathway", "lore", "--draws", "3", "--target", "4")
        chances = [json.loads(line)["chance"] for line in self.rhun("plan", self.file, *terms).splitlines()]
        require(chances == [str(buy["chance"]) for buy in plan(self.file, "maren", "lore", 3, 4)], "It plans")

    def _take_notes(self, folder: Path) -> None:
        notes, empty, pdf = folder / "notes.zip", folder / "empty.rhun.json", folder / "notes.pdf"
        empty.write_text('{"format": "rhun", "version": 4, "heroes": []}')
        self.rhun("notebook", self.file, "--export", notes)
        self.rhun("notebook", empty, "--import", notes)
        sent, came = ({page["text"] for page in check(file)["pages"]} for file in (self.file, empty))
        require(sent == came and _pictures_of(empty) == _PICTURES, "Notes go out and come in")
        self.rhun("sheet", empty, pdf, "--notebook")
        require(b"/Image" in pdf.read_bytes(), "It prints them, with their pictures")

    def _noted(self, kind: str) -> bool:
        """Since the sample was opened: its own lines have no time."""
        lines = json.loads(self.file.read_bytes())["journal"] if self.file.exists() else []
        return any(line.get("at") and kind in line.get("kind", "") for line in lines)


def _pictures_of(file: Path) -> int:
    return len(list(album_of(file).glob("*")))


def press(keys: str, until: Callable[[], object]) -> bool:
    """Again and again, since a key that comes before the window is ready is lost."""
    end = time.monotonic() + 60
    while time.monotonic() < end:
        xdotool("key", keys)
        if soon(until, 4):
            return True
    return False


def require_own_fonts(pdf: Path) -> None:
    fonts = set(re.findall(rb"/FontName /(?:\w+\+)?([A-Za-z]+)", pdf.read_bytes()))
    require({b"Lato", b"Vollkorn"} <= fonts, "It brings its own fonts")


def require_notices(program: Path) -> None:
    text = (program / NOTICES).read_text(encoding="utf-8")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    libraries = [re.split("[<>=-]", each)[0] for each in project["dependencies"]]
    is_named = all(f"- {name}".lower() in text.lower() for name in libraries if name != "PySide6")
    require(is_named and "GNU LESSER GENERAL PUBLIC LICENSE" in text, "It holds each library’s notice")


def main(given: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary, display():
        scratch = Path(temporary)
        home, pdf = scratch / "Zoë’s 100% home", scratch / "cards.pdf"
        bare = ["env", "-i", f"PATH={scratch}", "LANG=C.UTF-8", f"DISPLAY={os.environ['DISPLAY']}"]
        bare += [f"HOME={home}", f"RHUN_HOME={home}"]
        for indexer in ("update-mime-database", "update-desktop-database"):  # all that is on the path
            (scratch / indexer).symlink_to(shutil.which(indexer) or indexer)
        programs = given
        if download := given.is_file():
            with tarfile.open(given) as archive:
                archive.extractall(home, filter="tar")
            (programs,) = home.iterdir()
            (scratch / "fonts.conf").write_text("<fontconfig/>")  # as if the computer had no font
            bare.append(f"FONTCONFIG_FILE={scratch / 'fonts.conf'}")

        def command(name: str, *arguments: str | Path) -> list[str]:
            return [*bare, str(programs / name), *map(str, arguments)]

        trial = Trial(command, home / "heroes", home / "data")
        trial.play(pdf)
        if download:
            require_own_fonts(pdf)
            require_notices(programs)
        _try_menu_entry(trial, home)


def _try_menu_entry(trial: Trial, home: Path) -> None:
    added = home / ".local" / "share" / "applications" / "rhun-desktop.desktop"
    with trial.window():
        xdotool("key", "--delay", "500", "alt+h", "m")
        wait_for_window("applications menu")
        xdotool("key", "Escape")
    desktop = os.environ | {"HOME": str(home), "RHUN_HOME": str(home), "XDG_DATA_HOME": str(added.parents[1])}
    takers = subprocess.check_output(["gio", "mime", "application/json"], env=desktop, text=True)
    require(added.name not in takers, "It does not take over .json")
    subprocess.run(["desktop-file-validate", added], check=True)
    settings = home / "data" / "settings.json"
    for way, command in (("Its menu entry", ("launch", added)), ("A double click", ("open",))):
        settings.unlink()  # or the last table would open by itself
        with running("gio", *command, trial.file, env=desktop):
            wait_for_window("Sample table")
        closed = press("ctrl+q", lambda: not xdotool("search", "--onlyvisible", "--name", "Sample table"))
        require(closed and soon(settings.exists), f"{way} opens a hero")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
