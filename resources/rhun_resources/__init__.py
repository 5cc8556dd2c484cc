"""Art and the style sheet. Glyphs are one colour, #000, which the painter replaces."""

from pathlib import Path

FOLDER = Path(__file__).parent
