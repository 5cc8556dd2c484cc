"""The game's words. The rules reference opens with them, and a tooltip gives each where it appears."""

from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import Statement, told

GLOSSARY: dict[str, tuple[Statement, ...]] = {
    "Hero Bag": (say.HERO_BAG,),
    "Potential": (say.POTENTIAL,),
    "Reserve": (say.RESERVE,),
    "Gain": (say.GAIN,),
    "Pathway": (say.PATHWAY,),
    "Training": (say.TRAINING,),
    "Performance": (say.PERFORMANCE,),
    "Versatility": (say.VERSATILITY,),
    "Moment": (say.MOMENT,),
    "Redraw": (say.REDRAW,),
    "Conviction": (say.REDRAW_CAP,),
    "Composure": (say.COMPOSURE,),
    "Fatigue": (say.FATIGUE,),
    "Link": (say.LINK, say.LINK_OPENS),
    "Wither Seedlings": (say.CORRUPTION,),
    "Major Time": (say.MAJOR_TIME,),
    "WorldKeeper": (say.WORLDKEEPER,),
}


def meaning(term: str) -> str:
    """Empty for a word that the glossary lacks, such as a table's own counter."""
    return told(*GLOSSARY.get(term, ()))
