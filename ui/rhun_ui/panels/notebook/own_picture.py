"""The picture of a page or of a prepared Moment, and the ways to change it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.notebook import Page, PreparedMoment
from rhun_desktop.rules.actions import Action
from rhun_ui.art.portraits import decoded
from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import offer_item
from rhun_ui.panels.notebook.pictures import taken_in
from rhun_ui.widgets.controls import Menu
from rhun_ui.widgets.dialog import choose_to_open
from rhun_ui.widgets.layout import show_if
from rhun_ui.widgets.picture_frame import PictureFrame
from rhun_ui.widgets.pictures import Given, pasted_picture, picture_at, picture_files
from rhun_ui.widgets.updating import skip_if_same


def choose_picture(parent: QWidget, take: Callable[[Callable[[], Given]], None]) -> None:
    choose_to_open(
        parent, "Choose a picture", Path.home(), picture_files(), lambda path: take(partial(picture_at, path))
    )


class OwnPicture(PictureFrame):
    def __init__(
        self, controller: Controller, editing: Callable[..., Action], most_height: int = 280
    ) -> None:
        super().__init__()
        self._controller, self._editing, self._most_height = controller, editing, most_height
        self._owner: Page | PreparedMoment = Page(title="?")
        self._room = px(200)
        self.setAccessibleName("The page’s picture")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._zoom)

    def show_of(self, owner: Page | PreparedMoment) -> None:
        self._owner = owner
        self._show(owner.portrait)

    def fit(self, width: int) -> None:
        self._room, size = width, self.image.size()
        self.setFixedSize(width, min(px(self._most_height), width * size.height() // max(1, size.width())))

    def choose(self) -> None:
        choose_picture(self.window(), self.take)

    def take(self, picture: Callable[[], Given]) -> None:
        if taken := taken_in(self._controller, picture):
            clean, _ = taken
            self._controller.dispatch(self._editing(portrait=clean.preview, full_size=clean.full_size))

    def fill_menu(self, menu: Menu) -> None:
        menu.item("Choose the page’s picture…", self.choose)
        menu.item("Paste the page’s picture", lambda: self.take(pasted_picture))
        if self._owner.portrait:
            menu.item("Look closer at it", self._zoom)
            offer_item(menu, self._controller, "Remove the picture", self._editing(portrait=""))

    @skip_if_same
    def _show(self, portrait: str) -> None:
        self.show_picture(decoded(portrait))
        self.fit(self._room)
        show_if(self, portrait)

    def _zoom(self) -> None:
        from rhun_ui.panels.notebook.zoom import ZoomDialog

        owner = self._owner
        ZoomDialog(self.window(), self._controller, owner.name, owner.portrait, owner.full_size).open()
