"""Pictures of cards and tokens, for a virtual tabletop."""

import pytest
from PySide6.QtGui import QImage

from rhun_desktop.storage.writing import encode
from rhun_ui.app.cli import main
from tests.printing import tables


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
