"""All that a page can show the players."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.ids import find_entry
from rhun_desktop.model.links import directory_of, written_links
from rhun_desktop.model.notebook import Page
from rhun_desktop.sharing.handouts import Pointed, ShownPicture
from rhun_ui.control.controller import Controller
from rhun_ui.panels.notebook.handouts import show_to_players
from rhun_ui.widgets.controls import Menu

_MOST_PICTURES = 8


def fill_handouts(menu: Menu, window: QWidget, controller: Controller, page: Page) -> None:
    def offer(text: str, pointed: Pointed) -> None:
        menu.item(text, partial(show_to_players, controller, pointed))

    def choose_part(picture: ShownPicture) -> None:
        from rhun_ui.panels.notebook.zoom import ZoomDialog

        ZoomDialog(
            window, controller, "Zoom in on the part to show", picture.preview, picture.full_size
        ).open()

    title, table = f"“{clipped(page.shown_as or page.title, 30)}”", controller.table
    pictures = {"The picture": ShownPicture(page.portrait, page.full_size)} if page.portrait else {}
    directory = directory_of(table.pages, table.pictures)
    for found in (directory.follow(link, page.folder) for _, link in written_links(page.all_text)):
        if found and found.named.is_picture and (picture := find_entry(table.pictures, found.named.id)):
            pictures[clipped(picture.name.rpartition(".")[0] or picture.name, 30)] = ShownPicture(
                picture.preview, picture.full_size
            )
    menu.section("On the player screen")
    for name, each in list(pictures.items())[:_MOST_PICTURES]:
        offer(f"{name}, titled {title}", Pointed(page.id, each))
        offer(f"{name}, with no title", Pointed(picture=each))
        menu.item(f"A part of {name}…", partial(choose_part, each))
    offer(f"Only the title {title}", Pointed(page.id))
    menu.section("To show a passage, point at it")
