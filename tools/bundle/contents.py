"""What of Python, Qt and the building computer goes into a download."""

import re
import sys

# Libraries import these only for features that we do not use.
UNUSED_MODULES = (
    "PySide6.QtNetwork",
    "PySide6.QtDBus",
    "PIL._avif",
    "PIL._imagingft",
    "PIL._imagingmath",
    "PIL._imagingtk",
    "PIL.ImageQt",
    "yaml.cyaml",
    "yaml._yaml",
    "numpy",
    "_hashlib",
    "_ssl",
    "hypothesis",
    "mypy",
    "pydantic.mypy",
    "pydantic.v1",
    "pydoc",
    "pygments",
    "pytest",
    "readline",
    "rich",
    "setuptools",
    "ssl",
    "tkinter",
    "tzdata",
    "unittest",
)

_PLUGINS = re.compile(
    r"""/plugins/(
        platforms/(lib)?q(windows|cocoa|xcb|wayland|wayland-generic|offscreen)\.
        | imageformats/(lib)?q(jpeg|gif|webp|svg|ico)\.
        | iconengines/ | printsupport/ | platformthemes/
        | platforminputcontexts/lib(compose|ibus)
        | wayland-decoration-client/ | wayland-shell-integration/libxdg
    )""",
    re.VERBOSE,
)
_UNUSED_FILES = re.compile(
    r"/translations/|opengl32sw|Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglFS|OpenGL|WlShell)"
    r"|^(ucrtbase|api-ms-win-)",  # part of Windows since 10
    re.IGNORECASE,
)
# A Linux desktop's own GTK, glib, fontconfig and X11 suit it best. These few may be missing, or differ.
_CARRIED = re.compile(
    r"lib(xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb)|ffi|bz2|lzma|mpdec|python|sqlite3)"
)


def wanted(name: str, source: str) -> bool:
    """`name` is the file's path within the download, and `source` where it is now."""
    name = name.replace("\\", "/")
    if "/plugins/" in name:
        return bool(_PLUGINS.search(name))
    if sys.platform == "linux" and source.startswith(("/lib", "/usr/lib")) and "python" not in source:
        return bool(_CARRIED.match(name))
    return not _UNUSED_FILES.search(name)
