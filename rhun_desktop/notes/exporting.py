"""Writing pages as a new folder or a zip. No hero and no line of the journal goes."""

import base64
import os
import posixpath
import shutil
import unicodedata
import zipfile
from collections.abc import Collection, Generator, Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

from rhun_desktop.model import limits
from rhun_desktop.model.links import directory_of, linkable, same, written_links
from rhun_desktop.model.notebook import path_in
from rhun_desktop.model.table import Table
from rhun_desktop.model.unknown import without_unknown_keys
from rhun_desktop.notes.files import ADVENTURE, ListedPage, ListedPicture, Spellings, as_markdown, page_digest
from rhun_desktop.notes.plan import needed_by
from rhun_desktop.storage import places
from rhun_desktop.storage.album import album_of
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.pictures import ENDINGS
from rhun_desktop.storage.reading import read_bytes


class NotesExport:
    def __init__(self, table: Table, file: Path, chosen: Collection[str] | None = None) -> None:
        """`chosen` has the ids of the pages and the prepared Moments that go. Without it, all do."""
        self.notices: list[str] = []
        self._album = album_of(file)
        self._files: dict[str, bytes | Path] = {}
        self._folders: dict[str, str] = {}  # how each is spelled here, by `same`
        self._taken = {same(ADVENTURE)}
        self._table, self._chosen = table, chosen

    def _gather(self, table: Table, chosen: Collection[str] | None) -> None:
        pages = [each for each in table.pages if chosen is None or each.id in chosen]
        prepared = tuple(
            each.but(played=None) for each in table.prepared if chosen is None or each.id in chosen
        )
        listed = []
        for page in pages:
            name = self._add(page.folder, page.title, ".md", as_markdown(page).encode())
            picture = self._full_size(page.full_size, f"The picture of {page.title}")
            listed.append(
                ListedPage(
                    file=name,
                    **page.model_dump(include={"id", "title", "shown_as", "folder", "portrait", "full_size"}),
                    picture_file=self._add("pictures", page.title, picture.suffix, picture)
                    if picture
                    else "",
                    written=page_digest(page),
                )
            )
        spellings = Spellings(listed)
        for place, (page, entry) in enumerate(zip(pages, listed, strict=True)):
            text = spellings.with_files(entry, page.text)
            if spellings.with_titles(entry, text) != page.text or len(text) > limits.NOTES:
                listed[place] = entry.but(as_typed=True)  # since it would not come back as it was
            elif text != page.text:
                self._files[entry.file] = as_markdown(page.but(text=text)).encode()
        texts = [*((each.all_text, each.folder) for each in pages), *((each.note, "") for each in prepared)]
        bags = [bag for bag in table.bags if any(bag.id in each.foes for each in prepared)]
        adventure = needed_by(bags, table).but(
            table=table.id,
            prepared=prepared,
            backdrops={
                each.full_size: self._add("pictures", each.name, picture.suffix, picture)
                for each in prepared
                if (picture := self._full_size(each.full_size, f"The picture of {each.name}"))
            },
            pages=tuple(listed),
            pictures=tuple(self._add_shown(table, texts)),
        )
        self._files[ADVENTURE] = f"{without_unknown_keys(adventure).model_dump_json(indent=2)}\n".encode()

    def write(self, path: Path) -> Generator[tuple[int, int], None, None]:
        """Yields how many files are done, of how many. It appears whole or not at all. Raises FileError."""
        self._gather(self._table, self._chosen)
        is_zip = path.suffix.lower() == ".zip"
        path = path.absolute()
        scratch = path.with_name(f".rhun-{os.urandom(6).hex()}.tmp")
        try:
            is_empty_folder = (
                not is_zip and os.path.isdir(path) and not path.is_symlink() and not any(path.iterdir())
            )
            if os.path.lexists(path) and not is_empty_folder:
                raise FileError(path, "It is there already, and an export overwrites nothing.", "write to")
            with closing(self._write_zip(scratch) if is_zip else self._write_folder(scratch)) as steps:
                yield from ((done, len(self._files)) for done in steps)
            if is_empty_folder:
                path.rmdir()
            scratch.rename(path)
        except OSError as error:
            raise FileError(path, error, "write to") from None
        finally:
            if os.path.isdir(scratch):
                shutil.rmtree(scratch, ignore_errors=True)
            elif os.path.exists(scratch):
                scratch.unlink()

    def _write_zip(self, path: Path) -> Generator[int, None, None]:
        with zipfile.ZipFile(path, "x") as packed:
            for done, (name, held) in enumerate(self._files.items(), 1):
                packing = zipfile.ZIP_STORED if isinstance(held, Path) else zipfile.ZIP_DEFLATED
                packed.writestr(name, _bytes(held), packing)
                yield done

    def _write_folder(self, path: Path) -> Generator[int, None, None]:
        path.mkdir()
        for done, (name, held) in enumerate(self._files.items(), 1):
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(_bytes(held))
            yield done

    def _add_shown(self, table: Table, texts: list[tuple[str, str]]) -> Iterator[ListedPicture]:
        directory = directory_of(table.pages, table.pictures)
        found = (directory.follow(link, folder) for text, folder in texts for _, link in written_links(text))
        shown = {each.named.id for each in found if each}
        for picture in (each for each in table.pictures if each.id in shown):
            held = self._full_size(picture.full_size, picture.path) or base64.b64decode(picture.preview)
            folder, _, name = picture.path.rpartition("/")
            title, ending = posixpath.splitext(name) if name.lower().endswith(ENDINGS) else (name, ".png")
            yield ListedPicture(file=self._add(folder, title, ending, held), picture=picture)

    def _full_size(self, name: str, what: str) -> Path | None:
        if name and not os.path.isfile(self._album / name):
            self.notices.append(f"{what} goes only as its preview: it is not in {self._album.name}.")
            return None
        return self._album / name if name else None

    def _add(self, folder: str, title: str, ending: str, held: bytes | Path) -> str:
        """Under a name that every system accepts, and tells from the others."""
        above = ""
        for step in filter(None, folder.split("/")):
            key = same(path_in(above, step))
            above = self._folders[key] = self._folders.get(key) or self._free(above, step, "")
        name = self._free(above, title, ending)
        self._files[name] = held
        return name

    def _free(self, folder: str, title: str, ending: str) -> str:
        start = path_in(folder, unicodedata.normalize("NFC", places.file_name(linkable(title), "Untitled")))
        names = (f"{start} {number}{ending}" if number > 1 else start + ending for number in count(1))
        name = next(name for name in names if same(name) not in self._taken)
        self._taken.add(same(name))
        return name


def _bytes(held: bytes | Path) -> bytes:
    return read_bytes(held, limits.PICTURE_BYTES) if isinstance(held, Path) else held
