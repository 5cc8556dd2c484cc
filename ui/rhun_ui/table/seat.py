"""One hero, at the foot of the player screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.grammar import counted
from rhun_desktop.model.table import Table
from rhun_desktop.rules.real_bag import swap_text
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import px
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.party import condition
from rhun_ui.widgets.layout import STRETCH, column, row, show_only
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import PortraitButton
from rhun_ui.widgets.text import Elided, Label
from rhun_ui.widgets.updating import skip_if_same

_LOOKS = {"success": (DARK.good, DARK.good_ground), "failure": (DARK.alert, DARK.alert_ground)}


class Seat(QWidget):
    def __init__(self, zoom: float, is_brief: bool) -> None:
        """A large party's seats are brief."""
        super().__init__()
        self._ground, self._is_lit, self._is_brief = DARK.panel, False, is_brief
        self._portrait = PortraitButton(round(50 * zoom), clickable=False)
        self._name = Elided("", 21 * zoom, DARK.text, bold=True, display=True)
        self._doing = Elided("", 16 * zoom, DARK.gold)
        self._redraws = Pips("Redraws", round(14 * zoom), editable=False, on_dark=True)
        self._caption = Label("Redraws", 14 * zoom, DARK.muted)
        self._condition = Label("", 15 * zoom, DARK.text, wrap=True)
        self._swaps = Label("", 15 * zoom, DARK.alert, wrap=True)
        names = column(STRETCH, self._name, self._doing, STRETCH, gap=0)
        top = row(self._portrait, names, gap=round(7 * zoom), grow=names)
        parts = (top, row(self._caption, self._redraws, STRETCH), self._condition, self._swaps, STRETCH)
        self.setLayout(column(*parts, gap=1, margin=round(8 * zoom)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_hero(self, table: Table, state: HeroState) -> None:
        self._portrait.show_hero(table, state.hero)
        self._show(state)

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        hero = state.seen
        # In a Moment, an earlier stage's result would pass for this one's.
        result = None if hero.performance or state.yet_to_act else hero.fresh_result
        ink, self._ground = _LOOKS.get(result.outcome if result else "", (DARK.gold, DARK.panel))
        self._is_lit = bool(hero.performance)
        waiting = "Drawing" if hero.performance else "Yet to act" if state.yet_to_act else ""
        self._name.setText(hero.name)
        earned = f" +{counted(result.earned, 'Redraw')}" if result and result.earned else ""
        self._doing.setText(f"{result.outcome.title()}{earned}" if result else waiting)
        self._doing.set_colour(ink)
        self._redraws.show_value(hero.redraws, hero.conviction)
        self._condition.setText(condition(state).replace(" · ", "\N{NO-BREAK SPACE}· "))
        self._swaps.setText(
            f"In your bag, {swap_text(hero.swaps, state.ruleset.tokens)}" if hero.swaps else ""
        )
        show_only(
            {
                self._swaps: hero.swaps,
                self._doing: self._doing.text(),
                **dict.fromkeys((self._caption, self._condition), not self._is_brief),
            }
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(DARK.gold), 2) if self._is_lit else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self._ground))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), px(9), px(9))
