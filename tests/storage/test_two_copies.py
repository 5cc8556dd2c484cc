"""Two computers each have a copy of a table, and a sync service replaces one with the other."""

import random

import pytest

from rhun_desktop.document import Document
from rhun_desktop.storage.reading import read
from tests.sharing.ways_out import leaks
from tests.support import act, note_id, notes


@pytest.fixture
def copies(document, tmp_path):
    document.play(act("add_note", text="Old.", hero="ana"))
    document.save()
    (other := tmp_path / "other.rhun.json").write_bytes(document.file.known)
    return document, Document.open(other)


def replace(ours, theirs):
    """Their copy takes the place of ours, while ours is open."""
    ours.save()
    theirs.save()
    ours.file.path.write_bytes(theirs.file.known)
    ours.reload(theirs.file.known)


def restore(document):
    for offer in list(document.offers.waiting):
        document.restore(offer, read(offer.path))


@pytest.mark.parametrize("bring_back", [Document.undo, restore])
def test_a_new_note_comes_back_and_the_rewording_stays(copies, bring_back):
    ours, theirs = copies
    ours.play(act("add_note", text="New."))
    theirs.play(act("reword_note", note=note_id(theirs, "Old."), text="Reworded."))
    replace(ours, theirs)
    assert len(ours.offers.waiting) == 1
    bring_back(ours)
    assert (notes(ours), ours.offers.waiting) == (["Reworded.", "New."], [])


@pytest.mark.parametrize("bring_back", [Document.undo, restore, lambda document: None])
@pytest.mark.parametrize(
    ("kind", "keys", "left"),
    [("reword_note", {"text": "Hush.", "private": True}, ["Hush."]), ("delete_note", {}, [])],
)
def test_an_older_copy_does_not_make_a_note_public_again(copies, bring_back, kind, keys, left):
    ours, theirs = copies
    ours.play(act(kind, note=note_id(ours, "Old."), **keys))
    replace(ours, theirs)
    bring_back(ours)
    assert notes(ours) == left
    assert leaks(ours, "Old.") == leaks(ours, "Hush.") == []


def test_of_two_wordings_of_one_age_the_private_one_wins(copies):
    ours, theirs = copies
    theirs.journal.lines[0] = theirs.journal[0].but(private=True)
    assert not ours.journal.missing_from(theirs.journal)
    assert ours.journal.with_lines(theirs.journal.missing_from(ours.journal))[0].private


@pytest.mark.parametrize("seed", range(10))
def test_copies_that_diverge_and_meet_lose_no_note(copies, seed):
    pick = random.Random(seed)
    wanted = {note_id(copies[0], "Old."): ("Old.", False)}
    for number in range(40):
        document, other = pick.sample(copies, 2)
        known = [line.id for line in document.journal if line.id in wanted]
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
            meet(pick, document, other)
    first, second = pick.sample(copies, 2)
    meet(pick, first, second)
    meet(pick, second, first)
    for document in copies:
        document.save()
        journal = read(document.file.path).journal
        assert {line.id: (line.text, line.private) for line in journal if line.mark == "note"} == wanted
        assert len({line.id for line in journal}) == len(journal)


def meet(pick, ours, theirs):
    replace(ours, theirs)
    if ours.offers.waiting:
        pick.choice([Document.undo, restore])(ours)
