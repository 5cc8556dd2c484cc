"""The commands that need no window."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rhun_desktop import __version__, apply, check
from rhun_desktop.table_file import TableFile
from rhun_ui.app import cli
from tests.support import RHUN, file_text, python

TICK = '{"action": "advance_time"}\n'
ODDS = ["--hero", "ana", "--pathway", "Prowess", "--draws"]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "стол 語.rhun.json"
    path.write_text(file_text({"name": "Ana", "bag": {"potential": 2, "momentum": 1, "order": 1}}))
    return path


@pytest.fixture
def rhun(capsys, monkeypatch):
    """Runs a command, and gives its status, its output and its errors."""

    def run(*arguments, stdin=b""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = cli.main(list(map(str, arguments)))
        except SystemExit as stopped:
            status = stopped.code
        return status, *capsys.readouterr()

    return run


def test_version_and_help(rhun):
    assert rhun("--version") == (0, f"Rhun Desktop {__version__}\n", "")
    assert all(f"rhun {name}" in rhun("--help")[1] for name in ("check", "apply", "odds", "cards", "sheet"))


def test_check_prints_what_a_save_would_write_and_changes_nothing(rhun, file, home):
    before = file.read_bytes()
    status, out, errors = rhun("check", file)
    assert (status, json.loads(out), errors) == (0, check(file), "")
    assert (file.read_bytes(), home.exists()) == (before, False)
    TableFile.open(file).save()
    assert out == file.read_text(encoding="utf-8")


def test_check_names_an_unknown_key_but_succeeds(rhun, file):
    file.write_text(file_text(mood="grim"))
    status, out, errors = rhun("check", file)
    assert (status, json.loads(out)["mood"]) == (0, "grim")
    assert "“mood” is unknown" in errors


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_apply_saves_and_prints_the_new_journal_lines(rhun, file, encoding):
    actions = f'{TICK}\r\n{{"action": " Add_Note ", "text": "Żółć\u2028!"}}'.encode(encoding)
    assert rhun("apply", file, stdin=actions) == (0, "A Minor Time passes: 1 of 3.\nNote: Żółć\u2028!\n", "")
    assert check(file)["clock"]["minor"] == 1


def test_apply_without_actions_leaves_the_file_alone(rhun, file):
    before = file.read_bytes()
    assert (rhun("apply", file, stdin="\n"), file.read_bytes()) == ((0, "", ""), before)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"action": "resolve_major_time"}', "Line 2: No Major Time is due."),
        (
            b'{"action": "gain", "hero": "ana", "token": "dalo"}',
            "Line 2: Ana needs a Link to gain Dalo. To allow",
        ),
        (b'{"action": "draw", "hero": "ana", "count": 0}', "Line 2: Count: must be at least 1, not 0."),
        (b'{"action": "line 2"}', "Line 2: There is no action called “line 2”."),
        (b'{"action": "end_scene",}', "Line 2 has a comma before a closing bracket."),
        (b'{"action": "end_scene"', "The text stops short at line 2"),
        (b'{"action": "a", "action": "b"}', "Line 2: The key “action” appears twice."),
        (b"[]", "Line 2: An action is a JSON object"),
        (b"end_scene", "Line 2, column 1: this is not JSON."),
        (b"\xff", "Standard input: Line 2 is not UTF-8"),
    ],
)
def test_after_a_refusal_the_file_is_untouched(rhun, file, line, message):
    before = file.read_bytes()
    status, out, errors = rhun("apply", file, stdin=TICK.encode() + line)
    assert (status, out, errors.count("\n"), file.read_bytes()) == (1, "", 1, before)
    assert errors.startswith(message)


def test_odds_are_exact_fractions_from_the_whole_bag(rhun, file):
    drawing = '{"action":"begin_performance","hero":"ana","pathway":"lore"}\n{"action":"draw","hero":"ana"}'
    assert rhun("apply", file, stdin=drawing)[0] == 0
    assert rhun("odds", file, *ODDS, 2) == (0, "0 1/6\n1 1/3\n2 1/3\n3 1/6\n", "")
    assert rhun("odds", file, *ODDS, 4) == (0, "3 1/1\n", "")
    assert rhun("odds", file, *ODDS, 5) == (1, "", "The bag holds 4 tokens, too few for 5 draws.\n")


@pytest.mark.parametrize("command", [["check"], ["apply"], ["odds", *ODDS, 1]])
def test_a_bad_file_is_status_1_and_one_message(rhun, file, command):
    file.write_text("")
    assert rhun(*command, file, stdin=TICK) == (1, "", f"Cannot open {file}: The file is empty.\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ["check"],
        ["chek", "a"],
        ["--colour"],
        ["--sample", "a"],
        ["odds", "a"],
        ["odds", "a", *ODDS, "two"],
        ["odds", "a", *ODDS, "-1"],
        ["odds", "a", *ODDS, "1", "--pathway", "luck"],
    ],
)
def test_wrong_usage_is_status_2_and_one_message(rhun, arguments):
    status, out, errors = rhun(*arguments)
    assert (status, out, errors.count("\n")) == (2, "", 1)


def test_a_bug_is_logged_and_shows_no_traceback(rhun, file, home, monkeypatch):
    monkeypatch.setattr(cli, "read", lambda _: 1 / 0)
    status, _, errors = rhun("check", file)
    assert (status, errors.count("\n")) == (1, 1)
    assert "ZeroDivisionError" in (home / "data" / "errors.log").read_text(encoding="utf-8")


def test_the_commands_never_import_qt_and_write_utf_8_whatever_the_locale(file):
    code = f"""
import sys
from rhun_ui.app.cli import main
statuses = [main([*command, sys.argv[1]]) for command in (["apply"], ["check"], ["odds", *{ODDS}, "1"])]
print(statuses, [name for name in sys.modules if name.startswith(("PySide6", "shiboken6"))])
"""
    note = '{"action": "add_note", "text": "語"}'
    lines = python(
        code, file, input=note, env={**os.environ, "PYTHONIOENCODING": "ascii"}
    ).stdout.splitlines()
    assert (lines[0], lines[-1]) == ("Note: 語", "[0, 0, 0] []")


def run_into(output, *arguments):
    done = subprocess.run([*RHUN, *arguments], input=TICK.encode(), stdout=output, stderr=subprocess.PIPE)
    return done.returncode, done.stderr.decode()


@pytest.mark.parametrize("command", ["apply", "check", "--help"])
def test_a_reader_that_stops_early_is_no_error(file, command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as output:
        assert run_into(output, command, file) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_reported_and_apply_says_that_it_saved(file):
    full = "Cannot write to standard output: The disk is full.\n"
    with Path("/dev/full").open("wb") as output:
        assert run_into(output, "check", file) == (1, full)
        assert run_into(output, "apply", file) == (0, f"The actions are saved. {full}")


def test_export_and_recap_print_what_players_may_get_and_change_nothing(rhun, file):
    notes = [("The ferry sank.", False), ("Zebra lied.", True)]
    apply(
        file, [{"action": "add_note", "hero": "ana", "text": text, "private": mine} for text, mine in notes]
    )
    apply(file, [{"action": "advance_time"}, {"action": "add_page", "page": {"title": "Zebra plans"}}])
    before = file.read_bytes()
    commands = (["export", "--hero", "ana"], ["export", "--rules"], ["recap"], ["recap", "--bookkeeping"])
    hero, rules, story, all_lines = (rhun(name, file, *flags)[1] for name, *flags in commands)
    assert [line["text"] for line in json.loads(hero)["journal"]] == ["The ferry sank."]
    assert json.loads(rules)["heroes"] == []
    assert "The ferry sank." in story and "Minor Time" not in story and "Minor Time" in all_lines
    assert "Zebra" not in hero + rules + story + all_lines and file.read_bytes() == before
    assert rhun("export", file, "--hero", "zed")[0] == 1


def test_odds_with_a_target_prints_the_plain_chance_and_that_with_a_redraw(rhun, file):
    assert rhun("odds", file, *ODDS, "1", "--target", "2") == (0, "plain 1/4\nredraw 1/2\n", "")
