"""Recording what came out of a real bag, by click or by typing."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_desktop.model.grammar import listed, searchable
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.terms import Face
from rhun_desktop.model.tokens import Catalogue, Token
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import px
from rhun_ui.widgets.fields import Field
from rhun_ui.widgets.layout import Flow, show_if
from rhun_ui.widgets.token_button import Shown, TokenButton

Pick = tuple[str, Face]


def typed_tokens(text: str, tokens: Catalogue, in_bag: dict[str, int]) -> list[Pick]:
    """Read "mom, 2 pot, dalo back". The start of a name will do, and commas are optional."""
    picks: list[Pick] = []
    for phrase in searchable(text).split(","):
        words = phrase.split()
        times = 1
        last = 0
        while words:
            # A name of several words is tried before its first word alone.
            size = next((n for n in range(len(words), 0, -1) if _matches(" ".join(words[:n]), tokens)), 1)
            word = " ".join(words[:size])
            words = words[size:]
            if word == "back" and last:
                picks[-last:] = [(token, "back") for token, _ in picks[-last:]]
            elif word.isdecimal() and len(word) < 3 and words:
                times = int(word)
            else:
                picks += [(_the_one(word, tokens, in_bag).id, "front")] * times
                times, last = 1, times
    return picks


def _matches(start: str, tokens: Catalogue) -> list[Token]:
    found = [token for token in tokens.values() if searchable(token.name).startswith(start)]
    return [token for token in found if searchable(token.name) == start] or found


def _the_one(start: str, tokens: Catalogue, in_bag: dict[str, int]) -> Token:
    found = _matches(start, tokens)
    found = [token for token in found if token.id in in_bag] or found
    if len(found) == 1:
        return found[0]
    options = listed((token.name for token in found), "or")
    raise Refusal(
        f"“{start}” could be {options}. Type more of it." if found else f"No token starts with “{start}”."
    )


class Recorder(QWidget):
    picked = Signal(list)
    mistyped = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._tokens: Catalogue = {}
        self._in_bag: dict[str, int] = {}
        self._buttons: list[TokenButton] = []
        self.field = Field("Tokens drawn from the real bag")
        self.field.setFixedWidth(px(196))
        self.field.setToolTip(
            "Type the start of each name, such as “mom, 2 pot, dalo back”, then press Enter."
        )
        self.field.returnPressed.connect(self._read)
        self._flow = Flow(self.field, gap=2)
        self.setLayout(self._flow)

    def show_bag(
        self, ruleset: Ruleset, owned: dict[str, int], in_bag: dict[str, int], replacing: bool
    ) -> None:
        self._tokens = ruleset.tokens
        self._in_bag = in_bag
        self.field.setPlaceholderText(
            "Click or type the replacement" if replacing else "Click or type what was drawn"
        )
        kinds = [token for token in self._tokens.values() if token.id in owned]
        while len(self._buttons) < len(kinds):
            button = TokenButton(self, Shown(kinds[0]), px(30), advice="Click to record it as drawn.")
            button.setFixedSize(px(37), px(37))
            button.clicked.connect(self._click)
            self._flow.addWidget(button)
            self._buttons.append(button)
        for place, button in enumerate(self._buttons):
            if place < len(kinds):
                button.show_token(
                    Shown(
                        kinds[place],
                        state="record as drawn",
                        faded=kinds[place].id not in in_bag,
                        facts=token_facts(ruleset, kinds[place]),
                    )
                )
            show_if(button, place < len(kinds))

    def _click(self) -> None:
        if isinstance(button := self.sender(), TokenButton):
            self.picked.emit([(button.shown.token.id, "front")])

    def _read(self) -> None:
        try:
            if picks := typed_tokens(self.field.text(), self._tokens, self._in_bag):
                self.picked.emit(picks)
        except Refusal as refusal:
            self.mistyped.emit(refusal.reason)
