"""A rendered text as a document that Qt lays out. It fetches nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QFont, QImage, QTextDocument

from rhun_desktop.model.links import Directory, Named
from rhun_desktop.model.notebook import Picture
from rhun_desktop.text.rendering import NOWHERE, rendered
from rhun_ui.art.fonts import family, fixed_family, typeface
from rhun_ui.art.palettes import LIGHT, Colours
from rhun_ui.art.portraits import decoded
from rhun_ui.art.theme import colours, px
from rhun_ui.panels.notebook.pictures import at_its_best

HEADINGS = (1.6, 1.35, 1.18, 1.05, 1, 1)  # times the text's size
TEXT_SIZE = 15


class Setting(NamedTuple):
    """How a text is set."""

    colours: Colours
    size: int
    is_live: bool = False  # on screen, where it can be clicked
    room: QSize = QSize(600, 600)  # for a picture
    sharpness: float = 1  # pixels of a picture to one of the layout
    is_display: bool = False  # in the typeface of titles


ON_PAPER = Setting(LIGHT, TEXT_SIZE)


def on_screen() -> Setting:
    return Setting(colours(), px(TEXT_SIZE))


class Typeset(QTextDocument):
    def __init__(
        self,
        text: str,
        setting: Setting,
        directory: Directory | None = None,
        own: Named = NOWHERE,
        pictures: tuple[Picture, ...] = (),
        above: Callable[["Typeset"], str] = lambda _: "",
        front_matter: str = "",
    ) -> None:
        """`above` gives our own HTML, such as a title."""
        super().__init__()
        self._setting, self._pictures = setting, pictures
        self.blurred: list[int] = []  # the pictures that are still previews
        self._shown: list[
            tuple[Picture, QSize]
        ] = []  # with its size in pixels. Its address is its place here
        self.rendered = rendered(text, directory, own, self.picture_tag, setting.is_live, front_matter)
        face = typeface(setting.size, display=setting.is_display)
        if not setting.is_live:  # a search in a PDF would miss "fire", and the figures of a heading
            face.clearFeatures()
            face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
            face.setFeature(QFont.Tag("liga"), 0)
        self.setUndoRedoEnabled(False)
        self.setDefaultFont(face)
        self.setIndentWidth(1.9 * setting.size)
        self.setDefaultStyleSheet(_style(setting))
        self.setHtml(f"<body>{above(self)}{self.rendered.html}</body>")

    def picture_tag(self, picture_id: str, width: int | None) -> str:
        picture = next(each for each in self._pictures if each.id == picture_id)
        wanted = round((width or picture.width) * self._setting.size / TEXT_SIZE)
        room = self._setting.room.boundedTo(QSize(wanted, 100_000))
        size = (
            decoded(picture.preview)
            .size()
            .scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
            .expandedTo(QSize(1, 1))
        )
        self.blurred += [len(self._shown)] if picture.full_size else []
        self._shown.append((picture, size * self._setting.sharpness))
        return f'src="{len(self._shown) - 1}" width="{size.width()}" height="{size.height()}"'

    def loadResource(self, kind: int, address: QUrl | str) -> Any:
        """The preview stands in until `sharpen` has the picture itself."""
        number = int(QUrl(address).toString().partition("@")[0])
        return self.sharpen(number, decoded(self._shown[number][0].preview))

    def next_picture(self, album: Path) -> tuple[int, Callable[[], QImage]]:
        """The number of one that is blurred, and a way to read it which any thread may take."""
        number = self.blurred.pop(0)
        picture, size = self._shown[number]
        side = max(size.width(), size.height())
        return number, partial(at_its_best, album, picture.preview, picture.full_size, side)

    def sharpen(self, number: int, image: QImage) -> QImage:
        """Qt would scale it coarsely as it paints."""
        fitted = image.scaled(self._shown[number][1], mode=Qt.TransformationMode.SmoothTransformation)
        self.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(str(number)), fitted)
        return fitted


def _style(setting: Setting) -> str:
    c, size = setting.colours, setting.size
    headings = "".join(
        f"h{level}, p.h{level} {{ font-weight: bold; font-family: '{family(display=True)}';"
        f" font-size: {round(size * times)}px;"
        f" color: {c.gold if level > 1 else c.text}; margin: {size}px 0 {size // 4}px 0 }}"
        for level, times in enumerate(HEADINGS, 1)
    )
    small = round(size * 0.82)
    return f"""
        p {{ margin: 0 0 {size * 0.65}px 0; white-space: pre-wrap }}
        {headings}
        ul, ol {{ margin-top: 0; margin-bottom: 0 }}
        li {{ margin-bottom: {size * 0.3}px }}
        li.task {{ text-indent: -{size * 1.25}px }}
        li.last {{ margin-bottom: {size * 0.75}px }}
        pre {{ margin: 0 0 {size * 0.65}px 0; white-space: pre-wrap; background-color: {c.raised} }}
        pre, code {{ font-family: '{fixed_family()}'; font-size: {round(size * 0.9)}px }}
        a {{ color: {c.gold}; text-decoration: {"underline" if setting.is_live else "none"} }}
        a.missing {{ color: {c.muted} }}
        a.box {{ text-decoration: none }}
        a.pick {{ text-decoration: none; font: normal {small}px '{family()}'; color: {c.muted} }}
        p.pick {{ margin-bottom: {size * 0.2}px }}
        span.address {{ color: {c.muted}; font-size: {small}px }}
        span.callout {{ color: {c.wither}; font-weight: bold }}
        table.aside, table.grid {{ margin: {size * 0.3}px 0 {size * 0.75}px 0 }}
        td.quote, td.callout {{ padding: {size * 0.6}px {size * 0.8}px 0 {size * 0.8}px }}
        td.quote {{ border-left: 3px solid {c.gold_fill}; background-color: {c.raised} }}
        td.callout {{ border-left: 3px solid {c.wither}; background-color: {c.wither_ground} }}
        table.aside {{ border-collapse: collapse }}
        table.grid {{ border-collapse: separate }}
        tr.striped {{ background-color: {c.raised} }}
        hr {{ background-color: {c.line} }}
        th {{ background-color: {c.gold_ground} }}
    """
