"""Backups that hold work which the table's file lacks, and are offered to the user until it is back."""

from contextlib import suppress

from rhun_desktop.model.journal import Journal
from rhun_desktop.storage.backups import Backup, Backups
from rhun_desktop.storage.errors import FileError
from rhun_desktop.storage.reading import read


class LostWork:
    def __init__(self) -> None:
        self.waiting: list[Backup] = []
        self.rescued_revision: int | None = None
        self._rescue: Backup | None = None  # of changes that this window has yet to save

    def review(self, backups: Backups, journal: Journal) -> None:
        """An offer lapses once the journal has all of its lines, in whatever way they came back."""
        self.waiting = [each for each in backups.offered() if each != self._rescue]
        for offer in self.waiting:
            with suppress(FileError):
                if not read(offer.path).journal.missing_from(journal):
                    self.dismiss(offer)

    def dismiss(self, offer: Backup) -> None:
        """The backup itself stays."""
        offer.withdraw()
        self.waiting = [each for each in self.waiting if each.path != offer.path]

    def replace_rescue(self, backup: Backup | None = None, revision: int | None = None) -> None:
        """Only the latest copy of unsaved changes is kept, and none once they are saved."""
        if self._rescue:
            self._rescue.delete()
        self._rescue = backup
        self.rescued_revision = revision

    def withdraw_rescue(self) -> None:
        if self._rescue:
            self._rescue.withdraw()
