"""The Hero Bag: every undrawn token, lying in the open bag."""

import math

from PySide6.QtCore import QEasingCurve, QPoint, QRect, QSize, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.terms import Face, Pathway
from rhun_desktop.rules.actions import Flip
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.pouch import Shape, paint_drawstring, pouch
from rhun_ui.art.theme import SMALL, colours, duration, px
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import ActionButton
from rhun_ui.control.reveal import SHAKE
from rhun_ui.hero.bag_layout import fit, places
from rhun_ui.panels.sheet.menus import FLIP_COST, fill_token
from rhun_ui.widgets.controls import Button, pop_up
from rhun_ui.widgets.layout import Panel, column, discard, row, scrolled, show_if
from rhun_ui.widgets.text import CENTRE, RIGHT, Elided, heading, set_tip
from rhun_ui.widgets.token_button import Shown, TokenButton

Copy = tuple[str, int]  # a token's id, and which copy of it

_ADVICE = f"Click to turn it over, or right-click for more. {told(say.LOOKING)}"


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
                paint_drawstring(painter, Shape(self._bag.size()), lit=True)


class BagView(QWidget):
    one_stop_for = TokenButton

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._hero: Hero | None = None
        self._pathway: Pathway = "prowess"
        self._buttons: dict[Copy, TokenButton] = {}
        self._turned: list[Copy] = []  # only to look at, newest last
        self._laid: object = None
        self._revision = controller.document.revision
        self._moves: dict[TokenButton, tuple[QPoint, QPoint]] = {}
        self._slide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=260)
        self._slide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._slide.valueChanged.connect(self._slide_to)
        self._tilt = 0.0
        self._shake = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=SHAKE + 120)
        self._shake.valueChanged.connect(self.shake_to)
        self._spots: dict[TokenButton, QPoint] = {}
        # A pouch of a new size takes longer than a frame, so the old one is stretched until then.
        self._pouch = QPixmap()
        self._resew = QTimer(self, singleShot=True, interval=0)
        self._resew.timeout.connect(self._sew)
        self.drawstring = _Drawstring(self)
        self._flip = ActionButton(controller, FLIP_COST, "alert")
        self._flip.setParent(self)
        self._flip.pressed.connect(self._note_flipped)
        self._flip.clicked.connect(self._focus_flipped)
        self._flipped: Copy | None = None
        self._flip.hide()
        self.setAccessibleName("Hero Bag")
        self.setMinimumWidth(px(240))
        self.area = scrolled(self)  # asked for its height, since asking its viewport would slow the start

    def show_hero(self, hero: Hero, pathway: Pathway) -> None:
        before = self._hero
        self._hero = hero
        self._pathway = pathway
        looking = bool(self._turned)
        if (revision := self._controller.document.revision) != self._revision:
            self._revision = revision
            self._turned.clear()
        inside = self._controller.reveal.still_inside(hero)
        shown = (hero.id, hero.bag, inside, pathway, self._controller.table.ruleset)
        unchanged = shown == self._laid and not looking
        self._laid = shown
        if not before or before.id != hero.id:
            self._turned.clear()
            self._arrange(None)
        elif not unchanged:
            self._arrange(before)

    def disc_of(self, token: str) -> QRect:
        """Where the last copy of a token lies."""
        copies = [button for (token_id, _), button in self._buttons.items() if token_id == token]
        return (
            copies[-1].disc().translated(copies[-1].pos())
            if copies
            else QRect(self.rect().center(), QSize(1, 1))
        )

    def shake(self) -> None:
        self._shake.start()

    def shake_to(self, progress: float) -> None:
        self._tilt = math.sin(progress * math.pi * 5) * (1 - progress) ** 0.7
        self.drawstring.shaking = progress < 1
        if self._slide.state() != QVariantAnimation.State.Running:
            for place, (button, spot) in enumerate(self._spots.items()):
                button.move(
                    spot
                    + QPoint(
                        round(self._tilt * px(4 + place % 3)), round(abs(self._tilt) * px(place % 4 - 2))
                    )
                )
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.drawstring.setGeometry(Shape(self.size()).drawstring)
        self._arrange(None)
        self._resew.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.translate(round(self._tilt * px(4)), 0)
            if self._pouch.isNull() or self._pouch.devicePixelRatio() != self.devicePixelRatioF():
                self._sew()
            painter.drawPixmap(self.rect(), self._pouch)

    def _sew(self) -> None:
        self._pouch = pouch(self.size(), self.devicePixelRatioF())
        self.update()

    def _arrange(self, before: Hero | None) -> None:
        """With the hero as they were `before`, what changed is shown moving."""
        if not (hero := self._hero) or not self._controller.table.find(hero.id):
            return
        tokens = self._controller.table.tokens
        held = self._controller.reveal.still_inside(hero)
        undrawn = {token: held[token] for token in tokens if token in held}
        room = self.size().boundedTo(QSize(self.width(), self.area.height()))
        how, area = fit(room, len(hero.bag), sum(hero.bag.values()))
        if not how.named:  # names are worth more than a steady size
            how, area = fit(room, len(undrawn), sum(hero.bag.values()))
        stacked, size, cell = how.stacked, how.size, how.cell
        self.setMinimumHeight(area.height() if area != room else 0)
        spots = places(area, len(undrawn) if stacked else sum(undrawn.values()), how) or []
        keys = [(token, copy) for token, count in undrawn.items() for copy in range(1 if stacked else count)]
        self._turned = [key for key in self._turned if key in keys]
        old = self._buttons
        self._buttons = {}
        self._moves = {}
        exchanged = self._exchanged(before, hero)
        left = [key for key in old if key not in keys]
        for key, spot in zip(keys, spots, strict=True):
            shown = self._shown(key, undrawn[key[0]] if stacked and undrawn[key[0]] > 1 else None)
            shown = shown if how.named else shown._replace(caption="")
            button = old.pop(key, None)
            gained = key[0] == exchanged[1] and (stacked or not button)
            if (
                not button
                and gained
                and (source := next((each for each in left if each[0] == exchanged[0]), None))
            ):
                left.remove(source)
                button = old.pop(source)  # the very Potential turns over and slides to its new place
            if button:
                self._moves[button] = (button.pos(), spot)
            else:
                button = self._new_button(shown, size, spot)
            button.show_token(shown, px(size))
            button.resize(cell)
            if gained:
                button.turn_from(
                    shown._replace(token=tokens[exchanged[0]], caption=tokens[exchanged[0]].name * how.named)
                )
            self._buttons[key] = button
        for button in old.values():
            discard(button)
        self._spots = dict(zip(self._buttons.values(), spots, strict=True))
        self._start_slide(before is not None)
        self._offer_flip(hero)

    def _exchanged(self, before: Hero | None, hero: Hero) -> tuple[str, str]:
        """The token that became another, as in a Gain, and what it became."""
        change = (
            {token: hero.holds(token) - before.holds(token) for token in before.bag | hero.bag}
            if before
            else {}
        )
        lost, won = (
            [token for token, n in change.items() if n < 0],
            [token for token, n in change.items() if n > 0],
        )
        return (
            (lost[0], won[0])
            if len(lost) == len(won) == 1 and lost[0] in self._controller.table.tokens
            else ("", "")
        )

    def _shown(self, key: Copy, count: int | None) -> Shown:
        ruleset = self._controller.table.ruleset
        token = ruleset.tokens[key[0]]
        face: Face = "back" if key in self._turned else "front"
        worth = token.versatility(self._pathway, face)
        return Shown(token, face, worth, count, token.side_name(face), facts=token_facts(ruleset, token))

    def _new_button(self, shown: Shown, size: int, spot: QPoint) -> TokenButton:
        button = TokenButton(self, shown, px(size), on_dark=True, advice=_ADVICE)
        button.move(spot)
        button.clicked.connect(self._look)
        button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        button.customContextMenuRequested.connect(self._open_menu)
        button.show()
        return button

    def _look(self) -> None:
        key = next(key for key, button in self._buttons.items() if button is self.sender())
        if key in self._turned:
            self._turned.remove(key)
        else:
            self._turned.append(key)
        self._arrange(self._hero)

    def _open_menu(self) -> None:
        button = self.sender()
        hero = self._hero
        if isinstance(button, TokenButton) and hero:
            pop_up(
                button,
                lambda menu: fill_token(menu, self._controller, hero, button.shown.token, from_bag=True),
            )

    def _thread_looked_at(self) -> Copy | None:
        tokens = self._controller.table.tokens
        return next((key for key in reversed(self._turned) if tokens[key[0]].corrupts), None)

    def _offer_flip(self, hero: Hero) -> None:
        key = self._thread_looked_at()
        show_if(self._flip, key)
        if key:
            name = self._controller.table.tokens[key[0]].name
            self._flip.set_text(f"{name}: {FLIP_COST}")
            about = told(say.CORRUPTION, say.FLIP_IN_BAG)
            self._flip.offer(Flip(hero=hero.id, token=key[0]), about=about)
            self._flip.resize(self._flip.sizeHint().boundedTo(self.size()))
            self._flip.move((self.width() - self._flip.width()) // 2, self.height() - self._flip.height())
            self._flip.raise_()

    def _note_flipped(self) -> None:
        self._flipped = self._thread_looked_at()

    def _focus_flipped(self) -> None:
        if self._flipped in self._buttons:
            self._buttons[self._flipped].setFocus()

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


class BagPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.setAccessibleName("Bag")
        self._controller = controller
        self._hero_id = ""
        self._summary = Elided("", SMALL, colours().muted)
        self._summary.setAlignment(RIGHT)
        recount = Button("Recount", self._recount, "link", "Set the bag’s contents by hand.", small=True)
        self.bag = BagView(controller)
        top = row(heading("Hero Bag"), self._summary, recount, grow=self._summary)
        area = self.bag.area
        self._advice = Elided("", SMALL, colours().muted)
        self._advice.setAlignment(CENTRE)
        top.setContentsMargins(px(6), 0, px(2), 0)
        layout = column(top, area, self._advice, gap=0, grow=area)
        layout.setContentsMargins(px(6), px(6), px(6), px(7))
        self.setLayout(layout)

    def show_hero(self, hero: Hero, pathway: Pathway) -> None:
        self._hero_id = hero.id
        table = self._controller.table
        total = sum(hero.bag.values())
        inside = sum(hero.undrawn().values())
        only_potential = total == table.potential(hero) and not hero.performance
        aside = hero.performance.set_aside if hero.performance else {}
        if not total:
            advice = "The bag is empty. Add tokens with Recount."
        elif only_potential:
            advice = "Gain Reserve first: the bag holds only Potential"
        elif aside:
            advice = "Set aside: " + listed(f"{n} {table.tokens[token].name}" for token, n in aside.items())
        else:
            advice = (
                "Click a token to turn it"
                if hero.real_bag
                else "Click the drawstring to draw, or a token to turn it"
            )
        self._summary.setText(
            f"{inside} in · {total - inside} out" if inside < total else counted(total, "token")
        )
        self._advice.setText(advice)
        self._advice.set_colour(colours().gold if only_potential else colours().muted)
        self.bag.show_hero(hero, pathway)

    def _recount(self) -> None:
        from rhun_ui.panels.sheet.dialogs import BagDialog

        if hero := self._controller.table.find(self._hero_id):
            BagDialog(self, self._controller, hero).open()
