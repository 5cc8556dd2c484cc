"""What a hero uses at the table: Redraws, counters, abilities, gear and Traits."""

from collections import Counter

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QIcon, QPainter, QPixmap, QResizeEvent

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
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.hero.ready import ReadyList
from rhun_ui.panels.glossary import explained
from rhun_ui.panels.sheet.counters import Counters
from rhun_ui.panels.sheet.menus import REDRAW_RULE, fill_awards
from rhun_ui.panels.sheet.using import AbilityButton
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer, offer
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Run
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, column, row, scrolled, show_if
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.text import Elided, Label, heading, hint, set_tip
from rhun_ui.widgets.token_button import token_pixmap
from rhun_ui.widgets.updating import WidgetList, skip_if_same

_ABOVE_ABILITIES, _WITH_TEXT = 320, 76  # usual heights
_MOST_TEXT = 200  # the tooltip has all of it
_COIN, _OVERLAP, _MOST_COINS = 18, 11, 4


def _coins(tokens: tuple[Token, ...]) -> QPixmap:
    pixmap = blank(QSize(px(4 + _COIN + _OVERLAP * (len(tokens) - 1)), px(_COIN)), 2)
    with QPainter(pixmap) as painter:
        for place, token in enumerate(tokens):
            painter.drawPixmap(px(4 + _OVERLAP * place), 0, token_pixmap(token, "front", px(_COIN), 2.0))
    return pixmap


class _AbilityRow(Panel):
    def __init__(self, controller: Controller) -> None:
        self._name = Elided(bold=True)
        self._terms = Label("", 11.5, colours().muted, wrap=True)
        self._use = AbilityButton(controller, "Use", small=True)
        self._use.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # the cost follows the word

        self._text = Label("", SMALL, wrap=True)
        top = row(self._name, self._use, gap=4, grow=self._name)
        layout = column(top, self._terms, self._text, gap=0)
        layout.setContentsMargins(px(8), px(2), px(3), px(2))
        super().__init__(layout, "raised")

    def show_ability(self, state: HeroState, ability: Ability) -> None:
        ruleset = state.ruleset
        use = Offer() if ability.passive else self._use.show_ability(state, ability)
        self._use.set_text("Use", f"Use {ability.name}")
        show_if(self._use, not ability.passive)
        cost = tuple(ruleset.tokens[token] for token in Counter(ability.spends).elements())
        self._show_coins(cost[:_MOST_COINS])
        terms = [use.brief] if use.brief else ability_terms(ruleset, ability, len(cost) > _MOST_COINS)
        if warning := not use.brief and not ability.passive and wasted(ruleset, state.hero, ability):
            terms = [warning]
        if ability.uses_spent and ability.uses_left:
            terms.append(f"{ability.uses_left} left")
        self._name.setText(ability.name)
        self._name.set_colour(colours().muted if use.why_not else colours().text)
        self._terms.setText(" · ".join(terms) or ability.kind)
        show_if(self._terms, self._terms.text())
        self._text.setText(clipped(" ".join(ability.text.split()), _MOST_TEXT))
        whose = "Our example, not the book’s." if ability.example else ""
        for part in (self, self._name):
            set_tip(part, ability.text, whose, title=" · ".join(filter(None, [ability.name, ability.kind])))

    def show_text(self, shown: bool) -> None:
        show_if(self._text, shown and self._text.text())

    @skip_if_same
    def _show_coins(self, cost: tuple[Token, ...]) -> None:
        icon = QIcon()
        if cost:
            coins = _coins(cost)
            icon.addPixmap(coins, QIcon.Mode.Normal)
            icon.addPixmap(coins, QIcon.Mode.Disabled)
            self._use.setIconSize(coins.deviceIndependentSize().toSize())
        self._use.setIcon(icon)


def _show_trait(chip: Button, state: HeroState, trait: Trait) -> None:
    name = clipped(trait.name, 19 if trait.bonus else 26)
    if isinstance(chip, ActionButton):
        chip.set_text(f"{name} · {'used' if trait.used else 'R'}", f"Award a Redraw for being {trait.name}")
        award = a.AwardRedraw(hero=state.hero.id, trait=trait.id)
        chip.show_offer(offer(state.table, award, about=told(say.TRAIT)))
    else:
        chip.set_text(f"{name} · {clipped(trait.bonus, 14)}" if trait.bonus else name)
        set_tip(chip, f"{trait.name}. {trait.bonus}", told(say.TOTALS) if trait.bonus else "")


def _motivation(kind_and_text: tuple[str, str]) -> Label:
    kind, text = kind_and_text
    label = hint(clipped(text, 120))
    italic = QFont(label.font())
    italic.setItalic(True)
    label.setFont(italic)
    set_tip(label, text, title=f"{kind.title()} Motivation")
    return label


class AtHandPanel(Panel):
    def __init__(self, controller: Controller, add_ability: Run, open_sheet: Run) -> None:
        super().__init__()
        self.setAccessibleName("At hand")
        self._controller, self._open_sheet = controller, open_sheet
        self._hero: Hero | None = None

        self._redraws = Pips("Redraws", 16)
        self.counters = Counters(controller, 3)
        set_tip(self._redraws, REDRAW_RULE)
        self._redraws.valueChanged.connect(self._set_redraws)
        award = MenuButton(
            "Award", self._fill_awards, "What the WorldKeeper can award: a Redraw, a Link or Reserve.", True
        )
        add = Button("Add", add_ability, "link", told(say.UNDEFINED), small=True)
        add.setAccessibleName("Add an ability")
        prepare = Button(
            "Prepare…", self._prepare, "link", "Gain a preparation instead of Reserve.", small=True
        )
        self._examples = Label("our examples", 11.5, colours().muted)
        self._traits_title = heading("Traits")
        self._traits_title.setContentsMargins(0, px(4), 0, 0)

        abilities = column(gap=3)
        traits = Flow(gap=4)
        motivations = column(gap=2)
        self._abilities: WidgetList[str, _AbilityRow] = WidgetList(
            lambda _: _AbilityRow(controller), abilities
        )
        self._items = ReadyList(controller)
        self._traits: WidgetList[tuple[str, bool], Button] = WidgetList(self._new_chip, traits)
        self._motivations = WidgetList(_motivation, motivations)
        self._redraw_row = Flow(
            boxed(row(explained(heading("Redraws"), "Redraw"), self._redraws, gap=4)),
            award,
            gap=2,
            spread=True,
        )
        lists = column(
            self._traits_title,
            traits,
            motivations,
            row(heading("Abilities"), self._examples, STRETCH, add),
            abilities,
            row(heading("Ready"), STRETCH, prepare),
            self._items,
            STRETCH,
            gap=3,
        )
        body = column(self._redraw_row, self.counters, lists, gap=6, grow=lists)
        body.setContentsMargins(px(9), px(7), px(7), px(6))
        self.setLayout(column(scrolled(body), margin=1))

    @skip_if_same
    def show_state(self, state: HeroState) -> None:
        self._hero = hero = state.hero
        self._redraws.show_value(hero.redraws, hero.conviction)
        for line, ability in zip(
            self._abilities.match(each.id for each in hero.abilities), hero.abilities, strict=True
        ):
            line.show_ability(state, ability)
        show_if(self._examples, any(ability.example for ability in hero.abilities))
        self._items.show_hero(hero)
        self._fit_texts()
        chips = self._traits.match((trait.id, trait.redraw) for trait in hero.traits)
        for chip, trait in zip(chips, hero.traits, strict=True):
            _show_trait(chip, state, trait)
        show_if(self._traits_title, hero.traits)
        kinds = Motivations.model_fields
        self._motivations.match((kind, text) for kind, text in hero.motivations if text and kind in kinds)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_texts()

    def _fit_texts(self) -> None:
        """Abilities show what they do where that leaves all of them in view."""
        rows = list(self._abilities)
        for line in rows:
            line.show_text(self.height() >= px(_ABOVE_ABILITIES + _WITH_TEXT * len(rows)))

    def _new_chip(self, key: tuple[str, bool]) -> Button:
        _, has_r = key
        return (
            ActionButton(self._controller, small=True) if has_r else Button("", self._open_sheet, small=True)
        )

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
