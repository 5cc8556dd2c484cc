"""`rhun notebook`: notes come in and go out."""

import io
import json
import os
import random
import shutil
import zipfile

import pytest
from PIL import Image, PngImagePlugin

from rhun_desktop import apply, check
from rhun_desktop.model import limits
from rhun_desktop.storage.shelf import copy_of
from rhun_desktop.table_file import TableFile
from rhun_ui.app.cli import main
from tests.support import act, file_text, picture, posix_only

ODO = """---
type: Person
aliases:
  - Old Odo
tags: [liar]  # so far
born: 1203-02-30
---
At [[The Mill]].
"""


def png(colour="red", size=(40, 30)):
    data, about = io.BytesIO(), PngImagePlugin.PngInfo()
    about.add_text("Author", "A secret name")
    Image.new("RGB", size, colour).save(data, "PNG", pnginfo=about)
    return data.getvalue()


def write(folder, files):
    for name, held in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(held.encode() if isinstance(held, str) else held)
    return folder


@pytest.fixture
def notes(tmp_path):
    files = {
        "People/Odo.md": ODO,
        "Places/Odo.md": "---\nA hamlet.\n\n---\n",
        "Places/The Mill.md": "\ufeff![[mill.png|300]]\r\n[[Odo]]\r\n",
        "attachments/mill.png": png(size=(4000, 30)),
        ".obsidian/hidden.md": "no",
    }
    return write(tmp_path / "notes", files)


@pytest.fixture
def other(tmp_path):
    (path := tmp_path / "other.rhun.json").write_text(file_text({"name": "Cy"}, {"name": "Di"}))
    return path


@pytest.fixture
def notebook(capsys):
    def run(file, flag, path, status=0):
        assert main(["notebook", str(file), f"--{flag}", str(path)]) == status
        return capsys.readouterr().err

    return run


def texts(file):
    return {f"{page['folder']}/{page['title']}": page["text"] for page in check(file)["pages"]}


def album(file):
    return sorted(file.with_name(file.name.replace(".rhun.json", ".pictures")).iterdir())


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_folder_comes_in_as_it_was_typed_with_its_pictures_at_full_size(file, notes, notebook, as_zip):
    source = shutil.make_archive(notes.parent / "packed", "zip", notes.parent, "notes") if as_zip else notes
    assert notebook(file, "import", source) == ""
    assert texts(file) == {
        "People/Odo": "At [[The Mill]].\n",
        "Places/Odo": "---\nA hamlet.\n\n---\n",
        "Places/The Mill": "![[mill.png|300]]\n[[Odo]]\n",
    }
    odo = check(file)["pages"][0]
    assert (odo["kind"], odo["aliases"]) == ("Person", ["Old Odo"])
    (kept,) = album(file)
    assert Image.open(kept).size == (4000, 30) and b"secret" not in kept.read_bytes()
    before = file.read_bytes()
    assert notebook(file, "import", notes) == "" and file.read_bytes() == before


def test_importing_again_brings_what_is_new_there_and_keeps_what_was_changed_here(file, notes, notebook):
    write(notes, {"Same.md": "one", "Renamed.md": "two"})
    notebook(file, "import", notes)
    hamlet = check(file)["pages"][1]["id"]
    edits = [
        ("The Mill", {"text": "Mine."}),
        ("Same", {"text": "Mine too."}),
        ("Renamed", {"title": "New name"}),
    ]
    apply(file, [{"action": "edit_page", "page": page, **changes} for page, changes in edits])
    write(notes, {"Places/Odo.md": "A town.", "Places/The Mill.md": "Theirs.", "Fresh.md": "[[Renamed]]"})
    assert "Places/The Mill is left out. The page was changed here too" in notebook(file, "import", notes)
    assert texts(file) == {
        "People/Odo": "At [[The Mill]].\n",
        "Places/Odo": "A town.",
        "Places/The Mill": "Mine.",
        "/Same": "Mine too.",
        "/New name": "two",
        "/Fresh": "[[New name]]",
    }
    assert check(file)["pages"][1]["id"] == hamlet


def test_a_folder_of_notes_is_known_under_another_name(file, notes, notebook):
    notebook(file, "import", notes)
    apply(file, [{"action": "edit_page", "page": "The Mill", "title": "Ruin", "text": "Mine."}])
    before = texts(file)
    notebook(file, "import", notes.rename(notes.with_name("notes 2")))
    assert texts(file) == before and len(check(file)["pictures"]) == 1


def test_two_sets_of_notes_with_the_same_names_both_come_and_keep_their_own_links(file, tmp_path, notebook):
    for colour in ("red", "blue", "blue"):
        files = {"Start.md": f"{colour} [[End]] ![](map.png)", "End.md": colour, "map.png": png(colour)}
        notebook(file, "import", write(tmp_path / colour, files))
    blue_map = check(file)["pictures"][1]["path"]
    assert texts(file) == {
        "/End": "red",
        "/Start": "red [[End]] ![](map.png)",
        "/End (2)": "blue",
        "/Start (2)": f"blue [[End (2)]] ![]({blue_map})",
    }


def test_what_cannot_come_is_named_and_the_rest_comes(file, tmp_path, notebook):
    files = {
        "Good.md": "![[cut.png]] ![[gone.png]]",
        "Latin.md": "René".encode("cp1252"),
        "Wide.md": "René".encode("utf-16"),
        "Long.md": "x" * (limits.NOTES + 1),
        "cut.png": png()[:-30],
        "unused.png": png(),
        "rules.pdf": "%PDF",
    }
    said = notebook(file, "import", write(tmp_path / "in", files))
    assert list(texts(file)) == ["/Good"] and len(said.splitlines()) == 7
    for words in (
        "Latin.md is left out. It is not UTF-8",
        "50,001 characters",
        "cut off",
        "gone.png",
        "rules.pdf",
    ):
        assert words in said
    assert "not UTF-8" in notebook(file, "import", tmp_path / "in" / "Latin.md", status=1)


@posix_only
@pytest.mark.parametrize("chosen", ["", "A.md"])
def test_nothing_outside_the_chosen_folder_is_read(file, tmp_path, notebook, chosen):
    outside = write(tmp_path / "outside", {"Diary.md": "secret", "face.png": png()})
    text = (
        f"![](../outside/face.png) ![]({outside}/face.png) ![](linked/face.png) ![[face.png]] ![](own/in.png)"
    )
    folder = write(tmp_path / "in", {"A.md": text, "own/in.png": png("blue")})
    for name, target in (
        ("linked", outside),
        ("face.png", outside / "face.png"),
        ("B.md", outside / "Diary.md"),
    ):
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "Pipe.md")
    assert "face.png is left out" in notebook(file, "import", folder / chosen)
    assert list(texts(file)) == ["/A"] and [each["path"] for each in check(file)["pictures"]] == [
        "own/in.png"
    ]


def test_a_zip_leads_nowhere_else_and_one_past_the_limits_is_refused_unread(
    file, tmp_path, notebook, monkeypatch
):
    with zipfile.ZipFile(path := tmp_path / "in.zip", "w") as packed:
        for name in ("../Up.md", "/Root.md", "Windows\\Way.md", "Café.md", "__MACOSX/._Café.md"):
            packed.writestr(name, "words")
    assert notebook(file, "import", path).count("leads outside the zip") == 2
    assert list(texts(file)) == ["/Café", "Windows/Way"]
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    for limit, most in (("UNPACKED_BYTES", 24), ("NOTES_FILES", 4)):
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, most)
            assert "limit" in notebook(file, "import", path, status=1)
    assert "not a zip" in notebook(
        file, "import", write(tmp_path, {"bad.zip": "words"}) / "bad.zip", status=1
    )


def test_the_notebook_refuses_more_than_a_file_can_hold(file, notes, notebook, monkeypatch):
    monkeypatch.setattr(limits, "NOTEBOOK_BYTES", 100)
    assert "would pass their limit" in notebook(file, "import", notes, status=1) and not texts(file)


def test_an_export_keeps_the_other_keys_of_front_matter_and_overwrites_nothing(
    file, notes, notebook, tmp_path
):
    notebook(file, "import", notes)
    notebook(file, "export", out := tmp_path / "out")
    assert (out / "People/Odo.md").read_text() == ODO and Image.open(
        out / "attachments/mill.png"
    ).width == 4000
    apply(
        file,
        [{"action": "edit_page", "page": check(file)["pages"][0]["id"], "page_kind": "no", "aliases": []}],
    )
    assert "there already" in notebook(file, "export", out, status=1)
    notebook(file, "export", out := tmp_path / "again")
    assert (
        (out / "People/Odo.md")
        .read_text()
        .startswith("---\ntype: 'no'\ntags: [liar]\nborn: 1203-02-30\n---\n")
    )


def test_a_page_goes_out_is_written_on_elsewhere_and_comes_back(file, notebook, tmp_path):
    apply(
        file,
        [{"action": "add_page", "page": {"title": title, "text": "Old."}} for title in ("There", "Here")],
    )
    notebook(file, "export", out := tmp_path / "out")
    write(out, {"There.md": "New there."})
    apply(file, [{"action": "edit_page", "page": "Here", "text": "New here."}])
    assert notebook(file, "import", out) == ""
    assert texts(file) == {"/There": "New there.", "/Here": "New here."}


def test_an_adventure_has_its_moments_foes_and_tokens_but_no_hero_and_no_journal(
    file, other, notebook, tmp_path
):
    tokens = [
        {"id": "claw", "name": "Claw", "worth": 2, "pathways": ["guile"]},
        {"id": "omen", "name": "Omen"},
    ]
    bags = [
        {"id": "wolf", "name": "Wolf", "tokens": {"claw": 2}, "drawn": ["claw"], "hidden": True},
        {"id": "w", "name": "World"},
    ]
    moment = {
        "name": "Howl",
        "note": "At [[Notes]].",
        "foes": ["wolf"],
        "secret": True,
        "terms": {"prepare": {"target": 3}},
    }
    keys = {
        "custom_tokens": tokens,
        "custom_pathways": [{"id": "guile", "name": "Guile"}],
        "bags": bags,
        "prepared": [moment],
    }
    file.write_text(
        file_text(
            {"name": "Anabel"}, **keys, pages=[{"title": "Notes", "text": "A"}], journal=[{"text": "Rain."}]
        )
    )
    apply(
        other,
        [
            {"action": "add_token", "token": {"id": "claw", "name": "Claw", "worth": 5}},
            {"action": "add_page", "page": {"title": "Notes", "text": "B"}},
        ],
    )
    notebook(file, "export", out := tmp_path / "out.zip")
    with zipfile.ZipFile(out) as packed:
        everything = b"".join(map(packed.read, packed.namelist()))
    assert not any(word in everything for word in (b"Anabel", b"Rain.", b"Omen", b"World"))
    for _ in range(2):
        notebook(other, "import", out)
    table = check(other)
    (howl,), (wolf,) = table["prepared"], table["bags"]
    assert (howl["note"], howl["foes"], howl["secret"]) == ("At [[Notes (2)]].", [wolf["id"]], True)
    assert (wolf["tokens"], wolf["drawn"], wolf["hidden"]) == ({"claw-2": 2}, [], True)
    assert [(each["worth"], each["hidden"]) for each in table["custom_tokens"]] == [(5, False), (2, True)]
    assert table["custom_tokens"][1]["pathways"] == ["guile"] and all(
        line["private"] for line in table["journal"][1:]
    )


AWKWARD = [
    "CON",
    "a/b",
    "a:b",
    "a-b",
    "A?",
    "a*",
    ".hidden",
    "..",
    "dot.",
    "x.md",
    "Rhun adventure.json",
    "pictures",
    "é",
    "e\u0301",
    "E",
    "😀" * 80,
    "[[x]]",
    "C#",
    "a|b",
    "a\\b",
    "no",
    "1.0",
    "a, b",
    "~",
    "'",
    "ß",
    "ss",
    "İ",
    "a\x85b",
    "a\u2028b",
]
PIECES = [
    *AWKWARD,
    "\n",
    "\n---\n",
    "---\ntype: x\n---\n",
    "\ufeff",
    " ",
    "\t",
    "\xa0",
    "[[a-b]]",
    "[[A?|x]]",
    "[y](../E.md)",
    "![[m.png]]",
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("RHUN_NOTEBOOKS", 20))))
def test_any_notebook_comes_back_from_its_export(file, other, notebook, tmp_path, seed):
    dice = random.Random(seed)
    pages = {}
    for _ in range(25):
        title, folder = (
            dice.choice(AWKWARD),
            "/".join(dice.choices([each for each in AWKWARD if each != ".."], k=dice.randrange(3))),
        )
        pages[folder.casefold(), title.casefold()] = {
            "title": title,
            "folder": folder,
            "kind": dice.choice(["", *AWKWARD]),
            "aliases": dice.sample(AWKWARD, dice.randrange(3)),
            "text": "".join(dice.choices(PIECES, k=dice.randrange(6))),
            "portrait": dice.choice(["", picture(9)]),
        }
    file.write_text(file_text({"name": "Ana"}, pages=list(pages.values())))
    notebook(file, "import", write(tmp_path / "in", {"With a map.md": "![[m.png]]", "a b/m.png": png()}))
    out = tmp_path / dice.choice(["out", "out.zip"])
    assert notebook(file, "export", out) == ""

    def held(path):
        table = check(path)
        entries = (each | {"id": "", "imported": ""} for each in table["pages"] + table["pictures"])
        return {*map(json.dumps, entries), *(each.name for each in album(path))}

    before = held(file)
    for path in (other, other, file):
        assert notebook(path, "import", out) == ""
        assert not held(path) ^ before
    if out.is_dir():
        names = [str(each).casefold() for each in out.rglob("*")]
        assert len(set(names)) == len(names) and not any(each.name.startswith(".") for each in out.rglob("*"))


def test_pictures_go_along_and_the_file_is_whole_without_them(file, notes, notebook, tmp_path, home):
    notebook(file, "import", notes)
    names = [each.name for each in album(file)]
    elsewhere = tmp_path / "elsewhere.rhun.json"
    shutil.copy(file, elsewhere)
    assert "only as its preview" in notebook(elsewhere, "export", tmp_path / "small")
    assert main(["merge", str(elsewhere), str(file)]) == 0
    opened = TableFile.open(file)
    (home / "heroes").mkdir()
    opened.save_as(home / "heroes" / "Our table.rhun.json")
    opened.document.play(act("rename_table", name="The fen"), act("delete_page", page="The Mill"))
    opened.save()
    opened.follow_title()
    assert sorted(each.name for each in opened.path.parent.iterdir()) == [
        "The fen.pictures",
        "The fen.rhun.json",
    ]
    for path in (file, elsewhere, copy_of(file), opened.path):
        assert [each.name for each in album(path)] == names


def test_a_photo_is_turned_upright_and_loses_its_metadata_and_a_huge_one_is_scaled(file, tmp_path, notebook):
    photo, exif = io.BytesIO(), Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A secret camera"})
    Image.new("RGB", (60, 20)).save(photo, "JPEG", exif=exif, comment="secret")
    files = {"A.md": "![[a.jpg]] ![[b.png]]", "a.jpg": photo.getvalue(), "b.png": png(size=(16_000, 4))}
    notebook(file, "import", write(tmp_path / "in", files))
    assert sorted(Image.open(each).size for each in album(file)) == [(20, 60), (8_000, 2)]
    assert not any(b"secret" in each.read_bytes() for each in album(file))


def test_notes_are_known_in_part_moved_or_copied_and_edited(file, notes, notebook):
    notebook(file, "import", notes)
    before = texts(file)
    notebook(file, "import", notes / "People" / "Odo.md")
    copy = shutil.copytree(notes, notes.with_name("notes 2026"))
    write(copy, {"Places/Odo.md": "A town."})
    notebook(file, "import", copy)
    assert texts(file) == before | {"Places/Odo": "A town."}


def test_two_notes_with_the_same_text_both_come(file, tmp_path, notebook):
    for name in ("Ann.md", "Bob.md"):
        notebook(file, "import", write(tmp_path, {name: "---\ntype: NPC\n---\n"}) / name)
    assert list(texts(file)) == ["/Ann", "/Bob"]


def test_an_exports_links_name_its_files_and_come_back_as_typed(file, other, tmp_path, notebook):
    pages = [{"title": "Act 1: Who?"}, {"title": "Index", "text": "See [[Act 1: Who?]]."}]
    apply(file, [{"action": "add_page", "page": page} for page in pages])
    notebook(file, "export", out := tmp_path / "out")
    (name,) = (each.stem for each in out.glob("Act*"))
    assert (out / "Index.md").read_text() == f"See [[{name}]]."
    notebook(other, "import", out)
    assert texts(other) == texts(file)
