"""A note is reworded and deleted by its id, and Undo names what it takes back."""

import pytest

from rhun_desktop import Refusal, apply, check
from rhun_desktop.document import Document
from rhun_desktop.model import limits
from rhun_desktop.text.diary import Diary, Selection
from tests.support import act, note_id, notes, reopened, story


def test_the_undone_one_of_two_equal_notes_stays_out_of_the_story(document):
    for _ in range(2):
        document.play(act("add_note", text="Smoke."))
    document.undo()
    document.play(act("reword_note", note=document.journal[0].id, text="Fire."))
    assert story(document) == ["Fire."]


def test_the_longest_note_can_be_undone_and_the_undo_holds_no_copy_of_it(table_file, document, file):
    text = "z" * limits.JOURNAL_TEXT
    document.play(act("advance_time"), act("add_note", text=text))
    document.undo()
    table_file.save()
    assert story(document) == []
    assert file.read_bytes().count(b"z" * 100) == len(text) // 100


def test_the_diary_quotes_what_an_undo_took_back(document):
    document.play(act("add_note", text="Smoke."))
    assert document.undo()[0].marked_text == "Undone: Smoke."
    assert Diary(document.journal).lines(Selection())[-1].marked_text == "Undone: Smoke."


def test_rewording_and_deleting_are_undone_and_redone_across_a_restart(table_file, document):
    for text in ("One.", "Two.", "Three."):
        document.play(act("add_note", text=text))
    document.play(act("reword_note", note=note_id(document, "One."), text="First."))
    document.play(act("delete_note", note=note_id(document, "Two.")))
    seen = []
    for step in (Document.undo, Document.undo, Document.redo, Document.redo):
        table_file = reopened(table_file)
        step(table_file.document)
        seen.append(" ".join(notes(table_file.document)))
    assert seen == ["First. Two. Three.", "One. Two. Three.", "First. Two. Three.", "First. Three."]


def test_a_deleted_notes_text_leaves_the_file(file):
    apply(file, [{"action": "add_note", "text": "The miller lied."}])
    apply(file, [{"action": "delete_note", "note": check(file)["journal"][0]["id"]}])
    assert "miller" not in file.read_text(encoding="utf-8")


def test_a_rewording_sets_only_the_keys_given(document):
    document.play(act("add_note", text="Smoke.", private=True))
    note = document.journal[0]
    document.play(act("reword_note", note=note.id, text="Fire."))
    assert (document.journal[0].text, document.journal[0].private) == ("Fire.", True)
    document.play(act("reword_note", note=note.id, private=False))
    assert (document.journal[0].text, document.journal[0].private) == ("Fire.", False)
    assert not document.play(act("reword_note", note=note.id, text="Fire."))


@pytest.mark.parametrize("kind", ["reword_note", "delete_note"])
def test_no_other_line_can_be_changed(document, kind):
    document.play(act("advance_time"))
    for line_id, why in ((document.journal[0].id, "Only a note"), ("gone", "no line with the id “gone”")):
        with pytest.raises(Refusal, match=why):
            document.play(act(kind, note=line_id))


def test_the_story_has_the_seedling_of_a_flip_and_the_result_its_faces(document):
    document.play(act("set_bag", bag={"dalo": 1, "potential": 1}), act("begin_performance", pathway="lore"))
    document.play(act("draw", token="potential"), act("draw", token="dalo"))
    document.play(act("flip", slot=1))
    document.play(act("finish_performance", outcome="success"))
    assert "Wither Seedling" in story(document)[0]
    assert document.journal[-1].facts.faces == ("front", "back")
