"""Which page a link or a name means, also after a rename."""

import pytest

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.links import directory_of, written_links
from rhun_desktop.model.mentions import mentions_in
from rhun_desktop.text.search import mentioned_in, search, span_of
from tests.support import Game, act, created

PAGES = [
    {"id": "man", "title": "Odo", "folder": "People", "aliases": ["the ferryman", "Old Odo"]},
    {"id": "hamlet", "title": "Odo", "folder": "Far/Places"},
    {"id": "mill", "title": "The Mill", "folder": "Far/Places"},
    *(
        {"id": f"p{n}", "title": title}
        for n, title in enumerate(
            [
                "Odo Rook",
                "The Miller’s Men",
                "?",
                "Rene",
                "René",
                "Sword +1",
                "Sword −1",
                "Wolf",
                "Spy",
                "霧の森",
                "オド",
                "C# notes",
                "a|b",
            ]
        )
    ),
]


def directory(table):
    return directory_of(table.pages, table.pictures)


def led_to(table, text, folder=""):
    found = (directory(table).follow(link, folder) for _, link in written_links(text))
    return [each and "#".join(filter(None, (each.named.id, each.heading))) for each in found]


@pytest.mark.parametrize(
    ("text", "folder", "pages"),
    [
        ("[[Far/Places/Odo|the ferryman]] [[Places/Odo]] [[People/Odo.md]]", "", ["hamlet", "hamlet", "man"]),
        (r"[[Odo|the ferryman]] [[Odo\|old odo]] [[Odo]]", "Far/Places", ["man", "man", "hamlet"]),
        ("[[odo]] [[Old Odo]] [[The Mill#The loft|up]]", "Elsewhere", ["man", "man", "mill#The loft"]),
        (
            "[a](../../People/Odo.md) [b](Odo.md) [c](The%20Mill.md#x) [d](<The Mill.md>)",
            "Far/Places",
            ["man", "hamlet", "mill#x", "mill"],
        ),
        ("[[Rene]] [[Rene\u0301]] [[Sword +1]] [[Sword −1]] [[Renè]]", "", ["p3", "p4", "p5", "p6", None]),
        ("[[C# notes]] [[a-b]] [[Ledger]]", "", ["p11", "p12", None]),
        ("`[[Odo]]` \\[[Odo]] [a](https://example.org/Odo.md)\n```\n[[Odo]]\n```", "", []),
    ],
)
def test_a_link_goes_by_its_path_then_an_alias_then_its_folder_then_the_shortest_path(text, folder, pages):
    assert led_to(Game(table={"pages": PAGES}).table, text, folder) == pages


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("odo’s boat, and ODO", {"odo": "man", "ODO": "man"}),
        ("A dodo, and odour", {}),
        ("Odo Rook rows", {"Odo Rook": "p0"}),
        ("Odo\nRook", {"Odo": "man"}),
        ("the miller's men", {"the miller's men": "p1"}),
        ("O\N{SOFT HYPHEN}do", {"O\N{SOFT HYPHEN}do": "man"}),
        ("Wolves, spies and the ferrymen", {"Wolves": "p7", "spies": "p8", "the ferrymen": "man"}),
        ("Rene is not René", {"Rene": "p3", "René": "p4"}),
        ("a Sword +1, a sword -1, a Sword 1", {"Sword +1": "p5", "sword -1": "p6"}),
        ("霧の森でOdoとオドに会った。オドロキ", {"霧の森": "p9", "Odo": "man", "オド": "p10"}),
    ],
)
def test_a_title_or_an_alias_is_a_link_as_whole_words(text, linked):
    found = mentions_in(text, directory(Game(table={"pages": PAGES}).table))
    assert [(text[start:end], page.id) for start, end, page in found] == list(linked.items())


LINKS = "[[The Mill]] [[the mill#The loft|up]] [m](../Far/Places/The%20Mill.md#x) [[Odo]] `[[The Mill]]`"


@pytest.mark.parametrize("title", ["Old Mill", "Odo", "Mill [burnt] #2 | (a/b): 50%"])
@pytest.mark.parametrize("folder", ["", "People/In town"])
def test_a_rename_or_a_move_keeps_every_link(title, folder):
    pages = [
        PAGES[0] | {"text": LINKS},
        PAGES[1],
        PAGES[2] | {"text": "[[Odo]] [o](Odo.md) [[The Mill#Top]]"},
    ]
    game = Game(table={"pages": pages, "prepared": [{"name": "Smoke", "note": "[[The Mill]] [[Odo]]"}]})

    def all_links():
        texts = [*((each.text, each.folder) for each in game.table.pages), (game.table.prepared[0].note, "")]
        return [led_to(game.table, *text) for text in texts]

    before = all_links()
    game.do("edit_page", page="mill", title=title, folder=folder)
    assert all_links() == before and game.table.pages[0].text.endswith("`[[The Mill]]`")
    assert game.table.pages[2].aliases == ()


@pytest.mark.parametrize(("title", "linked"), [("Ruin", "Ruin"), ('The "Ruin"', "Mill")])
def test_a_rename_reaches_front_matter_unless_it_would_end_the_quotes(title, linked):
    game = Game(table={"pages": [{"title": "Mill"}, {"title": "Odo", "front_matter": 'home: "[[Mill]]"'}]})
    game.do("edit_page", page="Mill", title=title)
    assert game.table.pages[1].front_matter == f'home: "[[{linked}]]"'
    assert linked in (game.table.pages[0].title, *game.table.pages[0].aliases)


def test_a_plain_mention_is_kept_by_an_alias_and_one_undo_takes_the_rename_back():
    pages = [{"title": "Mill"}, {"title": "Odo", "text": "At [[Mill]]."}]
    document = created(Game(table={"pages": pages}).table).document
    document.play(act("add_note", text="The mill burns."))
    before = document.table
    document.play(act("edit_page", page="Mill", title="Ruin"))
    ruin, odo = document.table.pages
    assert (ruin.aliases, odo.text) == (("Mill",), "At [[Ruin]].")
    assert len([*filter(None, mentioned_in(document.table, document.journal, ruin))]) == 2
    document.undo()
    assert document.table == before


def test_a_page_that_takes_an_alias_as_its_title_keeps_its_other_aliases():
    pages = [{"title": "Mill", "aliases": ["Ashes", "Ruin", "Wheel"]}, {"title": "Odo", "text": "The mill."}]
    game = Game(table={"pages": pages}).do("edit_page", page="Mill", title="Ruin")
    assert game.table.pages[0].aliases == ("Ashes", "Wheel", "Mill")


def test_a_title_is_unique_in_its_folder_and_one_that_names_two_pages_is_refused_with_their_ids():
    game = Game(table={"pages": PAGES})
    game.refuses("man for People/Odo or hamlet for Far/Places/Odo", "delete_page", page="odo")
    game.refuses("already a page called “Odo”", "edit_page", page="hamlet", folder="people")
    assert game.do("edit_page", page="René", text="x").table.pages[7].text == "x"


@pytest.mark.parametrize(
    ("typed", "hit"),
    [("old mill", "old* **mill"), ("2*d6*3", "2*d6*3"), ("under", "un**der"), ("cafe rows", "café")],
)
def test_a_search_looks_past_stress_and_knows_where_its_hit_is(typed, hit):
    text = "The *old* **mill** pays 2*d6*3 un**der** the café. He rows."
    assert search(Game(table={"pages": [{"title": "A", "text": text}]}).table, Journal(), typed)
    assert text[slice(*span_of(typed, text))] == hit
