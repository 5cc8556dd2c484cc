"""What an import or a restore shows of two sheets, two sets of rules or two tables."""

from rhun_desktop.rules.differences import differences, rule_differences
from rhun_desktop.text.rows import changes_between
from tests.support import Game

OMEN = {"id": "omen", "name": "Omen", "worth": 3}
SPARK = {"id": "spark", "name": "Spark", "reserve": False}
NAMED = {"custom_counters": [{"id": "v", "name": "Vel"}], "custom_pathways": [{"id": "g", "name": "Guile"}]}


def rows(found):
    return [(each.what, each.before, each.after) for each in found]


def between(before, after):
    ours = Game(**before)
    return rows(differences(ours.table.ruleset, ours.ana, Game(**after).ana))


def test_abilities_and_gear_differ_one_by_one_or_else_in_their_order():
    a, b = {"name": "A"}, {"name": "B"}
    dear = b | {"kind": "Channel", "spends": {"order": 2}, "bonus": -1, "once_per": "day", "uses_spent": 1}
    assert between({"abilities": [a, b]}, {"abilities": [a, dear]}) == [
        ("B", "an ability", "Channel · 2 Order · −1 Versatility · once a Day · used")
    ]
    assert between({"items": [a]}, {"items": [b | {"count": 2, "note": "wet"}]}) == [
        ("A", "×1", "none"),
        ("B", "none", "×2 · wet"),
    ]
    assert between({"items": [a]}, {"items": [a | {"preparation": True}]}) == [("A", "×1", "×1 (changed)")]
    assert between({"items": [a, b], "notes": "x"}, {"items": [b, a]}) == [
        ("Notes", "x", "none"),
        ("Gear", "in one order", "in another"),
    ]


def test_the_rest_of_a_sheet_is_shown_in_a_few_words():
    sheet = {
        "training": {"sight": "adept"},
        "traits": [
            {"name": "Shy", "redraw": True, "used": True},
            {"name": "Calm", "bonus": "+1"},
            {"name": "Tall"},
        ],
        "motivations": {"group": "Get home"},
        "real_bag": True,
        "notes": "a\n" + "b" * 99,
        "performance": {"pathway": "lore", "drawn": [{"token": "potential"}]},
    }
    assert between({}, sheet) == [
        ("Sight", "as Threads", "Adept"),
        ("Performance", "none", "Lore, 1 token drawn"),
        ("Traits", "none", "Shy (R, used), Calm (+1), Tall"),
        ("Group Motivation", "none", "Get home"),
        ("Notes", "none", f"a {'b' * 57}…"),
        ("Bag", "in the app", "real"),
    ]


def test_rules_differ_with_or_without_the_definitions():
    rules = {"potential_worth": 1, "token_changes": {"stories": {"worth": 0, "expires": []}}}
    ours, theirs = Game().table, Game(rules=rules, table={"custom_tokens": [OMEN, SPARK], **NAMED}).table
    changed = [
        ("Worth of Potential", "1"),
        ("Stories", "Worth 0, or 2 with Lore. It never expires."),
    ]
    assert [(each.what, each.after) for each in rule_differences(ours, theirs, definitions=False)] == changed
    assert [(each.what, each.after) for each in rule_differences(ours, theirs)] == [
        *changed,
        ("Omen", "Custom Reserve: Worth 3. It never expires."),
        ("Spark", "Plain token: Worth 1. It never expires."),
        ("Vel", "a counter"),
        ("Guile", "a Pathway"),
    ]


def test_two_tables_differ_in_all_that_the_heroes_share():
    table = {
        "name": "Ferry",
        "moment": {},
        "pages": [{"title": "Notes", "text": "Hush"}],
        "bags": [{"id": "w", "name": "World", "tokens": {"order": 2}, "drawn": ["order"]}],
        "table_counters": [{"name": "Doom", "count": 2}],
    }
    later = Game(bag={"nari": 1}, rules={"redraw_supply": None}, table=table).do("full_rest")
    assert rows(changes_between(Game(bag={"nari": 1}).table, later.table)) == [
        ("Name", "none", "Ferry"),
        ("Redraw supply each Day", "12", "no limit"),
        ("Clock", "Day 1, Morning, 0 Minor Times", "Day 1, Morning, 2 Minor Times, 1 Major Time due"),
        ("Redraw supply", "12", "no limit"),
        ("Ana’s Nari in question", "not there", "added"),
        ("Rest", "none", "under way"),
        ("Moment", "none", "open, Prepare, 0 results"),
        ("World (bag)", "not there", "added"),
        ("Doom (counter)", "not there", "added"),
        ("Notes (page)", "not there", "added"),
    ]
