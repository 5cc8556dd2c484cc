"""The program as a folder: its icons, its fonts, and PyInstaller's run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from rhun_resources import ICON
from rhun_ui.art.palettes import DARK
from tools.bundle import HERE, ROOT

_FAMILIES = ("Lato", "Vollkorn")
_STYLES = ("Regular", "Bold", "Italic", "BoldItalic")
# Without these, PyInstaller only warns of a signature for which macOS would call the app damaged.
_STRICT_SIGNING = {
    "PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR": "1",
    "PYINSTALLER_VERIFY_BUNDLE_SIGNATURE": "1",
}


def freeze(work: Path, debian: Path) -> Path:
    """Returns the folder that holds PyInstaller's result."""
    draw_icons(work)
    take_fonts(debian, work / "fonts")
    command = [
        sys.executable,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level",
        "WARN",
        str(HERE / "rhun.spec"),
    ]
    # A Python from conda keeps its libraries there, and PyInstaller would leave them out without a word.
    path = os.pathsep.join([str(Path(sys.base_prefix, "Library", "bin")), os.environ["PATH"]])
    subprocess.run(
        [*command, "--distpath", work / "out", "--workpath", work / "pyinstaller"],
        env=os.environ | _STRICT_SIGNING | {"QT_QPA_PLATFORM": "offscreen", "PATH": path},
        cwd=ROOT,
        check=True,
    )
    return work / "out"


def draw_icons(work: Path) -> None:
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(work / "rhun.png"))
    with Image.open(work / "rhun.png") as picture:
        for suffix in ("ico", "icns"):
            picture.save(work / f"rhun.{suffix}")
        banner, bag = Image.new("RGB", (164, 314), DARK.panel), picture.resize((132, 132))  # the installer's
        banner.paste(bag, (16, 72), bag)
        banner.save(work / "rhun.bmp")


def take_fonts(debian: Path, folder: Path) -> None:
    """`debian` is a tree in which Debian's font packages are installed or unpacked."""
    folder.mkdir()
    for family in _FAMILIES:
        package, share = f"fonts-{family.lower()}", debian / "usr" / "share"
        fonts = [share / "fonts" / "truetype" / family.lower() / f"{family}-{each}.ttf" for each in _STYLES]
        terms = share / "doc" / package / "copyright"
        if all(each.is_file() for each in (*fonts, terms)):
            for font in fonts:
                shutil.copy(font, folder)
            shutil.copy(terms, folder / f"{family}.txt")
        else:
            print(f"Debian’s {package} is not in {debian}, so the download will use the system’s fonts.")
