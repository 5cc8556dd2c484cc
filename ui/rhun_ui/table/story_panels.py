"""What the player screen tells above the heroes: the Moment, how it ended, and the WorldKeeper's draws."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.keeper import Moment
from rhun_desktop.model.line import Facts
from rhun_desktop.model.words import STAGES
from rhun_desktop.rules.moment import tally_text
from rhun_ui.art.theme import colours, px
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, TotalLabel
from rhun_ui.present.draw import ShownDraw
from rhun_ui.widgets.layout import STRETCH, Panel, boxed, column, row, show_if
from rhun_ui.widgets.text import CENTRE, RIGHT, Elided, Label
from rhun_ui.widgets.updating import skip_if_same


class Banner(Panel):
    def __init__(self, zoom: float) -> None:
        self._name = Elided("", 28 * zoom, bold=True, display=True)
        self._terms = Label("", 24 * zoom, colours().gold, bold=True)
        self._tally = Elided("", 17 * zoom)
        self._tally.setAlignment(RIGHT)
        layout = row(self._name, self._terms, self._tally, gap=20, margin=10)
        layout.setStretch(0, 2)
        layout.setStretch(2, 3)
        super().__init__(layout, "gold")

    def show_moment(self, moment: Moment) -> None:
        self._name.setText(moment.name or "A Moment")
        stage = moment.stage.title()
        self._terms.setText(f"{stage} · Target {moment.target}" if moment.target else stage)
        tallies = [f"{stage.title()}: {tally_text(*both)}" for stage, both in moment.tally().items()]
        self._tally.setText(" · ".join(tallies[-2:]))


class Ending(Panel):
    def __init__(self, zoom: float) -> None:
        self._name = Elided("", 30 * zoom, bold=True, display=True)
        self._name.setAlignment(CENTRE)
        self._tallies = {stage: Label("", 23 * zoom, bold=True) for stage in STAGES}
        self._stages = {}
        for stage, tally in self._tallies.items():
            name = Label(stage.title(), 18 * zoom, colours().gold)
            for label in (name, tally):
                label.setAlignment(CENTRE)
            self._stages[stage] = boxed(column(name, tally, gap=0))
        stages = row(STRETCH, *self._stages.values(), STRETCH, gap=round(60 * zoom))
        super().__init__(column(self._name, stages, gap=2, margin=10), "gold")

    def show_ending(self, facts: Facts) -> None:
        tally = facts.tally or {}
        self._name.setText(f"{facts.moment or 'The Moment'} is over")
        for stage, label in self._tallies.items():
            label.setText(tally_text(*tally.get(stage, ())))
            show_if(self._stages[stage], stage in tally)


class KeeperDraw(Panel):
    def __init__(self, zoom: float, is_major_time: bool) -> None:
        self._name = Label("", 23 * zoom, bold=True, display=True, wrap=True)
        self._name.setFixedWidth(px(168 * zoom))
        self._waiting = Label("The WorldKeeper draws…", 21 * zoom, colours().alert)
        drawn = DrawnRow(round(80 * zoom), text_size=14 * zoom)
        self._felt = Felt(drawn, TotalLabel(38 * zoom), Elided("", 17 * zoom, bold=True), Elided())
        self._felt.total.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._felt.put_words_beside(0 if is_major_time else px(96 * zoom), margin=4)
        self._felt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout = row(6, self._name, self._waiting, self._felt, margin=6)
        for part in (self._waiting, self._felt):
            layout.setStretchFactor(part, 1)
        super().__init__(layout, "alert" if is_major_time else "panel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._zoom = zoom

    @skip_if_same
    def show_draw(self, name_and_draw: tuple[str, ShownDraw | None]) -> None:
        name, draw = name_and_draw
        self._name.setText(clipped(name, 30))
        has_tokens = draw and draw.tokens
        if draw:
            self._felt.show_draw(draw)
        show_if(self._waiting, not has_tokens)
        show_if(self._felt, has_tokens)
        self.setFixedHeight(px((116 if has_tokens else 72) * self._zoom))
