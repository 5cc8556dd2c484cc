"""Three copies of a table and a guest do anything at all, with wrong clocks, stale copies and Undo."""

import os
import random
import re
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count, permutations
from pathlib import Path

import pytest

from rhun_desktop import Refusal
from rhun_desktop.document import Document
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.rows import rows_of
from rhun_desktop.model.stamps import Copy, completed
from rhun_desktop.rules.merge import merged
from rhun_desktop.sharing.exports import hero_alone
from rhun_desktop.sharing.meeting import met
from rhun_desktop.storage.reading import parse
from rhun_desktop.storage.writing import encode
from tests.random_play import some_action, some_game
from tests.sharing.ways_out import ways_out
from tests.support import act

WORD = re.compile(r"(?:open|hush)\d+x")


def through_a_file(copy):
    """Which also proves that the table is valid."""
    return completed(parse(encode(*copy), Path("copy")).copy)


def words_in(copy):
    return set(WORD.findall(encode(copy.table, copy.journal).decode()))


def words_by_row(copy):
    return {(key, word) for key, row in rows_of(copy.table).items() for word in WORD.findall(str(row))}


class World:
    def __init__(self, seed, monkeypatch):
        self.pick = pick = random.Random(seed)
        self.now = 1_800_000_000
        self.skew = 0
        world = self

        class Clock(datetime):
            @classmethod
            def now(cls, zone=None):
                return datetime.fromtimestamp(world.now, zone) + timedelta(seconds=world.skew)

        monkeypatch.setattr("rhun_desktop.model.journal.datetime", Clock)
        monkeypatch.setattr("time.time_ns", lambda: (self.now + self.skew) * 10**9)
        monkeypatch.setattr("rhun_desktop.model.ids._DICE", pick)
        start = Copy(some_game(pick).table.but(id="table"), Journal())
        self.tables = [self.opened(start) for _ in range(3)]
        self.guest = self.opened(hero_alone(start, "ana"))
        self.skews = [pick.choice([0, 0, -86_400, 3_000]) for _ in range(4)]
        self.stale = [start]
        self.stale_guests = []
        self.numbers = count()
        self.written = set()  # at a table, or on the guest's hero
        self.deleted = set()

    def opened(self, copy):
        return Document(through_a_file(copy), random.Random(self.pick.random()))

    def word(self, kind):
        return f"{kind}{next(self.numbers)}x"

    def step(self):
        self.now += self.pick.randint(0, 3)
        who = self.pick.randrange(4)
        self.skew = self.skews[who]
        document = [*self.tables, self.guest][who]
        if self.pick.random() < 0.25:
            self.meet(who, document)
            return
        before = document.copy()
        with suppress(Refusal):
            self.pick.choice([self.anything] * 4 + [self.write] * 3 + [self.go_back, self.answer])(document)
        after = document.copy()
        self.deleted |= words_in(before) - words_in(after)
        # A text that is rewritten in its place may still be in a question, or in a copy of the hero.
        rewritten = words_by_row(before) - words_by_row(after)
        self.deleted |= {word for key, word in rewritten if key[0] != "questions"}
        self.written |= words_in(after) - words_in(before)
        (self.stale_guests if document is self.guest else self.stale).append(after)

    def anything(self, document):
        action = some_action(self.pick, document.table)
        leaves = action.kind in ("set_role", "add_hero", "duplicate_hero", "import_hero", "remove_hero")
        if not (leaves and document is self.guest):
            document.play(action)

    def write(self, document):
        table, pick = document.table, self.pick
        hero = pick.choice([each.id for each in table.heroes] or ["nobody"])
        notes = [line for line in document.journal if line.mark == "note"]
        note = pick.choice(notes) if notes else None
        page = pick.choice([each.id for each in table.pages] or ["none"])
        item = pick.choice([each.id for each in getattr(table.find(hero), "items", ())] or ["none"])
        own = [
            act("edit_hero", hero=hero, notes=self.word("open")),
            act("add_entry", hero=hero, list="items", entry={"name": "Lamp", "note": self.word("open")}),
            act("edit_entry", hero=hero, list="items", entry=item, changes={"note": self.word("open")}),
        ]
        keepers = [
            act("add_page", page={"title": pick.choice("ABC"), "text": self.word("hush")}),
            act("edit_page", page=page, text=self.word("hush")),
            act("add_note", text=self.word("hush"), hero=hero, private=True),
            act("add_note", text=self.word("open"), hero=hero),
            act("reword_note", note=note.id if note else "none", text=self.word("open")),
            act("reword_note", note=note.id if note else "none", private=True),
            act("delete_note", note=note.id if note else "none"),
            act("add_table_counter", counter={"name": self.word("hush"), "hidden": True}),
        ]
        document.play(pick.choice(own if document is self.guest else own + keepers))

    def go_back(self, document):
        self.pick.choice([document.undo, document.undo, document.redo])()

    def answer(self, document):
        question = self.pick.choice([None, *(each.id for each in document.table.questions)])
        document.play(act("answer", question=question, choice=self.pick.choice(["keep", "other", "both"])))

    def meet(self, who, document):
        other = self.pick.choice(self.pick.choice([self.stale, self.stale[-3:]]))
        if document is self.guest:
            if other.table.find("ana"):
                document.take_in(met(document.copy(), hero_alone(other, "ana")))
        elif self.stale_guests and self.pick.random() < 0.3:
            document.take_in(met(document.copy(), self.pick.choice(self.stale_guests)))
        else:
            other = through_a_file(other)
            one_way = merged(document.copy(), other)
            assert one_way == merged(other, document.copy())
            document.take_in(one_way)
        if who < 3 and self.pick.random() < 0.2:
            self.tables[who] = self.opened(document.copy())


@pytest.mark.parametrize("seed", range(int(os.environ.get("RHUN_MERGES", 12))))
def test_copies_that_have_met_are_equal_and_have_lost_and_leaked_nothing(seed, monkeypatch):
    world = World(seed, monkeypatch)
    for _ in range(100):
        world.step()
    first = world.tables[0]
    first.take_in(met(first.copy(), world.guest.copy()))
    for _ in range(2):
        for one, other in permutations(world.tables, 2):
            one.take_in(merged(one.copy(), other.copy()))
    assert first.copy() == world.tables[1].copy() == world.tables[2].copy() == through_a_file(first.copy())
    assert world.written - world.deleted - words_in(first.copy()) == set()
    assert [name for name, text in ways_out(first).items() if "hush" in text] == []
    assert "hush" not in encode(*world.guest.copy()).decode()
