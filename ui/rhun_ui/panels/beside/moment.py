"""The running Moment's own page: its picture, its text and its foes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.links import Named
from rhun_desktop.model.words import STAGES
from rhun_desktop.rules.actions import EditPrepared
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.panels.keeper.bag_card import BagCard
from rhun_ui.panels.notebook.own_picture import OwnPicture
from rhun_ui.panels.notebook.page_text import PageText
from rhun_ui.present.words import A_MOMENTS_PAGE
from rhun_ui.widgets.controls import Tabs
from rhun_ui.widgets.layout import STRETCH, column, row, scrolled, show_if
from rhun_ui.widgets.text import Label
from rhun_ui.widgets.updating import WidgetList


class MomentPage(QWidget):
    def __init__(self, controller: Controller, open_page: Callable[[str, str], object]) -> None:
        super().__init__()
        self._controller = controller
        self._id = ""
        self._stage = STAGES[0]
        self._picture = OwnPicture(controller, self._editing, most_height=84)
        self._title = Label("", 20, bold=True, display=True, wrap=True)
        self._on_show = Label("The picture is on show", SMALL, colours().good)
        self._mode = Tabs("Read or write", ("Read", "Write"), pills=True)
        self._text = PageText(controller, limits.NOTES, lambda text: self._editing(note=text), is_narrow=True)
        self._text.editor.setPlaceholderText(A_MOMENTS_PAGE)
        self._text.turned.connect(lambda place: open_page(place.key, place.field))
        foes = column(gap=4)
        self._foes = WidgetList(partial(BagCard, controller), foes)
        self._below = scrolled(foes)
        names = column(STRETCH, self._title, self._on_show, row(self._mode, STRETCH), STRETCH, gap=2)
        top = row(self._picture, names, gap=10, grow=names)
        self.setLayout(column(top, self._text, self._below, gap=4, grow=self._text))
        self._mode.currentChanged.connect(self._turn)
        self._mode.opened.connect(self.setFocus)
        controller.changed.connect(self._refresh)
        controller.showing.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._picture.fit(min(px(150), self.width() // 3))
        self._fit_foes()

    def _editing(self, **changes: object) -> EditPrepared:
        return EditPrepared.model_validate({"prepared": self._id, **changes})

    def _turn(self) -> None:
        self._text.turn(to_writing=self._mode.currentIndex() == 1)
        self.setFocusProxy(self._text.field)

    def _refresh(self) -> None:
        table, showing = self._controller.table, self._controller.showing
        if not self.isVisible() or not (moment := table.running):
            return
        own = Named(moment.id, "", moment.name)
        if moment.id != self._id:
            self._id, self._stage = moment.id, STAGES[0]
            with QSignalBlocker(self._mode):
                self._mode.setCurrentIndex(not moment.note.strip())
            self._text.open(own, moment.note, is_writing=not moment.note.strip())
            self.setFocusProxy(self._text.field)
        self._title.setText(moment.name)
        self._picture.show_of(moment)
        show_if(self._on_show, moment.portrait and showing.is_open and showing.is_table)
        self._text.show_text(own, moment.note)
        bags = [bag for bag in table.bags if bag.id in moment.foes]
        for card, bag in zip(self._foes.match(bag.id for bag in bags), bags, strict=True):
            card.show_bag((bag, table.ruleset))
        show_if(self._below, bags)
        self._fit_foes()
        if table.moment and table.moment.stage != self._stage:
            self._stage = table.moment.stage
            self._text.scroll_to_heading(self._stage)

    def _fit_foes(self) -> None:
        wanted = sum(card.sizeHint().height() + px(4) for card in self._foes)
        self._below.setFixedHeight(min(wanted, self.height() * 4 // 10))
