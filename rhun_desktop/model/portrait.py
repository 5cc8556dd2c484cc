"""A portrait is a small base64 PNG or JPEG, of which a square shows.

Pillow is imported where it is needed, so that a table without pictures starts without it.
"""

import base64
import warnings
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator, Field

from rhun_desktop.model import limits
from rhun_desktop.model.fields import Saved, Whole

if TYPE_CHECKING:
    from PIL.Image import Image

_SMALLER = ((1.0, 90), (1.0, 75), (0.8, 65), (0.6, 55), (0.25, 40))  # scale, and JPEG quality


def _opened(portrait: str) -> "Image":
    """Only its header is read so far."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):  # of a huge size, which the caller refuses
            return Image.open(BytesIO(base64.b64decode(portrait, validate=True)), formats=("PNG", "JPEG"))
    except Image.DecompressionBombError:
        raise ValueError(f"is far over the limit of {limits.PORTRAIT_SIDE:,} pixels on a side") from None
    except (ValueError, OSError):
        raise ValueError("must be a PNG or JPEG picture in base64") from None


@lru_cache(maxsize=limits.HEROES + limits.PAGES + limits.PICTURES)
def _portrait(text: str) -> str:
    if text and (side := max(_opened(text).size)) > limits.PORTRAIT_SIDE:
        raise ValueError(f"is {side:,} pixels on a side; the limit is {limits.PORTRAIT_SIDE:,}")
    return text


Portrait = Annotated[str, Field(max_length=limits.PORTRAIT_BYTES * 4 // 3), AfterValidator(_portrait)]
Percent = Annotated[int, Field(ge=0, le=100), Whole]


class Frame(Saved):
    """The square of a portrait that shows. Faces are near the top, so a tall picture starts there."""

    across: Percent = 50
    down: Percent = 0
    zoom: Annotated[int, Field(ge=100, le=limits.ZOOM), Whole] = 100

    def square_in(self, width: int, height: int) -> tuple[float, float, float]:
        """Its left edge, its top and its side."""
        side = min(width, height) * 100 / self.zoom
        return (width - side) * self.across / 100, (height - side) * self.down / 100, side


def cropped(portrait: str, frame: Frame) -> str:
    """Only the square that shows. A damaged picture cannot be cropped, so it is left out."""
    if not portrait:
        return ""
    picture = _opened(portrait)
    left, top, side = frame.square_in(*picture.size)
    if (side, side) == picture.size:
        return portrait
    left, top, side = int(left), int(top), max(1, int(side))
    try:
        square = picture.convert("RGBA").crop((left, top, left + side, top + side))
    except (OSError, SyntaxError, ValueError):
        return ""
    return base64.b64encode(_small_enough(square, may_be_clear=picture.format == "PNG")).decode()


def _small_enough(square: "Image", may_be_clear: bool) -> bytes:
    from PIL import Image

    flat = Image.new("RGB", square.size, "white")
    flat.paste(square, mask=square)
    data = BytesIO()
    if may_be_clear:
        square.save(data, "PNG")
    for scale, quality in _SMALLER:
        if 0 < data.tell() <= limits.PORTRAIT_BYTES:
            break
        data = BytesIO()
        side = max(1, round(flat.width * scale))
        flat.resize((side, side)).save(data, "JPEG", quality=quality)
    return data.getvalue()
