"""What a hero uses at the table: Redraws, counters, abilities, gear and Traits."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QIcon, QPainter, QPixmap

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.hero import Hero, Trait
from rhun_desktop.model.tokens import Token
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.differences import ability_terms
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import colours, look_cache, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.panels.sheet.counters import Counters
from rhun_ui.panels.sheet.menus import REDRAW_RULE, fill_awards, item_text, using
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.layout import STRETCH, Flow, Panel, boxed, clear, column, discard, row, scrolled, show_if
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.text import Elided, Label, heading, hint, set_tip
from rhun_ui.widgets.token_button import token_pixmap

_USING_UP = "One fewer. The last one leaves the sheet."
_COIN, _OVERLAP, _MOST_COINS = 18, 11, 4


@look_cache(64)
def _coins(tokens: tuple[Token, ...]) -> QPixmap:
    pixmap = QPixmap(2 * px(4 + _COIN + _OVERLAP * (len(tokens) - 1)), 2 * px(_COIN))
    pixmap.setDevicePixelRatio(2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        for place, token in enumerate(tokens):
            painter.drawPixmap(px(4 + _OVERLAP * place), 0, token_pixmap(token, "front", px(_COIN), 2.0))
    return pixmap


class _AbilityRow(Panel):
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._name = Elided(bold=True)
        self._terms = Label("", 11.5, colours().muted, wrap=True)
        self._use = ActionButton(controller, "Use", small=True)
        self._use.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # the cost follows the word
        self._cost: tuple[Token, ...] = ()
        self._shown: object = None
        layout = column(row(self._name, self._use, gap=4, grow=self._name), self._terms, gap=0)
        layout.setContentsMargins(px(8), px(3), px(4), px(3))
        super().__init__(layout, "raised")

    def show_ability(self, hero: Hero, ability: Ability) -> None:
        ruleset = self._controller.table.ruleset
        c = colours()
        actions = using(self._controller, hero, ability)
        held = [*map(hero.holds, ability.spends)]
        if self._shown == (state := (actions, ability, held, hero.name, ruleset)):
            return
        self._shown = state
        terms = ability_terms(ruleset, ability)
        self._use.set_text("Use", f"Use {ability.name}")
        self._use.offer(*actions, about=f"{', '.join(terms) or 'No cost'}.")
        cost = tuple(
            ruleset.tokens[token]
            for token, count in ability.spends.items()
            for _ in range(min(count, _MOST_COINS + 1))
        )
        if cost[:_MOST_COINS] != self._cost:
            self._cost = cost[:_MOST_COINS]
            icon = QIcon()
            for mode in (QIcon.Mode.Normal, QIcon.Mode.Disabled) if cost else ():
                icon.addPixmap(_coins(self._cost), mode)
            self._use.setIcon(icon)
            self._use.setIconSize(QSize(px(4 + _COIN + _OVERLAP * (len(self._cost) - 1)), px(_COIN)))
        refusal = self._use.refusal
        shown = (
            [refusal.brief]
            if refusal and refusal.brief
            else ability_terms(ruleset, ability, len(cost) > _MOST_COINS)
        )
        self._name.setText(ability.name)
        self._name.set_colour(c.muted if refusal else c.text)
        self._terms.setText(" · ".join(filter(None, [ability.kind, *shown])))
        show_if(self._terms, self._terms.text())
        for part in (self, self._name):
            set_tip(part, ability.text, "Our example, not the book’s." * ability.example, title=ability.name)


class AtHandPanel(Panel):
    def __init__(
        self, controller: Controller, add_ability: Callable[[], object], open_sheet: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName("At hand")
        self._controller, self._open_sheet = controller, open_sheet
        self._hero: Hero | None = None
        self._for_abilities: object = None
        self._redraws = Pips("Redraws", 16)
        self._counters = Counters(controller, 3)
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
        self._ability_rows: list[_AbilityRow] = []
        self._abilities = column(gap=4)
        self._items = column(gap=3)
        self._traits = Flow(gap=4)
        self._motivations = column(gap=2)
        self._redraw_row = Flow(
            boxed(row(heading("Redraws"), self._redraws, gap=4)), award, gap=2, spread=True
        )
        lists = column(
            row(heading("Abilities"), self._examples, STRETCH, add),
            self._abilities,
            row(heading("Ready"), STRETCH, prepare),
            self._items,
            3,
            self._traits_title,
            self._traits,
            3,
            self._motivations,
            STRETCH,
            gap=3,
        )
        body = column(self._redraw_row, self._counters, lists, gap=6, grow=lists)
        body.setContentsMargins(px(9), px(7), px(7), px(6))
        self.setLayout(column(scrolled(body), margin=1))

    def show_hero(self, hero: Hero) -> None:
        before = self._hero
        self._hero = hero
        self._redraws.show_value(hero.redraws, hero.conviction)
        self._counters.show_hero(self._controller.reveal.landed(hero))
        self._show_abilities(hero)
        same = before and (before.id, before.name) == (hero.id, hero.name)
        if not (same and before and before.items == hero.items):
            self._show_items(hero)
        if not (same and before and (before.traits, before.motivations) == (hero.traits, hero.motivations)):
            self._show_character(hero)

    def _show_abilities(self, hero: Hero) -> None:
        plan = hero.performance is None and self._controller.plans.of(hero)
        shown = (hero.id, hero.name, hero.abilities, hero.bag, plan, self._controller.table.ruleset)
        if shown == self._for_abilities:
            return
        self._for_abilities = shown
        while len(self._ability_rows) > len(hero.abilities):
            discard(self._ability_rows.pop())
        while len(self._ability_rows) < len(hero.abilities):
            self._ability_rows.append(line := _AbilityRow(self._controller))
            self._abilities.addWidget(line)
        for line, ability in zip(self._ability_rows, hero.abilities, strict=True):
            line.show_ability(hero, ability)
        show_if(self._examples, any(ability.example for ability in hero.abilities))

    def _show_items(self, hero: Hero) -> None:
        clear(self._items)
        for item in hero.items:
            name = Elided(item_text(item), colour=colours().gold if item.preparation else "")
            set_tip(name, "A preparation." * item.preparation, item.note, title=item.name)
            use: Button
            if item.count > 1 or item.preparation:
                use = ActionButton(self._controller, "Use" if item.count > 1 else "Use up", small=True)
                use.offer(a.UseItem(hero=hero.id, item=item.name), about=_USING_UP, check=False)
            else:  # it may be the last ration, or a hammer
                use = MenuButton("Use…", partial(self._fill_use, hero, item.name), small=True, arrow=False)
            use.setAccessibleName(f"Use {item.name}")
            self._items.addWidget(boxed(row(name, use, grow=name)))

    def _fill_use(self, hero: Hero, item: str, menu: Menu) -> None:
        for text, keep in (("Use it, and keep it", True), ("Use it up", False)):
            offer_item(menu, self._controller, text, a.UseItem(hero=hero.id, item=item, keep=keep))

    def _show_character(self, hero: Hero) -> None:
        clear(self._traits)
        clear(self._motivations)
        show_if(self._traits_title, hero.traits)
        for trait in hero.traits:
            self._traits.addWidget(self._chip(hero, trait))
        for kind, text in hero.motivations.__dict__.items():
            if text:
                label = hint(clipped(text, 120))
                italic = QFont(label.font())
                italic.setItalic(True)
                label.setFont(italic)
                set_tip(label, text, title=f"{kind.title()} Motivation")
                self._motivations.addWidget(label)

    def _chip(self, hero: Hero, trait: Trait) -> Button:
        name = clipped(trait.name, 19 if trait.bonus else 26)
        if not trait.redraw:
            text = f"{name} · {clipped(trait.bonus, 14)}" if trait.bonus else name
            return Button(text, self._open_sheet, about=f"{trait.name}. {trait.bonus}", small=True)
        chip = ActionButton(self._controller, f"{name} · {'used' if trait.used else 'R'}", small=True)
        chip.setAccessibleName(f"Award a Redraw for being {trait.name}")
        return chip.offer(a.AwardRedraw(hero=hero.id, trait=trait.name), about=told(say.TRAIT))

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
