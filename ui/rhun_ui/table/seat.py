"""One hero on the player screen."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from rhun_desktop.model.table import Table
from rhun_desktop.rules.real_bag import swap_text
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import colours, px
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, TotalLabel
from rhun_ui.panels.sheet.bag_summary import BagSummary
from rhun_ui.present.draw import doing, shown_draw
from rhun_ui.present.hero_state import HeroState
from rhun_ui.widgets.layout import (
    Panel,
    column,
    row,
    show_if,
    show_only,
)
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import PortraitButton
from rhun_ui.widgets.text import Elided, Label
from rhun_ui.widgets.updating import skip_if_same


class Seat(Panel):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        c = colours()
        self._strip = px(52 * zoom)
        self._on_felt = False
        self._portrait = PortraitButton(round(50 * zoom), clickable=False)
        self._name = Elided("", 25 * zoom, bold=True, display=True)
        self._doing = Elided("", 16 * zoom, c.gold)
        self._swaps = Label("", 16 * zoom, c.alert, wrap=True)
        self._counters = Label("", 16 * zoom, wrap=True)
        self._redraws = Pips("Redraws", round(17 * zoom), editable=False)
        self._link = Label("Link", 16 * zoom, c.good, bold=True)
        self._bag = BagSummary(playable=False, text_size=15 * zoom)
        drawn = DrawnRow(round(130 * zoom), text_size=15 * zoom)
        title = Elided("", 19 * zoom, bold=True)
        self._felt = Felt(drawn, TotalLabel(38 * zoom), title, Elided("", 15 * zoom, DARK.text))
        self._felt.total.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._felt.put_words_beside(px(126 * zoom), margin=4)
        self._felt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._bag.setMinimumHeight(px(30))
        names = column(
            row(self._name, self._redraws, grow=self._name),
            row(self._doing, self._link, grow=self._doing),
            gap=0,
        )
        top = row(self._portrait, names, gap=9)
        layout = column(top, self._felt, self._bag, self._counters, self._swaps, gap=5, margin=10)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_hero(self, table: Table, state: HeroState) -> None:
        self._portrait.show_hero(table, state.hero)
        self._show(state)

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        hero, ruleset = state.seen, state.ruleset
        now = hero.performance
        self._name.setText(hero.name)
        self._redraws.show_value(hero.redraws, hero.conviction)
        if now:
            self._doing.setText(f"{doing(state)} · {now.purpose}" if now.purpose else doing(state))
        else:
            self._doing.setText("Yet to act" if state.yet_to_act else "")
        draw = shown_draw(state, hero.name, brief=True, playable=False)
        if hero.real_bag:  # its tokens may never be recorded
            draw = draw._replace(places=0)
        told = draw.standing
        if not told.total:  # the outcome is all there is, so it takes the total's place
            draw = draw._replace(standing=told._replace(total=told.title, title=told.detail, detail=""))
        self._felt.show_draw(draw)
        # In a Moment, an earlier stage's result would pass for this one's.
        self._on_felt = bool(now or (hero.fresh_result and not state.yet_to_act))
        self._fit_bag()
        self._bag.show_bag(ruleset, hero.bag)
        counts = {name: hero.counters.get(key) for key, name in ruleset.counters.items()}
        counters = (f"{name}\N{NO-BREAK SPACE}{count}" for name, count in counts.items() if count)
        self._counters.setText(" · ".join(counters) or "No Fatigue")
        self._swaps.setText(f"In your bag, {swap_text(hero.swaps, ruleset.tokens)}" if hero.swaps else "")
        show_only({self._link: hero.link, self._felt: self._on_felt, self._swaps: hero.swaps})
        self.set_lit(bool(now))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Later: to show a part now would reset the grid in mid-layout, and leave other seats no height.
        QTimer.singleShot(0, self, self._fit_bag)

    def _fit_bag(self) -> None:
        """Beside a draw the bag is only a strip, and in a low seat it gives way."""
        self._bag.setMaximumHeight(self._strip if self._on_felt else self.maximumHeight())
        show_if(self._bag, not self._on_felt or self.height() > 5.8 * self._strip)
