"""What earlier releases left in the app's own folder."""

import json
import re
from pathlib import Path
from typing import Any

_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³])\s*(\..*)?", re.IGNORECASE)


def backup_folder_name(stem: str) -> str:
    """The start of the name of the folder that has a file's backups."""
    encoded = _FORBIDDEN.sub("-", stem).encode(errors="ignore")
    name = encoded[:150].decode(errors="ignore").strip(" .-")
    return f"_{name}" if _DEVICES.fullmatch(name) else name or "Hero"


def print_setup(app_data: Path) -> Any:
    """It had a file of its own, and nobody wants to calibrate a printer twice. None if there is none."""
    try:
        return json.loads((app_data / "printing.json").read_bytes())
    except (OSError, ValueError):
        return None
