"""Showing the players something from the notebook."""

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped
from rhun_desktop.rules.actions import AddNote
from rhun_desktop.sharing.handouts import Handout, Pointed
from rhun_desktop.sharing.view import players_view
from rhun_ui.control.controller import Controller

_LATELY = 100  # lines of the journal


def show_to_players(controller: Controller, pointed: Pointed) -> None:
    """Its words are noted privately, so that the recap can have them."""
    shown = players_view(controller.table, pointed=pointed).handout or Handout()
    if shown == Handout():
        controller.refused.emit("There is nothing there to show.")
        return
    words = shown.words or shown.title
    controller.showing.show(pointed, words)
    note = f"“{clipped(words, limits.JOURNAL_TEXT - 2)}”" if shown.words else f"Shown: {words}"
    if words and all(line.text != note for line in controller.document.journal.lines[-_LATELY:]):
        controller.dispatch(AddNote(text=note, private=True), is_step=False)
