"""Plain helpers for the tests of the core."""

import base64
import io
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from rhun_desktop import FileError, Refusal, check
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.stamps import Copy
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions, engine
from rhun_desktop.sharing.exports import hero_alone
from rhun_desktop.table_file import TableFile
from rhun_desktop.text.diary import Diary, Selection

DOCS = Path(__file__).parents[1] / "docs"
FROZEN = Path(__file__).parent / "storage" / "version-1.rhun.json"
RHUN = [sys.executable, "-m", "rhun_ui"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files or signals")


def act(kind, /, **keys):
    """An action as the command line would read it. Ana is the hero unless another is named.

    A note is public unless `private` is given, so that a test of what leaks has something to find.
    """
    if kind == "add_note":
        keys.setdefault("private", False)
    if issubclass(engine.ACTIONS[kind], actions.HeroAction):
        keys.setdefault("hero", "ana")
    return engine.parse({"action": kind, **keys})


class Loaded:
    """Dice that give these numbers, and fail if they are asked for more."""

    def __init__(self, *numbers):
        self.numbers = list(numbers)

    def randrange(self, stop, /):
        assert self.numbers[0] < stop
        return self.numbers.pop(0)


class Game:
    """A table in play. Ana sits first, with the sheet given by keyword."""

    def __init__(self, *others, rules=None, table=None, **ana):
        heroes = [{"name": "Ana", **ana}, *others]
        self.table = Table.model_validate({"heroes": heroes, "house_rules": rules or {}, **(table or {})})
        self.dice = random.Random(1)
        self.lines = ()

    @property
    def ana(self):
        return self.table.find("ana")

    @property
    def bo(self):
        return self.table.find("bo")

    @property
    def said(self):
        return " ".join(entry.marked_text for entry in self.lines)

    @property
    def tray(self):
        return {(each.hero, each.token): each.count for each in self.table.suggestions}

    @property
    def clock(self):
        clock = self.table.clock
        return clock.day, clock.scene, clock.minor, clock.major_due

    @property
    def total(self):
        return self.ana.versatility(self.table.tokens)

    @property
    def drawn(self):
        return [drawn.token for drawn in self.ana.performance.drawn]

    @property
    def fatigue(self):
        return self.ana.counters["fatigue"]

    @property
    def seedlings(self):
        return self.ana.counters["wither_seedlings"]

    def play(self, *actions):
        self.table, self.lines, *_ = engine.play(self.table, *actions, dice=self.dice)
        return self

    def do(self, kind, /, **keys):
        return self.play(act(kind, **keys))

    def perform(self, pathway, *tokens, **keys):
        self.do("begin_performance", pathway=pathway, **keys)
        return self.play(*(act("draw", token=token) for token in tokens))

    def fail(self, stage, hero="ana"):
        self.do("begin_performance", hero=hero, pathway="lore", stage=stage)
        return self.do("finish_performance", hero=hero, outcome="failure")

    def major_time(self):
        return self.play(*[act("advance_time")] * 3, act("resolve_major_time"))

    def refuses(self, why, kind, /, liftable=False, **keys):
        action = act(kind, **keys)
        with pytest.raises(Refusal, match=why) as refused:
            self.play(action)
        assert refused.value.liftable == liftable
        assert engine.refusal(self.table, action).reason == refused.value.reason
        return self


def file_text(*heroes, **table):
    value = {"format": "rhun", "version": 4, "heroes": list(heroes) or [{"name": "Ana"}], **table}
    return json.dumps(value, indent=2)


def picture(width, height=1, kind="PNG", size=0):
    """In base64, red on the left half and blue on the right, and padded to `size` bytes."""
    image = Image.new("RGB", (width, height), "red")
    image.paste("blue", (width // 2, 0, width, height))
    image.save(data := io.BytesIO(), kind)
    return base64.b64encode(data.getvalue().ljust(size, b"\0")).decode()


def why_unreadable(path, content):
    """The cause that is given for a bad file, whose message must name it and which must be left alone."""
    data = content if isinstance(content, bytes) else content.encode()
    path.write_bytes(data)
    with pytest.raises(FileError) as refused:
        check(path)
    assert str(path) in str(refused.value)
    assert "\n" not in str(refused.value)
    assert path.read_bytes() == data
    return refused.value.cause


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, **options)


def created(table, path=None, journal=None):
    """A new table and its file, which is not written yet."""
    return TableFile.create(Copy(table, journal or Journal()), path)


def opened(path):
    """As the window opens it, with the kept Undo."""
    table_file = TableFile.open(path)
    table_file.catch_up()
    return table_file


def reopened(table_file):
    table_file.save()
    return opened(table_file.path)


def versions(table_file):
    """Each that the history has for the file, newest first, after the reason why it is kept."""
    history = table_file.recorder.history
    return [(state.reason, history.load(state.id)) for state in table_file.recorder.timeline()]


def exported(table, hero="ana"):
    """The table of one that an export holds."""
    return hero_alone(Copy(table, Journal()), hero).table


def notes(document):
    return [line.text for line in document.journal if line.mark == "note"]


def note_id(document, text):
    return next(line.id for line in document.journal if line.text == text)


def story(document):
    return [line.text for line in Diary(document.journal).lines(Selection(bookkeeping=False))]
