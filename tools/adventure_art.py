"""Draws the starter adventure's pictures, and writes the adventure and the sample again with them.

python -m tools.adventure_art
"""

import base64
import math
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGuiApplication,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QRadialGradient,
)

from rhun_desktop.model.table import Table
from rhun_desktop.storage import album, places
from rhun_ui.art.fonts import typeface
from tools.sample import rebuild

Point = tuple[float, float]
Paint = str | QColor | QBrush

WIDE, HIGH = 1600, 900
INK, PAPER, RED = "#33261c", "#ecdcb6", "#93301f"


def faint(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def fade(top: float, bottom: float, *colours: str | QColor) -> QBrush:
    gradient = QLinearGradient(0, top, 0, bottom)
    gradient.setStops([(place / (len(colours) - 1), QColor(each)) for place, each in enumerate(colours)])
    return QBrush(gradient)


def traced(outline: str) -> QPainterPath:
    """From SVG's absolute M, L, Q, C and Z."""
    path = QPainterPath()
    for step, numbers in re.findall(r"([MLQCZ])([^MLQCZ]*)", outline):
        values = [float(each) for each in numbers.split()]
        points = [QPointF(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        if step == "Q":
            path.quadTo(points[0], points[1])
        elif step == "C":
            path.cubicTo(points[0], points[1], points[2])
        elif step == "Z":
            path.closeSubpath()
        else:
            if step == "M":
                path.moveTo(points.pop(0))
            for point in points:
                path.lineTo(point)
    return path


def through(points: Sequence[Point]) -> QPainterPath:
    return traced("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points))


def oval(x: float, y: float, across: float, down: float | None = None) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, down or across)
    return path


class Plate:
    """One picture. Its chance is seeded, so it comes out the same each time."""

    def __init__(self, seed: int, width: int = WIDE, height: int = HIGH) -> None:
        self.width, self.height = width, height
        self.image = QImage(width, height, QImage.Format.Format_RGB32)
        self.painter = QPainter(self.image)
        self.painter.setRenderHints(QPainter.RenderHint.Antialiasing)
        self.any = Random(seed).uniform

    def finished(self) -> Image.Image:
        self.painter.end()
        return Image.frombytes("RGB", (self.width, self.height), bytes(self.image.constBits()), "raw", "BGRX")

    @contextmanager
    def at(self, x: float, y: float, size: float = 1, turn: float = 0) -> Iterator[None]:
        """A negative size faces the other way."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(turn)
        self.painter.scale(size, abs(size))
        yield
        self.painter.restore()

    def fill(self, shape: str | QPainterPath, paint: Paint) -> None:
        self.painter.fillPath(traced(shape) if isinstance(shape, str) else shape, _brush(paint))

    def line(self, shape: str | QPainterPath, paint: Paint, width: float, dashed: bool = False) -> None:
        pen = QPen(_brush(paint), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        if dashed:
            pen.setDashPattern([2, 2.6])
        self.painter.strokePath(traced(shape) if isinstance(shape, str) else shape, pen)

    def inked(self, shape: str | QPainterPath, paint: Paint, width: float = 2.5) -> None:
        self.fill(shape, paint)
        self.line(shape, INK, width)

    def box(self, x: float, y: float, width: float, height: float, paint: Paint) -> None:
        self.painter.fillRect(QRectF(x, y, width, height), _brush(paint))

    def glow(self, x: float, y: float, reach: float, colour: str, strength: float) -> None:
        light = QRadialGradient(x, y, reach)
        light.setStops([(step / 8, faint(colour, strength * (1 - step / 8) ** 2)) for step in range(9)])
        self.fill(oval(x, y, reach), QBrush(light))

    def sliver(self, x: float, y: float, half: float, thick: float, paint: Paint) -> None:
        """The cut of a gouge, for clouds and ripples."""
        self.fill(
            f"M{x - half} {y} Q{x} {y - thick * 2} {x + half} {y} Q{x} {y + thick} {x - half} {y}", paint
        )

    def words(self, x: float, y: float, text: str, size: int, colour: str = INK, halo: bool = False) -> None:
        letters = QPainterPath()
        letters.setFillRule(Qt.FillRule.WindingFill)
        letters.addText(0, 0, typeface(size, bold=True, display=True), text)
        letters.translate(x - letters.boundingRect().center().x(), y)
        if halo:
            self.line(letters, PAPER, 11)
        self.fill(letters, colour)

    def clouds(self, top: float, bottom: float, count: int, paint: Paint) -> None:
        for _ in range(count):
            x, y = self.any(0, WIDE), self.any(top, bottom)
            for _ in range(4):
                self.sliver(x + self.any(-120, 120), y + self.any(-14, 14), self.any(90, 280), 8, paint)

    def hills(self, level: float, rise: float, paint: Paint, firs: float = 0) -> None:
        waves = [(self.any(0, 7), length, rise * length / 260) for length in (260, 110, 43, 17)]
        ridge = [
            (x, level + sum(math.sin(start + x / length) * height for start, length, height in waves))
            for x in range(-8, WIDE + 9, 8)
        ]
        land = through([*ridge, (WIDE + 8, HIGH), (-8, HIGH)])
        for x, y in ridge:
            if firs and self.any(-1, 1) < math.sin(x / 130 + level):
                with self.at(x, y + 4, firs * self.any(0.6, 1.2)):
                    fir = "M-11 0 -4 -13 -8 -12 -2 -25 -5 -24 0 -40 5 -24 2 -25 8 -12 4 -13 11 0 Z"
                    land = land.united(self.painter.transform().map(traced(fir)))
        self.fill(land, paint)

    def water(self, level: int, tint: QBrush, glint: str, light: float) -> None:
        """It mirrors what stands above it, and glitters under the `light`."""
        above = self.image.copy()
        for y in range(level, HIGH):
            depth = y - level
            sway = math.sin(depth**0.75 * 1.1) * (2 + depth / 22) + self.any(-1.5, 1.5)
            self.painter.drawImage(
                QRectF(sway - 30, y, WIDE + 60, 1), above, QRectF(0, level - depth - 1, WIDE, 1)
            )
        self.box(0, level, WIDE, HIGH, tint)
        for count in range(330):
            depth = self.any(0, 1) ** 1.6 * (HIGH - level)
            is_lit = count % 3 == 0
            x = light + self.any(-1, 1) * self.any(30, 90 + depth) if is_lit else self.any(0, WIDE)
            paint = faint(glint, 0.6 if is_lit else 0.13)
            self.sliver(x, level + depth + 3, self.any(8, 30 + depth / 4), 1 + depth / 110, paint)

    def bough(self, x: float, y: float, angle: float, length: float, width: float, paint: Paint) -> None:
        """A bare tree, or a part of one."""
        for _ in range(3):
            angle += self.any(-0.25, 0.25)
            end = x + math.sin(angle) * length / 3, y - math.cos(angle) * length / 3
            self.line(through([(x, y), end]), paint, width)
            (x, y), width = end, width * 0.92
        for side in (-1, 1) if width > 1.2 else ():
            turned = angle + side * self.any(0.2, 0.7)
            self.bough(x, y, turned, length * self.any(0.6, 0.82), width * self.any(0.6, 0.85), paint)

    def reeds(self, left: float, right: float, foot: float, height: float, paint: Paint) -> None:
        for count in range(int((right - left) / 5)):
            x, tall = self.any(left, right), height * self.any(0.35, 1)
            lean, half = self.any(-0.2, 0.35) * tall, height / 75
            with self.at(x, foot):
                bend = -tall * 0.65
                self.fill(f"M{-half} 0 Q{-half} {bend} {lean} {-tall} Q{half} {bend} {half} 0", paint)
                if count % 6 == 0:
                    with self.at(lean * 0.86, -tall * 0.94, turn=math.degrees(math.atan(lean / tall * 2.6))):
                        self.fill(oval(0, 0, half * 1.5, height / 14), paint)

    def birds(self, x: float, y: float, count: int, paint: Paint) -> None:
        for _ in range(count):
            with self.at(x + self.any(-150, 150), y + self.any(-50, 50), self.any(0.5, 1), self.any(-20, 20)):
                self.fill("M-20 -5 Q-8 -12 0 -1 Q9 -14 21 -8 Q9 -7 0 5 Q-8 -6 -20 -5", paint)

    def person(self, x: float, y: float, size: float, paint: Paint, hat: int = 0, holds: str = "") -> None:
        """A hundred tall, in a cloak, facing right."""
        with self.at(x, y, size):
            self.fill(
                "M-4 -85 L-5 -80 Q-14 -78 -15 -62 Q-17 -40 -24 -20"
                "Q-4 -14 14 -20 L12 -62 Q13 -78 4 -80 L4 -85",
                paint,
            )
            self.line("M-7 -20 L-10 -2 -6 -2 M5 -20 L7 -2 12 -2", paint, 5.5)
            self.fill(oval(0.5, -90, 6.6, 8), paint)
            self.fill(_HATS[hat % len(_HATS)], paint)
            if holds:
                self.line("M7 -73 L17 -61 28 -67", paint, 6)
                self.line(holds, paint, 2.2)

    def lantern(self, x: float, y: float, size: float, frame: str) -> None:
        with self.at(x, y, size):
            self.glow(0, 20, 105, "#ffab4a", 0.55)
            self.fill("M-8 10 8 10 10 20 6 31 -6 31 -10 20 Z", "#ffe3a0")
            self.fill("M-11 11 0 2 11 11 Z M-7 30 7 30 5 34 -5 34 Z", frame)
            self.line("M0 -2 0 4 M-3 10 -4 20 -2 31 M3 10 4 20 2 31", frame, 0.9)

    def wagon(self, x: float, y: float, size: float, dark: str, canvas: Paint) -> None:
        with self.at(x, y, size):
            self.fill(
                "M-76 -62 L-92 -132 Q-66 -146 -44 -134 Q-22 -143 0 -133"
                "Q22 -143 44 -134 Q66 -146 92 -132 L76 -62",
                canvas,
            )
            self.line("M-44 -134 -38 -62 M0 -133 0 -62 M44 -134 38 -62", faint(dark, 0.55), 2)
            self.fill("M-86 -66 86 -66 78 -34 -78 -34 Z", dark)
            self.line("M76 -38 130 -6", dark, 4)
            for hub, reach in ((-48, 29), (50, 25)):
                self.line(oval(hub, -reach, reach - 2), dark, 4.5)
                for turn in range(0, 180, 30):
                    with self.at(hub, -reach, turn=turn):
                        self.line(f"M{2 - reach} 0 {reach - 2} 0", dark, 2)

    def parchment(self) -> None:
        self.box(0, 0, self.width, self.height, PAPER)
        for _ in range(50):
            self.glow(self.any(0, self.width), self.any(0, self.height), self.any(80, 300), "#b08a4c", 0.13)

    def border(self) -> None:
        for inset, colour, width in ((8, PAPER, 34), (24, INK, 6), (35, INK, 1.5)):
            frame = QPainterPath()
            frame.addRect(inset, inset, self.width - 2 * inset, self.height - 2 * inset)
            self.line(frame, colour, width)


def _brush(paint: Paint) -> QBrush:
    return paint if isinstance(paint, QBrush) else QBrush(QColor(paint))


_HATS = (
    "M-17 -92 Q-9 -96 -7 -97 L-5 -104 6 -104 8 -97 Q12 -96 18 -93 Z",
    "M8 -92 Q5 -104 -6 -100 L-16 -95 Q-9 -90 -12 -76 L4 -78 Z",
    "M-4 -96 C-14 -104 -17 -88 -5 -89 Z",
    "M-8 -92 Q-10 -104 2 -102 Q10 -100 12 -94 Z",
    "M-12 -94 L-7 -97 -5 -114 6 -114 8 -97 13 -94 Z",
)
_STAFF, _SPEAR, _POLE = "M29 0 28 -112", "M29 0 28 -128 25 -128 28 -142 31 -128 28 -128", "M-22 48 62 -146"


def _bridge(plate: Plate, stone: str, joints: QColor) -> None:
    spans = traced(
        "M-10 392 L300 376 610 380 618 398 596 404 604 424 574 430 570 452 548 470 540 570 -10 570 Z"
        "M1610 398 L1330 386 1322 404 1344 412 1338 432 1372 440 1380 470 1388 570 1610 570 Z"
        "M682 570 L690 510 708 506 712 484 738 492 744 516 758 522 764 570 Z"
    )
    for middle in (110, 385, 1535):
        spans = spans.subtracted(oval(middle, 560, 102, 128))
    plate.fill(spans, stone)
    with plate.at(0, 0):
        plate.painter.setClipPath(spans)
        for _ in range(520):
            x, y = plate.any(0, WIDE), 388 + 14 * int(plate.any(0, 13))
            plate.line(f"M{x} {y} {x + plate.any(10, 30)} {y}", joints, 1.5)
        for middle in (110, 385, 1535):
            plate.line(oval(middle, 560, 118, 144), joints, 2)
    for x in (*range(8, 590, 36), *range(1350, WIDE, 36)):
        plate.box(x, 364 + abs(x - 380) ** 0.5 / 1.6, 7, 26, stone)
    plate.line("M0 376 L300 364 560 372 596 352 M1600 386 L1352 382 1322 366", stone, 4)


def crossing() -> Image.Image:
    plate, dark = Plate(4), "#121a24"
    plate.box(0, 0, WIDE, HIGH, fade(0, 560, "#27506a", "#5b8a94", "#e0bd88", "#f8b05a"))
    plate.glow(1130, 360, 620, "#ffe6a8", 0.8)
    plate.fill(oval(1130, 360, 66), "#fff5d6")
    plate.clouds(40, 220, 8, faint("#20435c", 0.3))
    plate.clouds(200, 380, 7, faint("#ffe2b0", 0.36))
    plate.hills(440, 34, fade(380, 560, "#b0927f", "#f0b878"))
    plate.hills(492, 22, fade(430, 580, "#7c7778", "#cf9f72"), 0.6)
    plate.hills(545, 7, fade(490, 580, "#4d5a66", "#77706a"), 0.9)
    _bridge(plate, "#293746", faint("#d9a66e", 0.25))
    plate.wagon(210, 382, 0.55, "#293746", "#59616a")
    plate.person(500, 380, 0.5, "#293746", 1, _SPEAR)
    plate.birds(800, 240, 9, "#293746")
    plate.water(570, fade(570, HIGH, faint("#39606c", 0.35), faint("#10283a", 0.92)), "#ffe2a6", 1130)
    plate.line("M-10 560 Q700 700 1610 545", dark, 3)
    with plate.at(1040, 690, 1.15, -2):
        plate.sliver(0, 24, 330, 22, faint(dark, 0.45))
        plate.fill("M-262 -16 L-236 -2 236 -2 266 -18 244 22 -238 22 Z", dark)
        plate.line("M-226 0 -226 -58 M226 0 226 -66", dark, 6)
        plate.wagon(-10, 0, 1.1, dark, fade(-145, -60, "#8a705c", "#44434a"))
        plate.person(-180, 0, -1.15, dark, 0, _POLE)
        plate.person(140, 0, 1.05, dark, 1, _STAFF)
        plate.person(200, 0, 0.72, dark, 2)
        for _ in range(26):
            plate.sliver(
                plate.any(-290, 290), plate.any(19, 34), plate.any(14, 50), 2, faint("#ffe9c0", 0.55)
            )
    plate.sliver(430, 706, 130, 9, dark)
    for x, angle in ((400, -0.6), (480, 0.7)):
        plate.bough(x, 704, angle, 36, 7, dark)
    plate.reeds(-30, 270, 910, 340, "#0b1119")
    plate.reeds(1400, 1620, 910, 300, "#0b1119")
    return plate.finished()


def _street(plate: Plate, left: float, right: float, foot: float, size: float, wall: str) -> None:
    while left < right:
        half, tall, roof = plate.any(38, 56), plate.any(90, 150), plate.any(55, 85)
        with plate.at(left + half * size, foot, size, plate.any(-1.5, 1.5)):
            eaves = f"{-half} {-tall} {-half - 9} {-tall} 0 {-tall - roof} {half + 9} {-tall} {half} {-tall}"
            plate.fill(f"M{-half} 200 {eaves} {half} 200 Z", wall)
            plate.box(half * 0.4, -tall - roof * 0.9, 12, roof, wall)
            beams = f"M{-half} {-tall} {half} {-tall} M{-half} {48 - tall} {half} {48 - tall} M0 {-tall} 0 0"
            plate.line(beams, faint("#c98a78", 0.12), 2)
            for x, y in (
                (-6, -30 - tall),
                (-27, 14 - tall),
                (15, 14 - tall),
                (-27, 62 - tall),
                (15, 62 - tall),
            ):
                if plate.any(0, 1) < 0.5:
                    plate.glow(x + 6, y + 9, 34, "#ff9d45", 0.3)
                    plate.box(x, y, 12, 19, "#f3b562")
                    plate.line(f"M{x + 6} {y} {x + 6} {y + 19} M{x} {y + 8} {x + 12} {y + 8}", wall, 1.4)
        left += half * size * 1.95


def court() -> Image.Image:
    plate, wall, dark = Plate(11), "#2c2140", "#130d1e"
    plate.box(0, 0, WIDE, HIGH, fade(0, 560, "#1f2350", "#4c3c74", "#a85c7c", "#f2996a"))
    plate.clouds(40, 260, 12, faint("#191a3c", 0.35))
    plate.clouds(280, 420, 6, faint("#ffb98c", 0.25))
    plate.hills(470, 26, "#7d4d70", 0.6)
    _street(plate, -20, WIDE, 600, 0.7, "#523760")
    plate.fill(
        "M610 720 L610 440 586 440 650 350 728 350 728 250 708 250 Q780 200 800 110 Q820 200 892 250"
        "L872 250 872 350 950 350 1014 440 990 440 990 720 Z",
        wall,
    )
    plate.line("M800 112 800 72 M782 88 822 88 812 81", wall, 3)
    plate.fill("M772 332 L772 288 C772 252 828 252 828 288 L828 332 Z", "#c97a78")
    plate.fill("M798 260 L798 278 Q787 280 786 300 L780 314 820 314 814 300 Q813 280 802 278 L802 260", wall)
    for _ in range(70):
        x, y = plate.any(616, 960), 450 + 16 * int(plate.any(0, 15))
        plate.line(f"M{x} {y} {x + plate.any(12, 26)} {y}", faint("#e39a6a", 0.2), 1.5)
    _street(plate, -60, 440, 700, 1.75, wall)
    _street(plate, 1090, WIDE, 700, 1.75, wall)
    plate.box(0, 690, WIDE, HIGH, fade(690, HIGH, "#6b3f42", dark))
    plate.glow(800, 610, 520, "#ff9d45", 0.6)
    plate.fill("M706 668 L706 520 C706 400 894 400 894 520 L894 668 Z", fade(430, 668, "#f5a550", "#ffe9b0"))
    plate.fill(
        "M706 690 894 690 1120 900 480 900 Z", fade(690, HIGH, faint("#ffcf80", 0.6), faint("#ffcf80", 0))
    )
    plate.fill("M670 660 930 660 930 676 960 676 960 694 640 694 640 676 670 676 Z", dark)
    plate.person(768, 662, 1.6, dark, 4, _STAFF)
    plate.fill("M836 662 Q826 634 836 606 L874 606 Q884 634 874 662 Z", dark)
    plate.fill("M852 607 853 566 859 566 859 607 Z M840 552 864 552 876 559 864 567 840 567 Z", dark)
    plate.person(640, 700, 1.35, dark, 3, _SPEAR)
    plate.person(962, 700, -1.35, dark, 3, _SPEAR)
    for rope in (
        "M-10 250 Q330 440 728 300",
        "M872 300 Q1270 440 1610 240",
        "M-10 440 Q300 560 610 450",
        "M990 450 Q1300 560 1610 430",
    ):
        plate.line(rope, dark, 2)
        for step in range(1, 7):
            hook = traced(rope).pointAtPercent(step / 7)
            plate.lantern(hook.x(), hook.y(), plate.any(0.95, 1.25), dark)
    for foot, size, colour, aisle in ((770, 1.45, "#24162a", 270), (930, 2.5, "#0c0814", 350)):
        for side in (-1, 1):
            away = float(aisle)
            while away < 830:
                hat, grown = int(plate.any(0, 4)), size * plate.any(0.85, 1.08)
                holds = _STAFF if plate.any(0, 1) < 0.2 else ""
                plate.person(800 + side * away, foot + plate.any(-8, 14), -side * grown, colour, hat, holds)
                away += size * plate.any(27, 42)
    return plate.finished()


def marsh() -> Image.Image:
    plate, dark = Plate(8), "#1b201d"
    plate.box(0, 0, WIDE, HIGH, fade(0, 560, "#3d4d52", "#8a9384", "#e2d2a0"))
    plate.glow(620, 380, 480, "#fff1c4", 0.7)
    plate.fill(oval(620, 380, 48), "#fbf1cf")
    plate.clouds(30, 330, 14, faint("#37444a", 0.22))
    plate.hills(500, 16, fade(460, 570, "#9ba088", "#d3c89c"), 0.5)
    plate.box(0, 560, WIDE, HIGH, fade(560, HIGH, "#bdb28a", "#7d7659", "#38392e"))
    for size, colour, foot in ((42, "#989a80", 562), (64, "#6f7764", 584)):
        for x in range(40, WIDE, size * 5):
            plate.bough(x + plate.any(-70, 70), foot, 0, size * plate.any(0.7, 1.1), size / 7, colour)
        plate.reeds(0, WIDE, foot + 3, size * 0.6, colour)
    rows = [
        [
            (
                800 + (x + plate.any(-0.35, 0.35)) * (34 + row * 13),
                596 + (row + plate.any(-0.3, 0.3)) ** 2 * 3.4,
            )
            for x in range(-25, 26)
        ]
        for row in range(11)
    ]
    for row, (far, near) in enumerate(pairwise(rows)):
        plate.line(through(near), faint(dark, 0.4), 0.6 + row / 4)
        for ends in list(zip(far, near, strict=True))[row % 2 :: 2]:
            plate.line(through(ends), faint(dark, 0.4), 0.6 + row / 4)
    plate.sliver(700, 730, 330, 26, fade(700, 750, "#f6ecc2", "#8fb7ac"))
    plate.reeds(430, 600, 726, 130, "#3f6b3a")
    plate.reeds(850, 930, 734, 100, "#3f6b3a")
    plate.person(650, 722, -1.3, dark, 2, "M28 -67 24 -56 M28 -67 38 -62")
    plate.fill("M621 648 600 638 594 662 608 669 Z", dark)
    plate.line("M599 640 Q580 650 574 712", faint("#f6f4dc", 0.9), 3)
    plate.fill(
        "M980 730 L1010 700 1040 700 1040 678 1074 678 1078 470 1066 466 1066 448 Q1084 372 1168 356"
        "L1186 372 1170 382 1176 396 Q1124 410 1120 466 L1116 678 1262 678 1264 590 1282 600 1290 580"
        "L1304 606 1306 678 1340 678 1340 700 1372 700 1410 734 Z",
        dark,
    )
    plate.line("M1152 400 Q1150 440 1162 476", dark, 2.5)
    plate.bough(110, 880, -0.15, 210, 42, "#111513")
    plate.birds(1250, 250, 5, dark)
    plate.reeds(-20, 380, 910, 190, "#111513")
    plate.reeds(1300, 1620, 910, 250, "#111513")
    return plate.finished()


def _stilt_walker(plate: Plate, dark: str) -> None:
    x: float
    y: float
    body = traced(
        "M918 282 L1046 222 Q1070 194 1104 204 C1160 218 1158 272 1134 306 C1116 334 1140 344 1170 330"
        "C1260 286 1390 350 1476 474 L1420 452 1444 496 1380 466 C1290 490 1190 466 1140 412"
        "C1072 384 1070 326 1098 288 C1116 262 1100 246 1064 250 Z"
    )
    plate.fill(body, dark)
    plate.line("M1236 450 L1208 540 1226 680", dark, 11)
    plate.line("M1300 460 L1346 548 1318 680", dark, 11)
    for x, y in ((1208, 540), (1346, 548)):
        plate.fill(oval(x, y, 10, 14), dark)
        plate.bough(x, y, plate.any(1, 2), 18, 4, dark)
    for x, y, angle, length in (
        (1100, 212, 1.0, 44),
        (1124, 224, 1.5, 40),
        (1220, 326, 0.4, 50),
        (1280, 332, 0.7, 66),
        (1340, 360, 0.9, 66),
        (1400, 406, 1.2, 58),
        (1440, 446, 1.7, 44),
    ):
        plate.bough(x, y, angle, length, length / 7, dark)
    for _ in range(150):
        x, y = plate.any(1040, 1460), plate.any(230, 480)
        if body.contains(QPointF(x, y)) and not body.contains(QPointF(x, y + 60)):
            drop = y + plate.any(50, 130)
            plate.fill(
                f"M{x - 4} {y} Q{x - 4} {drop - 30} {x - 10} {drop} Q{x + 3} {drop - 30} {x + 4} {y}", dark
            )
    with plate.at(0, 0):
        plate.painter.setClipPath(body)
        for _ in range(60):
            with plate.at(plate.any(1180, 1440), plate.any(330, 460), turn=plate.any(18, 36)):
                plate.sliver(0, 0, plate.any(18, 46), 1.3, faint("#8fb5b8", 0.3))
    plate.glow(1072, 224, 42, "#d9ffd0", 0.9)
    plate.fill(oval(1072, 224, 5.5, 4), "#f4ffe8")


def weir() -> Image.Image:
    plate, dark = Plate(5), "#08111a"
    plate.box(0, 0, WIDE, HIGH, fade(0, 620, "#0d1a2e", "#21405a", "#54808a"))
    plate.glow(1130, 310, 700, "#a8d8d4", 0.75)
    plate.fill(oval(1130, 310, 190), fade(120, 500, "#eef6e2", "#b4d4cc"))
    plate.clouds(20, 170, 16, faint("#0a1524", 0.45))
    plate.clouds(220, 460, 7, faint("#1c3850", 0.28))
    plate.hills(490, 28, fade(430, 600, "#2f5468", "#5c868e"), 0.7)
    plate.hills(560, 10, "#22404f", 1.1)
    plate.water(590, fade(590, 700, faint("#3c6870", 0.4), faint("#16303e", 0.7)), "#dff3e6", 1130)
    _stilt_walker(plate, dark)
    plate.bough(40, 700, 0.15, 160, 30, dark)
    plate.box(0, 668, WIDE, HIGH, dark)
    for row in range(7):
        x = plate.any(-60, 0)
        while x < WIDE:
            long = plate.any(50, 110)
            plate.box(
                x, 674 + row * 33, long - 5, 28, faint("#4f7886", plate.any(0.12, 0.34) * (1 - row / 8))
            )
            if row < 3 and plate.any(0, 1) < 0.14:  # the shrine's carved stones
                plate.line(oval(x + long / 2, 688 + row * 33, 8), faint("#e8c880", 0.6), 2)
            x += long
    for x in (330, 800):
        plate.line(
            f"M{x - 66} 900 {x - 66} 520 M{x + 66} 900 {x + 66} 520 M{x - 84} 534 {x + 84} 534", dark, 15
        )
        plate.line(f"M{x - 30} 534 {x - 30} 640 M{x + 30} 534 {x + 30} 640", dark, 3)
        plate.box(x - 60, 626, 120, 280, "#0d1a24")
        plate.line(oval(x, 506, 36), dark, 6)
        for turn in range(10, 190, 45):
            with plate.at(x, 506, turn=turn):
                plate.line("M-47 0 47 0", dark, 5)
    for _ in range(90):
        x, y = plate.any(-56, 56), plate.any(690, 740)
        jet = f"M{330 + x} {y} Q{330 + x * 1.5} {y + 30} {330 + x * 2} {plate.any(820, 920)}"
        plate.line(jet, faint("#cdeae6", plate.any(0.1, 0.4)), plate.any(1, 5))
    plate.glow(330, 900, 260, "#cdeae6", 0.5)
    plate.glow(610, 600, 260, "#ffab4a", 0.4)
    plate.person(460, 670, 0.72, dark, 2)
    plate.person(520, 670, 1.0, dark, 1, _STAFF)
    plate.person(590, 670, 1.05, dark, 0, "M28 -67 36 -76")
    plate.person(672, 670, 1.08, dark, 3, _SPEAR)
    plate.lantern(628, 590, 0.8, dark)
    for _ in range(380):
        x, y, long = plate.any(0, WIDE + 40), plate.any(-40, HIGH), plate.any(24, 70)
        plate.line(f"M{x} {y} {x - long * 0.3} {y + long}", faint("#cfe6ea", plate.any(0.05, 0.18)), 1.3)
    return plate.finished()


def _map_waters(plate: Plate) -> None:
    pen = QPainterPathStroker()
    pen.setWidth(92)
    river = pen.createStroke(
        traced("M520 -60 C480 100 580 200 540 330 C490 480 440 560 480 700 Q520 820 440 960")
    )
    river = river.united(
        traced("M470 90 C380 130 400 270 490 300 L610 300 C800 290 800 120 590 80 Z")
    ).simplified()
    fen = traced(
        "M930 260 C1000 170 1200 200 1330 230 C1500 250 1540 380 1490 500"
        "C1450 640 1250 650 1130 600 C960 570 880 380 930 260"
    )
    plate.fill(fen, faint("#8c9058", 0.3))
    plate.line(fen, faint(INK, 0.5), 2, dashed=True)
    for down in range(262, 610, 44):
        for across in range(930, 1500, 62):
            spot = QPointF(across + plate.any(-20, 20), down + plate.any(-10, 10))
            if fen.contains(spot) and fen.contains(spot + QPointF(-20, 16)):
                with plate.at(spot.x(), spot.y()):
                    plate.line("M-13 0 13 0 M0 0 0 -17 M-5 0 -10 -12 M5 0 10 -13", "#6a6a3c", 1.8)
    plate.line("M650 292 C760 340 830 270 950 310", faint("#8a7448", 0.5), 20)
    plate.line("M650 292 C760 340 830 270 950 310", INK, 2.5, dashed=True)
    plate.line(river, faint("#5f8c90", 0.25), 18)
    plate.inked(river, "#93b4b0", 3)
    for x, y in [(plate.any(380, 780), plate.any(40, 870)) for _ in range(900)]:
        if river.contains(QRectF(x - 20, y - 8, 40, 16)) and plate.any(0, 1) < 0.4:
            plate.line(
                f"M{x - 12} {y} Q{x - 6} {y - 6} {x} {y} Q{x + 6} {y + 6} {x + 12} {y}", "#5d8588", 1.6
            )


def valley() -> Image.Image:
    plate = Plate(2)
    plate.parchment()
    _map_waters(plate)
    for road in (
        "M30 560 C160 590 260 500 420 520",
        "M545 528 C700 560 800 500 930 500 C1150 500 1300 440 1570 450",
        "M720 540 C760 720 980 730 1150 780 Q1350 830 1570 770",
        "M330 522 Q340 660 420 690 M540 690 Q640 680 690 545 Q650 420 640 320",
    ):
        plate.line(road, RED, 4.5, dashed=True)
    for left, top, right, bottom, count in (
        (70, 250, 370, 420, 46),
        (70, 730, 370, 850, 34),
        (1130, 100, 1330, 160, 13),
    ):
        for y in sorted(plate.any(top, bottom) for _ in range(count)):
            with plate.at(plate.any(left, right), y, plate.any(0.8, 1.15)):
                plate.line("M0 0 0 9", INK, 3)
                plate.inked("M-16 0 -7 -16 -12 -15 0 -40 12 -15 7 -16 16 0 Z", "#8f9c68", 2)
    for x, y, size in (
        (1010, 700, 0.8),
        (1240, 742, 1.1),
        (1130, 726, 0.9),
        (1350, 756, 0.85),
        (1460, 735, 1.1),
    ):
        with plate.at(x, y, size):
            plate.fill("M-66 0 Q-20 -50 0 -66 Q24 -44 66 0", "#d8c290")
            plate.line("M-66 0 Q-20 -50 0 -66 Q24 -44 66 0", INK, 2.5)
            plate.line("M2 -56 -2 -30 M12 -46 8 -18 M22 -36 19 -10 M33 -25 31 -5 M44 -15 43 -3", INK, 1.5)
    for count in range(8):
        plate.bough(830 + count % 4 * 48 + count // 4 * 20, 150 + count // 4 * 40, 0, 16, 4, INK)
    plate.inked("M474 284 Q570 304 668 276 L672 298 Q570 328 470 306 Z", "#b5a583")
    for x in (528, 630):
        plate.inked(f"M{x} 284 {x + 22} 284 {x + 22} 320 {x} 320 Z", INK)
    plate.inked(
        "M408 506 462 508 454 518 464 524 456 536 406 534 Z"
        "M552 512 512 510 518 520 508 528 514 540 550 542 Z",
        "#b5a583",
    )
    plate.line("M420 690 540 690", INK, 2.5)
    plate.inked("M458 678 502 678 502 704 458 704 Z", "#a8794a")
    for x, y in (
        (720, 470),
        (775, 462),
        (826, 476),
        (748, 506),
        (640, 600),
        (800, 566),
        (852, 556),
        (780, 612),
        (836, 610),
        (600, 500),
    ):
        with plate.at(x, y, 1.45 if x == 600 else 1):
            plate.inked("M-17 0 -17 -22 17 -22 17 0 Z M-3 0 -3 -12 4 -12 4 0", "#f4e9cc", 2)
            plate.inked("M-22 -22 -11 -40 11 -40 22 -22 Z", "#b0583c", 2)
    plate.inked("M1030 484 L1030 440 Q1032 418 1056 416 L1056 428 Q1042 430 1042 444 L1042 484 Z", "#b5a583")
    plate.inked("M1066 484 1066 462 1078 456 1078 484 Z", "#b5a583")
    for x, y in ((150, 556), (240, 532)):
        plate.wagon(x, y, 0.36, INK, "#a8794a")
    for x, y, text, size in (
        (590, 200, "The Pond", 38),
        (570, 366, "The Weir", 38),
        (915, 96, "Ash Orchard", 36),
        (1230, 330, "The Marsh", 52),
        (1060, 404, "Shrine", 36),
        (796, 404, "Greywater", 46),
        (368, 484, "Bridge", 36),
        (606, 432, "Toll", 30),
        (600, 736, "Ferry", 36),
        (190, 626, "The caravan", 36),
    ):
        plate.words(x, y, text, size, halo=True)
    plate.words(1290, 530, "Low Road: home in 2 days", 34, RED, halo=True)
    plate.words(1060, 836, "High Road: home in 9 days", 34, RED, halo=True)
    plate.words(210, 106, "The Vale of", 36)
    plate.words(210, 164, "Greywater", 58, RED)
    plate.sliver(210, 196, 120, 3, INK)
    plate.words(1470, 86, "N", 30)
    for turn in range(0, 360, 90):
        with plate.at(1470, 146, turn=turn):
            plate.inked("M0 0 -11 -11 0 -50 Z", PAPER, 1.5)
            plate.inked("M0 0 11 -11 0 -50 Z", INK, 1.5)
    plate.border()
    return plate.finished()


def notice() -> Image.Image:
    plate = Plate(6, 900, 1100)
    plate.parchment()
    plate.words(450, 190, "WANTED", 150)
    plate.words(450, 268, "the owner of this hammer", 54, RED)
    with plate.at(450, 460, 1, -12):
        plate.inked(
            "M-300 -20 Q-316 2 -300 24 C-180 30 -60 14 250 18 L250 -16 C-60 -12 -180 -28 -300 -20",
            "#b98a52",
            5,
        )
        for _ in range(22):
            plate.sliver(plate.any(-120, 120), plate.any(-8, 13), plate.any(20, 50), 0.9, INK)
        for x in range(-280, -160, 15):
            plate.line(f"M{x} -21 {x + 10} 23", INK, 3.5)
        plate.inked(
            "M146 -46 L176 -112 204 -112 234 -46 234 52 224 66 238 82 238 116 142 116 142 82 156 66 146 52 Z",
            INK,
            5,
        )
        plate.line("M180 -98 158 -44 M154 92 226 92 M154 102 206 102 M156 -32 156 44", PAPER, 2.5)
        plate.words(194, 14, "T.B.", 30, PAPER)
    for place, text in enumerate(
        ("found at the weir on the night that our", "bridge was MURDERED by water,", "there being no rain.")
    ):
        plate.words(450, 660 + place * 52, text, 41)
    plate.sliver(450, 800, 200, 3, INK)
    plate.words(450, 866, "No wagon leaves Greywater", 46, RED)
    plate.words(450, 918, "until somebody answers for it.", 46, RED)
    plate.words(400, 1010, "Hesper Crake, Reeve", 40)
    for turn in range(0, 360, 40):
        with plate.at(720, 994, turn=turn):
            plate.fill(oval(plate.any(22, 30), 0, 22), RED)
    plate.fill(oval(720, 994, 34), RED)
    plate.line(oval(720, 994, 34), "#621c12", 3)
    plate.words(720, 1008, "G", 44, "#621c12")
    plate.border()
    return plate.finished()


# By the name of the prepared Moment, the page or the picture.
DRAWINGS: dict[str, Callable[[], Image.Image]] = {
    "The Crossing": crossing,
    "The Lantern Court": court,
    "The Weir": weir,
    "3 The dry marsh": marsh,
    "Map.webp": valley,
    "Notice.webp": notice,
}


def _kept(picture: Image.Image, file: Path) -> tuple[str, str]:
    """Its preview and its name in the album. The preview is tiny, since a launch reads it."""
    whole, small = BytesIO(), BytesIO()
    picture.save(whole, "WEBP", quality=80, method=6)
    name = f"{places.fingerprint(whole.getvalue())}.webp"
    album.put(album.album_of(file), name, whole.getvalue())
    picture.thumbnail((220, 220), Image.Resampling.LANCZOS)
    picture.save(small, "JPEG", quality=45, optimize=True)
    return base64.b64encode(small.getvalue()).decode(), name


def illustrated(table: Table, file: Path) -> Table:
    kept = {name: _kept(draw(), file) for name, draw in DRAWINGS.items()}

    def drawn(name: str, preview_key: str = "portrait") -> dict[str, str]:
        return {preview_key: kept[name][0], "full_size": kept[name][1]} if name in kept else {}

    return table.but(
        pages=tuple(each.but(**drawn(each.name)) for each in table.pages),
        prepared=tuple(each.but(**drawn(each.name)) for each in table.prepared),
        pictures=tuple(each.but(**drawn(each.name, "preview")) for each in table.pictures),
    )


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QGuiApplication([])
    rebuild(illustrated)


if __name__ == "__main__":
    main()
