"""The tray's cards. Each is updated in place, so that a number being typed stays put."""

from functools import partial

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import BUILT_IN, POTENTIAL, Token
from rhun_desktop.model.words import Choice
from rhun_desktop.rules import actions as a
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import return_text
from rhun_ui.art.theme import SMALL, font, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.major_time import MajorTimeNote
from rhun_ui.control.offers import ActionButton
from rhun_ui.panels.tray.major_draw import MajorTimeDraw
from rhun_ui.present.offer import Offer
from rhun_ui.present.tray import WaitingExpiry, WaitingMajorTime, WaitingSwap
from rhun_ui.present.words import PRIVATE
from rhun_ui.widgets.controls import Button
from rhun_ui.widgets.fields import Check, Field, Spin, small
from rhun_ui.widgets.layout import Flow, Panel, column, row, show_if
from rhun_ui.widgets.text import Elided, Label, hint, set_tip
from rhun_ui.widgets.token_button import token_picture, token_pixmap
from rhun_ui.widgets.updating import skip_if_same

_PICTURE = 30


def choices(ruleset: Ruleset, *tokens: Token) -> dict[Choice, str]:
    """What can be done with a suggestion, each with its tooltip."""
    return {
        "return": f"{return_text(ruleset, *tokens)} The bag stays the same size.",
        "remove": "Take it out for good. The bag shrinks.",
        "keep": told(say.EXPIRY),
    }


def card_title(text: str = "") -> Elided:
    return Elided(text, 15, bold=True, display=True)


class HeroName(Elided):
    def __init__(self, _: Controller) -> None:
        super().__init__("", 15, bold=True, display=True)

    def show_card(self, name: str) -> None:
        self.setText(name)


class MajorTimeCard(Panel):
    def __init__(self, controller: Controller, unsent: MajorTimeNote) -> None:
        super().__init__(surface="alert")
        self._unsent = unsent
        self._title = card_title()
        self._advice = hint()
        self._resolve = Button("", lambda: unsent.resolve(undrawn=True), small=True)
        self._resolve.once = True
        self._draws = MajorTimeDraw(controller)
        self._note = Field("What happened", most=limits.MOTIVATION, placeholder="What happened?")
        self._note.textEdited.connect(unsent.write)
        self._note.returnPressed.connect(lambda: unsent.resolve())
        self._private = Check("Private", name="What happened is private", about=PRIVATE)
        self._private.setFont(font(SMALL))
        self._private.clicked.connect(unsent.tick)
        unsent.changed.connect(self._show_unsent)
        controller.changed.connect(self._show_unsent)  # the role may have changed
        top = row(self._title, self._resolve, grow=self._title)
        note = row(self._note, self._private, grow=self._note)
        self.setLayout(column(top, self._advice, self._draws, note, gap=3, margin=8))

    def show_card(self, card: WaitingMajorTime) -> None:
        self._title.setText("Major Time" if card.due == 1 else f"{card.due} Major Times")
        self._advice.setText(card.advice)
        undrawn = card.bag and not card.bag.fresh_draws()
        self._resolve.setObjectName("resolve")
        self._resolve.set_text("Skip the draw" if undrawn else "Mark resolved")
        self._resolve.set_kind("quiet" if undrawn else "primary")
        self._show_unsent()
        if card.bag:
            self._draws.show_bag(card.bag, card.ruleset)
        show_if(self._draws, card.bag)

    def _show_unsent(self) -> None:
        if self._note.text() != self._unsent.text:
            self._note.setText(self._unsent.text)
        self._private.setChecked(self._unsent.is_private)


class SwapCard(Panel):
    def __init__(self, controller: Controller) -> None:
        self._text = Label("", SMALL, wrap=True)
        self._done = ActionButton(controller, "Done", small=True)
        super().__init__(row(self._text, self._done, margin=8, grow=self._text), "raised")

    @skip_if_same
    def show_card(self, card: WaitingSwap) -> None:
        self._text.setText(card.text)
        self._done.show_offer(Offer((a.ConfirmSwaps(hero=card.hero),)))
        self._done.setAccessibleName(f"{card.name}’s tokens are swapped")


class SuggestionCard(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(surface="raised")
        self._controller = controller
        self._title = Elided(bold=True)
        self._reason = hint()
        self._picture = token_picture(BUILT_IN[POTENTIAL], _PICTURE)
        self.part = small(Spin("", 1, 1, 1), 54)
        self.part.setToolTip("How many to return or remove. The rest is kept.")
        self.part.valueChanged.connect(self._show_shrinking)
        self._buttons = {
            choice: Button(choice.title(), partial(self._settle, choice), small=True)
            for choice in choices(controller.table.ruleset)
        }
        title = row(self._title, self.part, self._buttons["keep"], gap=4, grow=self._title)
        top = row(self._picture, column(title, self._reason, gap=0), gap=8)
        buttons = Flow(self._buttons["return"], self._buttons["remove"], gap=4)
        self.setLayout(column(top, buttons, gap=4, margin=6))

    @skip_if_same
    def show_card(self, card: WaitingExpiry) -> None:
        self._card = card
        self._buttons["return"].set_text(
            f"Return to {clipped(card.ruleset.potential_of(card.token).name, 16)}"
        )
        whose = f"{card.name}’s {card.token.name}"
        self._picture.setPixmap(token_pixmap(card.token, "front", px(_PICTURE), self.devicePixelRatioF()))
        self._picture.setAccessibleName(card.token.name)
        self._title.setText(f"{card.copies} {card.token.name}")
        self._reason.setText(card.reason)
        for choice, about in choices(card.ruleset, card.token).items():
            self._buttons[choice].setAccessibleName(f"{choice.title()} {whose}")
            set_tip(self._buttons[choice], about)
        self.part.setAccessibleName(f"How many of {whose}")
        self.part.setMaximum(card.copies)
        self.part.show_number(card.copies)
        show_if(self.part, card.copies > 1)
        self._show_shrinking(card.copies)

    def _show_shrinking(self, count: int) -> None:
        button = self._buttons["remove"]
        button.set_text(f"Remove · bag −{count}", button.accessibleName())

    def _settle(self, choice: Choice) -> None:
        card = self._card
        self._controller.dispatch(
            a.Settle(hero=card.hero, token=card.token.id, choice=choice, count=self.part.value())
        )
