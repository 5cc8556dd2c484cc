"""For Windows: the version that Explorer shows, and the installer."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from rhun_desktop import __version__
from tools.bundle import HERE


def version_resource() -> object:
    from PyInstaller.utils.win32 import versioninfo as v  # it imports only on Windows

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    words = {
        "ProductName": "Rhun Desktop",
        "FileDescription": "Rhun Desktop",
        "ProductVersion": __version__,
        "FileVersion": __version__,
    }
    english = v.StringTable("040904B0", [v.StringStruct(*each) for each in words.items()])
    return v.VSVersionInfo(
        v.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [v.StringFileInfo([english]), v.VarFileInfo([v.VarStruct("Translation", [0x409, 1200])])],
    )


def find_nsis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SystemExit("The installer needs NSIS. Install it, or build only the zip with --no-installer.")


def make_installer(program: Path, art: Path, out: Path, version: str = __version__) -> Path:
    """`art` is the folder that holds the icon and the banner. NSIS runs on Linux too."""
    size = sum(each.stat().st_size for each in program.rglob("*")) // 1024
    values = {"FILES": program / "*", "ART": art / "rhun", "OUT": out, "VERSION": version, "KILOBYTES": size}
    defined = (f"-D{name}={value}" for name, value in values.items())
    subprocess.run([find_nsis(), "-V2", *defined, HERE / "installer.nsi"], check=True)
    return out
