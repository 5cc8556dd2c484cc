"""What a hero uses at the table: Redraws, counters, abilities, gear and Traits."""

from collections import Counter

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QLabel

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.hero import Hero, Motivations, Trait
from rhun_desktop.model.tokens import Token
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.abilities import wasted
from rhun_desktop.rules.differences import ability_terms
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.canvas import blank
from rhun_ui.art.theme import colours, italic, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.hero.ready import ReadyList
from rhun_ui.panels.glossary import explained
from rhun_ui.panels.sheet.counters import Counters
from rhun_ui.panels.sheet.menus import REDRAW_RULE, fill_awards
from rhun_ui.panels.sheet.using import AbilityButton
from rhun_ui.present.choices import saving_abilities
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer, offer
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Run
from rhun_ui.widgets.layout import (
    STRETCH,
    Flow,
    Panel,
    boxed,
    column,
    row,
    scrolled,
    set_look,
    show_if,
)
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import PortraitButton
from rhun_ui.widgets.text import Elided, Label, heading, hint, set_tip
from rhun_ui.widgets.token_button import token_pixmap
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_COIN, _OVERLAP, _MOST_COINS = 26, 12, 3


def _coins(tokens: tuple[Token, ...]) -> QPixmap:
    pixmap = blank(QSize(px(4 + _COIN + _OVERLAP * (len(tokens) - 1)), px(_COIN)), 2)
    with QPainter(pixmap) as painter:
        for place, token in enumerate(tokens):
            painter.drawPixmap(px(4 + _OVERLAP * place), 0, token_pixmap(token, "front", px(_COIN), 2.0))
    return pixmap


class _AbilityRow(AbilityButton):
    """The whole of it is the button."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._name = Elided("", 14.5, bold=True, display=True)
        self._terms = Elided("", 11.5, colours().muted)
        self._coins = QLabel()
        words = column(STRETCH, self._name, self._terms, STRETCH, gap=0)
        self.setLayout(row(7, words, self._coins, 5, gap=2, grow=words))
        self.setProperty("ability", True)
        for part in (self._name, self._terms, self._coins):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_row(self, state: HeroState, ability: Ability, is_saving: bool) -> None:
        ruleset, c = state.ruleset, colours()
        if ability.passive:
            self.show_offer(use := Offer(why_not=told(say.ALWAYS_ON)))
        else:
            use = self.show_ability(state, ability)
        self.setAccessibleName(ability.name if ability.passive else f"Use {ability.name}")
        cost = tuple(ruleset.tokens[token] for token in Counter(ability.spends).elements())
        self._show_coins(cost[:_MOST_COINS])
        terms = [use.brief] if use.brief else ability_terms(ruleset, ability, len(cost) > _MOST_COINS)
        if warning := not use.brief and not ability.passive and wasted(ruleset, state.hero, ability):
            terms = [warning]
        if ability.uses_spent and ability.uses_left:
            terms.append(f"{ability.uses_left} left")
        self._name.setText(ability.name)
        self._name.set_colour(c.muted if use.why_not and not ability.passive else c.text)
        self._terms.setText(" · ".join(terms) or ability.kind)
        self._terms.set_colour(c.gold if is_saving else c.muted)
        set_look(self, "lit", is_saving)
        whose = "Our example, not the book’s." if ability.example else ""
        title = " · ".join(filter(None, [ability.name, ability.kind]))
        set_tip(self, use.warning, use.about, ability.text, whose, title=title)

    @skip_if_same
    def _show_coins(self, cost: tuple[Token, ...]) -> None:
        self._coins.setPixmap(_coins(cost) if cost else QPixmap())


def _show_trait(chip: ActionButton, state: HeroState, trait: Trait) -> None:
    chip.set_text(
        f"{clipped(trait.name, 22)} · {'used' if trait.used else 'R'}",
        f"Award a Redraw for being {trait.name}",
    )
    chip.show_offer(
        offer(state.table, a.AwardRedraw(hero=state.hero.id, trait=trait.id), about=told(say.TRAIT))
    )


def _motivation(kind_and_text: tuple[str, str]) -> Label:
    kind, text = kind_and_text
    label = hint(clipped(text, 120))
    label.setFont(italic(13.5))
    set_tip(label, text, title=f"{kind.title()} Motivation")
    return label


class AtHandPanel(Panel):
    def __init__(self, controller: Controller, add_ability: Run, open_sheet: Run) -> None:
        super().__init__()
        self.setAccessibleName("At hand")
        self._controller = controller
        self._hero: Hero | None = None
        self._portrait = PortraitButton(54)
        set_tip(self._portrait, "Open the sheet.")
        self._portrait.clicked.connect(lambda: open_sheet())
        self._name = Elided("", 20, bold=True, display=True)
        self._redraws = Pips("Redraws", 15)
        set_tip(self._redraws, REDRAW_RULE, title="Redraws")
        self._redraws.valueChanged.connect(self._set_redraws)
        about = "What the WorldKeeper can award: a Redraw, a Link or Reserve."
        award = MenuButton("Award", self._fill_awards, about, True, arrow=False)
        award.set_kind("link")
        self.counters = Counters(controller, 2, only_in_use=True)
        self._add = Button("Add an ability", add_ability, "link", told(say.UNDEFINED), small=True)
        abilities, traits, motivations = column(gap=4), Flow(gap=4), column(gap=0)
        self._abilities: WidgetList[str, _AbilityRow] = WidgetList(
            lambda _: _AbilityRow(controller), abilities
        )
        self._items = ReadyList(controller)
        self._traits: WidgetList[str, ActionButton] = WidgetList(
            lambda _: ActionButton(controller, small=True), traits
        )
        self._motivations = WidgetList(_motivation, motivations)
        prepare = Button(
            "Prepare…", self._prepare, "link", "Gain a preparation instead of Reserve.", small=True
        )
        body = column(
            row(self._portrait, self._name, gap=8, grow=self._name),
            Flow(
                boxed(row(explained(heading("Redraws"), "Redraw"), self._redraws, gap=4)),
                award,
                gap=2,
                spread=True,
            ),
            self.counters,
            traits,
            motivations,
            row(heading("Abilities"), STRETCH, self._add),
            abilities,
            row(heading("Ready"), STRETCH, prepare),
            self._items,
            STRETCH,
            gap=5,
        )
        body.setContentsMargins(px(9), px(7), px(7), px(6))
        self.setLayout(column(scrolled(body), margin=1))

    def show_state(self, state: HeroState) -> None:
        self._portrait.show_hero(self._controller.table, state.hero)
        self._show(state)

    @skip_if_same
    def _show(self, state: HeroState) -> None:
        self._hero = hero = state.hero
        self._portrait.setAccessibleName(f"Portrait of {hero.name}")
        self._name.setText(f"{hero.name} (away)" if hero.away else hero.name)
        self._redraws.show_value(hero.redraws, hero.conviction)
        saving = saving_abilities(state)
        for line, ability in zip(
            self._abilities.match(each.id for each in hero.abilities), hero.abilities, strict=True
        ):
            line.show_row(state, ability, ability in saving)
        self._items.show_hero(hero)
        traits = [each for each in hero.traits if each.redraw]
        for chip, trait in zip(self._traits.match(each.id for each in traits), traits, strict=True):
            _show_trait(chip, state, trait)
        kinds = Motivations.model_fields
        self._motivations.match((kind, text) for kind, text in hero.motivations if text and kind in kinds)
        show_if(self._add, not hero.abilities)

    def _fill_awards(self, menu: Menu) -> None:
        if self._hero:
            fill_awards(menu, self._controller, self._hero)

    def _set_redraws(self, redraws: int) -> None:
        if self._hero:
            self._controller.dispatch(a.EditHero(hero=self._hero.id, redraws=redraws))

    def _prepare(self) -> None:
        from rhun_ui.panels.sheet.dialogs import PrepareDialog

        if self._hero:
            PrepareDialog(self, self._controller, self._hero).open()
