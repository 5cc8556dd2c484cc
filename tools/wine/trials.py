"""What a Windows user does with the downloads."""

import shutil
import zipfile
from pathlib import Path

from rhun_desktop import __version__
from tools.bundle import FOLDER
from tools.desktop import in_front, require, running, soon, wait_for_window, xdotool
from tools.try_install import Trial, press, require_notices, require_own_fonts
from tools.wine.machine import Machine

_LISTED = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\RhunDesktop"
_OPEN_WITH = r"HKCU\Software\Classes\Applications\rhun-desktop.exe"


class User:
    def __init__(self, machine: Machine) -> None:
        self._machine, user = machine, machine.user
        self._heroes, self._data = user / "Documents" / "Rhun", user / "AppData/Local/rhun-desktop"
        self._programs = user / "AppData/Local/Programs/Rhun Desktop"
        self._shortcut = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Rhun Desktop.lnk"
        self._pdf = machine.work / "cards.pdf"

    def try_installer(self, setup: Path, older: Path) -> None:
        """`older` installs an earlier version, with one file that this one lacks."""
        machine, programs = self._machine, self._programs
        shutil.rmtree(programs, ignore_errors=True)
        trial = self._fresh(programs)
        require(
            not machine.run(older, "/S").returncode and self._shortcut.exists(), "It is in the Start menu"
        )
        trial.play(self._pdf)
        require_own_fonts(self._pdf)
        beside = Path(shutil.copy(trial.file, programs))

        with trial.window():
            self._print()
            files = set(programs.rglob("*"))
            refused = machine.run(setup, "/S").returncode
            require(refused and files == set(programs.rglob("*")), "No upgrade breaks the open program")
        kept = {file: file.read_bytes() for file in (trial.file, beside, *self._data.rglob("*.json*"))}
        require(not machine.run(setup, "/S").returncode, "It upgrades in place")
        require(__version__ in self._registry(_LISTED), "Windows lists the new version")
        require(not any(programs.rglob("obsolete*")), "No file of the old version is left")
        require(all(file.read_bytes() == data for file, data in kept.items()), "The upgrade keeps every hero")

        self._open_with(trial)
        self._fail_to_start()

        kept = {file: file.read_bytes() for file in kept}
        machine.run(programs / "uninstall.exe", "/S")
        require(soon(lambda: list(programs.iterdir()) == [beside], 60), "The uninstaller removes the program")
        left = soon(lambda: not self._shortcut.exists() and not self._registry(_OPEN_WITH))
        require(left and not self._registry(_LISTED), "It leaves no entry behind")
        require(all(file.read_bytes() == data for file, data in kept.items()), "It touches no hero")

    def try_zip(self, archive: Path) -> None:
        folder = self._machine.user / "Downloads" / "Zoë’s games"
        shutil.rmtree(folder, ignore_errors=True)
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(folder)
        require_notices(folder / FOLDER)
        self._fresh(folder / FOLDER).play(self._pdf)
        python = self._machine.project / ".venv" / "Scripts" / "python.exe"
        done = self._machine.run(python, "-m", "tools.try_start", folder / FOLDER / "rhun-desktop.exe")
        require(not done.returncode, f"The release workflow’s trial passes {done.stderr}")

    def _fresh(self, programs: Path) -> Trial:
        for pdf in self._heroes.parent.glob("*.pdf"):
            pdf.unlink()
        for folder in (self._heroes, self._data):
            shutil.rmtree(folder, ignore_errors=True)

        def command(name: str, *arguments: str | Path) -> list[str]:
            return self._machine.command(programs / f"{name}.exe", *arguments)

        return Trial(command, self._heroes, self._data)

    def _registry(self, key: str) -> str:
        done = self._machine.run("reg", "query", key, "/s")
        return "" if done.returncode else done.stdout

    def _print(self) -> None:
        """Through the system's own dialogs."""
        press("ctrl+p", lambda: in_front() == "Print")
        ours, spool = xdotool("getactivewindow").strip(), self._machine.printers / "spool"
        press("ctrl+s", lambda: in_front() == "Save PDF")
        xdotool("key", "Return")
        require(soon(lambda: any(self._heroes.parent.rglob("*.pdf")), 60), "It saves a hero sheet as a PDF")
        xdotool("windowactivate", "--sync", ours)
        press("ctrl+p", lambda: xdotool("getactivewindow").strip() not in ("", ours))
        xdotool("key", "Return")
        sent = soon(lambda: [job.read_bytes().count(b"%%Page:") for job in spool.glob("d*")] == [1], 90)
        require(sent, "A printer gets the sheet")
        xdotool("windowactivate", "--sync", ours)
        press("Escape", lambda: "Sample table" in in_front())

    def _open_with(self, trial: Trial) -> None:
        require(not self._registry(r"HKCU\Software\Classes\.json"), "It does not take over .json")
        require('rhun-desktop.exe" "%1"' in self._registry(_OPEN_WITH), "It is offered under Open with")
        sent = Path(shutil.copy(trial.file, self._heroes / "Zoë 語.rhun.json"))
        before = sent.read_bytes()
        with trial.window(sent):
            require(press("ctrl+t", lambda: sent.read_bytes() != before), "A file that is sent to it opens")

    def _fail_to_start(self) -> None:
        library, log = next(self._programs.rglob("Qt6Widgets.dll")), self._data / "errors.log"
        library.unlink()
        with running(*self._machine.command("start", "/wait", self._shortcut)):
            wait_for_window("Rhun Desktop")
            require("ImportError" in log.read_text(encoding="utf-8"), "A failed start is shown, and logged")
            xdotool("key", "Return")
