"""Telling the user what has come from another computer, and asking where that is needed."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_desktop.model.grammar import counted
from rhun_desktop.storage import places
from rhun_desktop.storage.strays import Stray, set_apart
from rhun_desktop.table_file import Arrival
from rhun_ui.app.status import Notices
from rhun_ui.control.controller import Controller
from rhun_ui.control.saver import Saver
from rhun_ui.present.versions import what_came
from rhun_ui.widgets.controls import Run


class Arrivals:
    def __init__(self, window: QWidget, controller: Controller, saver: Saver, notices: Notices) -> None:
        self._window, self._controller, self._saver, self._notices = window, controller, saver, notices
        self._undoable: tuple[str, int] | None = (
            None  # the notice of a merge, and the revision that it led to
        )

    def tell(self) -> None:
        """What the file has just brought."""
        file = self._controller.file
        if not (arrival := file.arrival):
            return
        now = self._controller.document.copy()
        came = what_came(arrival.before, now)
        self._notices.post("arrival", "")
        self._undoable = None
        if now.reads_as(arrival.file):
            self._controller.said.emit(f"Changed elsewhere: {came}." if came else "The file is up to date.")
            self._saver.answer_arrival()
        elif arrival.is_older:
            text = (
                f"An older copy has taken the place of {file.path.name}. It lacks "
                f"{what_came(arrival.file, now)}. The file is left as it is until you choose."
            )
            self._ask(
                text,
                ("Keep the newer", self._dismiss),
                ("Go back to the older", lambda: self._as_arrived(arrival)),
            )
        else:
            text = f"Work that had not reached {file.path.name} is back: {what_came(arrival.file, now)}."
            if came:
                text = f"Changed elsewhere too, and merged with your work: {came}."
            if asked := len(
                {each.id for each in now.table.questions}
                - {each.id for each in arrival.before.table.questions}
            ):
                text += f" Changed on both sides, and waiting in the tray: {counted(asked, 'thing')}."
            instead = [("Use the file as it arrived", lambda: self._as_arrived(arrival))] if came else []
            self._ask(text, *instead, ("Dismiss", self._dismiss))
            self._undoable = text, self._controller.document.revision

    def follow_play(self) -> None:
        """The file as it arrived lacks whatever has been done since, so it is then no longer on offer."""
        if self._undoable and self._undoable[1] != self._controller.document.revision:
            text, self._undoable = self._undoable[0], None
            self._notices.post("arrival", "")
            self._ask(text, ("Dismiss", self._dismiss))

    def offer_stray(self) -> None:
        """The first. Any other follows once that is answered."""
        if not (stray := next(iter(self._saver.strays), None)):
            self._notices.post("stray", "")
            return
        text = f"{stray.path.name}, beside this table’s file, has changes that it lacks."
        if places.is_backup(stray.path):
            text = "An earlier release kept changes that never reached this table’s file."
        buttons = [
            ("See them…", lambda: self._preview(stray)),
            ("Leave them", lambda: self._saver.answer_stray(stray)),
        ]
        self._notices.post("stray", text, buttons)

    def _ask(self, text: str, *buttons: tuple[str, Run]) -> None:
        self._notices.post("arrival", text, buttons)

    def _dismiss(self) -> None:
        self._undoable = None
        self._notices.post("arrival", "")
        self._saver.answer_arrival()

    def _as_arrived(self, arrival: Arrival) -> None:
        try:
            self._controller.restore(arrival.file, "as its file arrived")
        except Refusal:
            return  # the status line says why
        self._dismiss()

    def _set_apart(self, stray: Stray) -> None:
        set_apart(stray.path, self._controller.file.path)
        self._controller.said.emit(f"{stray.path.name} is now a table of its own.")

    def _preview(self, stray: Stray) -> None:
        from rhun_ui.table.merge_dialog import MergeCopyDialog

        # The offer may have been renewed since its notice was posted.
        stray = next((each for each in self._saver.strays if each.path == stray.path), stray)
        dialog = MergeCopyDialog(self._window, self._controller, stray.path, stray.copy)
        if not places.is_backup(stray.path):
            parting = partial(self._set_apart, stray)
            dialog.add_aside("This is another table", lambda: dialog.submit(parting))
        dialog.accepted.connect(lambda: self._saver.answer_stray(stray))
        dialog.open()
