"""A picture becomes a portrait, however it arrives."""

import pytest
from PySide6.QtGui import QColor, QColorSpace, QGuiApplication, QImage, QImageWriter

from rhun_desktop import FileError
from rhun_ui.art.portraits import decoded
from rhun_ui.widgets.pictures import as_portrait, picture_at, picture_files
from tests.window.driver import drop

GREEN = QColor("#3c8c50")


def picture(colour=GREEN):
    image = QImage(40, 40, QImage.Format.Format_ARGB32)
    image.fill(colour)
    image.setColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    return image


def portrait_from(path):
    return as_portrait(picture_at(path))


def is_of(portrait, colour):
    found = decoded(portrait).pixelColor(20, 20)
    return found.getRgb() == pytest.approx(colour.getRgb(), abs=5)


def test_a_tiff_loads_or_is_refused_whatever_its_name(qapp, tmp_path):
    file = tmp_path / "face.png"
    if b"tiff" in QImageWriter.supportedImageFormats():
        picture().save(str(file), "TIFF")
        assert is_of(portrait_from(file), GREEN)
    file.write_bytes(b"II*\0" + bytes(60))
    with pytest.raises(FileError, match="picture"):
        portrait_from(file)


def test_a_picture_with_another_profile_keeps_its_colours(qapp, tmp_path):
    picture().convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.AdobeRgb)).save(
        str(tmp_path / "a.png")
    )
    assert is_of(portrait_from(tmp_path / "a.png"), GREEN)


def test_a_clear_ground_is_white(qapp, tmp_path):
    picture(QColor(0, 0, 0, 0)).save(str(tmp_path / "a.png"))
    assert is_of(portrait_from(tmp_path / "a.png"), QColor("white"))


def test_a_dropped_jfif_becomes_the_portrait(play, tmp_path):
    picture().save(str(file := tmp_path / "a.jfif"), "JPEG")
    app = play({"name": "Bo"})
    drop(app, file)
    assert "drop it on their row" in app.words
    app.press("Ctrl+2", "F3")
    drop(app, file)
    assert is_of(app.hero("Bo").portrait, GREEN) and "*.jfif" in picture_files()


@pytest.mark.parametrize(
    "paste", [lambda app: app.press("Ctrl+V"), lambda app: app.click("Paste a portrait")]
)
def test_a_pasted_picture_becomes_the_portrait(play, paste):
    app = play()
    app.press("F3")
    QGuiApplication.clipboard().setText("no picture")
    paste(app)
    assert "no picture to paste" in app.words
    QGuiApplication.clipboard().setImage(picture())
    paste(app)
    QGuiApplication.clipboard().clear()
    assert is_of(app.hero().portrait, GREEN)
