"""Using abilities and gear, and the counters that play changes."""

from collections.abc import Iterable

from rhun_desktop.model.abilities import Ability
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
    lacking = {token: count - hero.holds(token) for token, count in ability.spends.items()}
    if needs := listed(
        f"{count} more {draft.token(token).name}" for token, count in lacking.items() if count > 0
    ):
        raise Refusal(f"{hero.name} needs {needs} for {ability.name}.", brief=f"needs {needs}")
    if ability.used and ability.once_per:
        when = _USED[ability.once_per]
        draft.refuse_unless_allowed(f"{ability.name} has been used {when}.", f"used {when}")
    hero, effects = _paid(draft, hero, ability)
    if ability.once_per:
        hero = hero.but(
            abilities=tuple(each.but(used=True) if each is ability else each for each in hero.abilities)
        )
    draft.put(hero)
    draft.say(f"{hero.name} uses {ability.name}{': ' * bool(effects)}{'; '.join(effects)}.", hero)


def _paid(draft: Draft, hero: Hero, ability: Ability) -> tuple[Hero, list[str]]:
    effects = []
    for token, count in ability.spends.items():
        for _ in range(count):
            hero = spent(draft.ruleset, hero, draft.token(token))
    if ability.spends:
        effects.append(
            f"spends {listed(f'{n} {draft.token(token).name}' for token, n in ability.spends.items())}"
        )
    for counter, change in ability.counters.items():
        before = hero
        hero = _changed(hero, counter, change)
        effects.append(
            f"{draft.counter(counter)} {before.counters.get(counter, 0)} → {hero.counters[counter]}"
        )
    if ability.bonus and hero.performance:
        hero = hero.but(
            performance=(now := hero.performance.but(bonus=hero.performance.bonus + ability.bonus))
        )
        total = f", for {now.versatility(draft.table.tokens)} in all" * hero.has_total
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
    draft.put(
        hero,
        items=tuple(
            each.but(count=left) if each is item else each for each in hero.items if left or each is not item
        ),
    )
    draft.say(f"{hero.name} uses {item.name}: {left or 'none'} left.", hero)


def change_counter(draft: Draft, action: actions.ChangeCounter) -> None:
    hero = draft.hero(action.hero)
    name = draft.counter(action.counter)
    before = hero.counters.get(action.counter, 0)
    now = draft.put(_changed(hero, action.counter, action.by)).counters[action.counter]
    if now != before:
        draft.say(
            f"{hero.name}’s {name} {'rises' if now > before else 'falls'} from {before} to {now}.", hero
        )


def renew(draft: Draft, heroes: Iterable[Hero], *periods: OncePer) -> None:
    for hero in (draft.hero(each.id) for each in heroes):
        if any(each.used and each.once_per in periods for each in hero.abilities):
            fresh = (each.but(used=False) if each.once_per in periods else each for each in hero.abilities)
            draft.put(hero, abilities=tuple(fresh))


def _changed(hero: Hero, counter: str, by: int) -> Hero:
    return hero.but(counters={**hero.counters, counter: max(0, hero.counters.get(counter, 0) + by)})
