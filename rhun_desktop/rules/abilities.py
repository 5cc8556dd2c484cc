"""Using abilities, and the counters that play changes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.fields import replaced
from rhun_desktop.model.grammar import counted, listed, signed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import find_entry
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import BUILT_IN, RESERVE, Token
from rhun_desktop.model.words import COUNTERS, OncePer
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.moment import whereabouts
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.reserve import spent

_USED: dict[OncePer, str] = {"scene": "this Scene", "rest": "since the last Rest", "day": "today"}


def use_ability(draft: Draft, action: actions.UseAbility) -> None:
    hero = draft.hero(action.hero)
    if not (ability := find_entry(hero.abilities, action.ability)):
        raise Refusal(f"{hero.name} has no ability called “{action.ability}”.")
    if ability.passive:
        raise Refusal(f"{ability.name} is always on, so it is never used.", brief="always on")
    cost = Counter(ability.spends) + Counter(_payment(hero, ability, action.pay))
    if lacking := cost - Counter(hero.bag):
        raise _lacking(
            hero, ability, (f"{count} more {draft.token(token).name}" for token, count in lacking.items())
        )
    if ability.once_per and not ability.uses_left:
        when = _USED[ability.once_per]
        draft.refuse_unless_allowed(f"{ability.name} has been used {when}.", f"used {when}")
    if hero.performance and not ability.suits(hero.performance.pathway):
        pathways = listed(map(draft.ruleset.name_of, ability.pathways), "or")
        draft.refuse_unless_allowed(f"{ability.name} is only for {pathways}.", f"only for {pathways}")
    for counter, change in ability.counters.items():
        # The book's counters are recovered, and stop at 0. A table's own may be a price, such as Mana.
        if counter not in COUNTERS and (short := -change - hero.counters.get(counter, 0)) > 0:
            lacks = _lacking(hero, ability, [f"{short} more {draft.counter(counter)}"])
            draft.refuse_unless_allowed(lacks.reason, lacks.brief)
    hero, effects = _paid(draft, hero, ability, cost)
    if ability.once_per:
        times = min(limits.ABILITY_USES, ability.uses_spent + 1)
        after = ability.but(uses_spent=times)
        hero = hero.but(abilities=replaced(hero.abilities, ability, after))
        effects += [f"{counted(after.uses_left, 'use')} left"] if ability.uses > 1 else []
    draft.put(hero)
    ending = f": {'; '.join(effects)}." if effects else "."
    facts = whereabouts(draft.table, hero.performance).but(ability=ability.name)
    draft.say(f"{hero.name} uses {ability.name}{ending}", hero, facts=facts)


def wasted(ruleset: Ruleset, hero: Hero, ability: Ability) -> str:
    """A warning, if all that the ability recovers is at 0 already."""
    recovered = [
        counter for counter, change in ability.counters.items() if change < 0 and counter in COUNTERS
    ]
    if not recovered or any(hero.counters[counter] for counter in recovered):
        return ""
    names = listed(ruleset.counters[counter] for counter in recovered)
    outcome = "recovers nothing" if ability.bonus else "will do nothing"
    return f"{outcome}: {names} {'is' if len(recovered) == 1 else 'are'} 0"


def ways_to_pay(hero: Hero, ability: Ability, chosen: Sequence[str]) -> list[Token]:
    """The kinds that can pay the next of its "any" costs after those `chosen`, the one held most first."""
    still_owed = list(Counter(ability.spends_any).elements())[len(chosen) :]
    left = Counter(hero.bag) - Counter(ability.spends) - Counter(chosen)
    kinds = [each for each in RESERVE if still_owed and each.family == still_owed[0] and left[each.id]]
    return sorted(kinds, key=lambda each: -left[each.id])


def is_a_choice(hero: Hero, ability: Ability, chosen: Sequence[str]) -> bool:
    """False if there is one kind to pay with next, or if the cost takes all of them anyway."""
    kinds = ways_to_pay(hero, ability, chosen)
    if len(kinds) < 2:
        return False
    family = [each.id for each in RESERVE if each.family == kinds[0].family]
    held = sum(hero.holds(token) - ability.spends.get(token, 0) for token in family)
    return held > sum(count for name, count in ability.spends_any.items() if name == kinds[0].family)


def _payment(hero: Hero, ability: Ability, pay: Sequence[str] | None) -> Sequence[str]:
    """The tokens for its "any" costs: those given, or else each time the kind that is held most."""
    if pay is not None:
        families = {token.id: token.family for token in RESERVE}
        if Counter(families.get(token) for token in pay) != Counter(ability.spends_any):
            cost = listed(any_costs(ability)) or "no choice of Reserve"
            raise Refusal(f"{ability.name} takes {cost}, which that payment does not fit.")
        return pay
    chosen: list[str] = []
    for family in Counter(ability.spends_any).elements():
        if not (kinds := ways_to_pay(hero, ability, chosen)):
            paid = sum(BUILT_IN[token].family == family for token in chosen)
            raise _lacking(
                hero, ability, [counted(ability.spends_any[family] - paid, f"more {family.title()}")]
            )
        chosen.append(kinds[0].id)
    return chosen


def any_costs(ability: Ability) -> list[str]:
    return [f"any {counted(count, family.title())}" for family, count in ability.spends_any.items()]


def _lacking(hero: Hero, ability: Ability, what: Iterable[str]) -> Refusal:
    needs = listed(what)
    return Refusal(f"{hero.name} needs {needs} for {ability.name}.", brief=f"needs {needs}")


def _paid(draft: Draft, hero: Hero, ability: Ability, cost: Counter[str]) -> tuple[Hero, list[str]]:
    """The hero after the ability's costs and bonus, and each of those in words."""
    effects = []
    for token in cost.elements():
        hero = spent(draft.ruleset, hero, draft.token(token))
    if cost:
        tokens = listed(f"{count} {draft.token(token).name}" for token, count in cost.items())
        effects.append(f"spends {tokens}")
    for counter, change in ability.counters.items():
        before = hero.counters.get(counter, 0)
        hero = _changed(hero, counter, change)
        now = hero.counters[counter]
        moved = f"stays at {now}" if now == before else f"{before} → {now}"
        effects.append(f"{draft.counter(counter)} {moved}")
    if ability.bonus and hero.performance:
        used = (*hero.performance.abilities, ability.id)
        used = tuple(each.id for each in hero.abilities if each.id in used)
        performance = hero.performance.but(bonus=hero.performance.bonus + ability.bonus, abilities=used)
        hero = hero.but(performance=performance)
        total = f", for {hero.versatility(draft.table.tokens)} in all" if hero.has_total else ""
        effects.append(f"{signed(ability.bonus)} Versatility{total}")
    return hero, effects


def change_counter(draft: Draft, action: actions.ChangeCounter) -> None:
    hero = draft.hero(action.hero)
    name = draft.counter(action.counter)
    before = hero.counters.get(action.counter, 0)
    now = draft.put(_changed(hero, action.counter, action.by)).counters[action.counter]
    if now != before:
        verb = "rises" if now > before else "falls"
        draft.say(f"{hero.name}’s {name} {verb} from {before} to {now}.", hero)


def renew(draft: Draft, heroes: Iterable[Hero], period: OncePer) -> None:
    """Make these heroes' abilities that are limited for each `period` usable again."""
    for hero in (draft.hero(each.id) for each in heroes):
        if any(each.uses_spent and each.once_per == period for each in hero.abilities):
            fresh = (each.renewed() if each.once_per == period else each for each in hero.abilities)
            draft.put(hero, abilities=tuple(fresh))


def _changed(hero: Hero, counter: str, by: int) -> Hero:
    return hero.but(counters={**hero.counters, counter: max(0, hero.counters.get(counter, 0) + by)})
