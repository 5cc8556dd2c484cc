"""What can wait in the tray. Cards are updated in place, so that a number being typed stays put."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Suggestion, Table
from rhun_desktop.model.terms import TRIGGERS, Choice
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, Token
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.clock import ending_rest, links_of, may_join_rest, rest_offers_new_day
from rhun_desktop.rules.expiry import why
from rhun_desktop.rules.real_bag import swap_text
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import return_text
from rhun_ui.art.theme import SMALL, colours, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton, offer_item
from rhun_ui.widgets.controls import Button, Menu, MenuButton
from rhun_ui.widgets.fields import Field, Spin, small
from rhun_ui.widgets.layout import STRETCH, column, row, show_if, show_only
from rhun_ui.widgets.stack import Card
from rhun_ui.widgets.text import LEFT, RIGHT, Elided, Label, hint, set_tip, width_of, write
from rhun_ui.widgets.token_button import token_picture, token_pixmap

if TYPE_CHECKING:
    from rhun_ui.panels.draw.keeper_bag import BagDraws

_PICTURE = 30


def choices(ruleset: Ruleset, *tokens: Token) -> dict[Choice, str]:
    """What can be done with a suggestion, each with its tooltip."""
    return {
        "return": f"{return_text(ruleset, *tokens)} The bag stays the same size.",
        "remove": "Take it out for good. The bag shrinks.",
        "keep": told(say.EXPIRY),
    }


def title(text: str = "") -> Elided:
    return Elided(text, 15, bold=True, display=True)


def links_at_stake(table: Table) -> str:
    linked = [hero for hero in table.present if hero.link]
    spared = ": a hero who sits out keeps theirs" * any(hero.link for hero in table.heroes)
    return f"The next draw ends {links_of(linked)}." if linked else f"No Link will end{spared}."


class MajorTimeCard(Card):
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._title = title()
        self._links = hint()
        self._resolve = resolve = Button(
            "Mark resolved", controller.resolve_major_time, "primary", small=True
        )
        resolve.once = True
        self._draws: BagDraws | None = None
        self._note = Field("What happened", most=limits.MOTIVATION, placeholder="What happened? (optional)")
        self._note.textEdited.connect(self._typed)
        self._note.returnPressed.connect(controller.resolve_major_time)
        self._layout = column(
            row(self._title, resolve, grow=self._title), self._links, self._note, gap=3, margin=8
        )
        super().__init__(self._layout, colours().alert_ground)

    def refresh(self) -> None:
        table = self._controller.table
        due = table.clock.major_due
        bag = next((bag for bag in table.bags if bag.major_time), None)
        self._title.setText("Major Time" if due == 1 else f"{due} Major Times")
        self._links.setText((f"Draw from {bag.name}. " if bag else "") + links_at_stake(table))
        self._resolve.set_kind("" if bag and not bag.drawn else "primary")
        if self._note.text() != self._controller.major_time_note:
            self._note.setText(self._controller.major_time_note)
        if bag and not self._draws:
            from rhun_ui.panels.draw.keeper_bag import BagDraws

            self._draws = BagDraws(self._controller)
            self._layout.insertWidget(2, self._draws)
        if self._draws:
            show_if(self._draws, bag)
            if bag:
                self._draws.show_bag(bag)

    def _typed(self, text: str) -> None:
        self._controller.major_time_note = text


class _Recovery(QWidget):
    """It paints its own words: with two labels in each line, a Rest for six would miss its frame."""

    def __init__(self) -> None:
        super().__init__()
        self._fatigue = 0
        self._name = ""
        self.left = small(Spin("", 0, limits.COUNTER), 54)
        self.setLayout(row(STRETCH, self.left))

    def show_hero(self, hero: Hero) -> None:
        if (fatigue := hero.counters["fatigue"], hero.name) == (self._fatigue, self._name):
            return
        if self._fatigue == self.left.value():  # a number that was typed stays
            self.left.setValue(fatigue)
        self._fatigue = fatigue
        self._name = hero.name
        self.left.setAccessibleName(f"{hero.name}’s Fatigue after the Rest")
        self.left.setAccessibleDescription(f"It is {fatigue} now.")
        set_tip(self, hero.name)
        self.update()

    def forget(self) -> None:
        self.left.setValue(self._fatigue)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        face = font(SMALL)
        now = f"{self._fatigue} →"
        words = QRect(0, 0, self.left.x() - px(4), self.height())
        with QPainter(self) as painter:
            write(painter, words, now, face, c.muted, RIGHT)
            write(
                painter, words.adjusted(0, 0, -width_of(now, face) - px(4), 0), self._name, face, c.text, LEFT
            )


class RestCard(Card):
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._lines: dict[str, _Recovery] = {}  # by hero, and kept for the next Rest
        self._tired: list[str] = []
        done = Button("Done", self._finish, about="Sets the Fatigue shown.", small=True)
        name = title("Full Rest")
        done.setAccessibleName("Done with the Rest")
        self._advice = hint()
        self._rows = column(gap=3)
        self._to_zero = Button("All to 0", self._recover_fully, "link", small=True)
        self._join = MenuButton("Who else rests?", self._fill_joiners, "The clock does not move again.", True)
        self._new_day = Button("", self._begin_day, "primary", small=True)
        self._new_day.once = True
        top = row(name, done, grow=name)
        advice = row(self._advice, self._to_zero, grow=self._advice)
        super().__init__(column(top, advice, self._rows, self._join, self._new_day, gap=3, margin=8))

    def line_of(self, hero: Hero) -> _Recovery:
        if hero.id not in self._lines:
            self._lines[hero.id] = _Recovery()
            self._rows.addWidget(self._lines[hero.id])
        return self._lines[hero.id]

    def rehearse(self, heroes: list[Hero]) -> None:
        """While it is hidden, lay out the Rest that these would take now."""
        self._show_tired([hero for hero in heroes if hero.counters["fatigue"]])
        show_only({self._join: False, self._new_day: False})

    def forget(self) -> None:
        for line in self._lines.values():
            line.forget()

    def _ending(self) -> list[a.Action]:
        shown = {hero: self._lines[hero].left.value() for hero in self._tired}
        return ending_rest(self._controller.table, shown)

    def _finish(self) -> None:
        self._controller.dispatch(*self._ending())

    def _begin_day(self) -> None:
        self._controller.dispatch(*self._ending(), a.EndScene())

    def _recover_fully(self) -> None:
        self._controller.dispatch(*(a.Recover(hero=hero) for hero in self._tired))

    def show_heroes(self, heroes: list[Hero]) -> None:
        table = self._controller.table
        self._show_tired([hero for hero in heroes if table.rest and hero.id in table.rest.tired])
        self._new_day.set_text(f"Begin Day {table.clock.day + 1}")
        show_if(self._join, may_join_rest(table))
        show_if(self._new_day, rest_offers_new_day(table))

    def _show_tired(self, heroes: list[Hero]) -> None:
        table = self._controller.table
        before = self._tired
        self._tired = [hero.id for hero in heroes]
        for hero in heroes:
            self.line_of(hero).show_hero(hero)
        if [hero for hero in self._lines if hero in self._tired] != self._tired:
            for hero_id in self._tired:  # each to the end, in the table's order
                self._lines[hero_id] = line = self._lines.pop(hero_id)
                self._rows.addWidget(line)
        for hero_id in set(before) - set(self._tired):
            self._lines[hero_id].forget()
        show_only({line: hero in self._tired for hero, line in self._lines.items()})
        show_if(self._to_zero, heroes)
        rested = listed(hero.name for hero in table.heroes if table.rest and hero.id in table.rest.heroes)
        self._advice.setText("Fatigue left after it:" if heroes else f"Taken by {rested or 'nobody here'}.")

    def _fill_joiners(self, menu: Menu) -> None:
        heroes = may_join_rest(self._controller.table)
        for hero in heroes:
            offer_item(menu, self._controller, hero.name, a.JoinRest(heroes=(hero.id,)))
        if len(heroes) > 1:
            offer_item(
                menu, self._controller, "Everyone else", a.JoinRest(heroes=tuple(hero.id for hero in heroes))
            )


class SwapCard(Card):
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._text = Label("", SMALL, wrap=True)
        self._done = ActionButton(controller, "Done", small=True)
        super().__init__(row(self._text, self._done, margin=8, grow=self._text))

    def show_hero(self, hero: Hero) -> None:
        self._text.setText(f"In the real bag, {swap_text(hero.swaps, self._controller.table.tokens)}.")
        self._done.offer(a.ConfirmSwaps(hero=hero.id), check=False)
        self._done.setAccessibleName(f"{hero.name}’s tokens are swapped")


class SuggestionCard(Card):
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._hero_id = ""
        self._token_id = ""
        self._whose = ""
        self._shown: object = None
        self._title = Elided(bold=True)
        self._reason = hint()
        self._picture = token_picture(BUILT_IN[POTENTIAL], _PICTURE)
        self._part = small(Spin("", 1, 1, 1), 54)
        self._part.setToolTip("How many to return or remove. The rest is kept.")
        self._part.valueChanged.connect(self._show_shrinking)
        buttons = row(gap=4)
        self._buttons: dict[Choice, Button] = {}
        for choice in choices(controller.table.ruleset):
            self._buttons[choice] = Button(choice.title(), partial(self._settle, choice), small=True)
            buttons.addWidget(self._buttons[choice], 2 if choice == "remove" else 1)
        top = row(self._picture, column(row(self._title, self._part), self._reason, gap=0), gap=8)
        super().__init__(column(top, buttons, gap=4, margin=6))

    def rehearse(self) -> None:
        """As most are: one line of reason, and a number that can go down."""
        self._reason.setText(TRIGGERS["full_rest"])
        self._part.setRange(1, 3)
        self._part.setValue(3)

    def forget(self) -> None:
        self._shown = None

    def show_suggestion(self, hero: Hero, suggestion: Suggestion) -> None:
        table = self._controller.table
        source = hero.reserve_notes.get(suggestion.token, "")
        if self._shown == (shown := (suggestion, source, hero.name, table.ruleset)):
            return
        self._shown = shown
        count = suggestion.count
        token = table.tokens[suggestion.token]
        self._hero_id = hero.id
        self._token_id = token.id
        self._whose = f"{hero.name}’s {token.name}"
        self._picture.setPixmap(token_pixmap(token, "front", px(_PICTURE), self.devicePixelRatioF()))
        self._picture.setAccessibleName(token.name)
        self._title.setText(f"{count} {token.name}")
        self._reason.setText(why(table, suggestion) + f"\nFrom: {source}" * bool(source))
        for choice, about in choices(table.ruleset, token).items():
            self._buttons[choice].setAccessibleName(f"{choice.title()} {self._whose}")
            set_tip(self._buttons[choice], about)
        self._part.setAccessibleName(f"How many of {self._whose}")
        self._part.setMaximum(count)
        self._part.setValue(count)
        show_if(self._part, count > 1)
        self._show_shrinking(count)

    def _show_shrinking(self, count: int) -> None:
        self._buttons["remove"].set_text(f"Remove · bag −{count}", f"Remove {self._whose}")

    def settling(self, choice: Choice) -> a.Settle:
        return a.Settle(hero=self._hero_id, token=self._token_id, choice=choice, count=self._part.value())

    def _settle(self, choice: Choice) -> None:
        self._controller.dispatch(self.settling(choice))
