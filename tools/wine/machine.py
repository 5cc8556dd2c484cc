"""A stand-in for a Windows computer: Wine 10, with Python and a copy of the project."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path, PureWindowsPath

from tools.bundle import ROOT, TEXTS

_QT = "PySide6-Essentials==6.9.3"  # later ones need Windows' own icuuc.dll, which Wine 10 lacks
_PYTHON = "3.12"
# Pip goes by this system when it picks dependencies, and so would miss these.
_WINDOWS_ONLY = ("colorama", "editables", "pefile", "pywin32-ctypes")
# Wine's own C library sets no errno for a held lock, so Python's copy of Microsoft's goes first.
_OVERRIDES = "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b"
_FONT_LIST = r"HKLM\Software\Microsoft\Windows NT\CurrentVersion\Fonts"
# The mounts are private, and go with the command.
_ENTER = """
tree=$1 work=$2; shift 2
mkdir -p "$tree$work"
mount --rbind /dev "$tree/dev"
mount -t proc proc "$tree/proc"
mount --bind "$work" "$tree$work"
exec chroot "$tree" env -C "$work/project" "$@"
"""


class Machine:
    def __init__(self, work: Path) -> None:
        self.work, self.project = work, work / "project"
        self._tree, self._python, self._wheels = work / "trixie", work / "python", work / "wheels"
        self._drive = work / "prefix" / "drive_c"
        self.printers = work / "cups"
        self.user = self._drive / "users" / "root"

    def command(self, *arguments: str | Path) -> list[str]:
        return self._in_tree("wine", *map(self._spelled, arguments))

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            self.command(*arguments),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=300,
            check=False,
        )

    def run_py(self, *arguments: str | Path) -> None:
        """Through a pipe: Python under Wine cannot use a Linux file or terminal as its output."""
        command = self.command(self._python / "python.exe", "run.py", *arguments)
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            for line in process.stdout or ():
                print(line.decode(errors="replace").rstrip(), flush=True)
        if process.returncode:
            raise SystemExit(f"python run.py {arguments[0]} failed under Wine.")

    def set_up(self) -> None:
        """What is there from an earlier run is kept, except the project's files."""
        self._copy_project()
        if not self._tree.exists():
            # Debian 12's Wine 8 can neither load pydantic nor open a Qt window.
            packages = "--include=wine,wine64,libcups2t64,fonts-liberation,fonts-dejavu-core"
            shutil.rmtree(partial := self.work / "partial", ignore_errors=True)
            _quietly("debootstrap", "--variant=minbase", packages, "trixie", partial)
            partial.rename(self._tree)
        if not self._python.exists():
            where = ("-r", self.work / "mamba", "-p", self._python, "--platform", "win-64")
            what = ("--override-channels", "-c", "conda-forge", f"python={_PYTHON}")
            _quietly("micromamba", "create", "-y", *where, *what)
            shutil.rmtree(self._python / "lib", ignore_errors=True)  # Wine would take it for Lib
        self._fetch_wheels()
        self._fetch_fonts()
        if not self._drive.exists():
            _quietly(*self.command("wineboot", "-i"))
            for font in self._tree.glob("usr/share/fonts/truetype/*/*Sans*.ttf"):  # any Windows has some
                shutil.copy(font, self._drive / "windows" / "Fonts")
                self.run("reg", "add", _FONT_LIST, "/v", font.stem, "/d", font.name, "/f")

    def switch_off(self) -> None:
        if self._drive.exists():
            subprocess.run(self._in_tree("wineserver", "-k"), check=False)

    def _spelled(self, argument: str | Path) -> str:
        if isinstance(argument, str):
            return argument
        if argument.is_relative_to(self._drive):
            return str(PureWindowsPath("C:/", argument.relative_to(self._drive)))
        return str(PureWindowsPath("Z:", argument))

    def _in_tree(self, *command: str) -> list[str]:
        environment = {
            "PATH": "/usr/bin",
            "HOME": "/root",
            "LANG": "C.UTF-8",
            "DISPLAY": os.environ["DISPLAY"],
            "WINEPREFIX": self._drive.parent,
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            "CUPS_SERVER": self.printers / "socket",
            "PIP_NO_INDEX": 1,
            "PIP_FIND_LINKS": self._spelled(self._wheels),
        }
        enter = ["unshare", "--mount", "sh", "-ec", _ENTER, "-", str(self._tree), str(self.work)]
        return [*enter, "env", "-i", *(f"{name}={value}" for name, value in environment.items()), *command]

    def _copy_project(self) -> None:
        self.project.mkdir(parents=True, exist_ok=True)
        for old in self.project.iterdir():
            if old.is_dir() and old.name not in (".venv", "build", "dist"):
                shutil.rmtree(old)
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                (self.project / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self.project / name)

    def _fetch_wheels(self) -> None:
        plan = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        extras = plan["project"]["optional-dependencies"]
        wanted = (*plan["build-system"]["requires"], *plan["project"]["dependencies"], _QT, TEXTS)
        target = ("--platform", "win_amd64", "--python-version", _PYTHON, "--only-binary", ":all:")
        download = (sys.executable, "-m", "pip", "download", "--dest", self._wheels, *target)
        _quietly(*download, *wanted, *extras["test"], *extras["bundle"], *_WINDOWS_ONLY)

    def _fetch_fonts(self) -> None:
        """Not into Wine's own tree, where the download would find them without bringing them."""
        if not (folder := self.work / "debian").exists():
            _quietly("sh", ROOT / "tools" / "bundle" / "fonts.sh", folder)


def _quietly(*command: str | Path) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
