"""What the parts of the benchmark share."""

import random
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import cycle
from statistics import quantiles
from typing import NamedTuple

from PySide6.QtWidgets import QApplication

from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Facts, Line
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import PATHWAYS, STAGES
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.engine import refusal
from rhun_ui.app.window import Window
from tools.stage import wait

# An installed app has its bytecode, so let a first, uncounted launch write it.
WITH_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    must: float | None
    detail: str = ""
    at_least: bool = False


def journal_of(lines: int, name: str = "ours", evening: int = 200) -> Journal:
    """Evenings of so many lines: draws and their results, with a note, and an Undo, now and then."""
    drawn = Facts(pathway="prowess", tokens=("momentum", "potential", "dalo"), total=3, outcome="success")
    draw = Line(text="Maren Ash draws Momentum (2), Potential (0) and Dalo (1): 3 Versatility.", kind="draw")
    result = Line(text="Maren Ash succeeds with 3 Versatility.", kind="finish_performance", facts=drawn)
    note = Line(text="The ferry leaves at dawn, and the miller knows it.", kind="add_note", mark="note")
    usual = [draw, draw, draw, result] * 4 + [note, draw, Line(text="An earlier step.", mark="undone"), draw]
    journal = Journal()
    for number, entry in zip(range(lines), cycle(usual)):
        day = number // evening
        at = datetime(2020, 1, 1, 19, tzinfo=UTC) + timedelta(days=7 * day, minutes=number % evening)
        undone = journal[-1].id if entry.mark == "undone" else ""
        line = entry.but(id=f"{name}{number:08}", day=1 + day, heroes=("maren",), at=at, retraces=undone)
        journal.lines.append(line)
    return journal


def timed(step: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    step(*arguments)
    return (time.perf_counter() - start) * 1000


def repainted(step: Callable[..., object], *arguments: object) -> None:
    step(*arguments)
    for _ in range(3):  # layouts ask for paints, and paints can ask for layouts
        QApplication.sendPostedEvents()


def some_action(table: Table, dice: random.Random, hero_id: str | None) -> a.Action:
    """A legal action, in something like the mix of an evening."""
    while True:
        hero = hero_id or dice.choice(table.heroes).id
        token = dice.choice(list(table.tokens))
        options: list[a.Action] = [
            a.Gain(hero=hero, token=token),
            a.Spend(hero=hero, token=token),
            a.BeginPerformance(hero=hero, pathway=dice.choice(PATHWAYS), stage="advance", target=4, draws=3),
            a.Draw(hero=hero),
            a.Redraw(hero=hero, slot=0),
            a.FinishPerformance(hero=hero, outcome="failure"),
            a.AwardRedraw(hero=hero),
            a.SetCounter(hero=hero, counter="wear", value=dice.randrange(9)),
            a.ResolveMajorTime(),
            *(a.UseAbility(hero=hero, ability=each.name) for each in hero_at(table, hero).abilities[:1]),
            dice.choice(
                [
                    a.DrawFrom(bag="world"),
                    a.PutBack(bag="world"),
                    a.AddNote(text="Smoke.", private=True),
                    a.SetMoment(stage=dice.choice(STAGES)),
                ]
            ),
            dice.choice([a.AdvanceTime()] * 3 + [a.EndScene(), a.FullRest(), a.EstablishLink(hero=hero)]),
            *(a.Settle(hero=each.hero, token=each.token, choice="return") for each in table.suggestions[:1]),
        ]
        if not refusal(table, action := dice.choice(options)):
            return action


def slow_end(times: list[float]) -> float:
    """The 95th percentile."""
    return quantiles(times, n=20)[-1]


def frames(milliseconds: int) -> list[float]:
    """How long the window works in each pass of its event loop, apart from any wait."""
    passes, end = [], time.perf_counter() + milliseconds / 1000
    while time.perf_counter() < end:
        passes.append(timed(repainted, QApplication.processEvents))
        time.sleep(0.004)
    return passes


def put_away(window: Window) -> None:
    """Deleted too, or a later change of theme would be timed restyling it."""
    window.close()
    window.deleteLater()


def settled(window: Window) -> None:
    """Until the history has taken in the file, which it does once."""
    wait(600)
    if saver := window.current.saver:
        saver.wait()
