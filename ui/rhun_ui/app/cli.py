"""The `rhun` command. Qt is imported only by the commands that need it."""

import argparse
import errno
import io
import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from rhun_desktop import FileError, Refusal, __version__
from rhun_desktop.api import apply_to_file, export_notes, import_notes, merge_files, planned
from rhun_desktop.model import limits
from rhun_desktop.model.fields import fold
from rhun_desktop.model.stamps import completed
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import PATHWAYS
from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.engine import parse
from rhun_desktop.rules.odds import Forecast, whole_bag
from rhun_desktop.rules.redraw_odds import chance_with_redraw
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage.decoding import Unreadable, as_utf8, loads
from rhun_desktop.storage.reading import read
from rhun_desktop.storage.writing import encode
from rhun_desktop.text.diary import Selection
from rhun_ui.app import startup
from rhun_ui.app.fatal import report_fatal
from rhun_ui.control.trouble import StartError, complain, silence

Subcommand = Callable[[argparse.Namespace], int]


_MOST_HANDS = 3_000_000  # about half a minute's work


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        report_fatal(
            StartError(f"{self.prog}: {message} (see {self.prog} --help)"), window=self.prog == "rhun"
        )
        self.exit(2)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        _output("")  # the help may still be on its way
        super().exit(status, message)


def _output(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        silence(sys.stdout)
        closed = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        )
        if not closed:  # a reader such as `head` may stop when it likes
            raise FileError(Path("standard output"), error, "write to") from None


def _window(parser: argparse.ArgumentParser) -> Subcommand:
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="the table to open (default: the last one)"
    )
    which.add_argument("--sample", action="store_true", help="open a fresh copy of the sample table")
    parser.add_argument("--version", action="version", version=f"Rhun Desktop {__version__}")

    def run(options: argparse.Namespace) -> int:
        with startup.loading():
            from rhun_ui.app.launch import open_window
            from rhun_ui.control.settings import Settings

            app, _window = open_window(Settings.load(), options.file, options.sample)
        return app.exec()

    return run


def _check(parser: argparse.ArgumentParser) -> Subcommand:
    parser.add_argument("file", type=Path, metavar="FILE")

    def run(options: argparse.Namespace) -> int:
        loaded = read(options.file)
        _output(encode(*completed(loaded.copy)).decode())
        for notice in loaded.notices:
            complain(notice)
        return 0

    return run


def _apply(parser: argparse.ArgumentParser) -> Subcommand:
    parser.add_argument("file", type=Path, metavar="FILE")

    def run(options: argparse.Namespace) -> int:
        given = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
        said, notice = apply_to_file(options.file, _actions(given))
        if notice:
            complain(notice)
        try:
            _output("".join(f"{line}\n" for line in said))
        except FileError as error:  # status 1 would promise that the file is untouched
            complain(f"The actions are saved. {error}")
        return 0

    return run


def _merge(parser: argparse.ArgumentParser) -> Subcommand:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "other", type=Path, metavar="OTHER", help="a copy of that table, or an export of one of its heroes"
    )

    def run(options: argparse.Namespace) -> int:
        _output("".join(f"{line}\n" for line in merge_files(options.file, options.other)))
        return 0

    return run


def _notebook(parser: argparse.ArgumentParser) -> Subcommand:
    parser.add_argument("file", type=Path, metavar="FILE")
    add = partial(parser.add_mutually_exclusive_group(required=True).add_argument, type=Path, metavar="PATH")
    add("--import", dest="source", help="add a Markdown file, a folder of them or a zip")
    add("--export", dest="target", help="write a new folder, or a zip if PATH ends in .zip")

    def run(options: argparse.Namespace) -> int:
        is_import = options.source is not None
        for notice in (
            import_notes(options.file, options.source)
            if is_import
            else export_notes(options.file, options.target)
        ):
            complain(notice)
        return 0

    return run


def _actions(data: bytes) -> dict[str, Action]:
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"The actions are longer than the limit of {limits.FILE_BYTES // 10**6} MB.")
    actions = {}
    label = "Standard input"
    try:
        for number, line in enumerate(as_utf8(data).splitlines() if data.strip() else (), 1):
            label = f"Line {number}"
            if line.strip():
                actions[label] = parse(loads(line, number))
    except (Unreadable, Refusal) as fault:
        raise Refusal(
            str(fault) if re.search(rf"^{label}\b|at {label.lower()}:", str(fault)) else f"{label}: {fault}"
        ) from None
    return actions


def _draw_terms(parser: argparse.ArgumentParser) -> Callable[[argparse.Namespace], Table]:
    """Adds their options. What it returns checks them, and reads the table."""
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--hero", required=True, metavar="ID")
    parser.add_argument("--pathway", required=True, type=fold, metavar="P")
    parser.add_argument("--draws", required=True, type=int, metavar="N")

    def table_of(options: argparse.Namespace) -> Table:
        if options.draws < 0:
            parser.error("--draws cannot be negative")
        try:
            table = read(options.file).table
        except FileError as error:
            if options.pathway in PATHWAYS:
                raise
            parser.error(
                f"“{options.pathway}” is none of the book’s Pathways, and the file cannot say more. {error}"
            )
        if options.pathway not in (known := table.ruleset.pathways):
            parser.error(
                f"argument --pathway: there is no “{options.pathway}”; choose from {', '.join(known)}"
            )
        return table

    return table_of


def _plan(parser: argparse.ArgumentParser) -> Subcommand:
    table_of = _draw_terms(parser)
    parser.add_argument("--target", required=True, type=int, metavar="T")

    def run(options: argparse.Namespace) -> int:
        buys = planned(table_of(options), options.hero, options.pathway, options.draws, options.target)
        _output("".join(f"{json.dumps(buy, default=str, ensure_ascii=False)}\n" for buy in buys))
        return 0

    return run


def _odds(parser: argparse.ArgumentParser) -> Subcommand:
    table_of = _draw_terms(parser)
    parser.add_argument(
        "--target", type=int, metavar="T", help="print the chance of T or more, plain and with a Redraw"
    )

    def run(options: argparse.Namespace) -> int:
        table = table_of(options)
        chances = whole_bag(table, options.hero, options.pathway, options.draws)
        lines: Mapping[Any, Fraction] = chances
        if options.target is not None:
            hero = hero_at(table, options.hero).but(performance=None)
            redraw = chance_with_redraw(
                table, hero, options.pathway, options.draws, options.target, _MOST_HANDS
            )
            if redraw is None:
                raise Refusal(
                    f"That draw has over {_MOST_HANDS:,} different hands, too many to try a Redraw on each."
                )
            lines = {"plain": Forecast(chances).reaching(options.target), "redraw": redraw}
        _output("".join(f"{what} {each.numerator}/{each.denominator}\n" for what, each in lines.items()))
        return 0

    return run


def _export(parser: argparse.ArgumentParser) -> Subcommand:
    from rhun_desktop.sharing.exports import hero_alone, rules_alone

    parser.add_argument("file", type=Path, metavar="FILE")
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--hero", metavar="ID", help="that hero’s own file, with their public notes")
    which.add_argument("--rules", action="store_true", help="the rules, as a file with no heroes")

    def run(options: argparse.Namespace) -> int:
        contents = read(options.file)
        if options.rules:
            data = encode(rules_alone(players_view(contents.table)))
        else:
            data = encode(*hero_alone(contents.copy, options.hero))
        _output(data.decode())
        return 0

    return run


def _recap(parser: argparse.ArgumentParser) -> Subcommand:
    from rhun_desktop.text.recap import recap

    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--bookkeeping", action="store_true", help="every draw, Gain and correction too")

    def run(options: argparse.Namespace) -> int:
        contents = read(options.file)
        view = players_view(contents.table, contents.journal)
        _output(recap(view.table, view.journal, Selection(bookkeeping=options.bookkeeping)))
        return 0

    return run


def _cards(parser: argparse.ArgumentParser) -> Subcommand:
    from rhun_ui.printing.commands import cards

    return cards(parser)


def _sheet(parser: argparse.ArgumentParser) -> Subcommand:
    from rhun_ui.printing.commands import sheet

    return sheet(parser)


_COMMANDS = {
    "check": (_check, "validate a file and print it as the app would save it"),
    "apply": (_apply, "apply the actions on standard input, one JSON object a line"),
    "merge": (_merge, "merge another copy of a table, or a hero who comes back, into a file"),
    "notebook": (_notebook, "import notes in Markdown, or export the notebook"),
    "odds": (_odds, "print the exact chance of each total"),
    "plan": (_plan, "print the best chance that each amount of Fatigue can buy"),
    "export": (_export, "print a hero’s own file, or the rules, as players may get them"),
    "recap": (_recap, "print every evening’s story as Markdown"),
    "cards": (_cards, "write cards, cut-out tokens or markers to a PDF, or as pictures"),
    "sheet": (_sheet, "write hero sheets, a party overview, an aid or the notebook to a PDF"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    if arguments and arguments[0] in _COMMANDS:
        name = arguments.pop(0)
        set_up, description = _COMMANDS[name]
        parser = _Parser(prog=f"rhun {name}", description=description)
    else:
        set_up = _window
        parser = _Parser(prog="rhun", description="Rhun Desktop. Opens the window.")
        parser.formatter_class = argparse.RawDescriptionHelpFormatter
        parser.epilog = "commands:\n" + "\n".join(
            f"  rhun {name:8} {about}" for name, (_, about) in _COMMANDS.items()
        )
    try:
        run = set_up(parser)
        # FILE is optional there, and a plain parse would skip it if a flag came before OUT.pdf.
        return run((parser.parse_intermixed_args if set_up is _sheet else parser.parse_args)(arguments))
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        report_fatal(error, window=set_up is _window)
        return 1
