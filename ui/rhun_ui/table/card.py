"""One hero on the WorldKeeper's table."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from rhun_desktop.model.grammar import clipped, counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.art.theme import SMALL, colours, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.draw.felt import doing, standing
from rhun_ui.panels.sheet import menus
from rhun_ui.panels.sheet.bag_summary import BagSummary
from rhun_ui.panels.sheet.counters import Counters
from rhun_ui.table.card_draw import CardFelt, DrawRow
from rhun_ui.widgets.controls import Button, Menu, MenuButton, pop_up
from rhun_ui.widgets.layout import LitPanel, clear, column, row, show_if, show_only
from rhun_ui.widgets.pips import Pips
from rhun_ui.widgets.portrait import Portrait
from rhun_ui.widgets.spares import warm_up
from rhun_ui.widgets.text import Elided, set_tip
from rhun_ui.widgets.token_button import TokenButton

_LEAST = QSize(280, 224)
_MOST_TRAITS = 2  # the Award menu has them all


class HeroCard(LitPanel):
    opened = Signal(str)

    def __init__(self, controller: Controller, hero: Hero, fill_more: Callable[[Menu, Hero], None]) -> None:
        super().__init__()
        self._controller, self.hero = controller, hero
        self._shown: tuple[object, ...] = ()
        self._portrait = Portrait(42, clickable=False)
        self._name = Elided("", 17, bold=True, display=True)
        self._status = Elided("", SMALL, colours().muted)
        self._link = Button(
            "Link", lambda: pop_up(self._link, self._filler(menus.fill_link)), "good", menus.LINK_RULE, True
        )
        self._more = MenuButton(
            "", lambda menu: fill_more(menu, self.hero), "Sit out, export, move or remove.", True, arrow=False
        )
        self._redraws = Pips("Redraws", 12)
        self._traits = row(gap=0)
        set_tip(self._redraws, menus.REDRAW_RULE)
        self._redraws.valueChanged.connect(self._set_redraws)
        self._bag = BagSummary()
        self._counters = Counters(controller, 6)
        self._draw = DrawRow(controller)
        self._bag.chosen.connect(self._open_token)
        self._felt: CardFelt | None = None
        self._away: Button | None = None
        fills = {
            "Award": menus.fill_awards,
            "Gain": menus.fill_gains,
            "Spend": menus.fill_spends,
            "Use": menus.fill_uses,
        }
        self._buttons: dict[str, Button] = {
            verb: MenuButton(verb, self._filler(fill), small=True, arrow=False)
            for verb, fill in fills.items()
        }
        self._buttons["Open"] = Button("Open", self._open, small=True)
        names = column(
            row(self._name, self._link, self._redraws, self._more, gap=3, grow=self._name),
            row(self._status, self._traits, gap=2, grow=self._status),
            gap=0,
        )
        self._middle = column(self._bag, gap=0)
        self._layout = column(
            row(self._portrait, names, gap=8),
            self._middle,
            self._counters,
            self._draw,
            row(*self._buttons.values(), gap=4),
            gap=4,
            margin=8,
            grow=self._middle,
        )
        self.setLayout(self._layout)
        # What happens on one card must not move the others.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(px(_LEAST.width()))

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().expandedTo(QSize(0, px(_LEAST.height())))

    def show_hero(self, hero: Hero) -> None:
        controller = self._controller
        table = self._controller.table
        seen = controller.reveal.landed(hero)
        plan = controller.plans.of(hero)
        acted = bool(table.moment and table.moment.has_acted(hero.id) and hero.last_result)
        self._portrait.show_hero(table, hero)
        if (
            shown := (
                hero,
                seen,
                seen is hero,
                plan,
                acted,
                table.moment and table.moment.has_acted(hero.id),
                table.moment and table.moment.draws,
                bool(table.moment),
                table.ruleset,
            )
        ) == self._shown:
            return
        before = self.hero if self._shown else None
        self.hero = hero
        self._shown = shown
        if not before or (hero.name, hero.traits) != (before.name, before.traits):
            self._name_controls(hero)
        drawing = bool(hero.performance and (hero.performance.drawn or not hero.real_bag))
        self.set_lit(bool(hero.performance))
        self._show_status(seen)
        self._show_middle(hero, drawing, on_felt=drawing or (acted and not hero.performance))
        show_if(self._link, hero.link)
        self._counters.show_hero(seen)
        self._redraws.show_value(hero.redraws, hero.conviction)
        self._draw.show_hero(hero, plan, acted)

    def get_ready(self) -> None:
        """For a draw."""
        self._lay_felt()
        self._draw.ending(self.hero)

    def _lay_felt(self) -> None:
        if not self._felt:
            self._felt = CardFelt(self._controller)
            self._felt.drawn.chosen.connect(self._choose)
            self._felt.setParent(self)
            self._felt.hide()
            warm_up(self._felt)
            self._middle.addWidget(self._felt)

    def focus_open(self) -> None:
        self._buttons["Open"].setFocus()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._open()

    def _show_status(self, hero: Hero) -> None:
        c = colours()
        table = self._controller.table
        if hero.away:
            text = "Sitting out"
            colour = c.muted
        elif hero.performance:
            text = doing(table.ruleset, hero)
            colour = c.gold
        elif table.moment and not table.moment.has_acted(hero.id):
            text = "Yet to act"
            colour = c.muted
        elif result := hero.last_result:
            stands = standing(table.ruleset, hero, None)
            text = " with ".join(filter(None, (stands.title, stands.total)))
            colour = c.good if result.outcome == "success" else c.alert
        else:
            text = "Real bag" if hero.real_bag else counted(sum(hero.bag.values()), "token")
            colour = c.muted
        self._status.setText(text)
        self._status.set_colour(colour)

    def _show_middle(self, hero: Hero, drawing: bool, on_felt: bool) -> None:
        """The bag, or in its place the draw, or a way back in. The last two are built late."""
        if on_felt:
            self._lay_felt()
        if hero.away and not self._away:
            self._away = Button(
                "Join the evening",
                lambda: self._controller.dispatch(a.EditHero(hero=hero.id, away=False)),
                about=told(say.AWAY),
            )
            self._middle.addWidget(self._away, 1, Qt.AlignmentFlag.AlignCenter)
        if self._away:
            self._away.setAccessibleName(f"{hero.name} joins the evening")
        shown = self._away if hero.away else self._felt if on_felt else self._bag
        middles = filter(None, (self._bag, self._felt, self._away))
        rows = {self._counters: not drawing and not hero.away, self._draw: not hero.away}
        show_only({**rows, **{part: part is shown for part in middles}})
        if shown is self._bag:
            self._bag.show_bag(self._controller.table.ruleset, hero.bag)
        self._draw.weigh(hero)
        if self._felt and shown is self._felt:
            self._felt.show_hero(hero, self._draw.slot, self._draw.chances)

    def _name_controls(self, hero: Hero) -> None:
        name = hero.name
        self._name.setText(name)
        self.setAccessibleName(name)
        self._more.setAccessibleName(f"More for {name}")
        self._link.setAccessibleName(f"{name} has a Link")
        self._redraws.setAccessibleName(f"{name}’s Redraws")
        for verb, button in self._buttons.items():
            button.setAccessibleName(f"{verb}: {name}")
        clear(self._traits)
        for trait in [each for each in hero.traits if each.redraw and not each.used][:_MOST_TRAITS]:
            chip = ActionButton(self._controller, f"{clipped(trait.name, 11)} R", "link", small=True)
            chip.setProperty("tiny", True)
            chip.setAccessibleName(f"Award {name} a Redraw for being {trait.name}")
            self._traits.addWidget(
                chip.offer(a.AwardRedraw(hero=hero.id, trait=trait.name), about=told(say.TRAIT), check=False)
            )

    def _choose(self, slot: int) -> None:
        self._draw.picked = slot
        self._shown = (None,)
        self.show_hero(self.hero)

    def _filler(self, fill: Callable[[Menu, Controller, Hero], None]) -> Callable[[Menu], None]:
        return lambda menu: fill(menu, self._controller, self.hero)

    def _open(self) -> None:
        self.opened.emit(self.hero.id)

    def _open_token(self, button: TokenButton) -> None:
        pop_up(button, lambda menu: menus.fill_token(menu, self._controller, self.hero, button.shown.token))

    def _set_redraws(self, redraws: int) -> None:
        self._controller.dispatch(a.EditHero(hero=self.hero.id, redraws=redraws))
