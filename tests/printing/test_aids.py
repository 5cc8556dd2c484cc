"""The rules aid, the time track and the blank sheet."""

import pytest

from rhun_desktop.model import limits
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.page.paper import PAPERS
from rhun_ui.printing.sheets.hero_sheet import blank_sheet
from rhun_ui.printing.sheets.rules_aid import rules_aid
from rhun_ui.printing.sheets.time_track import time_track
from tests.printing import tables
from tests.printing.pdf import squeezed


def test_the_aid_says_whose_each_rule_is(printed):
    (page,) = printed(rules_aid(tables.EMPTY, PrintSetup()))
    for words in (
        "A Link ends once the next Major Time draw is resolved.A Link",
        "A new Day begins when Night ends.†",
    ):
        assert squeezed(words) in page.text()
    assert all(f"{token.name}:" in page.text() for token in tables.EMPTY.tokens.values())
    assert "Atthistable" not in page.text()


def test_the_aid_opens_with_what_the_table_has_changed(printed):
    table = tables.table(house_rules={"potential_worth": 1, "gain_fatigue": {"trained": 7}})
    (page,) = printed(rules_aid(table, PrintSetup()))
    assert squeezed("At this table Worth of Potential: 1.†") in page.text()
    assert "Trained‡7" in page.text()


@pytest.mark.parametrize("paper", PAPERS)
def test_the_aid_is_one_page_whatever_the_table(printed, paper):
    more = [
        {"id": f"t{n}", "name": f"{n}{'W' * 27}", "expires": "scene_end"}
        for n in range(limits.CUSTOM_TOKENS - 3)
    ]
    crowded = tables.crowded().model_dump()
    table = tables.table(**crowded | {"custom_tokens": [*crowded["custom_tokens"], *more]})
    (page,) = printed(rules_aid(table, PrintSetup(paper)))
    assert "moretokens:seethecards" in page.text()
    assert page.margin >= 5
    assert min(letter.points for letter in page.letters) >= 7


@pytest.mark.parametrize("paper", PAPERS)
def test_the_time_track_has_a_space_for_a_marker_at_each_step(printed, paper):
    (page,) = printed(time_track(tables.EMPTY, PrintSetup(paper)))
    assert [page.text(space) for space in page.shapes(25.4, 25.4, give=0.05)] == [
        *("Morning", "Day", "Night"),
        *("0", "1", "2", "3MajorTime"),
        *("0", "1", "2", "3", "4", "5FullRest"),
        *("12EachnewDay", *map(str, range(11, -1, -1))),
    ]
    assert squeezed("A new Day begins when Night ends.†") in page.text()
    assert page.margin >= 5


@pytest.mark.parametrize(("supply", "spaces"), [(None, 13), (0, 14), (13, 27), (999, 13)])
def test_the_time_track_follows_the_tables_supply(printed, supply, spaces):
    table = tables.table(house_rules={"redraw_supply": supply, "major_time_ends_scene": True})
    (page,) = printed(time_track(table, PrintSetup("letter")))
    assert len(page.shapes(25.4, 25.4, give=0.05)) == spaces
    assert ("Lefttoday" in page.text()) == (supply == 999)  # a box for a pencil
    assert squeezed("Major Time ends the Scene.†") in page.text()


@pytest.mark.parametrize("paper", PAPERS)
def test_a_blank_sheet_has_the_tables_names_and_no_heros_numbers(printed, paper):
    table = tables.table(
        custom_pathways=[{"id": "sailing", "name": "Sailing"}],
        custom_counters=[{"id": "debt", "name": "Debt"}],
    )
    (page,) = printed(blank_sheet(table, PrintSetup(paper)))
    for words in (
        "Conviction Composure Redraws",
        "Debt",
        "Threads Sailing",
        "Abilities",
        "Gear",
        "Motivations",
        "Notes",
        "Untrained 3 Trained 2 Adept 1 Master 0 Exemplar 0",
    ):
        assert squeezed(words) in page.text()
    assert page.text().count("Untrained") == 1  # in the key, and beside no Pathway
