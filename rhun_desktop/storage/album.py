"""The folder of full-size pictures beside a table's file. Each is named by its content. None is deleted."""

import os
from collections.abc import Iterable
from pathlib import Path

from rhun_desktop.model.table import Table
from rhun_desktop.storage import places
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import read_bytes
from rhun_desktop.storage.writing import write_atomically


def album_of(file: Path) -> Path:
    return file.with_name(f"{places.stem(file)}.pictures")


def full_sizes(table: Table) -> set[str]:
    lists = (table.pages, table.prepared, table.pictures)
    return {each.full_size for entries in lists for each in entries} - {""}


def put(album: Path, name: str, data: bytes) -> None:
    """Raises FileError."""
    try:
        album.mkdir(exist_ok=True)
    except OSError as error:
        raise FileError(album, error, "write to") from None
    if places.look_at(album / name)[:1] != (len(data),):
        write_atomically(album / name, data)


def copy_pictures(source: Path, album: Path, names: Iterable[str] | None = None) -> None:
    """Those that are named and there, or else all. Raises FileError."""
    there = {path.name for path in source.glob("[0-9a-f]*.*")} if os.path.isdir(source) else set()
    for name in there if names is None else there.intersection(names):
        if not os.path.exists(album / name):
            put(album, name, read_bytes(source / name))


def take_along(table: Table, old: Path, new: Path) -> None:
    """The table's pictures, from beside one file to beside another. Raises FileError."""
    copy_pictures(album_of(old), album_of(new), full_sizes(table))


def rename_with_pictures(old: Path, new: Path) -> Path:
    """Both or neither. Raises FileError or OSError."""
    can_move = os.path.isdir(album_of(old)) and not os.path.lexists(album_of(new))
    if not can_move:
        copy_pictures(album_of(old), album_of(new))
        return old.rename(new)
    album_of(old).rename(album_of(new))
    try:
        return old.rename(new)
    except OSError:
        album_of(new).rename(album_of(old))
        raise
