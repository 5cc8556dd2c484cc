"""`rhun cards` and `rhun sheet`. Neither needs a display."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLoggingCategory
from PySide6.QtWidgets import QApplication

from rhun_desktop import FileError, Refusal
from rhun_desktop.model.fields import fold
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.table import Table
from rhun_desktop.storage.album import album_of
from rhun_desktop.storage.reading import read
from rhun_ui.control.settings import MOST_OFFSET, Layout, PrintSetup
from rhun_ui.control.trouble import complain
from rhun_ui.printing.cards import cutouts
from rhun_ui.printing.page import output
from rhun_ui.printing.page.paper import LAYOUTS, MOST_COPIES, MOST_OF_A_KIND, NO_OFFSET, PAPERS
from rhun_ui.printing.page.pictures import deck_numbers
from rhun_ui.printing.page.pieces import SHAPES
from rhun_ui.printing.request import (
    Request,
    make_pictures,
    make_pieces,
    make_printout,
    printable,
    usual_counts,
)

Subcommand = Callable[[Namespace], int]


def cards(parser: ArgumentParser) -> Subcommand:
    _add_common(parser)
    add = parser.add_argument
    add("--table", type=Path, metavar="FILE", help="use this table's house rules and custom tokens")
    add(
        "--layout",
        type=fold,
        choices=(*LAYOUTS, "deck"),
        help="the edge that the printer flips on; or both sides by hand, one side to fold over, only the "
        "fronts, or one face a page for a print shop (default: duplex-long). With --images: shop adds "
        "bleed, and deck makes sheets for Tabletop Simulator",
    )
    add("--images", action="store_true", help="write a PNG of each face into the folder OUT instead of a PDF")
    add("--shape", type=fold, choices=SHAPES, help="with --tokens or --markers (default: round)")
    add(
        "--offset",
        nargs=2,
        default=(0.0, 0.0),
        type=partial(_millimetres, -MOST_OFFSET, MOST_OFFSET),
        metavar=("RIGHT", "DOWN"),
        help="move the backs by this many mm, as read from the calibration page",
    )
    add("--only", type=_only, metavar="ID[=N],...", help="which cards or tokens, and how many: dalo=3,link")
    add("--copies", type=partial(_count, MOST_COPIES), metavar="N", help="print everything N times")
    parser.set_defaults(kind="cards")
    instead = partial(parser.add_mutually_exclusive_group().add_argument, dest="kind", action="store_const")
    instead("--tokens", const="tokens", help="tokens to cut out instead of cards: a full set")
    instead("--markers", const="markers", help="markers for Redraws, counters and time instead")
    instead("--abilities", const="abilities", help="with --table: a card for each ability of its heroes")
    instead("--blank-abilities", const="blank_cards", help="ability cards to fill in by hand instead")
    instead("--calibration", const="calibration", help="the page that measures --offset instead of cards")
    add("--secrets", action="store_true", help="with --table: also the tokens that only hidden bags hold")
    add("--hero", metavar="ID", help="with --table, and --tokens or --abilities: only this hero's")
    add(
        "--token-size",
        type=partial(_millimetres, cutouts.SMALLEST_DIAMETER, cutouts.LARGEST_DIAMETER),
        metavar="MM",
        help=f"with --tokens or --markers: their diameter (default: {cutouts.DIAMETER:g})",
    )

    def run(options: Namespace) -> int:
        _check_together(parser, options)
        table = _read(options.table, options.out)
        _start_qt()
        is_deck = options.layout == "deck"
        layout: Layout = "shop" if is_deck else options.layout or "duplex-long"
        request = Request(
            "bag" if options.kind == "tokens" and options.hero is not None else options.kind,
            PrintSetup(options.paper, layout, tuple(options.offset), options.ink_saving),
            hero_id=_hero_id(table, options.hero),
            counts=_counts(parser, options, table),
            copies=options.copies or 1,
            diameter=options.token_size or cutouts.DIAMETER,
            shape=options.shape or "round",
            deck=is_deck,
            secrets=options.secrets,
        )
        if options.images:
            list(output.write_pictures(make_pictures(request, table), options.out))
            if is_deck:
                print(deck_numbers(make_pieces(request, table)))
            return 0
        return _write(request, table, options.out)

    return run


def sheet(parser: ArgumentParser) -> Subcommand:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the table")
    _add_common(parser)
    parser.set_defaults(kind="sheets")
    group = parser.add_mutually_exclusive_group()
    instead = partial(group.add_argument, dest="kind", action="store_const")
    group.add_argument("--hero", metavar="ID", help="only this hero's sheet")
    instead("--party", const="party", help="a one-page overview of all the heroes instead")
    instead("--notebook", const="notebook", help="the notebook's pages and the prepared Moments instead")
    instead("--blank", const="blank", help="a sheet to fill in by hand instead; FILE is optional")
    instead("--rules-aid", const="aid", help="the rules on one page instead; FILE is optional")
    instead(
        "--time-track", const="track", help="tracks for time and the Redraw supply instead; FILE is optional"
    )

    def run(options: Namespace) -> int:
        if not options.file and options.kind not in ("blank", "aid", "track"):
            parser.error("both FILE and OUT.pdf are required")
        table = _read(options.file, options.out)
        _start_qt()
        setup = PrintSetup(options.paper, ink_saving=options.ink_saving)
        album = album_of(options.file) if options.file else Path()
        return _write(
            Request(options.kind, setup, _hero_id(table, options.hero), album=album), table, options.out
        )

    return run


def _add_common(parser: ArgumentParser) -> None:
    parser.allow_abbrev = False  # or a flag added later could break someone's script
    parser.add_argument("out", type=Path, metavar="OUT.pdf", help="the PDF to write")
    parser.add_argument("--paper", type=fold, choices=PAPERS, default="a4", help="default: a4")
    parser.add_argument("--ink-saving", action="store_true", help="line art on white")


def _millimetres(least: float, most: float, text: str) -> float:
    with suppress(ValueError):
        if least <= float(text) <= most:
            return float(text)
    raise ArgumentTypeError(f"“{text}” is not a length from {least:g} to {most:g} mm")


def _count(most: int, text: str) -> int:
    with suppress(ValueError):
        if 1 <= int(text) <= most:
            return int(text)
    raise ArgumentTypeError(f"“{text}” is not a whole number from 1 to {most}")


def _only(text: str) -> dict[str, int | None]:
    """Reads "dalo=3,link" as {"dalo": 3, "link": None}."""
    chosen: dict[str, int | None] = {}
    for item in text.split(","):
        key, has_count, count = item.partition("=")
        if fold(key) in chosen:
            raise ArgumentTypeError(f"“{key}” is named twice")
        chosen[fold(key)] = _count(MOST_OF_A_KIND, count) if has_count else None
    return chosen


def _check_together(parser: ArgumentParser, options: Namespace) -> None:
    """Refuses a flag that would change nothing: it is a mistake, and paper is not free."""
    kind = options.kind
    if kind == "abilities" and not options.table:
        parser.error("--abilities needs --table")
    if kind == "abilities" and options.only:
        parser.error("--abilities cannot go with --only")
    if options.hero is not None and not (options.table and kind in ("tokens", "abilities")):
        parser.error("--hero needs --tokens and --table, or --abilities")
    if options.hero is not None and options.only:
        parser.error("--hero prints a whole bag, so it cannot go with --only")
    if options.secrets and not options.table:
        parser.error("--secrets needs --table")
    if options.token_size and kind not in ("tokens", "markers"):
        parser.error("--token-size needs --tokens or --markers")
    if options.shape and kind not in ("tokens", "markers"):
        parser.error("--shape needs --tokens or --markers")
    if options.images and (kind == "calibration" or any(options.offset)):
        parser.error("--images cannot go with --calibration or --offset")
    if options.images and options.layout not in (None, "shop", "deck"):
        parser.error("--images takes no --layout but shop or deck")
    if options.images and options.copies and options.layout != "deck":
        parser.error("--images pictures each face once, so --copies needs --layout deck")
    if options.layout == "deck" and not options.images:
        parser.error("--layout deck needs --images")
    if kind == "calibration" and (options.only or options.copies):
        parser.error("--calibration cannot go with --only or --copies")
    if options.layout in NO_OFFSET and (kind == "calibration" or any(options.offset)):
        parser.error(
            f"--layout {options.layout} leaves no backs to line up, so it needs no --offset or --calibration"
        )


def _counts(parser: ArgumentParser, options: Namespace, table: Table) -> dict[str, int]:
    """With --only: the counts that it gives, and 0 for whatever it does not name."""
    if not options.only:
        return {}
    usual = usual_counts(options.kind, printable(table, options.secrets))
    counts = dict.fromkeys(usual, 0)
    for key, count in options.only.items():
        if key not in usual:
            parser.error(f"argument --only: there is no “{key}”; choose from {', '.join(usual)}")
        counts[key] = count or usual[key]
    return counts


def _read(path: Path | None, out: Path) -> Table:
    if not path:
        return Table(heroes=())
    with suppress(OSError):
        if out.samefile(path):
            raise FileError(out, output.IS_TABLE, "save")
    table, _, notices, *_ = read(path)
    for notice in notices:
        complain(notice)
    return table


def _hero_id(table: Table, typed: str | None) -> str | None:
    """The id that --hero names, in the table's own upper or lower case."""
    if typed is None:
        return None
    ids = [hero.id for hero in table.heroes]
    for hero_id in ids:
        if fold(hero_id) == fold(typed):
            return hero_id
    known = f"The ids are {listed(ids)}." if ids else "The table has none."
    raise Refusal(f"There is no hero with the id “{typed}”. {known}")


def _start_qt() -> None:
    if not QApplication.instance():
        # Even offscreen, a desktop's theme plugin would look for its display.
        for variable in ("QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE"):
            os.environ.pop(variable, None)
        QLoggingCategory.setFilterRules("qt.qpa.fonts.warning=false")  # macOS remarks on its own slowness
        # On Windows the offscreen platform finds no fonts, and the native one needs no screen.
        QApplication(["rhun", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    output.require_fonts()


def _write(request: Request, table: Table, path: Path) -> int:
    list(output.write_pdf(make_printout(request, table), path))
    return 0
