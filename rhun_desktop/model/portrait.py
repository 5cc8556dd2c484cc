"""A portrait is a small base64 PNG or JPEG. Its header is checked here, before anything decodes it."""

import base64
import struct
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import Saved, Whole

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_SEGMENTS = set(range(0xC0, 0xFF)) - set(range(0xD0, 0xDB))


def _size(picture: bytes) -> tuple[int, ...]:
    if picture.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        return struct.unpack_from(">II", picture, 16)
    if not picture.startswith(b"\xff\xd8"):
        raise ValueError
    at = 2
    while True:
        lead, marker, length = struct.unpack_from(">BBH", picture, at)
        # A decoder steps over other bytes, and would find a different size from ours.
        if lead != 0xFF or marker not in _JPEG_SEGMENTS:
            raise ValueError
        if marker in _JPEG_FRAMES:
            return struct.unpack_from(">HH", picture, at + 5)
        at += 2 + length


@lru_cache(maxsize=limits.HEROES)
def _portrait(text: str) -> str:
    if not text:
        return text
    try:
        size = _size(base64.b64decode(text, validate=True))
    except (ValueError, struct.error):
        raise ValueError("must be a PNG or JPEG picture in base64") from None
    if max(size) > limits.PORTRAIT_SIDE:
        raise ValueError(f"is {max(size):,} pixels on a side; the limit is {limits.PORTRAIT_SIDE:,}")
    return text


Portrait = Annotated[str, Field(max_length=limits.PORTRAIT_BYTES * 4 // 3), AfterValidator(_portrait)]
Percent = Annotated[int, Field(ge=0, le=100), Whole]


class Frame(Saved):
    """The square of a portrait that shows. Faces are near the top, so a tall picture starts there."""

    across: Percent = 50
    down: Percent = 0
    zoom: Annotated[int, Field(ge=100, le=limits.ZOOM), Whole] = 100
