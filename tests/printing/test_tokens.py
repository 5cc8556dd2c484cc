import re
from collections import Counter
from itertools import combinations

import pytest
from PySide6.QtCore import QLineF, QRect

from rhun_seeds import SAMPLE
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards import cutout_art
from rhun_ui.printing.cards.cutouts import full_set
from rhun_ui.printing.request import Request, make_printout
from tests.printing import tables
from tests.printing.pdf import apart, greys, squeezed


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
    assert [front.text(box) for box in front.shapes(15, 15)] == ["13‡", "0†"]
    assert "Cora−1†" in back.text()
    assert squeezed("† Ruling or house rule ‡ This table’s change") in front.text()


def test_markers_follow_the_heroes_conviction(cards):
    counters = {"Seedling": 12, "Fatigue": 16, "Wear": 8, "Impact": 8, "Exertion": 8}
    assert names(cards("--markers")) == {"Redraw": 12, **counters, "Time": 4}
    convictions = sum(hero.conviction for hero in tables.sample().heroes)
    assert names(cards("--markers", "--table", SAMPLE, "--only", "redraw")) == {"Redraw": convictions}


def test_a_tables_own_counter_has_markers_whose_backs_count_five(printed):
    table = tables.table(heroes=[{"name": "Al"}], custom_counters=[{"id": "time", "name": "Debt"}])
    front, back = printed(make_printout(Request("markers", PrintSetup()), table))
    assert names([front])["Debt"] == 2
    assert {"DebtRHUN×5", "TimeRHUN", "RedrawRHUN"} <= {back.text(box) for box in back.shapes(25, 25)}


@pytest.mark.usefixtures("any_font")
@pytest.mark.parametrize("size", [25, 50])
def test_a_thread_names_its_sense_and_its_seedling(printed, size):
    threads = [token for token in tables.EMPTY.tokens.values() if token.sense]
    front, back = printed(token_sheets(tables.EMPTY, {token.id: 1 for token in threads}, size))
    for token, face, other in zip(threads, front.shapes(size, size), back.shapes(size, size), strict=True):
        # The reader takes the "ll" of Smell for one letter printed twice.
        assert front.text(face).startswith(f"{token.name}·{token.sense.title()}".replace("ll", "l"))
        assert re.fullmatch(rf".*{token.name}.*\+1(Wither)?Seedling0†", back.text(other))
    assert squeezed("† Our ruling, not the book’s") in back.text()


@pytest.mark.usefixtures("any_font")
@pytest.mark.parametrize("size", [15, 18, 24, 25, 50])
def test_no_number_lies_on_the_picture(printed, monkeypatch, size):
    boxes = []

    def record(painter, box):
        boxes[-1].append(painter.transform().mapRect(box))

    def token(painter, rect, token, face, outline, picture):
        boxes.append([])
        record(painter, picture)

    monkeypatch.setattr(cutout_art, "paint_token", token)
    monkeypatch.setattr(cutout_art, "panel", lambda painter, box, *_: record(painter, box))
    changes = {"order": {"worth": -9, "pathway_worth": -8}}
    table = tables.table(house_rules={"corruption_worth": -9, "token_changes": changes})
    pages = printed(token_sheets(table, dict.fromkeys(("order", "stories", "dalo", "potential"), 1), size))
    assert sorted(map(len, boxes)) == ([2, 2, 2, 3, 3, 3, 3, 3] if size >= 25 else [2, 2, 3, 3, 3, 3, 3, 3])
    for face in boxes:
        assert not any(first.intersects(second) for first, second in combinations(face, 2))
    for page in pages:
        assert "…" not in page.text()
        assert min(letter.points for letter in page.letters) >= 7
        for cut in page.shapes(size, size, give=0.05):
            corners = (
                corner
                for each in page.within(cut)
                for corner in (each.box.bottomLeft(), each.box.bottomRight())
            )
            assert all(apart(corner, cut.center()) < size / 2 for corner in corners)


def test_a_round_front_has_one_edge_and_only_its_back_has_bleed(cards):
    front, back = cards("--tokens", "--only", "stories=1")
    assert (len(front.shapes(27, 27)), len(back.shapes(27, 27, give=0.05))) == (0, 1)
    assert squeezed("Cut from the front, along the outer edge") in front.text()


@pytest.mark.parametrize("layout", ["duplex-long", "fronts"])
def test_hexagons_have_a_mark_at_both_ends_of_every_cut_and_white_between(cards, layout):
    front = cards("--tokens", "--shape", "hex", "--only", "order=15", "--layout", layout)[0]
    slanting, level = front.shapes(1.5, 2.6, give=0.02), front.shapes(3, 0, give=0.02)
    image = front.image(4)
    for box in front.shapes(28.87, 25, give=0.05):
        for degrees in range(0, 360, 60):
            spoke = QLineF.fromPolar(box.width() / 2, degrees).translated(box.center())
            edge = QLineF.fromPolar(1, degrees + 120).translated(spoke.p2())
            ways = (mark.center() - edge.p1() for mark in slanting + level)
            along = [way for way in ways if abs(way.x() * edge.dy() - way.y() * edge.dx()) < 0.05]
            assert {way.x() > 0 for way in along} == {True, False}
        scrap = QRect(round(box.right() * 4) - 8, round(box.top() * 4) + 4, 16, 16)
        assert set(greys(image.copy(scrap))) == {255}


def test_numbers_keep_away_from_the_cut(cards):
    for page in cards("--tokens", "--only", "stories=1"):
        (token,) = page.shapes(25, 25)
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
