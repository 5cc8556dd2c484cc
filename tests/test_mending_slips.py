"""An award is moved to the right hero long afterwards, and a recap goes to a chat in parts."""

import pytest

from rhun_desktop import Refusal
from rhun_desktop.rules.notes import telling
from rhun_desktop.sharing.view import players_view
from rhun_desktop.text.diary import Selection
from rhun_desktop.text.recap import in_parts, recap
from tests.support import Game, act, created

AWARDS = [
    (act("award_redraw", reason="a fine speech"), lambda hero: hero.redraws),
    (act("award_link"), lambda hero: hero.link),
    (act("award_reserve", token="chaos"), lambda hero: hero.holds("chaos")),
]


def awarded(document, award):
    document.play(award)
    line = document.journal[-1].id
    document.play(act("add_note", text="Much later."), act("change_counter", counter="wear", by=1))
    return line


def told(document):
    return recap(*players_view(document.table, document.journal)[:2], Selection())


@pytest.mark.parametrize(("award", "has"), AWARDS)
def test_an_award_moves_and_the_rest_of_the_evening_stays(document, award, has):
    line = awarded(document, award)
    before, sentence = document.table, document.journal.find(line).text
    document.play(act("move_award", line=line, to="bo"))
    ana, bo = document.table.heroes
    assert (has(ana), has(bo), ana.counters["wear"], ana.bag) == (0, 1, 1, {"potential": 10})
    assert document.table.supply == before.supply
    assert sentence not in told(document) and "moves" not in told(document)
    assert told(document).index(sentence.replace("Ana", "Bo")) < told(document).index("Much later.")
    with pytest.raises(Refusal, match="still stands"):
        document.play(act("move_award", line=line, to="bo"))
    document.undo()
    assert document.table == before
    assert sentence in told(document) and sentence.replace("Ana", "Bo") not in told(document)


def test_what_was_used_is_not_given_back(document):
    line = awarded(document, act("award_reserve", token="chaos"))
    document.play(act("spend", token="chaos"), act("move_award", line=line, to="bo"))
    assert document.journal[-1].text.startswith("An award moves from Ana to Bo.")
    assert document.journal[-1].text.endswith("Ana has used it, and gives nothing back.")
    assert [hero.bag for hero in document.table.heroes] == [{"potential": 10}, {"potential": 9, "chaos": 1}]


@pytest.mark.parametrize(("day", "is_used"), [(1, False), (2, True)])
def test_a_moved_award_frees_its_trait_only_in_the_same_scene(day, is_used):
    document = created(Game({"name": "Bo"}, traits=[{"name": "Rash", "redraw": True}]).table).document
    line = awarded(document, act("award_redraw", trait="Rash"))
    document.play(act("set_clock", day=day), act("award_redraw", trait="Rash", override=True))
    document.play(act("move_award", line=line, to="bo"))
    assert document.table.find("ana").traits[0].used == is_used


def test_only_an_award_moves_and_only_to_another(document):
    line = awarded(document, act("award_redraw"))
    with pytest.raises(Refusal, match="Ana has that award already"):
        document.play(act("move_award", line=line, to="ana"))
    with pytest.raises(Refusal, match="Only an award"):
        document.play(act("move_award", line=document.journal[-1].id, to="bo"))


def test_a_note_that_is_left_out_turns_private_and_any_other_line_is_struck(document):
    awarded(document, act("award_link"))
    whole = told(document)
    award, note = document.journal.lines[:2]
    for line in (award, note):
        document.play(*telling(document.journal, line, False))
    assert award.text not in told(document) and note.text not in told(document)
    assert [line.private for line in document.journal.standing() if line.id in (award.id, note.id)] == [True]
    for line in (award, note):
        document.play(*telling(document.journal, line, True))
    assert told(document) == whole


def test_a_chat_gets_whole_paragraphs_and_a_heading_with_its_first():
    one, two, three = "a" * 990, "b" * 990, "c" * 900
    assert in_parts(f"{one}\n\n{two}\n\n## Night\n\n{three}") == [f"{one}\n\n{two}", f"## Night\n\n{three}"]


@pytest.mark.parametrize("paragraph", ["word " * 1500, "x" * 5000, "🐉" * 2500, "- a line\n" * 700])
def test_a_paragraph_too_long_for_a_chat_is_cut_and_none_of_it_is_lost(paragraph):
    parts = in_parts(paragraph)
    assert all(0 < len(part.encode("utf-16-le")) <= 2 * 2000 for part in parts)
    assert "".join("".join(parts).split()) == "".join(paragraph.split())
