import pytest

from rhun_ui.app.cli import main
from tests.printing.pdf import print_pdf, read_pdf


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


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
