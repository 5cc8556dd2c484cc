from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from rhun_desktop.storage import places


def show_folder(folder: Path) -> str:
    """Open it in the file manager. Returns a sentence with its path, for where there is none."""
    folder = places.real(folder)
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
    return f"The folder is {folder}."
