"""Art and the style sheet. Glyphs are one colour, #000, which the painter replaces."""

from pathlib import Path

FOLDER = Path(__file__).parent
ICON = FOLDER / "icons" / "app.svg"
# Only a download has these.
FONTS, NOTICES = FOLDER / "fonts", FOLDER / "Notices.txt"
