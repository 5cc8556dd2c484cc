"""The cloth on which a draw lies, with its total. The outcome stays there until the next draw."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QRadialGradient
from PySide6.QtWidgets import QWidget

from rhun_desktop.model.grammar import counted, signed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import Ruleset
from rhun_ui.art.palettes import DARK
from rhun_ui.art.theme import look_cache, px
from rhun_ui.art.tokens import mix
from rhun_ui.widgets.pips import paint_focus
from rhun_ui.widgets.stills import blank
from rhun_ui.widgets.text import CENTRE, Label, width_of, write

_CLOTH = {"success": "#1e4a39", "failure": "#4d2a1b"}
_GREEN = "#213a2c"


class Standing(NamedTuple):
    """A draw in a few words, for every place that shows one. Its colours suit the cloth in both themes."""

    total: str
    title: str
    detail: str
    colour: str
    outcome: str = ""

    @property
    def spoken(self) -> str:
        return ", ".join(part for part in (f"{self.total} {self.title}".strip(), self.detail) if part)

    def in_brief(self, hero: Hero) -> "Standing":
        """For beside the tokens, which need no counting there."""
        if not (now := hero.performance):
            return self
        title = self.title.removesuffix(" Versatility")
        return self._replace(
            title=title, detail=f"{signed(now.bonus)} bonus" * bool(now.bonus and hero.has_total)
        )


def standing(ruleset: Ruleset, hero: Hero, target: int | None, hide_target: bool = False) -> Standing:
    """`target` is that of the plan, for when nothing is drawn yet."""
    now = hero.performance
    result = hero.last_result
    if result and not now:
        total = "" if result.total is None else str(result.total)
        earned = f"+{counted(result.earned, 'Redraw')}" if result.earned else ""
        detail = earned or (f"in {result.stage.title()}" if result.stage else "")
        return Standing(
            total,
            result.outcome.title(),
            detail,
            DARK.good if result.outcome == "success" else DARK.alert,
            result.outcome,
        )
    target = None if hide_target else now.target if now else target
    if now and now.bonus and not hero.has_total:
        return Standing(signed(now.bonus), "bonus", "on top of the real draw", DARK.gold)
    started = hero.has_total
    reached = bool(now and started and target and not now.is_short(ruleset.tokens))
    parts = [
        counted(len(now.drawn), "token") if now and now.drawn else "",
        f"{signed(now.bonus)} bonus" if now and now.bonus else "",
    ]
    return Standing(
        str(now.versatility(ruleset.tokens) if now else 0),
        f"of {target} Versatility" if target else "Versatility",
        ", ".join(filter(None, [*parts, "target reached" * reached])),
        DARK.good if reached else DARK.gold if started else DARK.muted,
    )


def doing(ruleset: Ruleset, hero: Hero) -> str:
    """The hero's open Performance in a few words."""
    if not (now := hero.performance):
        return ""
    return ", ".join(filter(None, (ruleset.name_of(now.pathway), now.stage and now.stage.title())))


class Total(Label):
    """Tab stops on it, so that it can be heard."""

    def __init__(self, size: float) -> None:
        super().__init__("", size, bold=True)
        self.setAlignment(CENTRE)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(px(size * 1.3))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            write(painter, self.rect(), self.text(), self.font(), self.colour)
            paint_focus(painter, self, colour=DARK.focus)

    def sizeHint(self) -> QSize:
        return QSize(width_of(self.text(), self.font()) + px(8), self.height())


class Felt(QWidget):
    def __init__(self, stitched: bool = True) -> None:
        super().__init__()
        self._stitched = stitched
        self._cloth = _GREEN

    def show_outcome(self, outcome: str) -> None:
        if (cloth := _CLOTH.get(outcome, _GREEN)) != self._cloth:
            self._cloth = cloth
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(
                0,
                0,
                _cloth(self.width(), self.height(), self.devicePixelRatioF(), self._cloth, self._stitched),
            )


@look_cache(12)
def _cloth(width: int, height: int, ratio: float, colour: str, stitched: bool) -> QPixmap:
    pixmap = blank(QSize(width, height), ratio)
    box = QRectF(0, 0, width, height)
    light = QRadialGradient(0.5, 0.45, 0.75)
    light.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    light.setColorAt(0, QColor(colour))
    light.setColorAt(1, mix(colour, "#000000", 0.35))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(light)
        painter.drawRoundedRect(box, px(9), px(9))
        if stitched:
            painter.setPen(QPen(QColor(226, 200, 130, 110), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(
                box.adjusted(px(5) + 0.5, px(5) + 0.5, -px(5) - 0.5, -px(5) - 0.5), px(6), px(6)
            )
    return pixmap
