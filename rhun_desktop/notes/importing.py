"""Reading notes and their pictures, without yet changing the table."""

import base64
import os
import posixpath
from collections.abc import Generator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from rhun_desktop.model import limits
from rhun_desktop.model.fields import one_line, printable
from rhun_desktop.model.grammar import in_reading_order
from rhun_desktop.model.ids import id_from
from rhun_desktop.model.links import Directory, Link, Named, without_ending, written_links
from rhun_desktop.model.notebook import Page, Picture, path_in, tidy_path
from rhun_desktop.model.table import Table
from rhun_desktop.notes.files import ADVENTURE, Adventure, ListedPage, Spellings, adventure_in, page_in
from rhun_desktop.notes.plan import Plan, Read, planned
from rhun_desktop.notes.source import is_note, source_at
from rhun_desktop.storage import album, pictures, places
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import read_bytes

_NOTE_BYTES = 1_000_000


class NotesImport:
    """First `read`, then `plan`, then `put_pictures` and play the plan's action. Each raises FileError."""

    def __init__(self, paths: Sequence[Path], table: Table, file: Path) -> None:
        self._source = source_at(paths)
        self._table_id = table.id
        self._album = album.album_of(file)
        there = (each for each in table.pictures if os.path.isfile(self._album / each.full_size))
        self._known = {each.imported: each for each in there}  # which need no cleaning again
        self._scratch = TemporaryDirectory(prefix="rhun-")  # so that no more than one picture is in memory
        self._adventure = Adventure()
        self._left_out = self._source.left_out
        self._pages: list[Page] = []
        self._pictures: list[Picture] = []
        self._names: list[Named] = []  # as the notes' own links know them
        self._used: set[str] = {ADVENTURE}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._source.close()
        self._scratch.cleanup()

    def read(self) -> Generator[tuple[int, int], None, None]:
        """Yields how many files are done, and how many are known to be wanted."""
        source = self._source
        notes = sorted(filter(is_note, source.names), key=in_reading_order)
        if len(notes) > limits.PAGES:
            too_many = f"It has {len(notes):,} notes, and a notebook holds {limits.PAGES:,} pages."
            raise FileError(source.path, too_many, "import")
        if not notes and ADVENTURE not in source.names:
            raise FileError(source.path, "There is no Markdown file (.md) in it.", "import")
        self._read_adventure()
        listed = {each.file: each for each in self._adventure.pages}
        spellings = Spellings(self._adventure.pages)
        for done, name in enumerate(notes, 1):
            self._read_page(name, listed.get(name), spellings)
            yield done, len(notes)
        if not self._pages and not self._adventure.prepared and self._left_out:
            name, why = self._left_out[-1]
            raise FileError(source.path, f"None of it can come. {printable(name, 200)}: {why}", "import")
        for full_size, name in self._adventure.backdrops.items():
            self._take_own_picture(name, full_size)
        shown = self._pictures_shown()
        own = {each.file: each.picture for each in self._adventure.pictures}
        for done, name in enumerate(shown, len(notes) + 1):
            self._read_picture(name, own.get(name))
            yield done, len(notes) + len(shown)
        for name in sorted(set(source.names) - self._used):
            is_picture = name.lower().endswith(pictures.ENDINGS)
            self._left_out.append(
                (name, "No page shows it." if is_picture else "It is neither Markdown nor a picture.")
            )

    def plan(self, table: Table) -> Plan:
        exported = {self._id(each.id, each.file): each.written for each in self._adventure.pages}
        adventure = self._adventure.but(
            bags=tuple(each.but(id=self._id(each.id)) for each in self._adventure.bags),
            prepared=tuple(
                each.but(id=self._id(each.id), foes=tuple(map(self._id, each.foes)))
                for each in self._adventure.prepared
            ),
        )
        read = Read(self._pages, self._pictures, Directory(self._names), adventure, exported)
        return planned(table, read, self._left_out)

    def put_pictures(self, plan: Plan) -> Generator[tuple[int, int], None, None]:
        names = [name for name in plan.full_sizes if os.path.isfile(Path(self._scratch.name, name))]
        for done, name in enumerate(names, 1):
            album.put(self._album, name, read_bytes(Path(self._scratch.name, name)))
            yield done, len(names)

    def _id(self, listed: str, name: str = "") -> str:
        """It is the same at each import, and on each computer. A table knows its own export's."""
        if not listed:
            return id_from(f"{self._source.title}/{name}")
        return (
            listed
            if self._adventure.table == self._table_id
            else id_from(f"{self._adventure.table} {listed}")
        )

    def _read_adventure(self) -> None:
        try:
            if ADVENTURE in self._source.names:
                self._adventure = adventure_in(
                    self._source.read(ADVENTURE, limits.FILE_BYTES), Path(ADVENTURE)
                )
        except FileError as error:
            self._left_out.append((ADVENTURE, error.cause))

    def _read_page(self, name: str, listed: ListedPage | None, spellings: Spellings) -> None:
        self._used.add(name)
        try:
            page = page_in(self._source.read(name, _NOTE_BYTES), Path(name))
        except FileError as error:
            self._left_out.append((name, error.cause))
            return
        folder, _, title = without_ending(name).rpartition("/")
        if listed:
            folder, title = listed.folder, listed.title
            text = page.text if listed.as_typed else spellings.with_titles(listed, page.text)
            text = text if len(text) <= limits.NOTES else page.text
            page = page.but(text=text, **listed.model_dump(include={"shown_as", "portrait", "full_size"}))
            self._take_own_picture(listed.picture_file, listed.full_size)
        named = Named(self._id(listed.id if listed else "", name), folder, title, page.aliases)
        self._names.append(named)
        title = one_line(one_line(title)[: limits.NAME]) or "Untitled"
        self._pages.append(page.but(id=named.id, title=title, folder=tidy_path(folder[: limits.FOLDER])))

    def _take_own_picture(self, name: str, full_size: str) -> None:
        """That of a page or a prepared Moment, whose preview is in the adventure's file."""
        self._used.add(name)
        if name and not self._take_as_it_is(name, full_size):
            self._left_out.append((name, "It is missing or changed, so its preview stands in."))

    def _pictures_shown(self) -> list[str]:
        """The names of the files that links lead to."""
        texts = [(page.all_text, named.folder) for page, named in zip(self._pages, self._names, strict=True)]
        texts += [(each.note, "") for each in self._adventure.prepared]
        links: dict[tuple[Link, str], None] = {
            (link, folder): None for text, folder in texts for _, link in written_links(text)
        }
        for link, folder in links:
            if link.target.lower().endswith(pictures.ENDINGS):
                self._source.look_for(path_in(folder, link.target))
        paths = {each.file: each.picture.path for each in self._adventure.pictures}
        files = (
            name for name in self._source.names if name in paths or name.lower().endswith(pictures.ENDINGS)
        )
        directory = Directory([*self._names, *(_named(name, paths.get(name, name)) for name in files)])
        shown = {}
        for link, folder in links:
            found = directory.follow(link, folder)
            if found and found.named.is_picture:
                shown[found.named.id] = found.named
            elif not found and link.target.lower().endswith(pictures.ENDINGS):
                self._left_out.append((link.target, "A page shows it, but it is not among the notes."))
        return list(shown)

    def _read_picture(self, name: str, listed: Picture | None) -> None:
        self._used.add(name)
        try:
            is_as_listed = listed and self._take_as_it_is(name, listed.full_size)
            picture = listed if listed and is_as_listed else self._cleaned(name, listed)
        except FileError as error:
            self._left_out.append((name, error.cause))
            return
        named = _named(self._id(listed.id if listed else "", name), listed.path if listed else name)
        self._names.append(named)
        path = tidy_path(f"{named.folder[: limits.FOLDER - 1]}/{named.title[-limits.NAME :]}")
        self._pictures.append(picture.but(id=named.id, path=path))

    def _cleaned(self, name: str, listed: Picture | None) -> Picture:
        data = self._source.read(name, limits.PICTURE_BYTES)
        if listed and data == base64.b64decode(listed.preview):  # the export had no better
            return listed
        digest = places.fingerprint(data)
        if digest not in self._known:
            preview, full_size, width, data = pictures.cleaned(data, Path(name))
            self._keep(full_size, data)
            self._known[digest] = Picture(
                path="?", preview=preview, full_size=full_size, width=width, imported=digest
            )
        return self._known[digest]

    def _take_as_it_is(self, name: str, full_size: str) -> bool:
        """Whether the file is the very one that the app once made. Cleaning it again would only blur it."""
        try:
            data = self._source.read(name, limits.PICTURE_BYTES)
        except (FileError, KeyError):
            return False
        if is_it := places.fingerprint(data) == posixpath.splitext(full_size)[0]:
            self._keep(full_size, data)
        return is_it

    def _keep(self, full_size: str, data: bytes) -> None:
        try:
            Path(self._scratch.name, full_size).write_bytes(data)
        except OSError as error:
            raise FileError(Path(self._scratch.name), error, "write to") from None


def _named(picture_id: str, path: str) -> Named:
    folder, _, title = path.rpartition("/")
    return Named(picture_id, folder, title, is_picture=True)
