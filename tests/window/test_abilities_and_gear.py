from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.support import file_text
from tests.window.driver import named

INVOKE = {"name": "Invoke", "spends_any": {"sanction": 1}}


def test_which_token_to_spend_is_asked_only_when_there_is_a_choice(play):
    app = play(bag={"order": 2, "chaos": 1}, abilities=[INVOKE])
    app.choose("Use Invoke", "Chaos")
    app.click("Use Invoke")
    assert not QApplication.activePopupWidget() and app.hero().bag == {"potential": 2, "order": 1}


def test_the_editor_shows_just_the_terms_in_use(play):
    app = play(abilities=[{"name": "Ward"}])
    app.tab("Sheet")
    app.click("Edit Ward")
    assert not any(named(app.window, name) for name in ("Bonus Versatility", "Uses", "Always on"))
    app.choose("Add a term", "A limit")
    app.enter("Uses", 2)
    app.select("How often", "a Day")
    app.choose("Add a term", "Lore")
    app.tab("Play")
    app.click("Use Ward")
    assert "with Lore · twice a Day · 1 left" in app.words


def test_an_ability_that_is_always_on_counts_without_a_click(play):
    app = play(bag={"potential": 3}, abilities=[{"name": "Strong"}])
    app.tab("Sheet")
    app.click("Edit Strong")
    app.choose("Add a term", "Always on")
    app.tab("Play")
    app.click("Draw 3")
    assert app.find("Total: 1 Versatility*") and not named(app.window, "Use Strong")


def test_abilities_are_copied_from_a_hero_and_from_a_file(play, tmp_path):
    ember = {"id": "ember", "name": "Ember"}
    book = tmp_path / "book.rhun.json"
    kindle = {"name": "Kindle", "spends": {"ember": 1}}
    book.write_text(file_text({"name": "Cy", "abilities": [kindle]}, custom_tokens=[ember]))
    app = play({"name": "Bo", "abilities": [INVOKE]})
    app.press("Ctrl+1", "F3")
    for file in (None, book):
        app.click("Copy abilities…")
        if file:
            app.click("From a file…")
            app.give_path(file)
        app.find("Abilities to copy").item(0).setCheckState(Qt.CheckState.Checked)
        app.click("Copy")
    assert [each.name for each in app.hero().abilities] == [
        "Invoke",
        "Kindle",
    ] and "ember" in app.table.tokens


def test_a_purse_is_paid_from_runs_out_and_is_given_from(play):
    app = play({"name": "Bo"}, items=[{"name": "Coins", "count": 50}])
    app.press("Ctrl+1")
    app.choose("Coins, 50 left", "Change the amount")
    app.enter("How many", "-20")
    app.choose("Coins, 30 left", "Give to another hero")
    app.enter("How many", 10)
    app.press("F3")
    app.click("Edit Coins")
    app.enter("How many", "-20")
    assert [hero.items[0].count for hero in app.table.heroes] == [0, 10]
    assert "Ana gives Bo 10 Coins." in app.journal


def test_a_long_list_of_gear_is_filtered(play):
    app = play(
        items=[{"name": f"Item {number}"} for number in range(11)] + [{"name": "Rope", "note": "frayé"}]
    )
    app.type("Filter the gear", "fraye")
    app.settle()
    assert [each.accessibleName() for each in named(app.view.at_hand, "Use *")] == ["Use Rope"]
