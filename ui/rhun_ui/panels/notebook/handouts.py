"""Showing the players something from the notebook."""

from functools import partial

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.ids import find_entry
from rhun_desktop.model.links import directory_of, written_links
from rhun_desktop.model.notebook import Page
from rhun_desktop.rules.actions import AddNote
from rhun_desktop.sharing.handouts import Handout, Pointed, ShownPicture
from rhun_desktop.sharing.view import players_view
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.controls import Menu

_LATELY, _MOST_PICTURES = 100, 8  # lines of the journal; in a menu


def show_to_players(controller: Controller, pointed: Pointed) -> None:
    """Its words are noted privately, so that the recap can have them."""
    shown = players_view(controller.table, pointed=pointed).handout or Handout()
    if shown == Handout():
        controller.refused.emit("There is nothing there to show.")
        return
    words = shown.words or shown.title
    controller.showing.show(pointed, words)
    note = clipped(f"Shown: {words}", limits.JOURNAL_TEXT)
    if words and all(line.text != note for line in controller.document.journal.lines[-_LATELY:]):
        controller.dispatch(AddNote(text=note, private=True), is_step=False)


def fill_handouts(menu: Menu, controller: Controller, page: Page) -> None:
    def offer(text: str, pointed: Pointed) -> None:
        menu.item(text, partial(show_to_players, controller, pointed))

    title, table = f"“{clipped(page.shown_as or page.title, 30)}”", controller.table
    pictures = {"The picture": ShownPicture(page.portrait, page.full_size)} if page.portrait else {}
    directory = directory_of(table.pages, table.pictures)
    for found in (directory.follow(link, page.folder) for _, link in written_links(page.all_text)):
        if found and found.named.is_picture and (picture := find_entry(table.pictures, found.named.id)):
            pictures[clipped(picture.name, 30)] = ShownPicture(picture.preview, picture.full_size)
    menu.section("On the player screen")
    for name, each in list(pictures.items())[:_MOST_PICTURES]:
        offer(f"{name}, titled {title}", Pointed(page.id, each))
        offer(f"{name}, with no title", Pointed(picture=each))
    offer(f"Only the title {title}", Pointed(page.id))
    menu.section("To show a passage, point at it")
