"""What a merge would change, before it is made."""

from pathlib import Path

from PySide6.QtWidgets import QVBoxLayout, QWidget

from rhun_desktop import Refusal
from rhun_desktop.model.rows import Key
from rhun_desktop.model.stamps import Copy, completed
from rhun_desktop.rules.merge import merged
from rhun_desktop.storage.album import take_along
from rhun_desktop.text.rows import questions_in_words
from rhun_ui.control.controller import Controller
from rhun_ui.panels.sheet.comparison import MOST_SHOWN, comparison
from rhun_ui.present.versions import differences, what_came
from rhun_ui.widgets.dialog import Dialog
from rhun_ui.widgets.fields import Check
from rhun_ui.widgets.layout import STRETCH, Panel, column
from rhun_ui.widgets.text import Label, hint


class Preview(QWidget):
    def __init__(self, ours: Copy, both: Copy, may_leave_out: bool, ticked: bool = True) -> None:
        super().__init__()
        self._ticks: dict[Key, Check] = {}
        layout = column(gap=9)
        found = differences(ours, both)
        if found:
            lines = comparison(found, ("", "Now", "After the merge", "Take it")[: 3 + may_leave_out])
            for line, change in enumerate(found[:MOST_SHOWN] if may_leave_out else (), 1):
                if change.key[0] in ("heroes", "suggestions"):
                    self._ticks[change.key] = Check("", ticked, f"Take {change.what}")
                    lines.addWidget(self._ticks[change.key], line, 3)
            layout.addWidget(Panel(column(lines, margin=9), "raised"))
        self._add_questions(layout, ours, both)
        if not layout.count():
            came = what_came(ours, both)
            layout.addWidget(Label(f"It brings {came}." if came else "It brings nothing new.", wrap=True))
        self.setLayout(layout)

    @property
    def left_out(self) -> list[Key]:
        return [key for key, tick in self._ticks.items() if not tick.isChecked()]

    def _add_questions(self, layout: QVBoxLayout, ours: Copy, both: Copy) -> None:
        known = {each.id for each in ours.table.questions}
        if asked := [each for each in questions_in_words(both.table, both.journal) if each.id not in known]:
            title = Label("Changed on both sides", 16, bold=True, display=True)
            about = hint("The later change stands, and the choice will wait in the tray.")
            lines = comparison(asked, ("", "Stands", "The other"))
            layout.addWidget(Panel(column(title, about, lines, margin=9), "alert"))


class MergeCopyDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, path: Path, theirs: Copy) -> None:
        super().__init__(parent, f"Merge {path.name}", 820)
        self._controller = controller
        self._path, self._theirs = path, completed(theirs)
        ours = controller.document.copy()
        self.add_cancel()
        try:
            preview: QWidget = Preview(ours, merged(ours, self._theirs), may_leave_out=False)
            self.add_button("Merge", self._merge, primary=True)
        except Refusal as refusal:
            preview = Label(refusal.reason, wrap=True)
        about = hint("That file stays where it is, and Earlier versions keeps the table as it is now.")
        self.set_body(column(preview, about, STRETCH, gap=9))

    def _merge(self) -> None:
        document = self._controller.document
        ours = document.copy()
        both = merged(ours, self._theirs)
        take_along(self._theirs.table, self._path, self._controller.file.path)
        document.take_in(both)
        self._controller.show_merged()
        self._controller.said.emit(f"Merged: {what_came(ours, document.copy()) or 'nothing new'}.")
