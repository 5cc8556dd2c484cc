"""Hero sheets and the party overview."""

import pytest
from PySide6.QtGui import QFontDatabase

from rhun_desktop.model import limits
from rhun_ui.control.settings import PrintSetup
from rhun_ui.printing.page.paper import PAPERS
from rhun_ui.printing.sheets.hero_sheet import hero_sheets
from rhun_ui.printing.sheets.party import party_overview
from tests.printing import tables
from tests.printing.pdf import squeezed


def tidy(page):
    return page.margin >= 5 and min(letter.points for letter in page.letters) >= 7


def missing(text, *phrases):
    return [phrase for phrase in phrases if squeezed(phrase) not in text]


@pytest.mark.parametrize("paper", PAPERS)
def test_an_ordinary_hero_takes_one_page(printed, paper):
    table = tables.sample()
    pages = printed(hero_sheets(table, table.heroes, PrintSetup(paper)))
    for hero, page in zip(table.heroes, pages, strict=True):
        motivations = hero.motivations.model_dump().values()
        assert not missing(
            page.text(), hero.name, hero.notes, *motivations, *(each.name for each in hero.traits)
        )
        assert not missing(
            page.text(), *(f"{name} {hero.counters[key]}" for key, name in table.counters.items())
        )
        assert tidy(page)
        assert not page.bitmaps


def test_the_sheet_has_training_costs_and_the_bag(printed):
    hero = {"name": "Al", "training": {"prowess": "adept", "taste": "master"}, "bag": {"momentum": 13}}
    table = tables.table(heroes=[hero])
    (page,) = printed(hero_sheets(table, table.heroes, PrintSetup(ink_saving=True)))
    assert not missing(page.text(), "Prowess Adept 1", "Lore Untrained 3", "Taste · Cora Master 0")
    assert not missing(
        page.text(), "Momentum 1, or 2 with Prowess 1 13", "Potential 0 Versatility†", "† Our ruling"
    )


def test_long_notes_flow_on_and_lose_nothing(printed):
    notes = "\n".join(f"Entry {number}: {tables.PROSE}" for number in range(40)) + "\n" * 500 + "x" * 400
    table = tables.table(heroes=[{"name": "Al", "notes": notes}, {"name": "Bo"}])
    *pages, next_hero = printed(hero_sheets(table, table.heroes, PrintSetup()))
    assert 2 < len(pages) < 6
    read = ""
    for number, page in enumerate(pages, 1):
        body, _, count = page.text().rpartition("Page")
        assert count == f"{number}of{len(pages)}"
        read += (
            body.removeprefix("Al")
            .replace("Notes,continued", "")
            .removesuffix(squeezed("† Our ruling, not the book’s"))
        )
        assert tidy(page)
    assert squeezed(notes) in read
    assert not missing(next_hero.text(), "Bo", "Page 1 of 1")


def test_empty_notes_never_start_a_page(qapp):
    def pages(traits, notes):
        table = tables.table(
            heroes=[
                {
                    "name": "Al",
                    "notes": notes,
                    "traits": [{"name": str(n)} for n in range(traits)],
                    "items": [{"name": str(n)} for n in range(12)],
                }
            ]
        )
        return len(hero_sheets(table, table.heroes, PrintSetup("letter")).pages)

    full = next(traits for traits in range(limits.TRAITS) if pages(traits, "A note") == 2)
    assert pages(full, "") == 1


def test_a_hero_at_every_limit(printed):
    table = tables.crowded()
    pages = printed(hero_sheets(table, table.heroes, PrintSetup("letter")))
    hero, text = table.heroes[0], "".join(page.text() for page in pages)
    assert not missing(text, hero.name, "98 of 99", hero.traits[-1].name, table.tokens["worst"].name)
    assert not missing(text, *table.counters.values())
    assert all(tidy(page) for page in pages)


@pytest.mark.parametrize("name", [tables.MARKUP, "Żaneta Łęcka", "Василиса Щёкина", "李小龍"])
def test_names_print_as_they_are(printed, name):
    if "龍" in name and not QFontDatabase.families(QFontDatabase.WritingSystem.TraditionalChinese):
        pytest.skip("no CJK font")
    table = tables.table(name="T", heroes=[{"name": name, "notes": name, "traits": [{"name": name}]}])
    assert printed(hero_sheets(table, table.heroes, PrintSetup()))[0].text().count(squeezed(name)) == 3
    assert printed(party_overview(table, PrintSetup()))[0].text().count(squeezed(name)) == 2


def test_a_portrait_is_printed(printed):
    table = tables.table(heroes=[{"name": "Al", "portrait": tables.portrait()}])
    (page,) = printed(hero_sheets(table, table.heroes, PrintSetup()))
    assert page.image(1).pixelColor(24, 23).name() == "#00c0ff"


def test_the_overview_of_a_small_party_has_its_details(printed):
    table = tables.sample()
    table = table.but(suggestions=[{"hero": "tam", "token": "chaos", "count": 1}]).checked()
    (page,) = printed(party_overview(table, PrintSetup()))
    for hero in table.heroes:
        counters = "".join(str(count) for count in hero.counters.values())
        reserve = sum(hero.bag.values()) - table.potential(hero)
        numbers = (
            f"{hero.composure} {hero.redraws}/{hero.conviction} {table.potential(hero)} {reserve} {counters}"
        )
        assert not missing(page.text(), f"{hero.name} {numbers}", hero.motivations.original)
    assert not missing(page.text(), f"{table.supply} of 12†", "May expire: 1 Chaos", "Recommended expiry")


@pytest.mark.parametrize("heroes", [1, 8, limits.HEROES])
def test_the_overview_is_always_one_page(printed, heroes):
    (page,) = printed(party_overview(tables.crowded(heroes=heroes), PrintSetup("letter")))
    assert not missing(page.text(), *(f"H{number:02}" for number in range(heroes)))
    assert tidy(page)


def test_each_text_runs_in_its_own_direction(printed):
    custom = [{"id": "a", "name": "אש"}, {"id": "b", "name": "מים"}]
    hero = {"name": "Al", "notes": "שלום Q!", "bag": {"a": 7, "b": 9}}
    table = tables.table(heroes=[hero], custom_tokens=custom)

    def left_to_right(printout, wanted):
        letters = printed(printout)[0].letters
        anchor = next(each for each in letters if each.char == "ש").box.center().y()
        line = [each for each in letters if each.char in wanted and abs(each.box.center().y() - anchor) < 1.5]
        return "".join(each.char for each in sorted(line, key=lambda each: each.box.x()))

    assert left_to_right(party_overview(table, PrintSetup()), "א7י9") == "א7י9"
    table = tables.table(heroes=[hero | {"bag": {}}])
    assert left_to_right(hero_sheets(table, table.heroes, PrintSetup()), "שQ!") == "!Qש"


def test_a_new_hero_has_abilities_and_gear_to_fill_in(printed):
    table = tables.table(heroes=[{"name": "Al"}])
    (page,) = printed(hero_sheets(table, table.heroes, PrintSetup()))
    assert not missing(page.text(), "Abilities", "Gear")


def test_abilities_that_run_on_get_their_heading_again(printed):
    abilities = [{"name": f"Knack {n}", "text": tables.PROSE, "spends": {"order": 1}} for n in range(30)]
    table = tables.table(heroes=[{"name": "Al", "abilities": abilities}])
    _, second, *_ = printed(hero_sheets(table, table.heroes, PrintSetup()))
    assert second.text().startswith("AlAbilities,continuedKnack")
