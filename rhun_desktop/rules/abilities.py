"""Using abilities and gear, and the counters that play changes."""

from collections import Counter
from collections.abc import Iterable

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.fields import replaced
from rhun_desktop.model.grammar import find_named, listed, signed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.terms import OncePer
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.reserve import spent

_USED: dict[OncePer, str] = {"scene": "this Scene", "rest": "since the last Rest", "day": "today"}


def use_ability(draft: Draft, action: actions.UseAbility) -> None:
    hero = draft.hero(action.hero)
    if not (ability := find_named(hero.abilities, action.ability)):
        raise Refusal(f"{hero.name} has no ability called “{action.ability}”.")
    lacking = Counter(ability.spends) - Counter(hero.bag)
    if lacking:
        needs = listed(f"{count} more {draft.token(token).name}" for token, count in lacking.items())
        raise Refusal(f"{hero.name} needs {needs} for {ability.name}.", brief=f"needs {needs}")
    if ability.used and ability.once_per:
        when = _USED[ability.once_per]
        draft.refuse_unless_allowed(f"{ability.name} has been used {when}.", f"used {when}")
    hero, effects = _paid(draft, hero, ability)
    if ability.once_per:
        hero = hero.but(abilities=replaced(hero.abilities, ability, ability.but(used=True)))
    draft.put(hero)
    ending = f": {'; '.join(effects)}." if effects else "."
    draft.say(f"{hero.name} uses {ability.name}{ending}", hero)


def _paid(draft: Draft, hero: Hero, ability: Ability) -> tuple[Hero, list[str]]:
    """The hero after the ability's costs and bonus, and each of those in words."""
    effects = []
    for token, count in ability.spends.items():
        for _ in range(count):
            hero = spent(draft.ruleset, hero, draft.token(token))
    if ability.spends:
        tokens = listed(f"{count} {draft.token(token).name}" for token, count in ability.spends.items())
        effects.append(f"spends {tokens}")
    for counter, change in ability.counters.items():
        before = hero.counters.get(counter, 0)
        hero = _changed(hero, counter, change)
        effects.append(f"{draft.counter(counter)} {before} → {hero.counters[counter]}")
    if ability.bonus and hero.performance:
        performance = hero.performance.but(bonus=hero.performance.bonus + ability.bonus)
        hero = hero.but(performance=performance)
        total = f", for {performance.versatility(draft.table.tokens)} in all" if hero.has_total else ""
        effects.append(f"{signed(ability.bonus)} Versatility{total}")
    return hero, effects


def use_item(draft: Draft, action: actions.UseItem) -> None:
    hero = draft.hero(action.hero)
    if not (item := find_named(hero.items, action.item)):
        raise Refusal(f"{hero.name} has nothing called “{action.item}”.")
    if action.keep:
        draft.say(f"{hero.name} uses {item.name}.", hero)
        return
    left = item.count - 1
    items = replaced(hero.items, item, item.but(count=left))
    draft.put(hero, items=tuple(each for each in items if each.count))
    draft.say(f"{hero.name} uses {item.name}: {left or 'none'} left.", hero)


def change_counter(draft: Draft, action: actions.ChangeCounter) -> None:
    hero = draft.hero(action.hero)
    name = draft.counter(action.counter)
    before = hero.counters.get(action.counter, 0)
    now = draft.put(_changed(hero, action.counter, action.by)).counters[action.counter]
    if now != before:
        verb = "rises" if now > before else "falls"
        draft.say(f"{hero.name}’s {name} {verb} from {before} to {now}.", hero)


def renew(draft: Draft, heroes: Iterable[Hero], period: OncePer) -> None:
    """Make these heroes' abilities that are limited to once a `period` usable again."""
    for hero in (draft.hero(each.id) for each in heroes):
        if any(each.used and each.once_per == period for each in hero.abilities):
            fresh = (each.but(used=False) if each.once_per == period else each for each in hero.abilities)
            draft.put(hero, abilities=tuple(fresh))


def _changed(hero: Hero, counter: str, by: int) -> Hero:
    return hero.but(counters={**hero.counters, counter: max(0, hero.counters.get(counter, 0) + by)})
