"""What was chosen to import: Markdown files, folders or a zip. Nothing outside it is read."""

import os
import posixpath
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from lzma import LZMAError
from pathlib import Path

from rhun_desktop.model import limits
from rhun_desktop.model.links import ENDINGS
from rhun_desktop.storage import places
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import read_bytes

_CLUTTER = ("thumbs.db", "desktop.ini")


def is_note(name: str) -> bool:
    return name.lower().endswith(ENDINGS)


def source_at(paths: Sequence[Path]) -> "Source":
    """Several must lie side by side. Raises FileError."""
    path = paths[0]
    if paths[1:] or os.path.isdir(path):
        return _OnDisk(paths)
    if not os.path.isfile(path):
        read_bytes(path)  # which says why not
    if is_note(path.name):
        return _OnDisk(paths)
    if path.suffix.lower() == ".zip":
        return _Zip(path)
    raise FileError(path, "Notes come as a Markdown file (.md), a folder of them, or a zip.", "import")


class Source:
    """Its files have names such as "People/Odo.md", whatever the system."""

    def __init__(self, path: Path, title: str) -> None:
        self.path = path
        self.title = _readable(title)  # the same for a folder and for a zip of it
        self.names: list[str] = []
        self.left_out: list[tuple[str, str]] = []  # each name, and why

    def read(self, name: str, most: int) -> bytes:
        """Raises FileError."""
        raise NotImplementedError

    def look_for(self, name: str) -> None:
        """A note shows a picture at that path."""

    def close(self) -> None:
        """For what it holds open."""

    def _refuse_too_many(self, files: int) -> None:
        if files > limits.NOTES_FILES:
            raise FileError(
                self.path, f"It has more than the limit of {limits.NOTES_FILES:,} files.", "import"
            )


class _OnDisk(Source):
    def __init__(self, chosen: Sequence[Path]) -> None:
        chosen = [places.real(each) for each in chosen]
        is_one_folder = not chosen[1:] and os.path.isdir(chosen[0])
        self._root = chosen[0] if is_one_folder else chosen[0].parent
        super().__init__(chosen[0], self._root.name)
        self._paths: dict[str, Path] = {}
        for count, found in enumerate((each for start in chosen for each in self._walk(start)), 1):
            self._refuse_too_many(count)
            if self._root not in places.real(found).parents:
                self.left_out.append(
                    (self._name(found), "It lies outside the folder, or is a link to there.")
                )
            elif not os.path.isdir(found):
                self._add(self._name(found), found)

    def read(self, name: str, most: int) -> bytes:
        return read_bytes(self._paths[name], most)

    def look_for(self, name: str) -> None:
        """The folder around a chosen file may be anything, so it is not searched."""
        name = posixpath.normpath(name.replace("\0", ""))
        if name not in self._paths and _is_inside(name) and not any(map(_is_hidden, name.split("/"))):
            path = self._root / name
            if os.path.isfile(path) and self._root in places.real(path).parents:
                self._add(name, path)

    def _add(self, name: str, path: Path) -> None:
        if name in self._paths:
            self.left_out.append((name, "Another file has that name."))
        else:
            self._paths[name] = path
            self.names.append(name)

    def _walk(self, start: Path) -> Iterator[Path]:
        """Files and folders. It does not go into a hidden folder, or through a link."""
        if not os.path.isdir(start):
            yield start
            return
        for folder, folders, files in os.walk(start, onerror=self._unreadable):
            yield from (Path(folder, each) for each in sorted((*folders, *files)) if not _is_hidden(each))
            inner = (Path(folder, each) for each in sorted(folders) if not _is_hidden(each))
            folders[:] = [each.name for each in inner if places.real(each) == each]

    def _unreadable(self, error: OSError) -> None:
        fault = FileError(Path(error.filename), error)
        if fault.path == self._root:
            raise fault
        self.left_out.append((self._name(fault.path), fault.cause))

    def _name(self, path: Path) -> str:
        return _readable(path.relative_to(self._root).as_posix() if self._root in path.parents else path.name)


class _Zip(Source):
    def __init__(self, path: Path) -> None:
        super().__init__(path, path.stem)
        self._zip = self._opened()
        entries = {_readable(each.filename).replace("\\", "/"): each for each in self._zip.infolist()}
        try:
            self._refuse_too_many(len(entries))
            self._refuse_too_large(entries)
        except FileError:
            self.close()
            raise
        self._entries = {}
        for name, entry in entries.items():
            if not _is_inside(name):
                self.left_out.append((name, "Its name leads outside the zip."))
            elif entry.external_attr >> 28 == 0xA:
                self.left_out.append((name, "It is a link, not a file."))
            elif not name.endswith("/") and not any(map(_is_hidden, posixpath.normpath(name).split("/"))):
                self._entries[posixpath.normpath(name)] = entry
        tops = {name.partition("/")[:2] for name in self._entries}
        if len(tops) == 1 and (top := tops.pop())[1]:  # it is one folder, zipped
            self.title = top[0]
            self._entries = {name.partition("/")[2]: entry for name, entry in self._entries.items()}
        self.names = list(self._entries)

    def _opened(self) -> zipfile.ZipFile:
        try:
            try:
                return zipfile.ZipFile(self.path, metadata_encoding="utf-8")  # as macOS and Linux write names
            except UnicodeDecodeError:
                return zipfile.ZipFile(self.path)
        except OSError as error:
            raise FileError(self.path, error) from None
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise FileError(self.path, "It is not a zip, or it is damaged.") from None

    def _refuse_too_large(self, entries: dict[str, zipfile.ZipInfo]) -> None:
        notes = [entry for name, entry in entries.items() if is_note(name)]
        for what, part, most in (
            ("it", entries.values(), limits.UNPACKED_BYTES),
            ("its text", notes, limits.NOTEBOOK_BYTES),
        ):
            if sum(each.file_size for each in part) > most:
                raise FileError(
                    self.path, f"Unpacked, {what} is larger than the limit of {most // 10**6:,} MB.", "import"
                )

    def read(self, name: str, most: int) -> bytes:
        entry = self._entries[name]
        if entry.file_size > most:
            raise FileError(Path(name), f"It is larger than the limit of {most // 10**6} MB.")
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size)
        except RuntimeError:
            raise FileError(
                Path(name), "It has a password, or is packed in a rare way. Unpack the zip first."
            ) from None
        except (zipfile.BadZipFile, zlib.error, LZMAError, OSError, EOFError, ValueError):
            raise FileError(Path(name), "It is damaged.") from None

    def close(self) -> None:
        self._zip.close()


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def _is_inside(name: str) -> bool:
    return not name.startswith("/") and ".." not in name.split("/") and name[1:3] != ":/"


def _readable(name: str) -> str:
    """A Mac writes an accent as a second character, and Linux allows bytes that are no text."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
