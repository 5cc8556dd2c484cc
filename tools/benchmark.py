"""Measure the app against its speed targets: `python -m tools.benchmark`. It needs Linux.

Each ratio's two sides are measured in turn in this one run. The exit status is 1 if a target is missed.
Name parts, such as `crowded`, to run only those.
"""

import gc
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

import icepool
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QSpinBox

from rhun_desktop.model.evenings import EveningName
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.notebook import PreparedMoment, StageTerms
from rhun_desktop.model.stamps import Copy
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import BUILT_IN
from rhun_desktop.model.words import PATHWAYS
from rhun_desktop.rules import actions as a
from rhun_desktop.rules import odds
from rhun_desktop.rules.engine import play
from rhun_desktop.rules.planner import plan
from rhun_desktop.sharing.exports import hero_alone, notes_about
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage import archive
from rhun_desktop.storage.writing import encode
from rhun_desktop.text.place import Place
from rhun_ui.app.launch import start_qt
from rhun_ui.app.window import Window
from rhun_ui.control.settings import Settings
from rhun_ui.panels.sheet.menus import open_plan
from rhun_ui.widgets.token_button import TokenButton
from tools.campaign_speed import large_tables, many_evenings
from tools.launch_speed import launches, to_the_pixels
from tools.measuring import (
    WITH_BYTECODE,
    Figure,
    frames,
    journal_of,
    put_away,
    repainted,
    settled,
    slow_end,
    some_action,
    timed,
)
from tools.notebook_speed import heavy_pages, notebooks
from tools.stage import every_feature, open_on, saved, six_heroes, wait

ACTIONS, ROUNDS, REPEATS = 200, 3, 15


def long_journals(folder: Path) -> Iterator[Figure]:
    table = every_feature()

    def exporting(journal: Journal, _: Journal) -> None:
        view = players_view(table, journal)
        encode(*hero_alone(Copy(table, journal), "maren", {note.id for note in notes_about(view, ["maren"])}))

    def archiving(journal: Journal, _: Journal) -> None:
        archive.move_oldest_days(journal, len(journal) // 5, table, folder / "archived.rhun.json")

    def comparing(journal: Journal, unrelated: Journal) -> None:
        journal.joined(unrelated)

    sizes = [(journal_of(lines), journal_of(lines, "else")) for lines in (7_500, 75_000)]
    gc.freeze()  # as the app does with what it has read at the start
    for work in (exporting, archiving, comparing):
        runs = [[timed(work, *journals) for journals in sizes] for _ in range(5)]
        short, long = (median(side) for side in zip(*runs, strict=True))
        yield Figure(f"{work.__name__.title()} a journal of 75,000 lines", long, " ms", 2000)
        yield Figure("  against 7,500", long / short, "×", 15)


def latencies(file: Path, hero_id: str | None) -> list[float]:
    window, page, controller = open_on(file)
    page.show_hero(hero_id)
    settled(window)
    gc.freeze()
    dice, times = random.Random(1), []
    for _ in range(ACTIONS):
        times.append(timed(repainted, controller.dispatch, some_action(controller.table, dice, hero_id)))
        wait(12)  # autosave and animations run, as they would between clicks
    put_away(window)
    return times


def responses(folder: Path) -> Iterator[Figure]:
    journal, file = journal_of(50_000), folder / "six.rhun.json"
    cases = ((None, None), (journal, None), (None, "maren"))
    runs = [
        [latencies(saved(file, every_feature(), lines), hero) for lines, hero in cases] for _ in range(ROUNDS)
    ]
    table, long, hero = ([each for run in runs for each in run[case]] for case in range(3))
    for where, times in (("at the table of six", table), ("in one hero’s view", hero)):
        yield Figure(f"An action {where}, median", median(times), " ms", 16)
        yield Figure("  95th percentile", slow_end(times), " ms", 50)
    ratio = slow_end(long) / slow_end(table)
    yield Figure(
        "The table with 50,000 journal lines, against none", ratio, "×", 1.5, f"{slow_end(long):.1f} ms"
    )


def stories(folder: Path) -> Iterator[Figure]:
    """One hero's view, with the story beside the game."""
    long, scattered = journal_of(50_000), journal_of(50_000, evening=10)
    names = tuple(EveningName(at=line.at, name=line.id) for line in scattered.lines[::10] if line.at)
    for what, table, journal in (
        ("50,000 lines", every_feature(), long),
        ("5,000 named evenings", every_feature().but(evenings=names), scattered),
    ):
        times = latencies(saved(folder / "story.rhun.json", table, journal), "maren")
        yield Figure(f"An action beside the story, with {what}, median", median(times), " ms", 16)
        yield Figure("  95th percentile", slow_end(times), " ms", 50)


def first_hero(_: Path) -> Iterator[Figure]:
    """Each in a new process, a second after the table has appeared."""
    command = [sys.executable, "-m", "tools.first_hero"]
    environment = os.environ | WITH_BYTECODE
    times = [float(subprocess.check_output(command, env=environment)) for _ in range(REPEATS + 1)][1:]
    yield Figure("Opening a hero for the first time", median(times), " ms", 150)


def forty_tokens(heroes: int = 1, random_face: bool = False) -> Table:
    """Custom tokens that all differ, in the bags of heroes that differ too."""
    tokens = [
        {
            "id": f"t{n}",
            "name": f"Token {n}",
            "worth": n % 5,
            "pathways": [PATHWAYS[n % 7]],
            "back_worth": n // 5 - 2,
        }
        for n in range(40)
    ]
    bag = {f"t{n}": 1 for n in range(40)}
    party = [
        {
            "id": f"h{n}",
            "name": f"Hero {n}",
            "bag": bag | {"potential": 30 + n},
            "conviction": 9,
            "redraws": 9,
        }
        for n in range(heroes)
    ]
    rules = {"custom_tokens": tokens, "house_rules": {"random_face": random_face}}
    return Table.model_validate({**rules, "heroes": party, "moment": {"target": 7, "draws": 3}})


def choices(folder: Path) -> Iterator[Figure]:
    """Every figure that a player is shown before a choice."""
    for faces, random_face in (("", False), (", on random faces", True)):
        times = latencies(saved(folder / "forty.rhun.json", forty_tokens(1, random_face)), "h0")
        yield Figure(f"An action with 40 custom tokens{faces}, median", median(times), " ms", 16)
        yield Figure("  95th percentile", slow_end(times), " ms", 50)


def preparing(folder: Path) -> Iterator[Figure]:
    """Each key asks for other chances, of six heroes with 40 custom tokens on random faces."""
    moment = PreparedMoment(name="Ford", terms={"prepare": StageTerms(target=9, draws=1)})
    table = play(forty_tokens(6, random_face=True), a.AddPrepared(moment=moment)).table
    window, _, controller = open_on(saved(folder / "preparing.rhun.json", table))
    controller.sought.emit(Place("prepared", controller.table.prepared[0].id), "")
    wait(600)
    spin = next(
        each for each in window.findChildren(QSpinBox) if each.accessibleName() == "Tokens in Prepare"
    )
    waits = []
    for _ in range(19):
        waits += [timed(repainted, QTest.keyClick, spin, Qt.Key.Key_Up), *frames(400)]
    assert controller.table.prepared[0].terms["prepare"].draws == 20
    yield Figure("The longest wait while a stage’s chances are counted", max(waits), " ms", 100)
    put_away(window)


def planning(folder: Path) -> Iterator[Figure]:
    """The large hero has a token worth having at each of the four prices, which is the most work."""
    usual = six_heroes()
    times = [timed(plan, usual, "maren", "prowess", 3, target) for target in range(2, 7)]
    yield Figure("A usual hero’s plan", max(times), " ms", 50)
    tokens = [
        {"id": f"t{n}", "name": f"Token {n}", "worth": n % 4 + 1 - n // 20, "pathways": [PATHWAYS[n % 4]]}
        for n in range(40)
    ]
    training = dict(zip(PATHWAYS, ("master", "adept", "trained", "untrained"), strict=False))
    hero = {"id": "h0", "name": "Hero", "bag": {"potential": 60}, "training": training}
    large = Table.model_validate(
        {"heroes": [hero], "custom_tokens": tokens, "moment": {"target": 9, "draws": 3}}
    )
    for draws, target in ((3, 9), (6, 16)):
        took = timed(plan, large, "h0", "divinity", draws, target)
        yield Figure(f"A plan with 60 Potential and 40 custom tokens, {draws} draws", took, " ms", 2000)
    window, page, controller = open_on(saved(folder / "planning.rhun.json", large))
    controller.replan(large.heroes[0], pathway="divinity")
    wait(600)
    open_plan(page, controller, large.heroes[0])
    wait(50)
    yield Figure("  The window’s longest wait meanwhile", max(frames(2000)), " ms", 100)
    put_away(window)


def expiring(heroes: int) -> Table:
    """Each hero has 40 suggestions waiting."""
    tokens = [{"id": f"t{n}", "name": f"Token {n}", "expires": "scene_end"} for n in range(40)]
    party = [{"name": f"Hero {n}", "bag": {f"t{n}": 2 for n in range(40)}} for n in range(heroes)]
    return play(Table.model_validate({"heroes": party, "custom_tokens": tokens}), a.EndScene()).table


def returning_all(file: Path) -> float:
    window, page, controller = open_on(file)
    page.show_beside("Waiting")
    wait(300)
    button = next(each for each in window.findChildren(QPushButton) if each.text().startswith("Return all"))
    took = timed(repainted, button.click)
    assert not controller.table.suggestions
    put_away(window)
    return took


def heavy_moments(folder: Path) -> Iterator[Figure]:
    file = saved(folder / "heavy.rhun.json", every_feature(), journal_of(50_000))
    rests, endings, draws, openings = [], [], [], []
    for _ in range(REPEATS):  # each is the first in its window
        window, _, controller = open_on(saved(folder / "rest.rhun.json", every_feature()))
        wait(600)
        rests.append(timed(repainted, controller.dispatch, a.FullRest()))
        endings.append(timed(repainted, controller.dispatch, a.EndMoment()))
        put_away(window)
    yield Figure("A Full Rest for six", median(rests), " ms", 100)
    yield Figure("A Moment’s end", median(endings), " ms", 100)
    window, page, controller = open_on(file)
    for hero in (None, "maren") * (REPEATS // 2):
        page.show_hero(hero)
        wait(500)
        drawing = a.BeginPerformance(hero="maren", pathway="prowess"), a.Draw(hero="maren", count=3)
        repainted(controller.dispatch, *drawing)
        draws.append(max(frames(1000)))
        controller.undo()
    slowest = max(median(draws[::2]), median(draws[1::2]))
    yield Figure("The slowest frame of a draw", slowest, " ms", 16)
    for _ in range(REPEATS):
        openings.append(timed(opened, window))
        window.side.toggle_journal()
        wait(100)
    yield Figure(
        "Opening the diary at 50,000 lines", median(openings), " ms", 250, f"the first: {openings[0]:.0f} ms"
    )
    put_away(window)
    few, many = (
        median(
            returning_all(saved(folder / f"{heroes}-{n}.rhun.json", expiring(heroes))) for n in range(ROUNDS)
        )
        for heroes in (3, 30)
    )
    yield Figure(
        "Return all for 1,200 suggestions, against 120", many / few, "×", 15, f"{many:.0f} / {few:.0f} ms"
    )


def crowded(folder: Path) -> Iterator[Figure]:
    abilities = [
        {"name": f"Ability {n}", "spends": {"order": 1}, "text": "Hold the line."} for n in range(60)
    ]
    items = [{"name": f"Item {n}", "count": 2} for n in range(100)]
    party = [{"id": f"h{n}", "name": f"Hero {n}", "abilities": abilities, "items": items} for n in range(30)]
    sheets, themes = [], []
    for _ in range(ROUNDS):
        table = Table.model_validate({"heroes": party})
        window, page, _controller = open_on(
            saved(folder / "crowded.rhun.json", table), Settings(theme="dark")
        )
        settled(window)
        sheets.append(timed(repainted, page.show_hero, "h0", "Sheet"))
        wait(300)
        themes.append(timed(repainted, lighten, window))
        put_away(window)
    yield Figure("Opening a Sheet of 60 abilities and 100 items", median(sheets), " ms", 1000)
    yield Figure("Changing the theme there, with 30 such heroes", median(themes), " ms", 1000)


def lighten(window: Window) -> None:
    window.look.change(theme="light")
    wait(0)


def opened(window: Window) -> None:
    window.side.toggle_journal()
    assert window.side.journal
    while not window.side.journal.windowHandle().isExposed():  # Qt paints a window as it is exposed
        QApplication.processEvents()


class _TimerCount(QObject):
    count = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Qt tidies its own pixmap cache every 30 seconds, whatever the app does.
        self.count += event.type() == QEvent.Type.Timer and watched.metaObject().className() != "QPMCache"
        return False


def one_window(folder: Path) -> Iterator[Figure]:
    table = every_feature()
    table = play(table, a.SetBag(hero="maren", bag=dict.fromkeys(BUILT_IN, 15) | {"potential": 20})).table
    window, page, controller = open_on(saved(folder / "big.rhun.json", table), Settings())
    page.show_hero("maren")
    wait(100)
    assert page.hero_view and page.hero_view.play
    token = page.hero_view.play.bag.findChildren(TokenButton)[0]
    frames = [timed(repainted, token.set_turn, step % 25 / 25) for step in range(500)]
    token.set_turn(1)
    yield Figure(
        "A frame of a flip among 200 tokens, 95th percentile", quantiles(frames, n=20)[-1], " ms", 16
    )

    page.show_hero(None)
    dice, before = random.Random(2), resident()
    for _ in range(10_000):
        repainted(controller.dispatch, some_action(controller.table, dice, None))
        wait(0)
    yield Figure("Memory added by 10,000 actions", resident() - before, " MB", 50)

    wait(1500)
    timers, app = _TimerCount(), QApplication.instance()
    assert app
    app.installEventFilter(timers)
    wait(3000)
    app.removeEventFilter(timers)
    yield Figure("Timer events in 3 idle seconds", timers.count - 1, "", 0)  # less the one that ends the wait
    put_away(window)


def resident() -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 2**10


def counting(_: Path) -> Iterator[Figure]:
    table = six_heroes()

    def ours(bag: dict[str, int], draws: int) -> object:
        odds.count_hands.cache_clear()
        return odds.totals(table, bag, "threads", draws)

    def theirs(bag: dict[str, int]) -> object:
        worths = [table.tokens[token].versatility("threads") for token in bag]
        deal = icepool.Deck(worths, times=list(bag.values())).deal(6)
        # A new evaluator, because the one behind deal.sum() remembers its answers.
        return icepool.evaluator.SumEvaluator().evaluate(deal).probabilities()

    bag = dict.fromkeys(table.tokens, 3) | {"potential": 24}
    pairs = [(timed(ours, bag, 6), timed(theirs, bag)) for _ in range(300)]
    mine, other = (median(side) for side in zip(*pairs, strict=True))
    yield Figure(
        "Odds for 6 of 60, against icepool", other / mine, "× faster", 5, f"{mine:.3f} / {other:.2f} ms", True
    )
    table = table.but(house_rules=table.house_rules.but(random_face=True))
    largest = dict.fromkeys(table.tokens, 38) | {"potential": 44}
    yield Figure(
        "Odds for 20 of 500, on random faces", median(timed(ours, largest, 20) for _ in range(20)), " ms", 16
    )


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        os.environ["RHUN_HOME"], folder, missed = name, Path(name), False
        app = start_qt()
        print(f"Platform: {app.platformName()}")
        # one_window comes early, or memory that the others leave would hide its growth.
        parts = (
            launches,
            to_the_pixels,
            one_window,
            long_journals,
            responses,
            stories,
            first_hero,
            choices,
            preparing,
            planning,
            notebooks,
            heavy_pages,
            heavy_moments,
            crowded,
            counting,
            large_tables,
            many_evenings,
        )
        for part in (each(folder) for each in parts if each.__name__ in sys.argv[1:] or not sys.argv[1:]):
            for what, value, unit, must, detail, at_least in part:
                met = must is None or (value >= must if at_least else value <= must)
                verdict = "" if must is None else f"{'meets' if met else 'MISSES'} {must:g}"
                missed |= not met
                print(f"{what:58} {f'{value:.2f}{unit}':14} {verdict:10} {detail}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
