"""What earlier releases left in the app's own folder."""

import json
import os
import re
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

_BACKUP = re.compile(r"(\d{8}T\d{6}\.\d{6}Z) (.+)\.rhun\.json")
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³])\s*(\..*)?", re.IGNORECASE)


class OldBackup(NamedTuple):
    at: float
    reason: str
    path: Path
    is_offered: bool  # it held work that its file lacked


def old_backups(app_data: Path, file: Path) -> list[OldBackup]:
    """Oldest first. They were filed by the table's path."""
    spelled = os.path.normcase(os.path.realpath(file))
    name = Path(spelled).name
    stem = name.removesuffix(".rhun.json") if name.endswith(".rhun.json") else Path(spelled).stem
    found = []
    with suppress(OSError):
        for path in (
            app_data / "backups" / f"{_safe_name(stem)}-{zlib.crc32(os.fsencode(spelled)):08x}"
        ).iterdir():
            if named := _BACKUP.fullmatch(path.name):
                with suppress(ValueError):
                    at = datetime.fromisoformat(named[1]).timestamp()
                    found.append(OldBackup(at, named[2], path, path.with_suffix(".offered").exists()))
    return sorted(found)


def _safe_name(stem: str) -> str:
    encoded = _FORBIDDEN.sub("-", stem).encode(errors="ignore")
    name = encoded[:150].decode(errors="ignore").strip(" .-")
    return f"_{name}" if _DEVICES.fullmatch(name) else name or "Hero"


def print_setup(app_data: Path) -> Any:
    """It had a file of its own, and nobody wants to calibrate a printer twice. None if there is none."""
    try:
        return json.loads((app_data / "printing.json").read_bytes())
    except (OSError, ValueError):
        return None
