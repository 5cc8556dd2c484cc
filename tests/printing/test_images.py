"""Pictures of cards and tokens, for a virtual tabletop."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from rhun_desktop.storage.writing import encode
from rhun_ui.app.cli import main
from tests.printing import tables
from tests.printing.pdf import greys


@pytest.fixture
def pictures(qapp, tmp_path):
    def run(*flags):
        folder = tmp_path / "pictures"
        assert main(["cards", str(folder), "--images", *map(str, flags)]) == 0
        return {file.name: QImage(str(file)) for file in folder.iterdir()}

    return run


def test_each_face_of_a_card_is_a_picture_at_300_dpi(pictures):
    made = pictures("--only", "dalo=3,link")
    assert set(made) == {"dalo-front.png", "dalo-back.png", "link-front.png", "link-back.png"}
    for image in made.values():
        assert (image.width(), image.height()) == (744, 1039)
        assert round(image.dotsPerMeterX() * 0.0254) == 300
    assert made["dalo-front.png"] != made["dalo-back.png"]


@pytest.mark.parametrize(
    ("shape", "width", "corner"), [("round", 295, 0), ("hex", 341, 0), ("square", 295, 255)]
)
def test_a_picture_is_clear_outside_its_token(pictures, shape, width, corner):
    made = pictures("--tokens", "--only", "dalo", "--shape", shape)
    assert set(made) == {"dalo-front.png", "dalo-back.png"}
    for image in made.values():
        assert (image.width(), image.height()) == (width, 295)
        assert image.pixelColor(2, 2).alpha() == corner
        assert image.pixelColor(width // 2, 147).alpha() == 255


@pytest.mark.parametrize(("flags", "size"), [((), (825, 1125)), (("--tokens",), (370, 370))])
def test_a_shops_pictures_have_an_eighth_of_an_inch_of_bleed(pictures, flags, size):
    made = pictures("--layout", "shop", "--only", "dalo=2", *flags)
    assert set(made) == {"dalo-front.png", "dalo-back.png"}
    for image in made.values():
        assert image.size().toTuple() == size
        assert round(image.dotsPerMeterX() * 0.0254) == 300
        assert not image.hasAlphaChannel()
        width, height = size
        for strip in (QRect(0, 0, 37, height), QRect(0, height - 37, width, 37)):
            (grey,) = set(greys(image.copy(strip)))
            assert grey < 60


def test_a_decks_backs_lie_in_the_order_of_its_fronts(pictures, capsys):
    only = ("--only", "stories,dalo=2,link,time")
    alone = pictures(*only)
    made = pictures("--layout", "deck", *only)
    assert set(made) - set(alone) == {"fronts-1.png", "backs-1.png"}
    assert capsys.readouterr().out == "Width 3, Height 2, Number 5\n"
    for face in ("front", "back"):
        sheet = made[f"{face}s-1.png"]
        assert sheet.size().toTuple() == (3 * 744, 2 * 1039)
        for place, name in enumerate(("stories", "dalo", "dalo", "link", "time")):
            cell = sheet.copy(place % 3 * 744, place // 3 * 1039, 744, 1039)
            pairs = zip(greys(cell)[::7], greys(alone[f"{name}-{face}.png"])[::7], strict=True)
            assert sum(abs(first - second) > 40 for first, second in pairs) < 200


def test_a_large_deck_takes_more_sheets_within_the_limits(pictures, capsys):
    made = pictures("--layout", "deck", "--only", "gain=36", "--copies", 2, "--ink-saving")
    assert set(made) == {"fronts-1.png", "backs-1.png", "fronts-2.png", "backs-2.png"}
    assert {image.size().toTuple() for image in made.values()} == {(10 * 409, 7 * 572)}
    assert capsys.readouterr().out == "Width 10, Height 7, Number 70 (2 on the last sheet)\n"


def test_two_abilities_of_one_name_get_a_picture_each(pictures, tmp_path):
    file = tmp_path / "table.json"
    heroes = [{"name": name, "abilities": [{"name": "../Ward"}]} for name in ("Al", "Bo")]
    file.write_bytes(encode(tables.table(heroes=heroes)))
    assert len(pictures("--abilities", "--table", file)) == 4


def test_a_file_is_not_taken_for_the_folder(qapp, tmp_path, capsys):
    file = tmp_path / "notes.txt"
    file.write_text("mine")
    assert main(["cards", str(file), "--images"]) == 1
    assert "pictures need a folder" in capsys.readouterr().err
    assert file.read_text() == "mine"
