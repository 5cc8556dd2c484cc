"""Recording what came out of a real bag, by click or by typing."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rhun_desktop import Refusal
from rhun_desktop.model.grammar import listed, searchable
from rhun_desktop.model.tokens import Catalogue, Token
from rhun_desktop.model.words import Face
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.theme import px
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.token import ShownToken
from rhun_ui.widgets.fields import Field
from rhun_ui.widgets.layout import Flow
from rhun_ui.widgets.token_button import TokenButton
from rhun_ui.widgets.updating import WidgetList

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
                last = times
                times = 1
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

        self.field = Field("Tokens drawn from the real bag")
        self.field.setFixedWidth(px(196))
        self.field.setToolTip(
            "Type the start of each name, such as “mom, 2 pot, dalo back”, then press Enter."
        )
        self.field.returnPressed.connect(self._read)
        flow = Flow(gap=2)
        self._parts: WidgetList[str, QWidget] = WidgetList(self._new_part, flow)
        self._parts.match([""])
        self.setLayout(flow)

    def show_state(self, state: HeroState) -> None:
        self._tokens = state.ruleset.tokens
        self._in_bag = state.hero.undrawn()
        wanted = "the replacement" if state.replacing else "what was drawn"
        self.field.setPlaceholderText(f"Click or type {wanted}")
        self._parts.match(["", *(key for key in self._tokens if key in state.hero.bag)])
        for key, part in self._parts.by_key.items():
            if isinstance(part, TokenButton):
                facts = token_facts(state.ruleset, self._tokens[key])
                faded = key not in self._in_bag
                part.show_token(
                    ShownToken(self._tokens[key], state="record as drawn", faded=faded, facts=facts)
                )

    def _new_part(self, token: str) -> QWidget:
        """The field comes first, under the empty key, and then a button for each token."""
        if not token:
            return self.field
        button = TokenButton(
            self, ShownToken(self._tokens[token]), px(30), advice="Click to record it as drawn."
        )
        button.setFixedSize(px(37), px(37))
        button.clicked.connect(lambda: self.picked.emit([(token, "front")]))
        return button

    def _read(self) -> None:
        try:
            if picks := typed_tokens(self.field.text(), self._tokens, self._in_bag):
                self.picked.emit(picks)
        except Refusal as refusal:
            self.mistyped.emit(refusal.reason)
