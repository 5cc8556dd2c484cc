"""What differs between two sheets, for the journal, or between two tables' rules."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Ability, Item
from rhun_desktop.model.fields import Saved
from rhun_desktop.model.grammar import clipped, counted, how_many_times, listed, signed
from rhun_desktop.model.hero import Hero, Trait
from rhun_desktop.model.house_rules import house_rules
from rhun_desktop.model.rows import changed_rows
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import SENSES
from rhun_desktop.rules.abilities import any_costs

_LISTS = {"abilities": "Abilities", "items": "Gear"}


class Difference(NamedTuple):
    what: str
    before: str
    after: str
    prose: str = ""  # set for free text, such as "Notes": the journal calls that edited, not corrected


class _Detail(NamedTuple):
    what: str
    shown: str
    value: object = None  # compared too, as `shown` may be the same for different values
    prose: str = ""
    key: str = ""  # tells apart two things with one name, such as a token and an item


def differences(ruleset: Ruleset, before: Hero, after: Hero) -> list[Difference]:
    found = []
    for field in dict.fromkeys(change.key[0] for change in changed_rows(before, after)):
        found += _compared(_of_hero(ruleset, before, field), _of_hero(ruleset, after, field))
        if (what := _LISTS.get(field)) and not any(each.prose == what for each in found):
            found.append(Difference(what, "in one order", "in another", what))
    return found


def rule_differences(table: Table, other: Table, definitions: bool = True) -> list[Difference]:
    return _compared(_rules(table, definitions), _rules(other, definitions))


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
    old = {(each.what, each.key): each for each in before}
    new = {(each.what, each.key): each for each in after}
    found = []
    for key, either in (old | new).items():
        absent = either._replace(shown="none", value=None)
        was, now = old.get(key, absent), new.get(key, absent)
        if was != now:
            shown = f"{now.shown} (changed)" if now.shown == was.shown else now.shown
            found.append(Difference(either.what, was.shown, shown, either.prose))
    return found


def _of_hero(ruleset: Ruleset, hero: Hero, field: str) -> Iterable[_Detail]:
    match field:
        case "link":
            return [_Detail("Link", "linked" if hero.link else "none")]
        case "bag":
            now = hero.performance
            drawing = (
                f"{ruleset.name_of(now.pathway)}, {counted(len(now.drawn), 'token')} drawn" if now else "none"
            )
            tokens = (
                _Detail(each.name, str(hero.holds(each.id)), key=each.id) for each in ruleset.tokens.values()
            )
            return [*tokens, _Detail("Performance", drawing, now)]
        case "reserve_notes":
            notes = ((ruleset.tokens[token].name, note) for token, note in hero.reserve_notes.items())
            return (
                _Detail(f"{name} from", note, None, f"Where the {name} came from") for name, note in notes
            )
        case "counters":
            return (_Detail(name, str(hero.counters.get(key, 0))) for key, name in ruleset.counters.items())
        case "training":
            pathways = (_Detail(name, hero.trained(key).title()) for key, name in ruleset.pathways.items())
            senses = (
                _Detail(each.title(), hero.training.get(each, "").title() or "as Threads") for each in SENSES
            )
            return [*pathways, *senses]
        case "senses":
            return [_Detail("Senses", ", ".join(sense.title() for sense in hero.senses) or "none")]
        case "traits":
            return [_Detail("Traits", ", ".join(map(_trait, hero.traits)) or "none", hero.traits)]
        case "motivations":
            texts = {f"{kind.title()} Motivation": text for kind, text in vars(hero.motivations).items()}
            return (_Detail(what, text or "none", text, what) for what, text in texts.items())
        case "abilities":
            return (
                _Detail(each.name, _ability(ruleset, each), each, _LISTS[field]) for each in hero.abilities
            )
        case "items":
            return (_Detail(each.name, _item(each), each, _LISTS[field]) for each in hero.items)
        case "milestones":
            return [_Detail("Milestones", str(len(hero.milestones)), hero.milestones, "Milestones")]
        case "real_bag":
            return [_Detail("Bag", "real" if hero.real_bag else "in the app")]
        case "notes":
            return [_Detail("Notes", _brief(hero.notes), hero.notes, "Notes")]
        case "portrait":
            portrait = (hero.portrait, hero.portrait_frame)
            return [_Detail("Portrait", "a picture" if hero.portrait else "none", portrait, "Portrait")]
    return [_plainly(hero, field)]


def _plainly(owner: Saved, field: str) -> _Detail:
    """For a field that has no words of its own above, such as a number, or one that is new."""
    value = dict(owner).get(field)
    if isinstance(value, bool):
        words = "yes" if value else "no"
    elif isinstance(value, str | int):
        words = clipped(str(value), limits.NAME) or "none"
    else:
        words = "some" if value else "none"
    return _Detail(field.replace("_", " ").capitalize(), words, value)


def _item(item: Item) -> str:
    return f"×{item.count} · {item.note}" if item.note else f"×{item.count}"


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
    if not ability.uses_left:
        used = "used"
    terms = [ability.kind, *ability_terms(ruleset, ability), used, _brief(ability.text, "")]
    return " · ".join(filter(None, terms)) or "an ability"


def _trait(trait: Trait) -> str:
    notes = ["R" if trait.redraw else trait.bonus, "used" if trait.used else ""]
    return f"{trait.name} ({', '.join(filter(None, notes))})" if any(notes) else trait.name
