"""The tray: whatever waits for a decision. It blocks nothing."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.table import Suggestion, Table
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, Token
from rhun_desktop.model.words import Choice
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.clock import links_of, may_join_rest, rest_offers_new_day
from rhun_desktop.rules.expiry import why
from rhun_desktop.rules.real_bag import swap_text
from rhun_ui.controller import Controller
from rhun_ui.offers import ActionButton, offer_item
from rhun_ui.theme import SMALL, colours, px
from rhun_ui.widgets.controls import Button, Menu, MenuButton, Spin
from rhun_ui.widgets.layout import STRETCH, Panel, boxed, column, discard, row, scrolled, show_if
from rhun_ui.widgets.text import CENTRE, Elided, Label, heading, hint
from rhun_ui.widgets.token_button import token_picture

_CHOICES: dict[Choice, str] = {
    "return": "Turn it back into Potential.",
    "remove": "Take it out of the bag for good.",
    "keep": "Expiry is only recommended: keep it.",
}


class Tray(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._cards: dict[Hashable, QWidget] = {}
        self._suggestions: list[Suggestion] = []
        self._list = column(STRETCH, gap=5)
        self._list.setContentsMargins(0, 0, px(2), 0)
        words = hint(
            "Nothing is waiting.\nMajor Times and Reserve that may expire appear here as time passes."
        )
        words.setAlignment(CENTRE)
        picture = row(STRETCH, token_picture(BUILT_IN[POTENTIAL], 48), STRETCH)
        self._empty = boxed(column(40, picture, words, margin=16, gap=10))
        self._all = boxed(row(gap=4))
        for choice, about in _CHOICES.items():
            button = Button(
                f"{choice.title()} all", partial(self._settle_all, choice), about=about, small=True
            )
            self._all.layout().addWidget(button)  # type: ignore[union-attr]
        area = scrolled(self._list)
        self.setLayout(
            column(row(3, heading("Waiting for you")), self._empty, area, self._all, margin=8, grow=area)
        )

    @property
    def waiting(self) -> bool:
        return bool(self._cards)

    def refresh(self, only: str | None = None) -> None:
        """With `only`, the other heroes' own matters are left out."""
        wanted = self._wanted(self._controller.table, only)
        if list(wanted) == list(self._cards):
            self._all.setVisible(len(self._suggestions) > 1)
            return
        for key in self._cards.keys() - wanted.keys():
            self._list.removeWidget(self._cards[key])
            discard(self._cards[key])
        self._cards = {key: self._cards.get(key) or build() for key, build in wanted.items()}
        for place, card in enumerate(self._cards.values()):
            if self._list.indexOf(card) != place:
                self._list.removeWidget(card)
                self._list.insertWidget(place, card)
        self._empty.setVisible(not self._cards)
        show_if(self._all, len(self._suggestions) > 1)

    def _wanted(self, table: Table, only: str | None) -> dict[Hashable, Callable[[], QWidget]]:
        """Each card's builder, under a key that holds all that the card shows."""
        cards: dict[Hashable, Callable[[], QWidget]] = {}

        def want(build: Callable[..., QWidget], *facts: Hashable) -> None:
            cards[build.__name__, facts] = partial(build, *facts)

        heroes = [hero for hero in table.heroes if only in (None, hero.id)]
        if due := table.clock.major_due:
            linked = [hero for hero in table.heroes if hero.link]
            want(
                self._major_time, due, f"Its draw ends {links_of(linked)}." if linked else "No Link will end."
            )
        if table.rest:
            tired = tuple(
                (hero.id, hero.name, hero.counters["fatigue"])
                for hero in heroes
                if hero.id in table.rest.tired
            )
            want(
                self._rest,
                tired,
                bool(may_join_rest(table)),
                table.clock.day + 1 if rest_offers_new_day(table) else 0,
            )
        self._suggestions = []
        for hero in heroes:
            own = [each for each in table.suggestions if each.hero == hero.id]
            if (own or hero.swaps) and len(table.heroes) > 1 and not only:
                want(self._hero_title, hero.id, hero.name)
            if hero.swaps:
                want(self._swap, hero.id, hero.name, swap_text(hero.swaps, table.tokens))
            for each in own:
                want(
                    self._suggestion,
                    hero.id,
                    hero.name,
                    table.tokens[each.token],
                    each.count,
                    why(table, each),
                )
            self._suggestions += own
        return cards

    def _button(self, text: str, action: a.Action, kind: str = "", name: str = "") -> Button:
        button = ActionButton(self._controller, text, kind, small=True).offer(action, check=False)
        button.setAccessibleName(name or text)
        return button

    def _major_time(self, due: int, links: str) -> QWidget:
        title = Elided("Major Time" if due == 1 else f"{due} Major Times", 15, bold=True, display=True)
        resolve = self._button("Draw resolved", a.ResolveMajorTime(), "primary")
        return Panel(column(row(title, resolve, grow=title), hint(links), gap=3, margin=8), "alert")

    def _rest(self, tired: tuple[tuple[str, str, int], ...], joinable: bool, next_day: int) -> QWidget:
        done = self._button("Done", a.CloseRest(), "quiet", "Done with the Rest")
        layout = column(row(Label("Full Rest", 15, bold=True, display=True), STRETCH, done), gap=3, margin=8)
        if tired:
            layout.addWidget(hint("Set Fatigue to what the Rest left."))
        for hero_id, name, fatigue in tired:
            value = Spin(f"{name}’s Fatigue after the Rest", 0, limits.COUNTER)
            value.setProperty("small", True)
            value.setFixedWidth(px(54))
            button = Button("Set", partial(self._recover, hero_id, value), small=True)
            button.setAccessibleName(f"Set {name}’s Fatigue")
            label = Elided(name, SMALL)
            layout.addLayout(
                row(label, Label(f"{fatigue} →", SMALL, colours().muted), value, button, gap=4, grow=label)
            )
        if joinable:
            layout.addWidget(
                MenuButton("Who else rests?", self._fill_joiners, "The clock does not move again.", True)
            )
        if next_day:
            layout.addWidget(self._button(f"Begin Day {next_day}", a.EndScene(), "primary"))
        return Panel(layout, "raised")

    def _fill_joiners(self, menu: Menu) -> None:
        heroes = may_join_rest(self._controller.table)
        for hero in heroes:
            offer_item(menu, self._controller, hero.name, a.JoinRest(heroes=(hero.id,)))
        if len(heroes) > 1:
            offer_item(
                menu, self._controller, "Everyone else", a.JoinRest(heroes=tuple(hero.id for hero in heroes))
            )

    def _recover(self, hero_id: str, value: Spin) -> None:
        self._controller.dispatch(a.Recover(hero=hero_id, fatigue=value.value()))

    def _hero_title(self, _: str, name: str) -> QWidget:
        title = Elided(name, 15, bold=True, display=True)
        title.setContentsMargins(px(3), 0, 0, 0)
        return title

    def _swap(self, hero_id: str, name: str, swaps: str) -> QWidget:
        text = Label(f"In the real bag, {swaps}.", SMALL, wrap=True)
        done = self._button("Done", a.ConfirmSwaps(hero=hero_id), name=f"{name}’s tokens are swapped")
        return Panel(row(text, done, margin=8, grow=text), "raised")

    def _suggestion(self, hero_id: str, name: str, token: Token, count: int, reason: str) -> QWidget:
        title = Elided(f"{count} {token.name}", bold=True)
        top = row(token_picture(token, 30), column(title, hint(reason), gap=0), gap=8)
        buttons = row(gap=3)
        part = Spin(f"How many of {name}’s {token.name}", count, count, 1) if count > 1 else None
        if part:
            part.setToolTip("How many to return or remove. The rest is kept.")
            part.setProperty("small", True)
            part.setFixedWidth(px(44 if count < 10 else 56))
            buttons.addWidget(part)
        for choice, about in _CHOICES.items():
            button = Button(
                choice.title(),
                partial(self._settle, hero_id, token.id, choice, part),
                about=about,
                small=True,
            )
            button.setAccessibleName(f"{choice.title()} {name}’s {token.name}")
            button.setMinimumWidth(px(42))
            buttons.addWidget(button, 1)
        return Panel(column(top, buttons, gap=4, margin=6), "raised")

    def _settle(self, hero_id: str, token: str, choice: Choice, part: Spin | None) -> None:
        self._controller.dispatch(
            a.Settle(hero=hero_id, token=token, choice=choice, count=part.value() if part else None)
        )

    def _settle_all(self, choice: Choice) -> None:
        self._controller.dispatch(
            *(a.Settle(hero=each.hero, token=each.token, choice=choice) for each in self._suggestions)
        )
