"""The starter adventure, and the sample that carries it."""

import re

import pytest

from rhun_desktop.model.links import directory_of, written_links
from rhun_desktop.model.words import STAGES
from rhun_desktop.notes.exporting import NotesExport
from rhun_desktop.storage.album import album_of, full_sizes
from rhun_desktop.storage.reading import read
from rhun_seeds import ADVENTURE, SAMPLE
from tools.sample import as_its_author, write_sample


@pytest.fixture(scope="module")
def sample():
    return read(SAMPLE).table


def contents(folder):
    found = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in found}


def test_every_link_leads_somewhere_and_every_page_is_linked(sample):
    directory = directory_of(sample.pages, sample.pictures)
    texts = [(each.text, each.folder) for each in sample.pages] + [
        (each.note, "") for each in sample.prepared
    ]
    followed = [
        (link, directory.follow(link, folder)) for text, folder in texts for _, link in written_links(text)
    ]
    assert [link for link, found in followed if not found] == []
    first, *others = sample.pages
    assert first.title == "Start here"
    assert {found.named.id for _, found in followed} >= {each.id for each in (*others, *sample.pictures)}


def test_an_empty_table_gets_all_of_it_and_exports_the_same_files(tmp_path):
    table = as_its_author(file := tmp_path / "empty.rhun.json")  # which stops if anything is left out
    list(NotesExport(table, file).write(tmp_path / "again"))
    assert contents(tmp_path / "again") == contents(ADVENTURE), "Run python -m tools.sample"


def test_the_sample_is_up_to_date(tmp_path, sample):
    write_sample(file := tmp_path / SAMPLE.name)
    assert file.read_bytes() == SAMPLE.read_bytes(), "Run python -m tools.sample"
    assert contents(album_of(file)) == contents(album_of(SAMPLE))
    assert set(contents(album_of(SAMPLE))) == full_sizes(sample)


def test_each_moment_is_ready_to_run(sample):
    bags = {bag.id: bag for bag in sample.bags}
    assert len(sample.prepared) == 3
    for moment in sample.prepared:
        assert moment.full_size and moment.foes
        assert all(moment.terms[stage].target and moment.terms[stage].draws for stage in STAGES)
        assert all(
            f"**{token.title()}:**" in moment.note for foe in moment.foes for token in bags[foe].tokens
        )


def test_it_is_small_and_its_names_suit_every_system():
    assert SAMPLE.stat().st_size < 80_000  # a launch reads it
    assert all(re.fullmatch(r"[\w /.]+", name, re.ASCII) for name in contents(ADVENTURE))
