"""Of a page, the players get only the words of the passage that the WorldKeeper points at."""

import pytest

from rhun_desktop.sharing.handouts import Handout, Pointed
from rhun_desktop.sharing.view import players_view
from tests.support import Game

PAGES = [
    {"id": "odo", "title": "Zebra the traitor", "shown_as": "The ferryman", "text": "Zebra"},
    {"id": "mill", "title": "Mill", "folder": "Zebra"},
]


def handed(**pointed):
    return players_view(Game(table={"pages": PAGES}).table, pointed=Pointed(**pointed)).handout


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Zebra.\n\nFog *lies*\non the water.\n\nZebra.", 3, "Fog lies on the water."),
        ("---\nkiller: Zebra\n---\nFog.", 3, "Fog."),
        ("Ask [[Zebra the traitor|Odo]].", 0, "Ask Odo."),
        ("Ask [[Zebra the traitor]].", 0, "Ask The ferryman."),
        ("At the [[Zebra/Mill#Zebra]].", 0, "At the Mill."),
        ("Ask [him](Zebra.md 'Zebra') or [her](https://zebra.example).", 0, "Ask him or her."),
        ("A map ![Zebra](zebra.png) and ![[Zebra the traitor]].", 0, "A map and ."),
        ("Fog. %%Zebra%% Rain. <!-- Zebra -->", 0, "Fog. Rain."),
        ("> Fog.\n>\n> > [!secret] Zebra\n> > Zebra\n>\n> Rain.", 0, "Fog. Rain."),
        ("Hail.\n\n> Fog.\n> [!secret] Zebra\n> Zebra\n>\n> Zebra", 3, "Fog."),
        ("> Fog.\n>\n> [!Secret]- Zebra", 0, "Fog."),
        ("Fog. [!secret] Zebra\nZebra", 0, "Fog."),
        ("- Fog\n- Rain *[!gm] Zebra*\n- Zebra", 0, "Fog Rain *"),
        ("|Sky|\n|-|\n|Fog|\n|[!secret] Zebra|", 0, "Sky Fog"),
        ("- Fog\n  > [!secret]\n  > Zebra\n- Rain\n\n# Zebra", 3, "Fog Rain"),
        ("|d6|Sky|\n|-|-|\n|1|[[Zebra the traitor\\|Fog]]|\n\nZebra", 2, "d6 Sky 1 Fog"),
    ],
)
def test_a_passage_is_only_its_shown_words(text, line, words):
    handout = handed(text=text, line=line)
    assert handout.words == words and "zebra" not in repr(handout).lower()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("---\nkiller: Zebra\n---\nFog.", 1),
        ("> [!secret] Zebra\n> Zebra", 1),
        ("[!secret] Zebra", 0),
        ("%%\n\nZebra\n\n%%", 2),
        ("Zebra\n\nZebra", 1),
        ("Zebra", 9),
    ],
)
def test_pointing_at_what_is_no_passage_shows_nothing(text, line):
    assert handed(text=text, line=line) == Handout()


def test_markup_in_a_passage_stays_text():
    assert "&lt;img src=x&gt;" in handed(text="A <img src=x> here.").html


def test_a_page_goes_by_its_title_for_the_players():
    assert [handed(title_of=page).title for page in ("odo", "mill", "gone")] == ["The ferryman", "Mill", ""]
