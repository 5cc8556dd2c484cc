"""One hero on the WorldKeeper's table."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from rhun_desktop.model.grammar import clipped, counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.odds import best_pathway
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.draw.drawn_row import DrawnRow
from rhun_ui.panels.draw.felt import Felt, TotalLabel
from rhun_ui.panels.glossary import explained
from rhun_ui.panels.sheet import menus
from rhun_ui.panels.sheet.bag_summary import BagSummary
from rhun_ui.panels.sheet.counters import Counters
from rhun_ui.panels.sheet.using import fill_uses
from rhun_ui.present.choices import saving_abilities
from rhun_ui.present.draw import doing, shown_draw, standing
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer
from rhun_ui.present.outlook import percent
from rhun_ui.table.card_draw import DrawRow
from rhun_ui.widgets.controls import Button, Menu, MenuButton, pop_up
from rhun_ui.widgets.layout import Panel, column, row, show_only
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import PortraitButton
from rhun_ui.widgets.text import Elided, Label, set_tip
from rhun_ui.widgets.token_button import TokenButton
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_LEAST = QSize(280, 224)
_MOST_TRAITS = 2  # the Award menu has them all


class HeroCard(Panel):
    opened = Signal(str)

    def __init__(self, controller: Controller, hero: Hero, fill_more: Callable[[Menu, Hero], None]) -> None:
        super().__init__()
        self._controller, self.hero = controller, hero

        self._portrait = PortraitButton(42, clickable=False)
        self._name = Elided("", 17, bold=True, display=True)
        self._status = Elided("", SMALL, colours().muted)
        self._link = Button(
            "Link", lambda: pop_up(self._link, self._filler(menus.fill_link)), "good", menus.LINK_RULE, True
        )
        self._more = MenuButton(
            "",
            lambda menu: fill_more(menu, self.hero),
            "Correct a result, sit out, export, move or remove.",
            True,
            arrow=False,
        )
        self._redraws = Pips("Redraws", 12)
        traits = row(gap=0)
        self._traits = WidgetList(self._new_trait, traits)
        set_tip(self._redraws, menus.REDRAW_RULE)
        self._redraws.valueChanged.connect(self._set_redraws)
        self._bag = BagSummary()
        self._counters = Counters(controller, 6)
        self._draw = DrawRow(controller, controller.state_of(hero))
        self._bag.chosen.connect(self._open_token)
        drawn = DrawnRow(72, "Click to choose it for a Redraw.")
        drawn.chosen.connect(lambda slot: controller.pick(hero.id, slot))
        self._felt = Felt(drawn, TotalLabel(24), Elided("", 13, bold=True), Elided("", 11.5, DARK.muted))
        self._felt.put_words_beside(px(74), margin=2)
        self._felt.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._away = ActionButton(controller, "Join the evening")
        fills = {
            "Award": menus.fill_awards,
            "Gain": menus.fill_gains,
            "Spend": menus.fill_spends,
            "Use": fill_uses,
        }
        self._buttons: dict[str, Button] = {
            verb: MenuButton(verb, self._filler(fill), small=True, arrow=False)
            for verb, fill in fills.items()
        }
        self._buttons["Open"] = Button("Open", self._open, small=True)
        caption = explained(Label("Redraws", 11, colours().muted), "Redraw")
        self._link.setProperty("tiny", True)
        names = column(
            row(self._name, caption, self._redraws, gap=3, grow=self._name),
            row(self._status, traits, self._link, gap=2, grow=self._status),
            gap=0,
        )
        middle = column(self._bag, self._felt, gap=0)
        middle.addWidget(self._away, 1, Qt.AlignmentFlag.AlignCenter)
        top = row(self._portrait, names, gap=8)
        buttons = row(*self._buttons.values(), self._more, gap=4)
        self.setLayout(column(top, middle, self._counters, self._draw, buttons, gap=4, margin=8, grow=middle))
        # What happens on one card must not move the others.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(px(_LEAST.width()))

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().expandedTo(QSize(0, px(_LEAST.height())))

    def show_hero(self, hero: Hero) -> None:
        self._portrait.show_hero(self._controller.table, hero)
        self._show(self._controller.state_of(hero))

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        self.hero = hero = state.hero
        self._show_name(hero.name)
        self.set_lit(bool(hero.performance))
        text, colour = _status(state)
        self._status.setText(text)
        self._status.set_colour(colour)
        traits = [each for each in hero.traits if each.redraw and not each.used]
        self._traits.match((hero.name, trait.id, trait.name) for trait in traits[:_MOST_TRAITS])
        self._counters.show_state(state)
        self._redraws.show_value(hero.redraws, hero.conviction)
        self._draw.show_state(state)
        self._buttons["Use"].set_kind("primary" if saving_abilities(state) else "")
        if hero.away:
            self._away.show_offer(Offer((a.EditHero(hero=hero.id, away=False),), told(say.AWAY)))
        now = hero.performance
        drawing = now and (now.drawn or not hero.real_bag)
        has_acted = state.table.moment and not state.yet_to_act and hero.fresh_result and not now
        here = not hero.away
        on_felt = here and (drawing or has_acted)
        if on_felt:
            self._felt.show_draw(shown_draw(state, hero.name, brief=True))
        else:
            self._bag.show_bag(state.ruleset, hero.bag)
        show_only(
            {
                self._link: hero.link,
                self._away: hero.away,
                self._felt: on_felt,
                self._bag: here and not on_felt,
                self._counters: here and not drawing,
                self._draw: here,
                self._buttons["Spend"]: any(state.ruleset.tokens[each].reserve for each in hero.bag),
                self._buttons["Use"]: hero.abilities or hero.items,
            }
        )

    def focus_open(self) -> None:
        self._buttons["Open"].setFocus()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._open()

    @skip_if_same
    def _show_name(self, name: str) -> None:
        self._name.setText(name)
        self.setAccessibleName(name)
        self._more.setAccessibleName(f"More for {name}")
        self._link.setAccessibleName(f"{name} has a Link")
        self._redraws.setAccessibleName(f"{name}’s Redraws")
        self._away.setAccessibleName(f"{name} joins the evening")
        for verb, button in self._buttons.items():
            button.setAccessibleName(f"{verb}: {name}")

    def _new_trait(self, key: tuple[str, str, str]) -> ActionButton:
        hero, trait_id, trait = key
        chip = ActionButton(self._controller, f"{clipped(trait, 11)} R", "link", small=True)
        chip.setProperty("tiny", True)
        chip.setAccessibleName(f"Award {hero} a Redraw for being {trait}")
        chip.show_offer(Offer((a.AwardRedraw(hero=self.hero.id, trait=trait_id),), told(say.TRAIT)))
        return chip

    def _filler(self, fill: Callable[[Menu, Controller, Hero], None]) -> Callable[[Menu], None]:
        return lambda menu: fill(menu, self._controller, self.hero)

    def _open(self) -> None:
        self.opened.emit(self.hero.id)

    def _open_token(self, button: TokenButton) -> None:
        pop_up(button, lambda menu: menus.fill_token(menu, self._controller, self.hero, button.shown.token))

    def _set_redraws(self, redraws: int) -> None:
        self._controller.dispatch(a.EditHero(hero=self.hero.id, redraws=redraws))


def _status(state: HeroState) -> tuple[str, str]:
    """The line under the name, and its colour."""
    c, hero = colours(), state.hero
    if hero.away:
        return "Sitting out", c.muted
    if saving_abilities(state):
        return "An ability would do it", c.gold
    if hero.performance:
        return doing(state), c.gold
    if state.yet_to_act:
        return "Yet to act", c.muted
    if hero.fresh_result:
        ended = standing(state)
        text = f"{ended.title} with {ended.total}" if ended.total else ended.title
        return text, c.good if ended.outcome == "success" else c.alert
    if state.plan.target and state.show_odds:
        pathway, chance = best_pathway(state.table, hero, state.plan.draws, state.plan.target)
        return f"Best: {state.ruleset.name_of(pathway)}, {percent(chance)}", c.text
    return "Real bag" if hero.real_bag else counted(sum(hero.bag.values()), "token"), c.muted
