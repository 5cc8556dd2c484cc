"""Pasted text keeps what was there, and reads as it was meant."""

import pytest
from PySide6.QtGui import QGuiApplication, QKeySequence

from rhun_desktop.model.table import Table
from rhun_ui.art.portraits import initials_of
from rhun_ui.present.pasting import unwrapped

KEY = QKeySequence.StandardKey  # these differ from system to system
COLUMN = "You call on\nthe river and\nit an-\nswers you."


def paste(app, name, text, keys="Ctrl+V"):
    app.type(name, "")
    app.press(KEY.MoveToStartOfLine)
    QGuiApplication.clipboard().setText(text)
    app.press(keys)
    QGuiApplication.clipboard().clear()
    app.controller.typing.collect()


@pytest.mark.parametrize(("field", "most"), [("Trait", 80), ("Note on it", 200), ("What it does", 1000)])
def test_pasting_into_a_nearly_full_field_keeps_the_old_text_and_says_what_did_not_fit(play, field, most):
    old = "o" * (most - 8) + " end"
    key, entry = {
        "Trait": ("traits", {"name": old}),
        "Note on it": ("items", {"name": "Rope", "note": old}),
        "What it does": ("abilities", {"name": "Rush", "text": old}),
    }[field]
    app = play(**{key: [entry]})
    app.press("F3")
    app.click(f"Edit {entry['name']}")
    app.type(field, "")
    app.press(KEY.MoveToStartOfDocument if most > 200 else KEY.MoveToStartOfLine)
    QGuiApplication.clipboard().setText("New words")
    app.press("Ctrl+V", "Ctrl+T")
    QGuiApplication.clipboard().clear()
    assert f"New {old}" in dict(getattr(app.hero(), key)[0]).values()
    assert "This did not fit: “words”" in app.words


def test_a_column_is_joined_only_on_request(play):
    app = play(abilities=[{"name": "Rush"}])
    app.press("F3")
    app.click("Edit Rush")
    paste(app, "What it does", COLUMN, "Ctrl+Shift+V")
    assert app.hero().abilities[0].text == "You call on the river and it answers you."
    app.press("Ctrl+Z")
    paste(app, "What it does", COLUMN)
    assert app.hero().abilities[0].text == COLUMN
    app.press("F2")
    assert "You call on<br>the river" in app.find("Use Rush").toolTip()


def test_a_page_that_is_cut_and_pasted_back_is_the_same(play):
    text = f"{COLUMN}\n\n- a\N{NO-BREAK SPACE}b  \n\t1. 😀 [[Odo]]\n"
    app = play(table={"pages": [{"title": "Odo", "text": text}]})
    app.controller.open_page("Odo")
    app.tab("Write")
    app.press("Ctrl+A", "Ctrl+X")
    app.controller.typing.collect()
    assert app.table.pages[0].text == ""
    app.press("Ctrl+V", "Esc")
    QGuiApplication.clipboard().clear()
    assert app.table.pages[0].text == text


@pytest.mark.parametrize(
    ("pasted", "joined"),
    [
        ("rope\ntorch\nrations", None),
        ("Take one:\n- a rope.\n- a torch.", None),
        ("Cost: 1 Order.\nRange: near.", None),
        ("1. Draw a token and\nflip it.\n2. Rest.", "1. Draw a token and flip it.\n2. Rest."),
        (
            "Oath\nYou swear it by the\nOrder of the river\nand are bound.",
            "Oath\nYou swear it by the Order of the river and are bound.",
        ),
        ("One and\ntwo.\n\nThree and\nfour.\n", "One and two.\n\nThree and four.\n"),
        ("A once-per-\nscene gift.", "A once-per-scene gift."),
    ],
)
def test_only_a_paragraphs_lines_are_joined(pasted, joined):
    assert unwrapped(pasted) == (joined or pasted)


@pytest.mark.parametrize(
    ("names", "initials"),
    [("Ana, Bo", "A B"), ("Maren Ash, Mira, Milo", "MA Mr Ml"), ("Ana, Ana", "A1 A2")],
)
def test_heroes_without_a_portrait_have_different_initials(names, initials):
    table = Table.model_validate({"heroes": [{"name": name} for name in names.split(", ")]})
    assert [initials_of(table, hero) for hero in table.heroes] == initials.split()
