"""A word of the game explains itself where it appears."""

from rhun_desktop.text.glossary import meaning
from rhun_ui.widgets.text import Label, set_tip


def explained(label: Label, term: str = "") -> Label:
    """`term` is the glossary's word, where the label has more or other words."""
    set_tip(label, meaning(term or label.text()))
    return label
