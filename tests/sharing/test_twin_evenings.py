"""Two evenings that differ only in their secrets give the players exactly the same."""

import json
import random
import re
from contextlib import suppress

import pytest

from rhun_desktop import Refusal
from rhun_desktop.rules.notes import telling
from rhun_desktop.sharing.handouts import Pointed
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage.reading import read_stamps
from tests.random_play import some_action, some_game
from tests.sharing.ways_out import ways_out
from tests.support import act, created, picture

# These would show a secret on purpose, or replace the lists that the WorldKeeper's own steps keep.
NOT_AT_RANDOM = ("hide_target", "set_bags", "set_table_counters", "set_house_rules", "import_hero")
IDS_AND_TIMES = re.compile(r'"([0-9a-f]{12}|20\d\d-[^"]*)"')


def without_ids_and_times(text):
    """Of a stamp only the writers and times go."""
    text, _, stamps = text.partition('\n  "stamps": ')
    if not stamps:
        return IDS_AND_TIMES.sub("", text)
    stamps = read_stamps(json.loads(stamps.removesuffix("}\n")))
    rows = [
        (key, stamp.digest, [number for _, _, number in stamp.trail], stamp.altered)
        for key, stamp in stamps.rows.items()
    ]
    seen = [(part, len(writers)) for part, writers in stamps.seen.items()]
    return IDS_AND_TIMES.sub("", text), sorted(
        IDS_AND_TIMES.sub("", json.dumps(each)) for each in rows + seen
    )


class Evening:
    def __init__(self, seed, secrets):
        self.pick = random.Random(seed)
        self.secrets = random.Random(secrets)
        self.document = created(some_game(self.pick).table).document
        self.document.dice = random.Random(seed)
        self.versions = []
        self.pointed = None

    def word(self):
        return "".join(self.secrets.choices("bcdfgklmnp", k=self.secrets.randint(6, 12)))

    def number(self):
        return self.secrets.randint(1, 900)

    def private(self):
        """A WorldKeeper need not say so."""
        return None if self.document.table.role == "keeper" else True

    def play(self, *gestures):
        """Each in turn. They stop at the first that is refused."""
        with suppress(Refusal):
            for gesture in gestures:
                self.document.play(*(gesture if isinstance(gesture, list) else [gesture]))

    def step(self):
        steps = [
            self.foes,
            self.counter,
            self.target,
            self.note,
            self.major_time,
            self.prepare,
            self.encounter,
            self.handout,
            self.edit_recap,
            self.role,
            self.go_back,
            self.restore,
        ]
        self.pick.choice([*steps, *[self.anything] * 8])()

    def anything(self):
        action = some_action(self.pick, self.document.table)
        if action.kind not in NOT_AT_RANDOM:
            self.play(action)

    def foes(self):
        table = self.document.table
        tokens = [each.model_dump() for each in table.custom_tokens if each.id != "foe"]
        foe = {"id": "foe", "name": self.word(), "text": self.word(), "worth": self.number() % 9}
        bag = {"id": "lair", "name": self.word(), "hidden": True, "tokens": {"foe": 5 + self.number() % 9}}
        adding = [act("set_house_rules", custom_tokens=[*tokens, foe]), act("set_bags", bags=[bag])]
        drawing = act("draw_from", bag="lair", token="foe", count=1 + self.number() % 4)
        self.play(
            self.pick.choice([adding, adding, act("set_bags", bags=[])]), drawing, act("put_back", bag="lair")
        )

    def counter(self):
        """One that the players have seen, and that is then hidden, renamed and perhaps deleted."""
        self.play(act("add_table_counter", counter={"id": "doom", "name": "Doom"}))
        self.play(
            act("edit_table_counter", counter="doom", hidden=True, name=self.word(), count=self.number())
        )
        if self.pick.random() < 0.3:
            self.play(act("delete_table_counter", counter="doom"))

    def role(self):
        """The table empties to one hero, who writes a diary, and then fills again."""
        others = [act("remove_hero", hero=hero.id) for hero in self.document.table.heroes[1:]]
        alone = act("set_role", role=self.pick.choice(["solo", "guest"]))
        diary = act("add_note", text=self.word(), private=None)
        again = self.pick.choice([act("set_role", role="keeper"), act("add_hero", sheet={"name": "Bo"})])
        self.play([*others, alone, diary, again])

    def target(self):
        secret = act("hide_target", hidden=True)
        begin = act("begin_performance", pathway="lore", target=self.number())
        adjust = act("adjust_performance", pathway="lore", target=901 + self.number() % 99)
        moment = act("set_moment", target=self.number())
        gesture = self.pick.choice([[begin, secret], [secret, adjust], [secret, moment], [moment, secret]])
        self.play(gesture, act("hide_target", hidden=self.pick.random() < 0.5))

    def note(self):
        hero = self.pick.choice([None, "ana"])
        self.play(act("add_note", text=self.word(), hero=hero, private=self.private()))
        private = [line.id for line in self.document.journal if line.mark == "note" and line.private]
        note = self.pick.choice(private or ["none"])
        self.play(
            self.pick.choice([act("reword_note", note=note, text=self.word()), act("delete_note", note=note)])
        )

    def major_time(self):
        self.play(
            [act("advance_time")] * 3, act("resolve_major_time", note=self.word(), private=self.private())
        )

    def prepare(self):
        table = self.document.table
        page = {"title": self.word(), "kind": self.word(), "text": self.word()}
        title = self.pick.choice([page["title"], *(each.title for each in table.pages)])
        editing = act("edit_page", page=title, title=self.word(), text=self.word())
        self.play(act("add_page", page=page), self.pick.choice([editing, act("delete_page", page=title)]))
        self.play(act("add_prepared", moment={"name": "Siege"}))
        self.play(
            act("add_prepared", moment={"name": self.word(), "note": self.word()}),
            [
                act("hide_target", hidden=True),
                act(
                    "edit_prepared",
                    prepared="Siege",
                    note=self.word(),
                    terms={"prepare": {"target": self.number()}},
                ),
            ],
        )
        if self.pick.random() < 0.5:
            self.play(act("hide_target", hidden=False))
        self.play(act("set_moment", prepared="Siege"), act("begin_performance", pathway="lore"))

    def encounter(self):
        """It has its own Secret, and a picture that is seen once it begins."""
        self.foes()
        terms = {"prepare": {"target": self.number(), "draws": 2}}
        foes = [bag.id for bag in self.document.table.bags if bag.id == "lair"]
        raid = {"note": self.word(), "terms": terms, "foes": foes, "secret": True, "portrait": picture(4)}
        self.play(act("add_prepared", moment={"name": self.word(), "portrait": picture(self.number())}))
        self.play(act("add_prepared", moment={"name": "Raid"}))
        self.play(act("end_moment"))
        self.play(
            [act("edit_prepared", prepared="Raid", **raid), act("set_moment", prepared="Raid")],
            act("record_performance", outcome="failure"),
            *[act("end_moment")] * self.pick.randrange(2),
        )

    def handout(self):
        title = self.word()
        quote = (
            f"> Fog at [[{title}]] and [[{self.word()}|the mill]]. %%{self.word()}%%\n>\n> > [!note] {title}"
        )
        text = f"---\nwho: {self.word()}\n---\n{self.word()}\n\n{quote}\n\n{self.word()}"
        self.play(act("add_page", page={"title": title, "shown_as": "The ford", "text": text}))
        self.pointed = Pointed(self.document.table.pages[-1].id, text=text, line=5)

    def edit_recap(self):
        """One private note is made public, and a line is left out."""
        self.play([act("add_note", text=text, private=True) for text in (self.word(), "Told.", self.word())])
        journal = self.document.journal
        self.play(telling(journal, journal[-2], True))
        public = players_view(self.document.table, self.document.journal).journal
        told = [line for line in self.document.journal if line.is_result and public.find(line.id)]
        if told:
            self.play(telling(self.document.journal, self.pick.choice(told), False))

    def go_back(self):
        for _ in range(self.pick.randint(1, 4)):
            self.document.undo()
        for _ in range(self.pick.randint(0, 3)):
            self.document.redo()

    def restore(self):
        self.versions.append(self.document.copy())
        self.document.restore(self.pick.choice(self.versions), "restored")

    def given_to_players(self):
        given = {name: without_ids_and_times(text) for name, text in ways_out(self.document).items()}
        view = players_view(self.document.table, pointed=self.pointed)
        self.pointed = None
        return given, view.backdrop, view.handout


@pytest.mark.parametrize("seed", range(8))
def test_no_way_out_depends_on_a_secret(seed, monkeypatch):
    def alike(number, do, *arguments):
        """Both get the same random ids, since a stamp's digest covers the ids in its row."""
        ids = random.Random(f"{seed} {number}")
        monkeypatch.setattr("rhun_desktop.model.ids._DICE", ids)
        return do(*arguments)

    one, other = (alike("start", Evening, seed, secrets) for secrets in ("one", "other"))
    for number in range(120):
        alike(number, one.step)
        alike(number, other.step)
        assert one.given_to_players() == other.given_to_players()
    assert [line.text for line in one.document.journal] != [line.text for line in other.document.journal]
