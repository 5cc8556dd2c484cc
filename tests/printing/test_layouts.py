"""Where things land on the paper."""

from collections import Counter

import pytest
from PySide6.QtCore import QPointF

from tests.printing.pdf import apart, squeezed

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
LAYOUTS = ("duplex-long", "duplex-short", "fold")
# Ten cards leave the last sheet part-filled in every layout. What each front and its back say:
SAYS = {
    "momentum": ("Momentum", "Momentum"),
    "connections": ("Connections", "Connections"),
    "stories": ("Stories", "Stories"),
    "order": ("Order", "Order"),
    "balance": ("Balance", "Balance"),
    "chaos": ("Chaos", "Chaos"),
    "dalo": ("Dalo", "The back of Dalo"),
    "nari": ("Nari", "The back of Nari"),
    "link": ("The way to the Threads", "Linked"),
    "redraws": ("Earning them", "Spending them"),
}


def sides(pages, layout, find):
    """For each sheet: its front page, the fronts on it, its back page and the backs."""
    if layout != "fold":
        return [(a, find(a), b, find(b)) for a, b in zip(pages[::2], pages[1::2], strict=True)]
    return [
        (
            page,
            [box for box in find(page) if box.center().y() < page.height / 2],
            page,
            [box for box in find(page) if box.center().y() > page.height / 2],
        )
        for page in pages
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("paper", PAPERS)
def test_every_back_is_behind_its_own_front(cards, paper, layout):
    pages = cards("--paper", paper, "--layout", layout, "--only", ",".join(SAYS))
    waiting = list(SAYS.values())
    sheets = sides(pages, layout, lambda page: page.cards)
    for front_page, fronts, back_page, backs in sheets:
        assert len(fronts) == len(backs)
        for front in fronts:
            pin = front_page.behind(front.center(), layout)
            (back,) = (box for box in backs if apart(box.center(), pin) < 0.05)
            for box in (front, back):
                assert (box.width(), box.height()) == pytest.approx((63, 88), abs=0.05)
            on_front, on_back = waiting.pop(0)
            assert squeezed(on_front) in front_page.text(front)
            assert squeezed(on_back) in back_page.text(back)
            # The top of the back is behind the top of the front.
            top_is_up = front_page.behind(front.topLeft(), layout).y() < pin.y()
            assert {letter.upright for letter in back_page.within(back)} == {top_is_up}
    assert not waiting
    assert len(sheets[-1][1]) < len(sheets[0][1])
    for page in pages:
        assert sorted((page.width, page.height)) == pytest.approx(PAPERS[paper], abs=0.2)
        assert page.margin >= 5
        assert not page.bitmaps
        assert "Printat100%" in page.text()
        assert page.shapes(50, 0, give=0.02)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("paper", PAPERS)
def test_every_token_is_behind_its_own_front(cards, paper, layout):
    flags = ("--paper", paper, "--layout", layout, "--ink-saving")
    pages = cards("--tokens", "--only", "stories=3,potential=2,jatu=6", *flags)
    pairs = []
    for front_page, fronts, back_page, backs in sides(pages, layout, lambda page: page.shapes(25, 25)):
        for front in fronts:
            pin = front_page.behind(front.center(), layout)
            (back,) = (box for box in backs if apart(box.center(), pin) < 0.05)
            pairs.append((front_page.text(front), back_page.text(back)))
    assert Counter(pairs) == {
        ("Stories2withLore12", "Stories2withLore12"): 3,
        ("PotentialRHUN0†", "PotentialRHUN0†"): 2,
        ("Jatu·Sight2withThreads12", "Corruption·Jatu+1WitherSeedling0†"): 6,
    }


@pytest.mark.parametrize("layout", LAYOUTS[:2])
def test_letter_takes_nine_cards_where_that_saves_a_sheet(cards, layout):
    front, back, *rest = cards("--paper", "letter", "--layout", layout, "--offset", 2, -3.5)
    assert len(rest) == 2
    fronts, backs = (page.shapes(88, 63, give=0.05) for page in (front, back))
    assert len(fronts) == 9
    for card, other in zip(fronts, backs, strict=True):
        assert apart(other.center(), front.behind(card.center(), layout) + QPointF(2, -3.5)) < 0.05
    # Each title stands near the top of its card, which is now its left.
    title, name = front.within(fronts[0])[0].box.center(), back.within(backs[0])[0].box.center()
    assert title.x() < fronts[0].center().x() < front.behind(name, layout).x()
    assert min(front.margin, back.margin) >= 5


def test_a_large_offset_keeps_its_margins(cards):
    assert len(cards("--paper", "letter", "--offset", 5, 0)) == 6


@pytest.mark.parametrize("paper", PAPERS)
def test_by_hand_the_fronts_come_first_then_the_picture_then_the_backs(cards, paper):
    flags = ("--paper", paper, "--only", ",".join(SAYS))
    first, second, picture, *backs = cards("--layout", "by-hand", *flags)
    assert "Printpages1to2first" in picture.text()
    assert "pages4to5" in picture.text()
    duplex = cards("--layout", "duplex-long", *flags)
    for page, same in zip((first, second, *backs), duplex[::2] + duplex[1::2], strict=True):
        assert [(card, page.text(card)) for card in page.cards] == [
            (card, same.text(card)) for card in same.cards
        ]
        assert "turnbyhand" in page.text()


def test_fronts_only(cards):
    pages = cards("--layout", "fronts")
    assert [len(page.cards) for page in pages] == [9, 9]
    assert not any("Thebackof" in page.text() or "flipon" in page.text() for page in pages)


@pytest.mark.parametrize(("paper", "each"), [("a4", 9), ("letter", 8)])
def test_crop_marks_end_every_cut(cards, paper, each):
    page = cards("--paper", paper, "--only", f"gain={2 * each}", "--ink-saving")[0]
    assert len(page.cards) == each
    upright, level = page.shapes(0, 3, give=0.05), page.shapes(3, 0, give=0.05)
    for card in page.cards:
        for x in (card.left(), card.right()):
            assert sum(abs(mark.x() - x) < 0.02 for mark in upright) == 2
        for y in (card.top(), card.bottom()):
            assert sum(abs(mark.y() - y) < 0.02 for mark in level) == 2


@pytest.mark.parametrize(
    ("paper", "layout", "offset"),
    [
        ("a4", "duplex-long", (5, 5)),
        ("a4", "duplex-short", (-5, -5)),
        ("letter", "duplex-long", (-5, 5)),
        ("letter", "duplex-short", (1.5, -0.5)),
    ],
)
def test_an_offset_moves_only_the_backs_and_keeps_off_the_edge(cards, paper, layout, offset):
    front, back = cards("--paper", paper, "--layout", layout, "--only", "gain=8", "--offset", *offset)
    for card, other in zip(front.cards, back.cards, strict=True):
        assert apart(other.center(), front.behind(card.center(), layout) + QPointF(*offset)) < 0.05
    assert front.cards == cards("--paper", paper, "--layout", layout, "--only", "gain=8")[0].cards
    assert back.margin >= 5


@pytest.mark.parametrize("layout", LAYOUTS[:2])
@pytest.mark.parametrize("paper", PAPERS)
def test_calibration_rings_move_as_the_backs_do(cards, paper, layout):
    flags = ("--paper", paper, "--layout", layout)
    front, back = cards("--calibration", "--offset", 2, -1.5, *flags)
    crosses, rings = front.shapes(22, 0, give=0.05), back.shapes(3, 3, give=0.05)
    assert len(crosses) == len(rings) == 5
    for cross, ring in zip(crosses, rings, strict=True):
        pin = front.behind(cross.center(), layout)
        assert apart(ring.center(), pin + QPointF(2, -1.5)) < 0.05
        assert any(apart(axis.center(), pin) < 0.05 for axis in back.shapes(14, 0, give=0.05))
    (black,), (open_one,) = front.shapes(7, 6, give=0.2), back.shapes(14, 12, give=0.2)
    assert open_one.contains(front.behind(black.center(), layout))
    other_edge = LAYOUTS[layout == LAYOUTS[0]]
    assert not open_one.contains(front.behind(black.center(), other_edge))
    assert min(front.margin, back.margin) >= 5
    assert front.width == cards("--only", "gain", *flags)[0].width


def test_on_letter_the_side_crop_marks_are_as_long_as_the_others(cards):
    page = cards("--paper", "letter")[0]
    assert len(page.shapes(88, 63, give=0.05)) == 9
    assert len(page.shapes(0, 3, give=0.05)) == len(page.shapes(3, 0, give=0.05)) == 8


@pytest.mark.parametrize(
    ("flags", "width", "height"), [((), 63, 88), (("--tokens", "--shape", "hex"), 28.87, 25)]
)
def test_a_shops_trim_box_is_the_piece_and_its_bleed_box_the_page(cards, flags, width, height):
    for page in cards("--layout", "shop", "--only", "dalo=1", *flags):
        assert page.named_box("trim").getRect() == pytest.approx((3, 3, width, height), abs=0.01)
        assert page.named_box("bleed") == page.named_box("media")
        assert (page.width, page.height) == pytest.approx((width + 6, height + 6), abs=0.01)
        (piece,) = page.shapes(width, height, give=0.05)
        assert apart(piece.center(), page.named_box("trim").center()) < 0.02


def test_a_print_shop_gets_one_face_a_page_with_bleed(cards):
    pages = cards("--layout", "shop", "--only", "dalo=2,link")
    assert [page.text()[:4] for page in pages] == ["Dalo", "Corr", "Dalo", "Corr", "Link", "Link"]
    for page in pages:
        assert (page.width, page.height) == pytest.approx((69, 94), abs=0.2)
        assert apart(page.cards[0].center(), QPointF(page.width / 2, page.height / 2)) < 0.05
        image = page.image(4)
        assert image.pixelColor(1, 1) == image.pixelColor(image.width() - 2, image.height() - 2)
        assert image.pixelColor(1, 1).lightness() < 100
        assert "Printat100%" not in page.text()
