import re
from collections import Counter

import pytest

from rhun_seeds import SAMPLE
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards.cutouts import full_set
from rhun_ui.printing.request import Request, make_printout
from tests.printing import tables
from tests.printing.pdf import apart


def names(pages):
    """A token's name comes first, and then its Pathway and its worths."""
    fronts = (page.text(box) for page in pages[::2] for box in page.shapes(25, 25))
    return Counter(re.match("[A-Z][a-z]+", words)[0] for words in fronts)


def token_sheets(table, counts, diameter):
    only = dict.fromkeys(full_set(table), 0) | counts
    return make_printout(Request("tokens", PrintSetup(), counts=only, diameter=diameter), table)


def test_a_heros_bag_is_printed_exactly(cards):
    table = tables.sample()
    bag = {table.tokens[key].name: count for key, count in table.find("ilse").bag.items()}
    assert names(cards("--tokens", "--table", SAMPLE, "--hero", "ilse")) == bag


def test_the_full_set_has_every_token_and_link_markers(cards):
    pages = cards("--tokens", "--ink-saving")
    reserve = {token.name: 6 for token in tables.EMPTY.tokens.values() if token.reserve}
    assert names(pages) == {**reserve, "Potential": 40, "Link": 4}
    assert min(page.margin for page in pages) >= 5
    assert len(pages) == 4


def test_the_full_set_fills_every_bag_at_the_table():
    table = tables.crowded(heroes=3)
    counts = full_set(table)
    assert all(counts[key] >= sum(hero.holds(key) for hero in table.heroes) for key in table.tokens)
    assert counts["potential"] == sum(sum(hero.bag.values()) for hero in table.heroes)


@pytest.mark.parametrize("size", [15, 25, 29, 50])
def test_token_size(cards, size):
    front, back = cards("--tokens", "--only", "order=12", "--token-size", size, "--offset", 5, -5)
    # The token's outline is stroked just inside its edge.
    assert len(front.shapes(size * 0.988, size * 0.988, give=0.05)) == 12
    assert min(front.margin, back.margin) >= 5
    assert not front.bitmaps


def test_a_long_name_stays_on_its_token(printed):
    front, _ = printed(token_sheets(tables.crowded(), {"worst": 1}, 25))
    (token,) = front.shapes(25, 25)
    assert front.text(token).startswith("WWWW")
    assert front.text(token).endswith("…−99")
    assert front.text(token) == front.text(token.adjusted(-20, 0, 20, 0))


def test_tokens_show_this_tables_worth_on_each_face(printed):
    table = tables.table(
        house_rules={"corruption_worth": -1, "token_changes": {"cora": {"pathway_worth": 3}}}
    )
    front, back = printed(token_sheets(table, {"cora": 1, "potential": 1}, 15))
    assert [front.text(box) for box in front.shapes(15, 15)] == ["13", "0"]
    assert "Cora−1" in back.text()


def test_markers_follow_the_heroes_conviction(cards):
    assert names(cards("--markers")) == {"Redraw": 12, "Seedling": 12}
    convictions = sum(hero.conviction for hero in tables.sample().heroes)
    assert names(cards("--markers", "--table", SAMPLE, "--only", "redraw")) == {"Redraw": convictions}


def test_numbers_keep_away_from_the_cut_and_both_faces_have_bleed(cards):
    for page in cards("--tokens", "--only", "stories=1"):
        (token,) = page.shapes(25, 25)
        assert len(page.shapes(27, 27, give=0.05)) == 1
        medallions = page.shapes(3.86, 3.86, give=0.05)
        assert len(medallions) == 2
        assert all(apart(each.center(), token.center()) + each.width() / 2 <= 12.5 - 2 for each in medallions)


@pytest.mark.parametrize(("shape", "width"), [("square", 25), ("hex", 28.87)])
@pytest.mark.parametrize("layout", ["duplex-long", "duplex-short"])
def test_tokens_with_straight_edges_share_their_cuts(cards, shape, width, layout):
    front, back = cards("--tokens", "--shape", shape, "--only", "order=20", "--layout", layout)
    fronts, backs = (page.shapes(width, 25, give=0.05) for page in (front, back))
    assert len(fronts) == len(backs) == 20
    assert fronts[1].left() == pytest.approx(fronts[0].right(), abs=0.05)
    for token in fronts:
        assert any(apart(other.center(), front.behind(token.center(), layout)) < 0.05 for other in backs)
    assert min(front.margin, back.margin) >= 5
