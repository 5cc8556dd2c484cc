"""`rhun cards` and `rhun sheet`. Neither needs a display."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QLoggingCategory
from PySide6.QtWidgets import QApplication

from rhun_desktop import FileError, Refusal
from rhun_desktop.model.fields import fold
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Table
from rhun_desktop.rules.secrets import public
from rhun_desktop.storage.reading import read
from rhun_ui.control.trouble import complain
from rhun_ui.printing.cards import cutouts
from rhun_ui.printing.cards.ability_cards import ability_sheets
from rhun_ui.printing.cards.deck import card_sheets, deck
from rhun_ui.printing.page import output
from rhun_ui.printing.page.calibration import calibration_sheet
from rhun_ui.printing.page.paper import (
    LAYOUTS,
    MOST_COPIES,
    MOST_OF_A_KIND,
    MOST_OFFSET,
    ONE_SIDED,
    PAPERS,
    Printout,
    Setup,
)
from rhun_ui.printing.sheets.hero_sheet import blank_sheet, hero_sheets
from rhun_ui.printing.sheets.party import party_overview
from rhun_ui.printing.sheets.rules_aid import rules_aid

Run = Callable[[Namespace], int]
Number = TypeVar("Number", int, float)


def cards(parser: ArgumentParser) -> Run:
    _add_common(parser)
    add = parser.add_argument
    add("--table", type=Path, metavar="FILE", help="use this table's house rules and custom tokens")
    add(
        "--layout",
        type=fold,
        choices=LAYOUTS,
        default="duplex-long",
        help="the edge that the printer flips on; or both sides by hand, one side to fold over, or only the "
        "fronts (default: duplex-long)",
    )
    add(
        "--offset",
        nargs=2,
        type=_millimetres(-MOST_OFFSET, MOST_OFFSET),
        metavar=("RIGHT", "DOWN"),
        help="move the backs by this many mm, as read from the calibration page",
    )
    add("--only", type=_choice, metavar="ID[=N],...", help="which cards or tokens, and how many: dalo=3,link")
    add("--copies", type=_whole(1, MOST_COPIES), metavar="N", help="print everything N times")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--tokens", action="store_true", help="tokens to cut out instead of cards: a full set")
    instead("--markers", action="store_true", help="Redraw and Seedling markers instead of cards")
    instead("--abilities", action="store_true", help="with --table: a card for each ability of its heroes")
    instead("--calibration", action="store_true", help="the page that measures --offset instead of cards")
    add("--secrets", action="store_true", help="with --table: also the tokens that only hidden bags hold")
    add("--hero", metavar="ID", help="with --table, and --tokens or --abilities: only this hero's")
    add(
        "--token-size",
        type=_millimetres(cutouts.SMALLEST_DIAMETER, cutouts.LARGEST_DIAMETER),
        metavar="MM",
        help=f"with --tokens or --markers: their diameter (default: {cutouts.DIAMETER:g})",
    )

    def run(options: Namespace) -> int:
        _check_together(parser, options)
        table = _read(options.table, options.out, options.secrets) if options.table else Table(heroes=())
        right, down = options.offset or (0.0, 0.0)
        setup = Setup(options.paper, options.layout, (right, down), options.ink_saving)
        _start_qt()
        if options.calibration:
            return _write(calibration_sheet(setup), options.out)
        if options.abilities:
            heroes = _heroes(table, options.hero)
            return _write(ability_sheets(table, heroes, options.copies or 1, setup), options.out)
        if options.markers:
            counts = cutouts.markers(table)
        else:
            counts = cutouts.full_set(table) if options.tokens else dict.fromkeys(deck(table), 1)
        if options.hero is not None:
            counts = _heroes(table, options.hero)[0].bag
        if options.only:
            _check_ids(parser, options.only, counts)
            counts = {key: counts[key] if count is None else count for key, count in options.only.items()}
        counts = {key: count * (options.copies or 1) for key, count in counts.items()}
        diameter = options.token_size or cutouts.DIAMETER
        if options.markers:
            return _write(cutouts.marker_sheets(counts, diameter, setup), options.out)
        if options.tokens:
            return _write(cutouts.token_sheets(table, counts, diameter, setup), options.out)
        return _write(card_sheets(table, counts, setup), options.out)

    return run


def sheet(parser: ArgumentParser) -> Run:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the table")
    _add_common(parser)
    which = parser.add_mutually_exclusive_group().add_argument
    which("--hero", metavar="ID", help="only this hero's sheet")
    which("--party", action="store_true", help="a one-page overview of all the heroes instead")
    which("--blank", action="store_true", help="a sheet to fill in by hand instead; FILE is optional")
    which("--rules-aid", action="store_true", help="the rules on one page instead; FILE is optional")

    def run(options: Namespace) -> int:
        if not (options.file or options.blank or options.rules_aid):
            parser.error("both FILE and OUT.pdf are required")
        table = _read(options.file, options.out) if options.file else Table(heroes=())
        setup = Setup(options.paper, ink_saving=options.ink_saving)
        _start_qt()
        if options.party:
            return _write(party_overview(table, setup), options.out)
        if options.blank or options.rules_aid:
            return _write((blank_sheet if options.blank else rules_aid)(table, setup), options.out)
        return _write(hero_sheets(table, _heroes(table, options.hero), setup), options.out)

    return run


def _add_common(parser: ArgumentParser) -> None:
    parser.allow_abbrev = False  # or a flag added later could break someone's script
    parser.add_argument("out", type=Path, metavar="OUT.pdf", help="the PDF to write")
    parser.add_argument("--paper", type=fold, choices=PAPERS, default="a4", help="default: a4")
    parser.add_argument("--ink-saving", action="store_true", help="line art on white")


def _between(
    least: float, most: float, read_number: Callable[[str], Number], what: str
) -> Callable[[str], Number]:
    def parse(text: str) -> Number:
        with suppress(ValueError):
            if least <= (value := read_number(text)) <= most:
                return value
        raise ArgumentTypeError(f"“{text}” is not {what.format(f'from {least:g} to {most:g}')}")

    return parse


def _millimetres(least: float, most: float) -> Callable[[str], float]:
    return _between(least, most, float, "a length {} mm")


def _whole(least: int, most: int) -> Callable[[str], int]:
    return _between(least, most, int, "a whole number {}")


def _choice(text: str) -> dict[str, int | None]:
    chosen: dict[str, int | None] = {}
    for item in text.split(","):
        key, has_count, count = item.partition("=")
        if fold(key) in chosen:
            raise ArgumentTypeError(f"“{key}” is named twice")
        chosen[fold(key)] = _whole(1, MOST_OF_A_KIND)(count) if has_count else None
    return chosen


def _check_together(parser: ArgumentParser, options: Namespace) -> None:
    """A flag that would change nothing is a mistake, and paper is not free."""
    hero = options.hero is not None
    one_sided = options.layout in ONE_SIDED
    mistakes = {
        "--abilities needs --table": options.abilities and not options.table,
        "--abilities cannot go with --only": options.abilities and options.only,
        "--hero needs --tokens and --table, or --abilities": hero
        and not (options.abilities or (options.tokens and options.table)),
        "--hero prints a whole bag, so it cannot go with --only": hero and options.only,
        "--secrets needs --table": options.secrets and not options.table,
        "--token-size needs --tokens or --markers": options.token_size
        and not (options.tokens or options.markers),
        "--calibration cannot go with --only or --copies": options.calibration
        and (options.only or options.copies),
        f"--layout {options.layout} prints on one side, so it needs no --offset or --calibration": one_sided
        and (options.calibration or any(options.offset or ())),
    }
    for message, made in mistakes.items():
        if made:
            parser.error(message)


def _check_ids(parser: ArgumentParser, chosen: Collection[str], known: Collection[str]) -> None:
    for key in chosen:
        if key not in known:
            parser.error(f"argument --only: there is no “{key}”; choose from {', '.join(known)}")


def _read(path: Path, out: Path, secrets: bool = False) -> Table:
    with suppress(OSError):
        if out.samefile(path):
            raise FileError(out, output.IS_TABLE, "save")
    table, _, notices, _ = read(path)
    for notice in notices:
        complain(notice)
    return table if secrets else public(table)


def _heroes(table: Table, hero_id: str | None) -> Sequence[Hero]:
    if hero_id is None:
        return table.heroes
    for hero in table.heroes:
        if fold(hero.id) == fold(hero_id):
            return (hero,)
    known = (
        f"The ids are {listed(hero.id for hero in table.heroes)}." if table.heroes else "The table has none."
    )
    raise Refusal(f"There is no hero with the id “{hero_id}”. {known}")


def _start_qt() -> None:
    if not QApplication.instance():
        # A desktop's theme plugin would look for its display even so.
        for variable in ("QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE"):
            os.environ.pop(variable, None)
        QLoggingCategory.setFilterRules("qt.qpa.fonts.warning=false")  # macOS remarks on its own slowness
        # On Windows the offscreen platform finds no fonts, and the native one needs no screen.
        QApplication(["rhun", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    output.require_fonts()


def _write(printout: Printout, path: Path) -> int:
    for _ in output.write_pdf(printout, path):
        pass
    return 0
