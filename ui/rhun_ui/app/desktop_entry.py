"""How a Linux desktop learns of the download, which has no installer."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from rhun_desktop import FileError
from rhun_desktop.storage import places
from rhun_resources import ICON

NAME = "rhun-desktop.desktop"
_KIND = "application/x-rhun+json"  # a kind of its own, so that other JSON files keep their program

_KIND_FILE = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_KIND}">
    <comment>Rhun table</comment>
    <sub-class-of type="application/json"/>
    <icon name="rhun-desktop"/>
    <glob pattern="*{places.SUFFIX}"/>
  </mime-type>
</mime-info>
"""


def wanted() -> bool:
    return sys.platform == "linux" and getattr(sys, "frozen", False)


def beside_program() -> str:
    """An entry that works wherever the folder is unpacked: the desktop gives its own path as %k."""
    script = 'exec "$(dirname "$(readlink -f "${0#file://}")")/rhun-desktop" "$@"'
    return _entry(f"sh -c {_quoted(script)} %k %f")


def install() -> None:
    """For this user alone. Raises FileError."""
    shared = platformdirs.user_data_path()
    program = Path(sys.executable).with_name("rhun-desktop")
    files = {
        f"applications/{NAME}": _entry(f"{_quoted(str(program))} %f"),
        "icons/hicolor/scalable/apps/rhun-desktop.svg": ICON.read_text(encoding="utf-8"),
        "mime/packages/rhun-desktop.xml": _KIND_FILE,
    }
    for name, text in files.items():
        try:
            (shared / name).parent.mkdir(parents=True, exist_ok=True)
            (shared / name).write_text(text, encoding="utf-8", errors="surrogateescape")
        except OSError as error:
            raise FileError(shared / name, error, "write to") from None
    for index, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if shutil.which(index):
            subprocess.run([index, shared / folder], capture_output=True, check=False)


def _entry(command: str) -> str:
    return f"""[Desktop Entry]
Type=Application
Name=Rhun Desktop
Comment=A character sheet and Hero Bag for the Rhun tabletop RPG
Exec={command}
Icon=rhun-desktop
StartupWMClass=rhun-desktop
MimeType={_KIND};
Categories=Game;RolePlaying;
"""


def _quoted(argument: str) -> str:
    """Escaped for the command, and then once more for the file."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'
