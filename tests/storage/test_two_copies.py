"""Two computers each have a copy of a table, and a sync service replaces one with the other."""

import random

import pytest

from rhun_desktop.storage.reading import read
from rhun_desktop.table_file import TableFile
from tests.sharing.ways_out import leaks
from tests.support import act, note_id, notes


@pytest.fixture
def copies(table_file, file, tmp_path):
    table_file.document.play(act("add_note", text="Old.", hero="ana"))
    table_file.save()
    (other := tmp_path / "other.rhun.json").write_bytes(file.read_bytes())
    return table_file, TableFile.open(other)


def replace(ours, theirs):
    """Their copy takes the place of ours, while ours is open. If it is older, the newer is kept."""
    ours.save()
    theirs.save()
    ours.path.write_bytes(data := theirs.path.read_bytes())
    ours.take_in(data)
    ours.arrival = None


def test_a_new_note_and_a_rewording_both_stay(copies):
    ours, theirs = (each.document for each in copies)
    ours.play(act("add_note", text="New."))
    theirs.play(act("reword_note", note=note_id(theirs, "Old."), text="Reworded."))
    replace(*copies)
    assert (notes(ours), ours.table.questions) == (["Reworded.", "New."], ())


@pytest.mark.parametrize(
    ("kind", "keys", "left"),
    [("reword_note", {"text": "Hush.", "private": True}, ["Hush."]), ("delete_note", {}, [])],
)
def test_an_older_copy_does_not_make_a_note_public_again(copies, kind, keys, left):
    ours = copies[0].document
    ours.play(act(kind, note=note_id(ours, "Old."), **keys))
    replace(*copies)
    assert notes(ours) == left
    assert leaks(ours, "Old.") == leaks(ours, "Hush.") == []


def test_of_two_wordings_of_one_age_the_private_one_wins(copies):
    ours, theirs = (each.document.journal for each in copies)
    theirs.lines[0] = theirs[0].but(private=True)
    assert ours.joined(theirs)[0].private and theirs.joined(ours)[0].private


@pytest.mark.parametrize("seed", range(10))
def test_copies_that_diverge_and_meet_lose_no_note(copies, seed):
    """A note changes only in a copy that has its latest wording, so no outcome is open to question."""
    pick = random.Random(seed)
    wanted = {note_id(copies[0].document, "Old."): ("Old.", False)}
    for number in range(40):
        ours, theirs = pick.sample(copies, 2)
        document = ours.document
        known = [line.id for line in document.journal if wanted.get(line.id) == (line.text, line.private)]
        step = pick.choice(["add", "add", "reword", "reword", "delete", "play", "meet"]) if known else "add"
        wording = {"text": f"Note {number}.", "private": pick.random() < 0.3}
        if step == "add":
            document.play(act("add_note", **wording))
            wanted[document.journal[-1].id] = tuple(wording.values())
        elif step == "reword":
            note = pick.choice(known)
            document.play(act("reword_note", note=note, **wording))
            wanted[note] = tuple(wording.values())
        elif step == "delete":
            note = pick.choice(known)
            document.play(act("delete_note", note=note))
            del wanted[note]
        elif step == "play":
            document.play(act("advance_time"))
        else:
            replace(ours, theirs)
    first, second = pick.sample(copies, 2)
    replace(first, second)
    replace(second, first)
    for table_file in copies:
        table_file.save()
        journal = read(table_file.path).journal
        assert {line.id: (line.text, line.private) for line in journal if line.mark == "note"} == wanted
        assert len({line.id for line in journal}) == len(journal)
