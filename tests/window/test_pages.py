"""Reading and writing pages, and notes that come in and go out, by real clicks and keys."""

import pypdfium2
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from rhun_ui.app.cli import main
from rhun_ui.widgets.picture_frame import PictureFrame
from tests.support import Loaded
from tests.window.driver import LEFT, drop, named
from tests.window.test_notebook import listed, write

LONG = "".join(f"## Part {number}\n\nWords of part {number}.\n\n" for number in range(60))


def on_page(play, text, *others):
    app = play({"name": "Bo"}, table={"pages": [{"title": "Start", "text": text}, *others]})
    app.controller.open_page("Start")
    return app


def click_on(app, words):
    reader = app.find("The page")
    found = reader.document().find(words)
    found.setPosition(found.selectionStart())
    reader.setTextCursor(found)
    QTest.mouseClick(reader.viewport(), LEFT, pos=reader.cursorRect(found).center() + QPoint(4, 0))
    app.settle()


def at_the_top(app, name):
    return app.find(name).cursorForPosition(QPoint(5, 14)).block().text()


def typed(app):
    app.controller.typing.collect()
    return app.table.pages[0].text


def test_a_box_is_ticked_in_place_and_undone(play):
    app = on_page(play, f"---\ntags: a\n---\n{LONG}- [x] Met [ ]\n- [ ] Paid")
    click_on(app, "☐")
    assert (
        typed(app).endswith("- [x] Met [ ]\n- [x] Paid") and app.find("The page").verticalScrollBar().value()
    )
    click_on(app, "☑")
    assert typed(app).endswith("- [ ] Met [ ]\n- [x] Paid")
    app.press("Ctrl+Z")
    assert typed(app).endswith("- [x] Met [ ]\n- [x] Paid")


def test_a_link_leads_to_its_heading_and_back_and_forward_return_to_the_place(play):
    app = on_page(play, f"{LONG}[[Far#part-30|there]]", {"title": "Far", "text": LONG})
    click_on(app, "there")
    assert (app.find("Title").text(), at_the_top(app, "The page")) == ("Far", "Part 30")
    app.click("Back")
    bar = app.find("The page").verticalScrollBar()
    assert app.find("Title").text() == "Start" and bar.value() > bar.maximum() - 60
    app.press("Alt+Right")
    assert (app.find("Title").text(), at_the_top(app, "The page")) == ("Far", "Part 30")


def test_the_place_is_kept_between_read_and_write_and_a_hit_is_scrolled_to(play):
    app = on_page(play, LONG.replace("Words of part 30", "The *old* mill"))
    app.press("Ctrl+F")
    app.enter("Search for", "old mill")
    reader = app.find("The page")
    assert reader.textCursor().selectedText() == "old mill" and reader.viewport().rect().contains(
        reader.cursorRect()
    )
    top = at_the_top(app, "The page")
    app.tab("Write")
    assert at_the_top(app, "Text of the page").replace("*", "") == top
    app.press("Ctrl+Home", *["Down"] * 150)
    top = app.find("Text of the page").firstVisibleBlock().blockNumber()
    app.tab("Read")
    assert str(top // 4) in at_the_top(app, "The page")


def test_a_link_to_no_page_offers_to_make_it_and_a_web_link_opens_in_the_browser(play, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda address: opened.append(address.toString()))
    app = on_page(play, "[tides](https://example.org/t) [mine](ssh://host) [[Ledger]]")
    for link in ("tides", "mine", "Ledger"):
        click_on(app, link)
    assert opened == ["https://example.org/t"] and len(app.table.pages) == 1
    app.click("Make it")
    write(app, "Owed.")
    app.press("Esc")
    assert (app.table.pages[1].title, app.table.pages[1].text) == ("Ledger", "Owed.")


def test_one_is_picked_by_its_range_and_put_in_the_journal_privately(play):
    app = on_page(play, "|d6|Weather|\n|-|-|\n|1-3|Fog|\n|4-6|Rain|")
    app.controller.document.dice = Loaded(2, 3)
    click_on(app, "Pick")
    assert "Weather: Fog" in app.words
    app.click("Pick again")
    app.click("Put it in the journal")
    note = app.controller.document.journal[-1]
    assert (note.text, note.private) == ("Start: Weather: Rain", True)


def test_lists_continue_and_titles_complete(play):
    app = on_page(play, "", {"title": "Odo", "aliases": ["the ferryman"]}, {"title": "Old Mill"})
    for text, *keys in (
        ("9. a", "Return", "Tab"),
        ("b", "Return", "Return", "Return"),
        ("- [x] c", "Return"),
        ("[[mi", "Return", "Return"),
        ("[[ferr", "Tab"),
    ):
        write(app, text)
        app.press(*keys)
    assert typed(app) == "9. a\n\t1. b\n\n- [x] c\n- [ ] [[Old Mill]]\n- [ ] [[Odo|the ferryman]]"


def test_a_page_is_styled_while_it_is_written(play):
    app = on_page(play, "## Top\n😀 **loud** 2*d6*3 Odo", {"title": "Odo"})
    app.tab("Write")
    document = app.find("Text of the page").document()

    def look(words):
        at = document.find(words)
        parts = at.block().layout().formats()
        start = at.selectionStart() - at.block().position()
        return next(
            (each.format.font() for each in parts if each.start <= start < each.start + each.length), None
        )

    assert look("Top").pixelSize() > document.defaultFont().pixelSize()
    assert look("loud").bold() and look("Odo").underline() and look("d6") is None


def test_the_contents_sort_numbers_group_by_kind_or_folder_and_filter(play):
    evenings = [{"title": f"Evening {number}", "folder": "Log"} for number in (10, *range(9, 0, -1))]
    app = on_page(play, "", {"title": "Odo", "kind": "Person", "aliases": ["ferryman"]}, *evenings)
    assert listed(app.find("Contents")) == [
        "Odo",
        "Start",
        "LOG",
        *(f"Evening {number}" for number in range(1, 11)),
    ]
    app.tab("By kind")
    assert listed(app.find("Contents"))[-3:] == ["Start", "PERSON", "Odo"]
    app.enter("Filter the notebook", "ferry")
    assert listed(app.find("Contents")) == ["PERSON", "Odo"] and app.find("Title").text() == "Odo"


def test_a_map_keeps_its_size_zooms_and_goes_to_the_players(play, tmp_path):
    Image.new("RGB", (4000, 2000), "green").save(path := tmp_path / "The secret lair.png")
    app = on_page(play, "")
    drop(app, path, onto=app.find("Text of the page").viewport())
    assert typed(app).startswith("![[The secret lair ") and not app.table.pages[0].portrait
    app.tab("Read")
    QTest.mouseClick(app.find("The page").viewport(), LEFT, pos=QPoint(50, 50))
    view = app.find("The picture")
    app.qtbot.waitUntil(lambda: view.sceneRect().width() == 4000)
    fitting = view.transform().m11()
    app.click("Closer")
    assert view.transform().m11() > fitting
    app.click("Show the players what is in view")
    screen = app.window.side.player_screen
    app.qtbot.waitUntil(lambda: screen.findChild(PictureFrame).image.width() > 2000)
    assert not any(label.text() for label in screen.findChildren(QLabel) if label.isVisible())


def wait_for(app, name):
    app.qtbot.waitUntil(app.find(name).isEnabled)
    app.click(name)
    app.qtbot.waitUntil(lambda: not QApplication.activeModalWidget())


def test_a_dropped_folder_is_shown_first_and_comes_as_one_undo_and_some_of_it_goes_out(start, tmp_path):
    (notes := tmp_path / "notes").mkdir()
    for name in ("Odo.md", "Mill.md", "rules.pdf"):
        (notes / name).write_text("Words.")
    app = start()
    drop(app, notes)
    app.qtbot.waitUntil(app.find("Import").isEnabled)
    assert listed(app.find("What will come")) == ["Mill", "Odo"] and not app.table.pages
    assert listed(app.find("What is left out"))[0].startswith("rules.pdf")
    wait_for(app, "Import")
    app.press("Ctrl+Z")
    assert not app.table.pages
    app.press("Ctrl+Shift+Z")
    app.choose("Notes in and out", "Export")
    app.find("What to export").setFocus()
    app.press("Home", "Space")
    app.click("Save as a folder…")
    app.give_path(tmp_path)
    app.qtbot.waitUntil(lambda: not QApplication.activeModalWidget())
    assert [each.name for each in (tmp_path / "Our table notes").glob("*.md")] == ["Odo.md"]


def test_an_import_that_is_cancelled_or_fails_leaves_nothing(play, tmp_path):
    (notes := tmp_path / "notes").mkdir()
    app = play()
    drop(app, notes)
    app.qtbot.waitUntil(lambda: "no Markdown file" in app.words)
    app.click("Cancel")
    (notes / "A.md").write_text("![[a.png]]")
    Image.new("RGB", (9, 9)).save(notes / "a.png")
    drop(app, notes)
    app.click("Cancel")
    assert not app.table.pages and not list(tmp_path.glob("*.pictures"))


def test_a_moment_gets_its_foes_and_prints_with_the_pages(play, tmp_path):
    table = {
        "pages": [{"title": "Odo", "text": "Pays 2*d6*3.\n\n1. a\n7. b"}, {"title": "Long", "text": LONG}],
        "prepared": [{"name": "Howl", "note": "At [[Odo|his boat]].", "terms": {"advance": {"target": 4}}}],
        "bags": [{"id": "wolf", "name": "Wolf", "tokens": {"momentum": 2}}],
    }
    app = play({"name": "Bo"}, table=table)
    app.press("Ctrl+Shift+K")
    app.find("Contents").setFocus()
    app.press("End")
    app.choose("Foes", "Wolf")
    app.press("Ctrl+P")
    assert app.dialog.printout.title == "Howl" and not named(app.dialog, "Sides")
    app.click("Close")
    app.wait_saved()
    out = tmp_path / "out.pdf"
    assert main(["sheet", str(app.file), str(out), "--notebook"]) == 0
    sheets = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(out))
    printed = "".join("".join(sheets).split())
    assert all(printed.count(f"Wordsofpart{number}.") == 1 for number in range(60)) and "Pick" not in printed
    for words in (
        "Pays 2*d6*3. 1. a 7. b",
        "Advance: target 4",
        "Foe: Wolf, with 2 Momentum",
        "At his boat.",
    ):
        assert words.replace(" ", "") in printed


def test_tab_nests_a_numbered_list_so_that_it_reads_as_one_and_never_leaves_the_text(play):
    app = on_page(play, "")
    app.type("Text of the page", "1. a")
    app.press(
        "Return", "B", "Tab", "Return", "C", "Return", "Return", "D", "Return", "Return", "E", "Tab", "F"
    )
    assert typed(app) == "1. a\n\t1. b\n\t2. c\n2. d\n\ne\tf"


def test_other_front_matter_is_read_found_relinked_and_can_become_text(play):
    hag = {"title": "Hag", "front_matter": 'hp: 44\nattacks: [claw, hemlock]\nlair: "[[Start]]"\n'}
    app = on_page(play, "Words", hag)
    app.enter("Title", "Fen")
    app.press("Ctrl+F")
    app.enter("Search for", "hemlock")
    assert app.find("The page").toPlainText().split() == [
        "hp",
        "44",
        "attacks",
        "claw,",
        "hemlock",
        "lair",
        "Fen",
    ]
    app.choose("More for this page", "Move its properties")
    assert app.table.pages[1].text == "**hp:** 44\n**attacks:** claw, hemlock\n**lair:** [[Fen]]\n\n"


def test_another_name_keeps_its_comma(play):
    app = on_page(play, "Words", {"title": "Harrow", "aliases": ["Harrow, Lord of Ash"]})
    app.controller.open_page("Harrow")
    app.enter("Other names", "Boss, Harrow, Lord of Ash, Raven")
    assert app.table.pages[1].aliases == ("Boss", "Harrow, Lord of Ash", "Raven")
