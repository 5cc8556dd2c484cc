"""One hero at the WorldKeeper's table: who they are, their draw, and their next step."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.words import Outcome
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, TotalLabel
from rhun_ui.panels.draw.pathway_list import PathwayList
from rhun_ui.panels.sheet.menus import REDRAW_RULE
from rhun_ui.present import moves
from rhun_ui.present.choices import named_uses, saving_abilities
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer
from rhun_ui.present.party import condition, draw_in_row, has_draw_to_show, prospects
from rhun_ui.widgets.fields import Check
from rhun_ui.widgets.layout import STRETCH, Panel, boxed, column, row, show_if, show_only
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import PortraitButton
from rhun_ui.widgets.text import Elided, set_tip
from rhun_ui.widgets.updating import skip_if_same

ROW_HEIGHT = 64


class HeroRow(Panel):
    chosen = Signal(str)
    opened = Signal(str)

    def __init__(self, controller: Controller, hero: Hero) -> None:
        super().__init__()
        self._controller, self._state = controller, controller.state_of(hero)
        self._id = hero.id
        self._portrait = PortraitButton(46, clickable=False)
        self._portrait.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        parts = self._build_names(), self._build_middle(), self._build_steps()
        layout = row(2, self._portrait, *parts, 2, gap=7, margin=3)
        for part, share in zip(parts, (31, 46, 23), strict=True):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            layout.setStretchFactor(part, share)
        self.setLayout(layout)
        self.setFixedHeight(px(ROW_HEIGHT))

    def _build_names(self) -> QWidget:
        self._name = Elided("", 17, bold=True, display=True)
        self._condition = Elided("", SMALL, colours().muted)
        self._redraws = Pips("Redraws", 11)
        set_tip(self._redraws, REDRAW_RULE)
        self._redraws.valueChanged.connect(
            lambda redraws: self._controller.dispatch(a.EditHero(hero=self._id, redraws=redraws))
        )
        below = row(self._redraws, self._condition, gap=3, grow=self._condition)
        return boxed(column(STRETCH, self._name, below, STRETCH, gap=0))

    def _build_middle(self) -> QWidget:
        drawn = DrawnRow(50, "Click to choose it for a Redraw.")
        drawn.chosen.connect(lambda slot: self._controller.pick(self._id, slot))
        self._felt = Felt(drawn, TotalLabel(19), Elided("", SMALL, bold=True), Elided("", 11, DARK.muted))
        self._felt.put_words_beside(px(72), margin=0)
        self._felt.total.setFixedHeight(px(22))
        self._felt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._pathway = PathwayList(self._controller)
        self._pathway.setProperty("quiet", True)
        self._pathway.setFixedWidth(px(106))
        self._prospects = Elided("", 13, colours().muted)
        self._redrew = Check("Redrew", about="Tick this first if the player spent a Redraw.")
        self._redrew.setFont(font(SMALL))
        self._redrew.clicked.connect(self._offer_outcomes)
        self._terms = boxed(row(self._pathway, self._prospects, self._redrew, grow=self._prospects))
        return boxed(row(self._felt, self._terms, gap=0))

    def _build_steps(self) -> QWidget:
        self._draw = ActionButton(self._controller)
        self._join = ActionButton(self._controller, "Join the evening")
        self._outcomes: dict[Outcome, ActionButton] = {
            "failure": ActionButton(self._controller),
            "success": ActionButton(self._controller),
        }
        for button in (self._draw, self._join, *self._outcomes.values()):
            button.setProperty("snug", True)
        steps = boxed(row(self._draw, self._join, *self._outcomes.values(), gap=4))
        steps.setMinimumWidth(px(132))
        return steps

    def show_hero(self, hero: Hero) -> None:
        self._portrait.show_hero(self._controller.table, hero)
        self._show(self._controller.state_of(hero))

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        before, self._state = self._state, state
        hero = state.hero
        self._show_name((hero.name, hero.player))
        saving = saving_abilities(state)
        self._condition.setText(f"{named_uses(saving)} would do it" if saving else condition(state))
        self._condition.set_colour(colours().gold if saving else colours().muted)
        self._redraws.show_value(hero.redraws, hero.conviction)
        if on_felt := has_draw_to_show(state):
            self._felt.show_draw(draw_in_row(state))
        else:
            self._pathway.show_state(state)
            text, outcome = prospects(state)
            self._prospects.setText(text)
            c = colours()
            self._prospects.set_colour({"success": c.good, "failure": c.alert}.get(outcome, c.muted))
        if not hero.redraws or hero.last_result is not before.hero.last_result:
            self._redrew.setChecked(False)
        has_acted = on_felt and not hero.performance
        self._draw.set_text("Draw again" if has_acted else moves.draw_text(state), f"Draw: {hero.name}")
        self._draw.show_offer(moves.draw(state)._replace(primary=state.yet_to_act))
        self._draw.set_kind("quiet" if has_acted else "primary" if state.yet_to_act else "")
        self._join.show_offer(Offer((a.EditHero(hero=hero.id, away=False),), told(say.AWAY)))
        now, is_here = hero.performance, not hero.away
        is_declaring = is_here and (hero.real_bag or (now and now.drawn))
        if is_declaring:
            self._offer_outcomes()
        show_only(
            {
                self._felt: on_felt,
                self._terms: not on_felt,
                self._pathway: is_here and not hero.real_bag,
                self._redrew: is_here and hero.real_bag and not now and hero.redraws,
                self._draw: is_here and not is_declaring,
                self._join: hero.away,
                **dict.fromkeys(self._outcomes.values(), is_declaring),
            }
        )

    @skip_if_same
    def _show_name(self, names: tuple[str, str]) -> None:
        name, player = names
        self._name.setText(f"{name} · {player}" if player else name)
        self.setAccessibleName(name)
        self._redraws.setAccessibleName(f"{name}’s Redraws")
        self._pathway.setAccessibleName(f"Pathway: {name}")
        self._redrew.setAccessibleName(f"Redrew: {name}")
        self._join.setAccessibleName(f"{name} joins the evening")
        for outcome, button in self._outcomes.items():
            button.set_text(outcome.title(), f"{outcome.title()}: {name}")

    def _offer_outcomes(self) -> None:
        for outcome, button in self._outcomes.items():
            if self._state.hero.performance:
                button.show_offer(moves.declare(self._state, outcome))
            else:
                button.show_offer(moves.record(self._state, outcome, int(self._redrew.isChecked())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(self._id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit(self._id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        show_if(self._portrait, self.width() > px(560))
