"""How a Linux desktop learns of the app, which has no installer there."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from rhun_desktop import FileError
from rhun_desktop.storage import places
from rhun_resources import ICON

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


def install() -> None:
    """For this user alone. Raises FileError."""
    shared = platformdirs.user_data_path()
    files = {
        "applications/rhun-desktop.desktop": _entry(),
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


def _program() -> list[str]:
    if getattr(sys, "frozen", False):  # a download
        return [str(Path(sys.executable).with_name("rhun-desktop"))]
    return [sys.executable, "-m", "rhun_ui"]


def _entry() -> str:
    # Through sh, because GLib finds no program that has a % in its path.
    command = " ".join(map(_quoted, ['exec "$0" "$@"', *_program()]))
    return f"""[Desktop Entry]
Type=Application
Name=Rhun Desktop
Comment=A character sheet and Hero Bag for the Rhun tabletop RPG
Exec=sh -c {command} %f
Icon=rhun-desktop
StartupWMClass=rhun-desktop
MimeType={_KIND};
Categories=Game;RolePlaying;
"""


def _quoted(argument: str) -> str:
    """Escaped for the command, and then once more for the file."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'
