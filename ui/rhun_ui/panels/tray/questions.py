"""The tray's cards for what two computers both changed."""

from rhun_desktop.rules.actions import Answer
from rhun_desktop.text.rows import ToldQuestion
from rhun_ui.art.theme import SMALL
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.present.offer import Offer
from rhun_ui.present.tray import WaitingQuestions
from rhun_ui.widgets.layout import Flow, Panel, column, row, show_if
from rhun_ui.widgets.text import Label, hint
from rhun_ui.widgets.updating import skip_if_same


class AllQuestions(Panel):
    def __init__(self, controller: Controller) -> None:
        self._text = Label("", SMALL, bold=True, wrap=True)
        keep = ActionButton(controller, "Keep all", small=True)
        keep.set_text("Keep all", "Keep all as it stands")
        keep.show_offer(Offer((Answer(choice="keep"),), "In each, the later change stays."))
        super().__init__(row(self._text, keep, margin=8, grow=self._text), "raised")

    def show_card(self, card: WaitingQuestions) -> None:
        self._text.setText(f"{card.number} things were changed on both sides.")


class QuestionCard(Panel):
    def __init__(self, controller: Controller) -> None:
        self._title = Label("", bold=True, wrap=True)
        self._values = [Label("", SMALL, wrap=True) for _ in range(2)]
        self._buttons = {choice: ActionButton(controller, small=True) for choice in ("keep", "other", "both")}
        parts = (
            self._title,
            hint("Changed on both sides."),
            *self._values,
        )
        super().__init__(column(*parts, Flow(*self._buttons.values(), gap=4), gap=3, margin=8), "alert")

    @skip_if_same
    def show_card(self, card: ToldQuestion) -> None:
        self._title.setText(card.what)
        self._values[0].setText(f"Now: {card.before}")
        is_alike = card.before == card.after
        self._values[1].setText(
            "Each side came to that by itself." if is_alike and card.both else f"The other: {card.after}"
        )
        texts = ("Keep", "Take the other", card.both)
        for (choice, button), text in zip(self._buttons.items(), texts, strict=True):
            button.set_text(text, f"{text}: {card.what}")
            button.show_offer(Offer((Answer.model_validate({"question": card.id, "choice": choice}),)))
        show_if(self._buttons["other"], not is_alike or not card.both)
        show_if(self._buttons["both"], card.both)
