"""A page reads as it was typed."""

import random

import pytest
from PySide6.QtGui import QTextCursor

from rhun_ui.panels.notebook.typeset import ON_PAPER, Typeset


def read(document):
    """Its lines, each item with its number."""
    lines, block = [], document.begin()
    while block.isValid():
        number = block.textList().itemText(block) if block.textList() else ""
        lines.append(
            f"{number if number[:1].isdigit() else ''} {block.text()}".strip().replace("\u2028", "/")
        )
        block = block.next()
    return [line for line in lines if line]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("2*d6*3, (1+2)*x*(3) and *soft*", ["2*d6*3, (1+2)*x*(3) and soft"]),
        ("1. a\n3. b\n4. c\n10. d", ["1. a", "3. b", "4. c", "10. d"]),
        ("1. a\n1. b", ["1. a", "2. b"]),
        ("0. a\n1. b", ["0. a", "1. b"]),
        ("[Odo]: dead", ["[Odo]: dead"]),
        ("---\nA hamlet.\n\n---\nUnheard of.", ["A hamlet.", "Unheard of."]),
        ("---\ntype: Person\n---\nRows.", ["Rows."]),
        ("1. Climb,\n   slowly\n2. Ask", ["1. Climb,/slowly", "2. Ask"]),
        ("Sale:\n|A|B|\n|-|-|\n|x<br>y|[[Odo|him]]|more|", ["Sale:", "A", "B", "x/y", "him | more"]),
        ("- [ ] open\n- [x] done", ["☐ open", "☑ done"]),
        ("[tides](https://example.org/t) www.example.org", ["tides (https://example.org/t) www.example.org"]),
        ("<b>Al</b> <img src='x'> &lt;\ntwo", ["<b>Al</b> <img src='x'> </two"]),
        ("![a map](https://example.org/m.png) ![gone](m.png)", ["a map (https://example.org/m.png) [gone]"]),
        (
            "> [!secret]- What he knows\n> He saw.\n\n> [!note]\n> Mind.",
            ["SECRET · What he knows/He saw.", "NOTE/Mind."],
        ),
        ("```\n[[a|b]] *x*\n```\n`[[a|b]]`", ["[[a|b]] *x*", "[[a|b]]"]),
    ],
)
def test_nothing_that_is_typed_is_lost_or_altered(qapp, typed, shown):
    document = Typeset(typed, ON_PAPER)
    assert read(document) == shown and "<img" not in document.toHtml()


def test_stress_and_headings_have_their_looks(qapp):
    document = Typeset("## Title\n_soft_ **loud** ~~gone~~", ON_PAPER)
    soft, loud, gone = (document.find(word).charFormat() for word in ("soft", "loud", "gone"))
    assert soft.fontItalic() and not soft.fontUnderline() and loud.font().bold() and gone.fontStrikeOut()
    assert QTextCursor(document).blockFormat().headingLevel() == 2


def test_no_word_goes_missing_among_any_marks(qapp):
    marks = [
        *"*_~`>#-|[]()!\\\n\n\n\t ",
        "1. ",
        "- ",
        "- [ ] ",
        "> ",
        "[[",
        "]]",
        "\n|-|-|\n",
        "\n---\n",
        "<br>",
        "    ",
    ]
    dice = random.Random(3)
    for _ in range(400):
        typed = "".join(
            f"{''.join(dice.choices(marks, k=dice.randrange(4)))}q{number}q" for number in range(12)
        )
        # A link's own target is the one thing that does not show, and so is the name of code's language.
        if "](" not in typed and "[[" not in typed and "```" not in typed and "~~~" not in typed:
            shown = Typeset(typed, ON_PAPER).toPlainText().lower()
            assert all(f"q{number}q" in shown for number in range(12)), typed
        else:
            Typeset(typed, ON_PAPER._replace(is_live=True))
