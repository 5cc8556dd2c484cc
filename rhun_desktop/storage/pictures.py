"""Users' pictures: reading any of them, and making of it a small preview and a clean one of full size."""

import base64
import warnings
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from rhun_desktop.model import limits
from rhun_desktop.storage import places
from rhun_desktop.storage.errors import FileError

ENDINGS = (".bmp", ".gif", ".ico", ".jfif", ".jpe", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp")
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "ICO")
_PORTRAITS = ((960, 80), (800, 65), (640, 60), (480, 55), (256, 40))  # longest side, and JPEG quality
_PREVIEWS = ((400, 65), (320, 50), (200, 40))
_PREVIEW_BYTES = 12_000


class Clean(NamedTuple):
    """A picture as the notebook keeps it."""

    preview: str
    full_size: str  # the name of its file
    width: int
    data: bytes


def opened(data: bytes, path: Path, side: int = limits.PICTURE_SIDE) -> Image.Image:
    """Upright, in sRGB, at most that large, and with nothing but its pixels. Raises FileError."""
    too_large = f"The picture is larger than the limit of {limits.PICTURE_PIXELS // 10**6} megapixels."
    try:
        with warnings.catch_warnings(action="ignore"):  # of a huge size, or of faulty metadata
            picture = Image.open(BytesIO(data), formats=_FORMATS)
            if picture.width * picture.height > limits.PICTURE_PIXELS:
                raise FileError(path, too_large)
            picture.draft(None, (side, side))  # a JPEG is read quicker at a smaller size
            ImageOps.exif_transpose(picture, in_place=True)
            plain = _in_srgb(picture)
            plain.thumbnail((side, side), Image.Resampling.LANCZOS)
    except Image.DecompressionBombError:
        raise FileError(path, too_large) from None
    except UnidentifiedImageError:
        raise FileError(path, "It is not a picture that the app can read. Try a PNG or a JPEG.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise FileError(path, "The picture is cut off or damaged.") from None
    plain.info = {}
    return plain


def _in_srgb(picture: Image.Image) -> Image.Image:
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode.startswith("I;16"):  # whose greys `convert` would clip to white
        picture = picture.point(lambda grey: grey / 256)
    if (profile := picture.info.get("icc_profile")) and picture.mode in (mode, "CMYK"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or picture
        except ImageCms.PyCMSError:
            pass  # with a broken profile, its colours are taken as they are
    return picture.convert(mode)


def as_portrait(picture: Image.Image) -> str:
    """The whole picture, so that its frame can be moved later, but small enough to live in the save file."""
    return _small(picture, _PORTRAITS, limits.PORTRAIT_BYTES)


def cleaned(data: bytes, path: Path) -> Clean:
    """A photo stays a JPEG or a WebP, and anything else becomes a PNG. Raises FileError."""
    picture = opened(data, path)
    written = BytesIO()
    if data.startswith(b"\xff\xd8"):
        ending = "jpg"
        picture.save(written, "JPEG", quality=92, subsampling="4:4:4")
    elif data.startswith(b"RIFF"):
        ending = "webp"
        picture.save(written, "WEBP", quality=92, method=2)
    else:
        ending = "png"
        picture.save(written, "PNG", compress_level=3)
    name = f"{places.fingerprint(written.getvalue())}.{ending}"
    return Clean(_small(picture, _PREVIEWS, _PREVIEW_BYTES), name, picture.width, written.getvalue())


def _small(picture: Image.Image, attempts: tuple[tuple[int, int], ...], most: int) -> str:
    """On white, so that line art shows and costs no ink."""
    small = picture.copy()
    for side, quality in attempts:
        small.thumbnail((side, side), Image.Resampling.LANCZOS)
        flat = Image.new("RGB", small.size, "white")
        flat.paste(small, mask=small if small.mode == "RGBA" else None)
        written = BytesIO()
        flat.save(written, "JPEG", quality=quality, optimize=True)
        if written.tell() <= most:
            break
    return base64.b64encode(written.getvalue()).decode()
