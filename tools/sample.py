"""Puts the starter adventure into the sample, so that a launch has no notes to import.

The adventure is first exported again, since its listing has a digest of each page.

python -m tools.sample
"""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from rhun_desktop.model.table import Table
from rhun_desktop.notes import files
from rhun_desktop.notes.exporting import NotesExport
from rhun_desktop.notes.importing import NotesImport
from rhun_desktop.rules.engine import play
from rhun_desktop.storage.album import album_of
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import encode
from rhun_seeds import ADVENTURE, SAMPLE


def with_adventure(table: Table, file: Path) -> Table:
    """In place of the table's own notebook and foes. The pictures go beside `file`."""
    bare = table.but(pages=(), pictures=(), prepared=(), bags=())
    with NotesImport([ADVENTURE], bare, file) as notes:
        list(notes.read())
        plan = notes.plan(bare)
        if plan.left_out:
            raise SystemExit("\n".join(plan.left_out))
        shutil.rmtree(album_of(file), ignore_errors=True)
        list(notes.put_pictures(plan))
    return play(bare, plan.action).table


def write_sample(file: Path) -> None:
    sample = read(SAMPLE)
    file.write_bytes(encode(with_adventure(sample.table, file), sample.journal))


def as_its_author(file: Path) -> Table:
    """With the id of the table that exported it, under which its entries keep their own ids."""
    listing = ADVENTURE / files.ADVENTURE
    return with_adventure(Table(id=files.adventure_in(listing.read_bytes(), listing).table, heroes=()), file)


def rebuild(change: Callable[[Table, Path], Table] = lambda table, _: table) -> None:
    with TemporaryDirectory() as folder:
        file, export = Path(folder, "author.rhun.json"), Path(folder, "export")
        list(NotesExport(change(as_its_author(file), file), file).write(export))
        shutil.rmtree(ADVENTURE)
        shutil.copytree(export, ADVENTURE)
    write_sample(SAMPLE)


if __name__ == "__main__":
    rebuild()
