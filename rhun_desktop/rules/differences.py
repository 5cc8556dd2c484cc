"""What differs between two sheets or two tables, for the journal, an import and a restore."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.grammar import clipped, counted, how_many_times, listed, signed
from rhun_desktop.model.hero import Hero, Motivations, Trait
from rhun_desktop.model.house_rules import house_rules
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import SENSES
from rhun_desktop.rules.abilities import any_costs
from rhun_desktop.rules.actions import Part

# The fields of a hero that belong to the bag and to the counters. All others are the sheet.
PARTS: dict[Part, tuple[str, ...]] = {
    "bag": ("bag", "swaps", "link", "spent_chaos", "reserve_notes", "performance", "last_result"),
    "counters": ("counters", "redraws"),
}


class Difference(NamedTuple):
    what: str
    before: str
    after: str
    prose: str = ""  # set for free text, such as "Notes": the journal calls that edited, not corrected
    part: Part = "sheet"


class _Detail(NamedTuple):
    what: str
    shown: str
    value: object = None  # compared too, as `shown` may be the same for different values
    prose: str = ""
    part: Part = "sheet"
    key: str = ""  # tells apart two things with one name, such as a token and an item


def differences(ruleset: Ruleset, before: Hero, after: Hero) -> list[Difference]:
    found = _compared(_details(ruleset, before), _details(ruleset, after))
    for what, old, new in (
        ("Abilities", before.abilities, after.abilities),
        ("Gear", before.items, after.items),
    ):
        if old != new and not any(each.prose == what for each in found):
            found.append(Difference(what, "in one order", "in another", what))
    return found


def rule_differences(table: Table, other: Table, definitions: bool = True) -> list[Difference]:
    return _compared(_rules(table, definitions), _rules(other, definitions))


def table_differences(table: Table, other: Table) -> list[Difference]:
    """What differs in all that the heroes share: the clock, the WorldKeeper's things and the rules."""
    return [*_compared(_shared(table), _shared(other)), *rule_differences(table, other)]


def ability_terms(ruleset: Ruleset, ability: Ability, spends: bool = True) -> list[str]:
    """What it costs and does, in a few words each."""
    terms = [f"{count} {ruleset.tokens[token].name}" for token, count in ability.spends.items() if spends]
    terms += any_costs(ability)
    if ability.bonus:
        terms.append(f"{signed(ability.bonus)} Versatility")
    terms += counter_changes(ruleset, ability)
    if ability.pathways:
        terms.append(f"with {listed(map(ruleset.name_of, ability.pathways), 'or')}")
    if ability.passive:
        terms.append("always on")
    elif ability.once_per:
        terms.append(f"{how_many_times(ability.uses)} a {ability.once_per.title()}")
    return terms


def counter_changes(ruleset: Ruleset, ability: Ability) -> list[str]:
    changes = []
    for counter, change in ability.counters.items():
        is_one_seedling = counter == "wither_seedlings" and abs(change) == 1
        changes.append(
            f"{signed(change)} {'Wither Seedling' if is_one_seedling else ruleset.counters[counter]}"
        )
    return changes


def _compared(before: Iterable[_Detail], after: Iterable[_Detail]) -> list[Difference]:
    old = {(each.what, each.key, each.part): each for each in before}
    new = {(each.what, each.key, each.part): each for each in after}
    found = []
    for key, either in (old | new).items():
        absent = either._replace(shown="none", value=None)
        was, now = old.get(key, absent), new.get(key, absent)
        if was != now:
            shown = f"{now.shown} (changed)" if now.shown == was.shown else now.shown
            found.append(Difference(either.what, was.shown, shown, either.prose, either.part))
    return found


def _details(ruleset: Ruleset, hero: Hero) -> Iterator[_Detail]:
    yield _Detail("Name", hero.name)
    yield _Detail("Conviction", str(hero.conviction))
    yield _Detail("Composure", str(hero.composure))
    yield _Detail("Redraws", str(hero.redraws), part="counters")
    yield _Detail("Link", "linked" if hero.link else "none", part="bag")
    for token in ruleset.tokens.values():
        yield _Detail(token.name, str(hero.holds(token.id)), part="bag", key=token.id)
        if note := hero.reserve_notes.get(token.id):
            yield _Detail(f"{token.name} from", note, None, f"Where the {token.name} came from", "bag")
    for counter, name in ruleset.counters.items():
        yield _Detail(name, str(hero.counters.get(counter, 0)), part="counters", key=counter)
    for pathway, name in ruleset.pathways.items():
        yield _Detail(name, hero.trained(pathway).title(), key=pathway)
    for sense in SENSES:
        yield _Detail(sense.title(), hero.training.get(sense, "").title() or "as Threads")
    yield _Detail("Senses", ", ".join(sense.title() for sense in hero.senses) or "none")
    yield _Detail("Traits", ", ".join(map(_trait, hero.traits)) or "none")
    for kind in Motivations.model_fields:
        text = getattr(hero.motivations, kind)
        what = f"{kind.title()} Motivation"
        yield _Detail(what, text or "none", text, what)
    for ability in hero.abilities:
        yield _Detail(ability.name, _ability(ruleset, ability), ability, "Abilities", key="ability")
    for item in hero.items:
        shown = f"×{item.count} · {item.note}" if item.note else f"×{item.count}"
        yield _Detail(item.name, shown, item, "Gear", key="item")
    yield _Detail("Bag", "real" if hero.real_bag else "in the app")
    yield _Detail("Notes", _brief(hero.notes), hero.notes, "Notes")
    portrait = (hero.portrait, hero.portrait_frame)
    yield _Detail("Portrait", "a picture" if hero.portrait else "none", portrait, "Portrait")
    now = hero.performance
    drawing = f"{ruleset.name_of(now.pathway)}, {counted(len(now.drawn), 'token')} drawn" if now else "none"
    yield _Detail("Performance", drawing, now, part="bag")


def _shared(table: Table) -> Iterator[_Detail]:
    clock = table.clock
    yield _Detail("Name", table.name or "none")
    yield _Detail("Time", f"Day {clock.day}, {clock.scene.title()}, {counted(clock.minor, 'Minor Time')}")
    yield _Detail("Major Times due", str(clock.major_due))
    yield _Detail("Redraw supply", "no limit" if table.supply is None else str(table.supply))
    yield _Detail("Waiting expiries", str(len(table.suggestions)), table.suggestions)
    yield _Detail("Rest", "under way" if table.rest else "none", table.rest)
    yield _Detail("Moment", (table.moment.name or "open") if table.moment else "none", table.moment)
    yield _Detail("Notebook", _brief(table.notebook), table.notebook)
    yield from (_Detail(each.title, _brief(each.text, "a page"), each, key="page") for each in table.pages)
    yield from (_Detail(each.name, "a prepared Moment", each, key="prepared") for each in table.prepared)
    yield _Detail("Named evenings", str(len(table.evenings)), table.evenings)
    for bag in table.bags:
        size = counted(sum(bag.tokens.values()), "token")
        yield _Detail(bag.name, f"{size}, {len(bag.drawn)} drawn", bag, key=bag.id)
    yield from (_Detail(each.name, str(each.count), each, key="counter") for each in table.table_counters)


def _rules(table: Table, definitions: bool) -> Iterator[_Detail]:
    ruleset = table.ruleset
    for rule in house_rules().values():
        if rule.wording.per != "book token":
            yield _Detail(rule.wording.title, rule.setting(ruleset.house, ruleset.tokens))
    for token in ruleset.tokens.values():
        if token.family == "custom" and definitions:
            yield _Detail(token.name, f"{token.kind}: {token_terms(ruleset, token)}", token, key="token")
        elif token.reserve and token.family != "custom":
            yield _Detail(token.name, token_terms(ruleset, token), key="token")
    if definitions:
        yield from (_Detail(each.name, "a counter", key="counter") for each in table.custom_counters)
        yield from (_Detail(each.name, "a Pathway", key="pathway") for each in table.custom_pathways)


def token_terms(ruleset: Ruleset, token: Token) -> str:
    pathways = listed(map(ruleset.name_of, token.pathways), "or")
    bonus = f", or {token.pathway_worth} with {pathways}" if pathways else ""
    return f"Worth {token.worth}{bonus}. {token.expiry.sentence() if token.expiry else 'It never expires.'}"


def _brief(text: str, empty: str = "none") -> str:
    return clipped(" ".join(text[:500].split()), 60) or empty


def _ability(ruleset: Ruleset, ability: Ability) -> str:
    used = f"{ability.uses_left} left" if ability.uses_spent else ""
    if ability.used:
        used = "used"
    terms = [ability.kind, *ability_terms(ruleset, ability), used, _brief(ability.text, "")]
    return " · ".join(filter(None, terms)) or "an ability"


def _trait(trait: Trait) -> str:
    notes = ["R" if trait.redraw else trait.bonus, "used" if trait.used else ""]
    return f"{trait.name} ({', '.join(filter(None, notes))})" if any(notes) else trait.name
