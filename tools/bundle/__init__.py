"""The downloads, which need no Python. `python run.py bundle` builds the one for this system."""

from pathlib import Path

import rhun_resources

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
FOLDER = "RhunDesktop"  # what an archive unpacks to
NOTICES = rhun_resources.NOTICES.name
# PySide's wheels hold no licence text. Those come from ScanCode's collection.
TEXTS = "licensedcode-data==33.0.0"

_MEGABYTES = 40


def check_size(download: Path) -> None:
    size = download.stat().st_size / 10**6
    print(f"{download.name}: {size:.1f} MB")
    if size > _MEGABYTES:
        raise SystemExit(f"That is over the limit of {_MEGABYTES} MB.")
