import errno
import os
import shutil
import subprocess
import sys

import pytest

from rhun_desktop.storage.writing import encode
from rhun_seeds import SAMPLE
from rhun_ui.app.cli import main
from tests.printing import tables
from tests.printing.pdf import read_pdf

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def refused(capsys):
    """The one line with which a command fails."""

    def run(*arguments):
        assert main([str(argument) for argument in arguments]) == 1
        (message,) = capsys.readouterr().err.splitlines()
        return message

    return run


def test_which_cards_and_how_many(cards):
    front, _ = cards("--only", "Link, dalo=3", "--copies", 2, "--paper", "A4")
    assert [front.text(card)[:4] for card in front.cards] == ["Dalo"] * 6 + ["Link"] * 2


def test_the_table_brings_its_custom_tokens(cards, tmp_path):
    file = tmp_path / "table.json"
    file.write_bytes(encode(tables.crowded()))
    assert "Ember" in cards("--table", file, "--only", "ember")[0].text()


@pytest.mark.parametrize(
    ("flags", "pages", "words"),
    [((), 4, "MarenAsh"), (("--hero", "tam"), 1, "Tam"), (("--party",), 1, "overview")],
)
def test_sheet(out, flags, pages, words):
    assert main(["sheet", str(SAMPLE), str(out), "--paper", "letter", *flags]) == 0
    read = read_pdf(out)
    assert (len(read), round(read[0].width)) == (pages, 216)
    assert words in read[0].text()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--paper a5", "a5"),
        ("--layout booklet", "booklet"),
        ("--offset 6 0", "from -5 to 5 mm"),
        ("--offset nan 0", "nan"),
        ("--offset 1 1 --layout fold", "no backs to line up"),
        ("--calibration --layout fold", "no backs to line up"),
        ("--calibration --copies 2", "--calibration"),
        ("--calibration --tokens", "not allowed"),
        ("--offset 1 1 --layout fronts", "no backs to line up"),
        ("--abilities", "needs --table"),
        ("--abilities --table t --only dalo", "--only"),
        ("--markers --only dalo", "choose from redraw"),
        ("--copies 0", "from 1 to 99"),
        ("--only dallo", "choose from momentum"),
        ("--only dalo=many", "many"),
        ("--only dalo,dalo", "twice"),
        ("--tokens --only gain", "gain"),
        ("--tokens --token-size 5", "from 15 to 50 mm"),
        ("--token-size 30", "needs --tokens"),
        ("--shape hex", "needs --tokens"),
        ("--tokens --shape star", "star"),
        ("--offset 1 1 --layout shop", "no backs to line up"),
        ("--images --calibration", "--images"),
        ("--images --layout fold", "shop or deck"),
        ("--images --layout shop --copies 2", "--layout deck"),
        ("--layout deck", "needs --images"),
        ("--tokens --hero tam", "needs --tokens and --table"),
        ("--tokens --table t --hero tam --only dalo", "whole bag"),
    ],
)
def test_a_bad_option_is_explained(out, capsys, flags, words):
    with pytest.raises(SystemExit) as stop:
        main(["cards", str(out), *flags.split()])
    (message,) = capsys.readouterr().err.splitlines()
    assert (stop.value.code, out.exists()) == (2, False)
    assert words in message


def test_only_a_blank_sheet_and_the_aids_need_no_table(out, capsys):
    for flag in ("--blank", "--rules-aid", "--time-track"):
        assert main(["sheet", str(out), flag]) == 0
        assert len(read_pdf(out)) == 1
    assert main(["sheet", str(SAMPLE), "--hero", "tam", str(out)]) == 0
    with pytest.raises(SystemExit):
        main(["sheet", str(SAMPLE)])
    assert "OUT.pdf" in capsys.readouterr().err


def test_nothing_or_too_much_to_print(refused, out, tmp_path):
    file = tmp_path / "table.json"
    file.write_bytes(encode(tables.EMPTY))
    assert "no hero" in refused("sheet", file, out)
    assert "no hero" in refused("sheet", file, out, "--party")
    assert "maren, oduya" in refused("sheet", SAMPLE, out, "--hero", "nobody")
    assert "Cannot open" in refused("cards", out, "--table", tmp_path / "lost.json")
    assert "the limit is 200" in refused("cards", out, "--only", "dalo=999", "--copies", 9)
    file.write_bytes(encode(tables.table(heroes=[{"name": "Al", "bag": {}}])))
    assert "no abilities" in refused("cards", out, "--abilities", "--table", file)
    assert "no tokens" in refused("cards", out, "--tokens", "--table", file, "--hero", "al")
    assert not out.exists()


def test_an_unwritable_path(refused, tmp_path):
    assert "folder is not there" in refused("cards", tmp_path / "lost" / "out.pdf", "--calibration")
    assert "a folder" in refused("cards", tmp_path, "--calibration")
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_old_file(refused, out, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    out.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    assert "disk is full" in refused("cards", out, "--calibration")
    assert [file.read_bytes() for file in out.parent.iterdir()] == [b"old"]


def test_a_table_is_never_written_over(refused, tmp_path):
    file = shutil.copy(SAMPLE, tmp_path / "table.json")
    assert "holds a table" in refused("sheet", file, file)
    assert "holds a table" in refused("cards", file, "--table", file)
    assert "holds a table" in refused("cards", file)  # --table forgotten
    assert file.read_bytes() == SAMPLE.read_bytes()


def in_new_process(out, **environment):
    command = [sys.executable, "-m", "rhun_ui", "cards", str(out), "--only", "sere"]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(sys.platform != "linux", reason="only fontconfig can hide every font")
def test_no_font_no_pdf(out, tmp_path):
    empty = tmp_path / "fonts.conf"
    empty.write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    done = in_new_process(out, FONTCONFIG_FILE=str(empty))
    (message,) = done.stderr.splitlines()
    assert (done.returncode, out.exists()) == (1, False)
    assert "no fonts" in message


def test_no_display_is_needed(out):
    done = in_new_process(
        out, QT_QPA_PLATFORM="no-such-platform", DISPLAY="", QT_STYLE_OVERRIDE="no-such-style"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Harmony" in read_pdf(out)[0].text()
