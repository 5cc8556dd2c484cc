"""The notebook's pictures: taking one in, and showing one large."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage

from rhun_desktop import FileError
from rhun_desktop.model.ids import id_from
from rhun_desktop.model.notebook import Picture
from rhun_desktop.rules.actions import AddPicture
from rhun_desktop.storage.album import album_of, put
from rhun_ui.art.portraits import decoded
from rhun_ui.control.controller import Controller
from rhun_ui.widgets.pictures import Given, NoPicture, as_image, picture_at

if TYPE_CHECKING:
    from rhun_desktop.storage.pictures import Clean


def taken_in(controller: Controller, picture: Callable[[], Given]) -> "tuple[Clean, Path] | None":
    """It is put beside the file, and returned with where it came from. Or the user is told why not."""
    from rhun_desktop.storage.pictures import cleaned

    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        given = picture()
        clean = cleaned(*given)
        put(album_of(controller.file.path), clean.full_size, clean.data)
    except (FileError, NoPicture) as error:
        controller.refused.emit(str(error))
        return None
    finally:
        QGuiApplication.restoreOverrideCursor()
    return clean, given.path


def added_to_text(controller: Controller, picture: Callable[[], Given]) -> str:
    """The name by which a text can show it, or nothing. Two computers never give two pictures one name."""
    if not (taken := taken_in(controller, picture)):
        return ""
    clean, origin = taken
    words = re.sub(r"[\W_]+", " ", origin.stem)[:40].strip() or "Picture"
    name = f"{words} {clean.full_size[:6]}{Path(clean.full_size).suffix}"
    new = Picture(
        id=id_from(name),
        path=f"pictures/{name}",
        preview=clean.preview,
        full_size=clean.full_size,
        width=clean.width,
    )
    is_there = any(each.id == new.id for each in controller.table.pictures)
    return name if is_there or controller.dispatch(AddPicture(picture=new), is_step=False) else ""


def at_its_best(album: Path, preview: str, full_size: str, side: int) -> QImage:
    """Without its file, a picture is its preview."""
    with suppress(FileError):
        if full_size:
            return as_image(picture_at(album / full_size), side)
    return decoded(preview)
