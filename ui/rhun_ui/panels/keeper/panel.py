"""The tray, with the WorldKeeper's bags and notes behind it."""

from typing import Literal, get_args

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rhun_ui.art.theme import px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.panels.keeper.brief import MomentBrief
from rhun_ui.panels.tray.tray import GUTTER, Tray
from rhun_ui.present.tray import shown_tray
from rhun_ui.widgets.controls import Button, Tabs
from rhun_ui.widgets.layout import STRETCH, Panel, column, row, show_if

KeeperTab = Literal["Waiting", "Bags", "Notes"]
_TABS: tuple[KeeperTab, ...] = get_args(KeeperTab)
_LEFT = GUTTER - 1


class KeeperPanel(Panel):
    closed = Signal()

    def __init__(self, controller: Controller, note: MajorTimeNote) -> None:
        super().__init__()
        self.setAccessibleName("Tray")
        self._controller = controller
        self._opened = False
        self.tray = Tray(controller, note)
        self._tabs = Tabs("WorldKeeper", _TABS)
        self._pages: dict[KeeperTab, QWidget] = {"Waiting": self.tray}
        self._close = Button("Close", self._put_away, "quiet", small=True)
        self._close.setAccessibleName("Put the WorldKeeper’s things away")
        self._brief = MomentBrief(controller)
        self._layout = column(
            row(self._brief, GUTTER, gap=0),
            row(self._tabs, STRETCH, self._close, GUTTER, gap=0),
            self.tray,
            gap=5,
            grow=self.tray,
        )
        self._layout.setContentsMargins(px(_LEFT), px(7), 0, px(7))
        self.setLayout(self._layout)
        self._tabs.setExpanding(False)
        self._tabs.currentChanged.connect(self._turn)
        self._tabs.opened.connect(self.take_focus)
        self._close.hide()

    @property
    def wanted(self) -> bool:
        """Where it has no place of its own, it takes room only while this holds."""
        return self.tray.waiting or self._opened or self._brief.has_note

    def open(self, tab: KeeperTab, closable: bool) -> None:
        self._opened = closable
        self._tabs.setCurrentIndex(_TABS.index(tab))
        self._turn()

    def take_focus(self) -> None:
        self._pages[_TABS[self._tabs.currentIndex()]].setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._brief.most_height = self.height() // 2
        self._brief.fit()

    def refresh(self) -> None:
        tray = shown_tray(self._controller.table, self._controller.document.journal, None)
        self.tray.show_tray(tray)
        self._brief.refresh(with_chances=True)
        title = f"Waiting · {self.tray.count}" if self.tray.count else "Waiting"
        if title != self._tabs.tabText(0):
            self._tabs.setTabText(0, title)

    def _turn(self) -> None:
        if (tab := _TABS[self._tabs.currentIndex()]) not in self._pages:
            from rhun_ui.panels.keeper.things import Bags, Jottings

            self._pages[tab] = (Bags if tab == "Bags" else Jottings)(self._controller)
            self._pages[tab].setContentsMargins(0, 0, px(GUTTER), 0)
            self._layout.addWidget(self._pages[tab], 1)
        for name, page in self._pages.items():
            show_if(page, name == tab)
        show_if(self._close, self._opened)

    def _put_away(self) -> None:
        self.open("Waiting", closable=False)
        self.closed.emit()
