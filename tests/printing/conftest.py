import pytest
from PySide6.QtGui import QFontDatabase

from rhun_ui.app.cli import main
from rhun_ui.printing.page import text
from tests.printing.pdf import print_pdf, read_pdf


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


@pytest.fixture(params=["usual", "DejaVu"])
def any_font(request, monkeypatch, qapp):
    """DejaVu is the widest typeface that a computer may be left with."""
    if request.param == "DejaVu":
        if not QFontDatabase.hasFamily("DejaVu Serif"):
            pytest.skip("DejaVu is not installed")
        monkeypatch.setattr(
            "rhun_ui.art.fonts.family", lambda display: f"DejaVu {'Serif' if display else 'Sans'}"
        )
    text._font.cache_clear()
    yield
    text._font.cache_clear()


@pytest.fixture
def printed(qapp, out):
    """A printout's pages, read back from its PDF."""
    return lambda printout: print_pdf(printout, out)


@pytest.fixture
def cards(qapp, out):
    """The pages that `rhun cards` writes with these flags."""

    def run(*flags):
        assert main(["cards", str(out), *map(str, flags)]) == 0
        return read_pdf(out)

    return run
