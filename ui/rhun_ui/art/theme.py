"""The look in force: its palette, and the one scale from which every size is derived."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from string import Template
from typing import Any, ClassVar, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPalette
from PySide6.QtWidgets import QApplication

from rhun_resources import FOLDER
from rhun_ui.art.fonts import typeface
from rhun_ui.art.palettes import DARK, LIGHT, Colours

Function = TypeVar("Function", bound=Callable[..., Any])

BODY = 13.5
SMALL = 12

# The layout is drawn for a typeface in which this text is this wide at 100 px. Wider ones are set smaller.
_SAMPLE, _SAMPLE_WIDTH = "Connections Gain · 2 Fatigue", 1320


class _Look:
    colours: Colours = DARK
    scale = 1.0
    reduced_motion = False
    forgetters: ClassVar[list[Callable[[], None]]] = []


_look = _Look()


def colours() -> Colours:
    return _look.colours


def px(size: float) -> int:
    return round(size * _look.scale)


def look_cache(size: int) -> Callable[[Function], Function]:
    """Remember the results of a function that depends on the look, until the look changes."""

    def cached(function: Function) -> Function:
        remembering = lru_cache(size)(function)
        _look.forgetters.append(remembering.cache_clear)
        return cast(Function, remembering)

    return cached


def duration(milliseconds: int) -> int:
    return 0 if _look.reduced_motion or system_reduces_motion() else milliseconds


def system_reduces_motion() -> bool:
    """Qt knows it from 6.12 on."""
    if not hasattr(Qt, "MotionPreference"):
        return False
    return bool(_access_hints()[1].motionPreference() == Qt.MotionPreference.ReducedMotion)


@cache
def _access_hints() -> tuple[object, Any]:
    hints = _app().styleHints()  # held, or PySide takes what it hands out for deleted
    return hints, hints.accessibility()


def font(size: float = BODY, bold: bool = False, display: bool = False) -> QFont:
    """Shared between callers: copy it before changing it."""
    return _font(size * _look.scale, bold, display)


def italic(size: float, display: bool = True) -> QFont:
    face = QFont(font(size, display=display))
    face.setItalic(True)
    return face


def apply(theme: str = "system", text_size: int = 100, reduced_motion: bool = False) -> None:
    """Widgets read the look when they are built, so rebuild them afterwards."""
    choose(theme, text_size, reduced_motion)
    dress()


def choose(theme: str, text_size: int, reduced_motion: bool) -> None:
    app = _app()
    system_is_light = app.styleHints().colorScheme() == Qt.ColorScheme.Light
    _look.colours = LIGHT if theme == "light" or (theme == "system" and system_is_light) else DARK
    _look.scale = text_size / 100
    _look.reduced_motion = reduced_motion
    for forget in _look.forgetters:
        forget()
    app.setPalette(_palette(_look.colours))
    app.setFont(font())


def dress() -> None:
    """Set the style sheet. Widgets are built in half the time before it is set."""
    template = Template((FOLDER / "style.qss").read_text(encoding="utf-8"))
    sheet = template.safe_substitute(_look.colours._asdict(), icons=(FOLDER / "icons").as_posix())
    sheet = re.sub(r"(?<=[ :-])(\d+)em\b", lambda size: f"{px(int(size[1]))}px", sheet)
    if sheet != _app().styleSheet():
        _app().setStyleSheet(sheet)


def _app() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


@cache
def _font(size: float, bold: bool, display: bool) -> QFont:
    return typeface(round(size * _fit(display) - 0.01), bold, display)


@cache
def _fit(display: bool) -> float:
    width = QFontMetricsF(typeface(100, display=display)).horizontalAdvance(_SAMPLE)
    return min(1.0, _SAMPLE_WIDTH / width) if width else 1.0


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.control), QColor(c.window))
    roles = {
        c.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        c.field: (role.Base,),
        c.raised: (role.AlternateBase, role.ToolTipBase),
        c.muted: (role.PlaceholderText,),
        c.on_gold: (role.HighlightedText,),
    }
    for colour, group in (*roles.items(), (c.gold_fill, (role.Highlight,)), (c.gold, (role.Link,))):
        for each in group:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.faint))
    return palette
