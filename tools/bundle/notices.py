"""A download's notices: every part in it that others made, and the text of each licence."""

import json
import platform
import re
import subprocess
import sys
import sysconfig
import textwrap
import tomllib
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from PySide6 import __version__ as qt_version

from rhun_desktop import __version__
from tools.bundle import HERE, TEXTS

_PYTHONS_OWN = re.compile(r"^(lib)?python3|lib-dynload/|^\w+\.pyd$|^Python(\.framework/|$)")
_QT = ("PySide6", "shiboken6")
_WIDTH = 100

_PREFACE = f"""\
Rhun Desktop {__version__} is built with the work of others. This file names each part, and then gives the \
text of each licence. They apply to those parts, and not to Rhun Desktop itself.

Qt, PySide6 and Shiboken6 {qt_version} are used unchanged under the GNU Lesser General Public License, \
version 3. They are separate files, in the folders PySide6 and shiboken6 within the program. You may replace \
them with your own builds, and reverse engineer the program to debug such a change. Their source is at \
https://download.qt.io/official_releases/, under qt and QtForPython. Whoever gave you this program must see \
that you can get it.

Portions of this software are copyright The FreeType Project (www.freetype.org). All rights reserved. This \
software is based in part on the work of the Independent JPEG Group."""


def fetch_texts(work: Path) -> None:
    """As a wheel: installing its 39,000 files would take minutes."""
    download = ["download", "--quiet", "--disable-pip-version-check", "--no-deps", "--dest", str(work), TEXTS]
    subprocess.run([sys.executable, "-m", "pip", *download], check=True)


def compose(names: Iterable[str], libraries: Iterable[str], work: Path) -> str:
    """`names` are all the modules and files of the download, and `libraries` the compiled ones among them."""
    libraries = [name.replace("\\", "/") for name in libraries]
    packages = _packages(names)
    known = tomllib.loads((HERE / "parts.toml").read_text(encoding="utf-8"))
    parts = {name: part for name, part in known.items() if _any(part.get("files", ""), libraries)}
    # A Linux wheel keeps the libraries that it carries in NAME.libs, and their licences in its own.
    carried = [f"{each.name.lower()}.libs" for each in packages.values()]
    _require_notices(
        libraries, [*_QT, *packages, *carried], [part["files"] for part in parts.values() if "files" in part]
    )

    python = f"Python {platform.python_version()}"
    texts = {python: _pythons_licence()}
    texts |= {f"{each.name} {each.version}": _licence_of(each) for each in packages.values()}
    texts |= {
        f"The font {terms.stem}": terms.read_text("utf-8") for terms in sorted(work.glob("fonts/*.txt"))
    }
    lines = [f"{name}: under its own text, below." for name in texts]
    with zipfile.ZipFile(next(work.glob("licensedcode*.whl"))) as wheel:
        for name, part in parts.items():
            licences = dict(_standard(wheel, key) for key in part["licences"])
            lines.append(
                " ".join([f"{name}: copyright {part['by'].rstrip('.')}.", *map("{}.".format, licences)])
            )
            texts |= licences
    lines += [crate for each in packages.values() for crate in _crates(each)]

    preface = "\n\n".join(textwrap.fill(each, _WIDTH) for each in _PREFACE.split("\n\n"))
    listed = "\n".join(textwrap.fill(f"- {line}", _WIDTH, subsequent_indent="  ") for line in lines)
    sections = {"Notices": preface, "The parts": listed} | texts
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in sections.items())


def _any(pattern: str, names: Iterable[str]) -> bool:
    return any(re.search(pattern, name, re.IGNORECASE) for name in names)


def _packages(names: Iterable[str]) -> dict[str, metadata.Distribution]:
    """By the name that they are imported under. PyInstaller's own starter is in both programs."""
    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name in names} | {"PyInstaller"}
    others = (top for top in tops if top in owners and top not in _QT and not top.startswith("rhun"))
    return {top: metadata.distribution(owners[top][0]) for top in sorted(others, key=str.lower)}


def _require_notices(libraries: list[str], folders: list[str], patterns: list[str]) -> None:
    if strays := [
        name
        for name in libraries
        if name.split("/")[0] not in folders
        and not _PYTHONS_OWN.search(name)
        and not any(_any(pattern, [name]) for pattern in patterns)
    ]:
        raise SystemExit(f"No notice covers {', '.join(strays)}. Add it to parts.toml, or leave it out.")


def _pythons_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return path.read_text(encoding="utf-8")
    raise SystemExit("This Python has no LICENSE.txt to pass on. Build with another.")


def _licence_of(package: metadata.Distribution) -> str:
    files = [file for file in package.files or () if re.search(r"dist-info/.*(LICEN|COPYING)", str(file))]
    if not files:
        raise SystemExit(f"{package.name} has no licence text to pass on.")
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _standard(wheel: zipfile.ZipFile, key: str) -> tuple[str, str]:
    """A licence's name and its text."""
    _, about, text = wheel.read(f"licensedcode/data/licenses/{key}.LICENSE").decode().split("---\n", 2)
    return re.findall(r"^name: (.+)", about, re.MULTILINE)[0], text


def _crates(package: metadata.Distribution) -> Iterator[str]:
    """The Rust libraries within a wheel, by its own bill of materials."""
    for file in package.files or ():
        if file.name.endswith(".cyclonedx.json"):
            for crate in json.loads(file.read_text(encoding="utf-8"))["components"]:
                if crate.get("scope") == "required":
                    authors = re.sub(r" <.*?>", "", crate.get("author", "its authors"))
                    terms = "; ".join(each.get("expression", "") for each in crate.get("licenses", ()))
                    yield f"{crate['name']} {crate['version']}, in {package.name}: by {authors}. {terms}."
