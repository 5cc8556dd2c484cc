"""The Hero Bag: every undrawn token, lying in the open bag."""

import math
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QPoint, QRect, QSize, Qt, QVariantAnimation
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.words import Face, Pathway
from rhun_desktop.rules.actions import Flip
from rhun_desktop.text import statements as say
from rhun_desktop.text.glossary import meaning
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.palettes import DARK
from rhun_ui.art.pouch import Outline, paint_drawstring, pouch
from rhun_ui.art.theme import SMALL, duration, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.control.reveal import SHAKE
from rhun_ui.hero.bag_layout import fit, places
from rhun_ui.panels.sheet.menus import FLIP_COST, fill_token
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import offer
from rhun_ui.present.token import ShownToken
from rhun_ui.widgets.controls import pop_up
from rhun_ui.widgets.layout import column, scrolled, show_if
from rhun_ui.widgets.text import CENTRE, Elided, set_tip
from rhun_ui.widgets.token_button import TokenButton
from rhun_ui.widgets.updating import WidgetList, skip_if_same

Copy = tuple[str, int]  # a token's id, and which copy of it

_ADVICE = f"Click to turn it over, or right-click for more. {told(say.LOOKING)}"


class _Contents(NamedTuple):
    hero: Hero
    inside: dict[str, int]
    pathway: Pathway
    ruleset: Ruleset
    turned: tuple[Copy, ...] = ()  # only to look at, newest last


class _Drawstring(QAbstractButton):
    """It lies over the cord that the bag paints, and lights it up under the pointer."""

    def __init__(self, bag: QWidget) -> None:
        super().__init__(bag)
        self._bag = bag
        self.shaking = False
        self.setAccessibleName("Drawstring")
        set_tip(self, "Pull it to draw.")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Draw does the same
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has drawn."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.underMouse() and not self.shaking:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(-self.pos())
                paint_drawstring(painter, Outline(self._bag.size()), lit=True)


class BagView(QWidget):
    one_stop_for = TokenButton

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._contents: _Contents | None = None
        self._buttons = WidgetList(self._new_button)
        self._revision = controller.document.revision
        self._moves: dict[TokenButton, tuple[QPoint, QPoint]] = {}
        self._slide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=260)
        self._slide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._slide.valueChanged.connect(self._slide_to)
        self._tilt = 0.0
        self._shake = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=SHAKE + 120)
        self._shake.valueChanged.connect(self.shake_to)
        self._spots: dict[TokenButton, QPoint] = {}
        self.drawstring = _Drawstring(self)
        self._flip = ActionButton(controller, FLIP_COST, "alert")
        self._flip.setParent(self)
        self._flip.pressed.connect(self._note_flipped)
        self._flip.clicked.connect(self._focus_flipped)
        self._flipped: Copy | None = None
        self._flip.hide()
        self.setAccessibleName("Hero Bag")
        self.setMinimumWidth(px(240))
        self.area = scrolled(self)

    def show_state(self, state: HeroState) -> None:
        before, revision = self._contents, self._controller.document.revision
        still_looking = before and before.hero.id == state.hero.id and revision == self._revision
        turned = before.turned if before and still_looking else ()
        self._revision = revision
        inside = self._controller.reveal.still_inside(state.hero)
        self._show(_Contents(state.hero, inside, state.plan.pathway, state.ruleset, turned))

    @skip_if_same
    def _show(self, contents: _Contents) -> None:
        before, self._contents = self._contents, contents
        self._arrange(before.hero if before and before.hero.id == contents.hero.id else None)

    def disc_of(self, token: str) -> QRect:
        """Where the last copy of a token lies."""
        copies = [button for button in self._buttons if button.shown.token.id == token]
        if not copies:
            return QRect(self.rect().center(), QSize(1, 1))
        return copies[-1].disc().translated(copies[-1].pos())

    def shake(self) -> None:
        self._shake.start()

    def shake_to(self, progress: float) -> None:
        self._tilt = math.sin(progress * math.pi * 5) * (1 - progress) ** 0.7
        self.drawstring.shaking = progress < 1
        if self._slide.state() != QVariantAnimation.State.Running:
            for place, (button, spot) in enumerate(self._spots.items()):
                jolt = QPoint(
                    round(self._tilt * px(4 + place % 3)), round(abs(self._tilt) * px(place % 4 - 2))
                )
                button.move(spot + jolt)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.drawstring.setGeometry(Outline(self.size()).drawstring)
        self._arrange(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(round(self._tilt * px(4)), 0)
            painter.drawPixmap(0, 0, pouch(self.size(), self.devicePixelRatioF()))

    def _arrange(self, before: Hero | None) -> None:
        """Given the hero as they were `before`, what changed is shown moving."""
        if not self._contents:
            return
        hero, inside, pathway, ruleset, turned = self._contents
        undrawn = {token: inside[token] for token in ruleset.tokens if token in inside}
        room = self.size().boundedTo(QSize(self.width(), self.area.height()))
        how, area = fit(room, len(hero.bag), sum(hero.bag.values()))
        if not how.named:  # names are worth more than a steady size
            how, area = fit(room, len(undrawn), sum(hero.bag.values()))
        self.setMinimumHeight(area.height() if area != room else 0)
        keys = [
            (token, copy) for token, count in undrawn.items() for copy in range(1 if how.stacked else count)
        ]
        spots = places(area, len(keys), how) or []
        was_at = {key: button.pos() for key, button in self._buttons.by_key.items()}
        lost, won = _exchanged(before, hero, ruleset)
        vacated = next((spot for key, spot in was_at.items() if key[0] == lost and key not in keys), None)
        self._spots = dict(zip(self._buttons.match(keys), spots, strict=True))
        self._moves = {}
        for key, (button, spot) in zip(keys, self._spots.items(), strict=True):
            token = ruleset.tokens[key[0]]
            face: Face = "back" if key in turned else "front"
            copies = undrawn[token.id] if how.stacked and undrawn[token.id] > 1 else None
            name = token.side_name(face) if how.named else ""
            worth = token.versatility(pathway, face)
            shown = ShownToken(token, face, worth, copies, name, facts=token_facts(ruleset, token))
            button.show_token(shown, px(how.size))
            button.resize(how.cell)
            start = was_at.get(key, spot)
            if token.id == won and (how.stacked or key not in was_at):
                # The very Potential seems to turn over, and to slide to its new place.
                old = ruleset.tokens[lost]
                button.turn_from(shown._replace(token=old, caption=old.name if how.named else ""))
                start = was_at.get(key, spot if vacated is None else vacated)
            button.move(start)
            self._moves[button] = (start, spot)
        self._start_slide(before is not None)
        self._offer_flip(hero)

    def _new_button(self, key: Copy) -> TokenButton:
        shown = ShownToken(self._controller.table.tokens[key[0]])
        button = TokenButton(self, shown, px(40), on_dark=True, advice=_ADVICE)
        button.clicked.connect(lambda: self._look(key))
        button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        button.customContextMenuRequested.connect(lambda: self._open_menu(button))
        return button

    def _look(self, key: Copy) -> None:
        if contents := self._contents:
            others = tuple(each for each in contents.turned if each != key)
            self._show(contents._replace(turned=others if key in contents.turned else (*others, key)))
            self._controller.looked.emit()

    def _open_menu(self, button: TokenButton) -> None:
        if self._contents:
            hero, token = self._contents.hero, button.shown.token
            pop_up(button, lambda menu: fill_token(menu, self._controller, hero, token, from_bag=True))

    def _thread_looked_at(self) -> Copy | None:
        turned = self._contents.turned if self._contents else ()
        buttons = self._buttons.by_key
        return next(
            (key for key in reversed(turned) if key in buttons and buttons[key].shown.token.corrupts), None
        )

    def _offer_flip(self, hero: Hero) -> None:
        key = self._thread_looked_at()
        show_if(self._flip, key)
        if key:
            table = self._controller.table
            self._flip.set_text(f"{table.tokens[key[0]].name}: {FLIP_COST}")
            about = told(say.CORRUPTION, say.FLIP_IN_BAG)
            self._flip.show_offer(offer(table, Flip(hero=hero.id, token=key[0]), about=about))
            self._flip.resize(self._flip.sizeHint().boundedTo(self.size()))
            self._flip.move((self.width() - self._flip.width()) // 2, self.height() - self._flip.height())
            self._flip.raise_()

    def _note_flipped(self) -> None:
        self._flipped = self._thread_looked_at()

    def _focus_flipped(self) -> None:
        if self._flipped in self._buttons.by_key:
            self._buttons.by_key[self._flipped].setFocus()

    def _start_slide(self, animated: bool) -> None:
        self._slide.stop()
        self._moves = {button: move for button, move in self._moves.items() if move[0] != move[1]}
        if self._moves and animated and duration(1) and self.isVisible():
            self._slide.start()
        else:
            self._slide_to(1.0)

    def _slide_to(self, progress: float) -> None:
        for button, (start, end) in self._moves.items():
            button.move(start + (end - start) * progress)


def _exchanged(before: Hero | None, hero: Hero, ruleset: Ruleset) -> tuple[str, str]:
    """The token that became another, as in a Gain, and what it became. Both are empty if none did."""
    if before:
        lost = [token for token in before.bag if hero.holds(token) < before.holds(token)]
        won = [token for token in hero.bag if hero.holds(token) > before.holds(token)]
        if len(lost) == len(won) == 1 and lost[0] in ruleset.tokens:
            return lost[0], won[0]
    return "", ""


class BagPanel(QWidget):
    """It lies on the felt."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Bag")
        self.setObjectName("bag")
        self.bag = BagView(controller)
        self._advice = Elided("", SMALL, DARK.muted)
        self._advice.about = meaning("Hero Bag")
        self._advice.setAlignment(CENTRE)
        self.setLayout(column(self.bag.area, self._advice, gap=0, grow=self.bag.area))

    def show_state(self, state: HeroState) -> None:
        table, hero = state.table, state.hero
        total = sum(hero.bag.values())
        only_potential = total == table.potential(hero) and not hero.performance
        aside = hero.performance.set_aside if hero.performance else {}
        advice = f"{sum(hero.undrawn().values())} in the bag · click a token to turn it"
        if not total:
            advice = "The bag is empty. Recount it under …"
        elif only_potential:
            advice = "Only Potential: Gain Reserve below"
        elif aside:
            advice = "Set aside: " + listed(f"{n} {table.tokens[token].name}" for token, n in aside.items())
        self._advice.setText(advice)
        self._advice.set_colour(DARK.gold if only_potential else DARK.muted)
        self.bag.show_state(state)
