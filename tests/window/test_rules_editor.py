"""Making the app agree with the full book."""

import pypdfium2

import rhun_desktop
from rhun_desktop.model.house_rules import HouseRules, house_rules
from rhun_ui.app.cli import main
from tests.support import file_text
from tests.window.driver import drop, named

EMBER = {"id": "ember", "name": "Ember", "reserve": False}


def printed(app, tmp_path, card):
    app.wait_saved()
    assert main(["cards", str(tmp_path / "a.pdf"), "--table", str(app.file), "--only", card]) == 0
    pages = pypdfium2.PdfDocument(tmp_path / "a.pdf")
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def test_every_house_rule_can_be_changed_and_reset(play):
    app = play(table={"custom_tokens": [EMBER]})
    app.menu("Table", "House rules")
    for key, wording, _ in house_rules().values():
        app.tab("Worth and expiry" if wording.per == "book token" else wording.topic)
        if wording.choices:
            app.select(wording.title, wording.choices[not getattr(HouseRules(), key)])
        elif wording.per == "training":
            app.type(f"{wording.title}: Master", 2)
        elif wording.per == "book token":
            app.click("Change Order")
            app.enter("Worth", 0)
        elif wording.per == "token":
            app.select("Momentum takes", "Ember")
            app.type("Most Order", 1)
        elif wording.unset:
            app.tick(f"{wording.title}: {wording.unset}")
        else:
            app.type(wording.title, 2)
    app.click("Save")
    assert [key for key, value in app.table.house_rules if value == getattr(HouseRules(), key)] == []
    assert app.find("Potential, front, 2 Versatility*") and not app.find("Gain Momentum*").isEnabled()
    app.menu("Table", "House rules")
    app.click("Reset the rules")
    app.click("Save")
    assert app.table.house_rules == HouseRules()


def test_the_books_numbers_change_in_play_in_the_odds_and_in_print(play, tmp_path, capsys):
    app = play(bag={"potential": 2}, table={"clock": {"scene": "night"}})
    app.menu("Table", "House rules")
    app.tab("Your own")
    app.click("Add a Pathway…")
    app.enter("Name", "Guile")
    app.type("Search the rules", "fatigue gain")
    app.type("Fatigue of a Gain: Trained", 7)
    app.type("Search the rules", "momentum")
    app.click("Change Momentum")
    assert "The book: Prowess" in app.words
    app.type("Worth", 3)
    app.type("Worth with its Pathways", 5)
    for check in ("Prowess", "Guile", "After a Full Rest", "A new Day began"):
        app.tick(check)
    app.select("Loses", "Lose 1")
    app.click("OK")
    app.click("Save")
    app.tab("Sheet")
    app.click("Guile Training", across=0.1)
    app.tab("Play")
    for _ in range(2):
        app.click("Gain Momentum for 7 Fatigue")
    assert "5 with Guile (this table’s change)" in app.find("Momentum, 2 held").toolTip()
    app.select("Pathway", "Guile")
    assert app.find("Odds: 10 for certain*")
    app.click("End Scene")
    assert [(each.token, each.count) for each in app.table.suggestions] == [("momentum", 1)]
    card = printed(app, tmp_path, "momentum")
    assert all(
        part in card
        for part in ("Versatility‡", "with Guile‡", "Lose 1: a new Day began.‡", "‡ This table’s change")
    )
    assert "Trained‡ 7" in printed(app, tmp_path, "gain") and "A new Day: Momentum‡" in printed(
        app, tmp_path, "time"
    )
    assert main(["odds", str(app.file), "--hero", "ana", "--pathway", "Guile", "--draws", "1"]) == 0
    assert capsys.readouterr().out == "5 1/1\n"

    app.menu("Table", "House rules")
    app.tick("Only what this table has changed")
    assert "The book: Worth 1, or 2 with Prowess." in app.words and not named(app.dialog, "Change Order")
    app.click("Delete Guile")
    assert "Ana’s Training and the token Momentum" in app.words
    app.click("Back to the book: Momentum")
    app.click("Back to the book: Fatigue of a Gain")
    app.click("Save")
    assert app.table.house_rules == HouseRules()


def test_custom_tokens_and_counters_work_like_the_others(play):
    app = play(bag={"potential": 1})
    app.menu("Table", "House rules")
    app.tab("Your own")
    app.click("Add a token…")
    app.enter("Name", "Dalo")
    assert "already a token called “Dalo”" in app.words
    app.type("Name", "Ember")
    app.tick("Prowess")
    app.type("Worth with its Pathways", 4)
    app.select("Expires", "The Scene ended")
    app.click("OK")
    app.click("Add a counter…")
    app.enter("Name", "Vel")
    app.click("Save")
    app.click("Gain Ember for 3 Fatigue")
    app.choose("Another counter", "Vel")
    assert app.find("Odds: 4 for certain*")
    app.click("End Scene")
    assert app.find("Keep Ana’s Ember")
    app.menu("Table", "House rules")
    app.tab("Your own")
    for name, place in (("Ember", "bag"), ("Vel", "counters")):
        app.click(f"Delete {name}")
        assert f"{name} cannot be deleted while it is in use: Ana’s {place}." in app.words


def test_rules_are_saved_alone_and_taken_by_menu_by_drop_and_for_a_new_table(play, tmp_path):
    file = tmp_path / "rules.rhun.json"
    app = play(table={"house_rules": {"potential_worth": 1, "redraw_supply": 5}, "custom_tokens": [EMBER]})
    app.menu("Table", "Save the rules")
    app.give_path(file)
    assert (rhun_desktop.check(file)["heroes"], rhun_desktop.check(file)["journal"]) == ([], [])
    for way in (("File", "New table with the rules"), ("Table", "Take rules"), None):
        app.menu("File", "Try the sample")
        if way:
            app.menu(*way)
            app.give_path(file)
        else:
            drop(app, file)
        assert (
            "Worth of Potential 0 1" in app.words
            and "Ember none" in app.words
            and "ember" not in app.table.tokens
        )
        app.click("Take these rules")
        assert (app.table.tokens["potential"].worth, app.table.house_rules.redraw_supply) == (1, 5)
        assert "ember" in app.table.tokens


def test_a_hero_who_played_under_other_rules_says_which_differ(play, tmp_path):
    (file := tmp_path / "cy.rhun.json").write_text(
        file_text({"name": "Cy"}, house_rules={"potential_worth": 1})
    )
    app = play()
    drop(app, file)
    assert "Worth of Potential 0 1" in app.words
    app.click("Keep this table’s rules")
    assert (app.hero("Cy").name, app.table.house_rules.potential_worth) == ("Cy", 0)
