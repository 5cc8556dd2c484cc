"""What the cards say, and that it fits."""

import random
import re
from itertools import combinations

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QFontDatabase

from rhun_desktop.model import limits
from rhun_desktop.model.tokens import RESERVE
from rhun_desktop.model.words import TRAININGS
from rhun_desktop.text.tokens import short_use
from rhun_ui.art.abilities import ability_look
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.cards.deck import deck
from rhun_ui.printing.request import Request, make_printout
from tests.printing import tables
from tests.printing.pdf import greys, squeezed
from tools.print_images import render


@pytest.fixture
def faces(printed):
    """What each card says on its front and its back, having checked that all of it is legible."""

    def read(table, *keys):
        keys = [key for key in deck(table) if key in keys or not keys]
        pages = printed(
            make_printout(
                Request("cards", PrintSetup(), counts={key: key in keys for key in deck(table)}), table
            )
        )
        fronts, backs = ([legible(page, card) for page in pages[n::2] for card in page.cards] for n in (0, 1))
        return dict(zip(keys, zip(fronts, backs, strict=True), strict=True))

    return read


def legible(page, card):
    letters = page.within(card)
    assert min(letter.points for letter in letters) >= 7
    assert all(card.adjusted(3, 3, -3, -3).contains(letter.box) for letter in letters)
    # One paragraph running into the next would put letters on top of each other.
    boxes = sorted((letter.box for letter in letters if letter.char.isalnum()), key=lambda box: box.top())
    for index, box in enumerate(boxes):
        core = box.adjusted(0.3, 0.3, -0.3, -0.3)
        assert not any(core.contains(other.center()) for other in boxes[index + 1 : index + 60])
    return page.text(card)


def says(face, *phrases):
    return all(squeezed(phrase) in face for phrase in phrases)


def test_the_standard_deck(faces, any_font):
    read = faces(tables.EMPTY)
    others = ["potential", "link", "gain", "redraws", "time", "performances"]
    assert list(read) == [*(token.id for token in RESERVE), *others]
    for token in RESERVE:
        front, back = read[token.id]
        assert says(front, token.name, token.kind, "1 Versatility 2 with", short_use(token))
        assert says(front, *(pathway.title() for pathway in token.pathways))
        assert says(
            front, f"Recommended expiry of {token.name} Lose", "all" if token.expiry.lose_all else "Lose 1"
        )
        assert says(front, token.expiry.exception)
        assert ("†" in front) == (token.id == "balance")  # the book does not say how many it loses
        if token.family == "thread":
            assert says(front, token.colour_name.title(), token.theme, f"Sense {token.sense.title()}")
            assert says(front, "Gaining it needs a Link.", "Wither Seedling")
            assert says(back, "Corruption", "Wither Seedling", "0 Versatility†")
        elif token.id in ("order", "chaos"):
            assert says(back, "Its plain side", "1 Versatility† 2 with Divinity or Devotion†")
        else:
            assert says(back, token.name, "1 Versatility 2 with")
            assert "†" not in back
    assert says(read["potential"][0], "0 Versatility†", "A new hero’s Potential: 10.†")
    assert says(read["gain"][0], "Untrained 3 Trained 2 Adept 1 Master 0 Exemplar 0")
    assert says(read["redraws"][0], "A failed Performance in a Moment", "Prepare 1 Advance 2 Breakthrough 3")
    assert says(read["performances"][1], "A failed Performance in a Moment")
    assert says(read["redraws"][1], "each Day: 12.† The supply pays for failure awards only.†")
    assert says(read["performances"][0], "Performance")
    assert says(read["time"][1], "Chaos and Cora", "Momentum and Nari")
    for face in (face for card in read.values() for face in card):
        assert ("†" in face) == face.endswith(squeezed("† Our ruling, not the book’s"))
        assert "…" not in face
        assert "RHUN" in face


@pytest.mark.usefixtures("any_font")
def test_a_threads_card_has_no_type_under_8_points(cards):
    pages = cards("--only", "dalo,jatu,sere,cora,nari")
    sizes = [letter.points for page in pages for card in page.cards for letter in page.within(card)]
    assert min(sizes) >= 8


def test_values_follow_the_house_rules(faces, any_font):
    read = faces(tables.crowded(), "potential", "cora", "order", "gain", "redraws", "time")
    assert says(
        read["potential"][0],
        "-1 Versatility†",
        "A new hero’s Potential: 14.†",
        "leaves the bag.†",
        "your house rule",
    )
    assert says(read["cora"][0], "WW02 and stops at 5 held.†")
    assert says(read["cora"][1], "-2 Versatility†", "Landing this way up counts.†")
    assert says(read["order"][1], "4 Versatility†")
    assert says(read["gain"][1], "leaves the bag.†")
    assert says(
        read["redraws"][1],
        "Untrained 10",
        "Exemplar 14.†",
        "999.† The supply pays for all awards.†",
        "back in first.†",
    )
    assert says(read["time"][0], "Major Time ends the Scene.†", "carries the Minor count", "do not count")


def test_no_supply_and_one_mastery_for_all(faces):
    rules = {"redraw_supply": None, "redraw_mastery": dict.fromkeys(TRAININGS, 2)}
    _, back = faces(tables.table(house_rules=rules), "redraws")["redraws"]
    assert says(back, "No limit.†", "2, whatever the Training.†")


@pytest.mark.parametrize("words", [tables.PROSE, "W" * limits.TOKEN_TEXT], ids=["prose", "widest"])
def test_the_longest_custom_text_fits_whole(faces, any_font, words):
    table = tables.crowded(words)
    read = faces(table, "worst", "ember", "clay")
    assert says(read["worst"][0], words, table.tokens["worst"].name, "Lose all", "Made by this table")
    assert says(read["ember"][0], words)
    assert says(read["worst"][1], "3 Versatility")
    assert says(read["clay"][0], "a kind of Potential")


def test_awkward_custom_text_never_leaves_the_card(faces, any_font):
    dice = random.Random(4)
    for shortest, longest in ((11, 12), (1, 30)):
        words = " ".join("W" * dice.randint(shortest, longest) for _ in range(30))[: limits.TOKEN_TEXT]
        front, _ = faces(tables.crowded(words), "worst")["worst"]
        assert says(front, words[:60], "stops at 500 held")


@pytest.mark.parametrize(
    "name", [tables.MARKUP, "Zażółć gęślą jaźń", "Жар-птица Ёлка", "Office fluff 1907", "龍の涙"]
)
def test_names_print_as_they_are(faces, name):
    if "龍" in name and not QFontDatabase.families(QFontDatabase.WritingSystem.Japanese):
        pytest.skip("no CJK font")
    front, back = faces(tables.table(custom_tokens=[{"id": "x", "name": name, "text": name}]), "x")["x"]
    assert front.count(squeezed(name)) == 2
    assert says(back, name)


def test_a_custom_token_does_not_displace_a_rule_card():
    cards = deck(tables.table(custom_tokens=[{"id": "time", "name": "Borrowed time"}]))
    assert (cards["time"].front.title, cards["time-2"].front.title) == ("Time", "Borrowed time")


def test_ink_saving_saves_ink_and_says_the_same(cards):
    (colour, _), (light, _) = cards("--only", "dalo=9"), cards("--only", "dalo=9", "--ink-saving")
    ink = [sum(255 - grey for grey in greys(page.image(4))) for page in (colour, light)]
    assert ink[1] < ink[0] / 4
    assert light.text() == colour.text()


@pytest.mark.parametrize("flags", [(), ("--ink-saving",)])
def test_the_twelve_differ_in_greyscale(cards, flags):
    page = cards("--tokens", "--only", ",".join(f"{token.id}=1" for token in RESERVE), *flags)[0]
    image, shapes = page.image(3), []
    for box in page.shapes(25, 25):
        glyph = greys(
            image.copy(QRect(round(box.center().x() * 3) - 14, round(box.center().y() * 3) - 14, 28, 28))
        )
        assert max(glyph) - min(glyph) > 90
        shapes.append([grey > (max(glyph) + min(glyph)) / 2 for grey in glyph])
    assert len(shapes) == 12
    for first, second in combinations(shapes, 2):
        assert sum(a != b for a, b in zip(first, second, strict=True)) > len(first) / 6


def test_the_picture_for_the_docs(qapp, tmp_path):
    render(tmp_path)
    assert 50_000 < (tmp_path / "cards.png").stat().st_size < 330_000


def test_ability_cards_differ_in_their_art(printed):
    spending = [{"name": token.name, "kind": "Keyword", "spends": {token.id: 1}} for token in RESERVE[:7]]
    table = tables.table(
        heroes=[{"name": "Al", "abilities": [*spending, {"name": "Ward"}, {"name": "Leap"}]}]
    )
    front, _ = printed(make_printout(Request("abilities", PrintSetup()), table))
    image = front.image(4)
    # Within the lozenge, above its glyph.
    colours = [
        image.pixelColor(round(card.center().x() * 4), round((card.top() + 10) * 4)).name()
        for card in front.cards
    ]
    assert colours == [
        look.token.colour if look.token else look.ground
        for look in (ability_look(table.ruleset, ability) for ability in table.heroes[0].abilities)
    ]
    assert len(set(colours)) == 9


@pytest.mark.usefixtures("any_font")
def test_blank_ability_cards_fill_a_sheet(cards):
    front, back = cards("--blank-abilities")
    assert len(front.cards) == 9
    assert says(legible(front, front.cards[0]), "RHUN", "Name Hero Cost Limit Effect")
    assert says(legible(back, back.cards[0]), "USED")
    assert "…" not in front.text()


def test_an_ability_card_has_its_terms_and_a_used_side(printed):
    table = tables.sample()
    front, back = printed(make_printout(Request("abilities", PrintSetup(), "oduya"), table))
    assert says(
        legible(front, front.cards[1]), "Even Hand", "Oduya", "1 Balance", "+1 Fatigue", "Our example"
    )
    assert says(legible(back, back.cards[1]), "USED", "next Day")


@pytest.mark.usefixtures("any_font")
@pytest.mark.parametrize("words", [tables.PROSE + "\n", "W"])
def test_the_longest_ability_is_printed_whole(printed, words):
    long = (words * 1000)[: limits.ABILITY_TEXT].strip()
    spends = {token.id: 99 for token in RESERVE[: limits.ABILITY_COSTS]}
    ability = {"name": "Q" * limits.NAME, "text": long, "spends": spends, "bonus": 9, "once_per": "day"}
    table = tables.table(heroes=[{"name": "Al", "abilities": [ability]}])
    front, back = printed(make_printout(Request("abilities", PrintSetup()), table))
    sides = [
        legible(page, card)
        for pair in zip(front.cards, back.cards, strict=True)
        for page, card in zip((front, back), pair, strict=True)
    ]
    assert squeezed(long) in re.sub("Q+…?Continued|…", "", "".join(sides))
