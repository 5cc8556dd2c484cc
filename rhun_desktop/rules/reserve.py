"""Gain, Link and spending."""

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Item
from rhun_desktop.model.fields import replaced, unused_name
from rhun_desktop.model.grammar import listed, searchable
from rhun_desktop.model.hero import Hero, added
from rhun_desktop.model.ids import new_id
from rhun_desktop.model.line import Facts
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.model.tokens import BUILT_IN, Token
from rhun_desktop.model.words import SENSES, TRAININGS, Capability
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def best_capability(hero: Hero, token: Token) -> Capability | None:
    return max(token.capabilities, key=lambda option: TRAININGS.index(hero.trained(option)), default=None)


def fatigue_cost(ruleset: Ruleset, hero: Hero, capability: Capability | None) -> int:
    """A custom token with no Pathway has no capability, and costs what the Untrained pay."""
    return ruleset.gain_fatigue[hero.trained(capability) if capability else "untrained"]


def gain_cost(ruleset: Ruleset, hero: Hero, token: Token) -> int:
    return fatigue_cost(ruleset, hero, best_capability(hero, token))


def cost_basis(ruleset: Ruleset, hero: Hero, capability: Capability | None) -> str:
    if not capability:
        return "Untrained"
    return f"{hero.trained(capability).title()} in {ruleset.name_of(capability)}"


def gain(draft: Draft, action: actions.Gain) -> None:
    hero = draft.hero(action.hero)
    token = _reserve_token(draft, action.token)
    if action.capability and action.capability not in token.capabilities:
        options = listed(map(draft.ruleset.name_of, token.capabilities), "or") or "no capability"
        raise Refusal(
            f"{token.name} is gained with {options}, not {draft.ruleset.name_of(action.capability)}."
        )
    check_gain(draft, hero, token)
    hero = _exchange(draft, hero, token)
    paid = _pay(draft, hero, action.capability or best_capability(hero, token))
    draft.say(f"{hero.name} gains {token.name} for {paid} and now holds {hero.holds(token.id)}.", hero)


def check_gain(draft: Draft, hero: Hero, token: Token) -> None:
    _check_exchange(draft, hero, token)
    if token.sense and not hero.link:
        draft.refuse_unless_allowed(f"{hero.name} needs a Link to gain {token.name}.", "no Link")
    if token.sense and token.sense not in hero.senses:
        draft.refuse_unless_allowed(f"{hero.name} has no access to {token.sense.title()}.", "no access")


def prepare(draft: Draft, action: actions.Prepare) -> None:
    hero = draft.hero(action.hero)
    capability = draft.pathway(action.capability, or_sense=True)
    hero = draft.put(hero, items=_with_preparation(hero, action.note or "Preparation"))
    if capability in ("threads", *SENSES) and not hero.link:
        draft.refuse_unless_allowed(
            f"{hero.name} needs a Link to prepare with {draft.ruleset.name_of(capability)}.", "no Link"
        )
    paid = _pay(draft, hero, capability)
    ending = f": {action.note}" if action.note else "."
    draft.say(f"{hero.name} gains a preparation for {paid}{ending}", hero)


def _with_preparation(hero: Hero, words: str) -> tuple[Item, ...]:
    """Only the same preparation stacks."""
    items = hero.items
    for item in items:
        if item.preparation and searchable(item.prepared_as or item.name) == searchable(words):
            if item.count >= limits.ITEM_COUNT:
                raise Refusal(f"{hero.name} can hold at most {limits.ITEM_COUNT:,} {item.name}.")
            return replaced(items, item, item.but(count=item.count + 1))
    if len(items) >= limits.ITEMS:
        raise Refusal(f"{hero.name}’s gear is full: the list holds {limits.ITEMS}. Remove an item first.")
    name = unused_name(words[: limits.NAME].strip(), (item.name for item in items), limits.NAME)
    return (
        *items,
        Item(id=new_id(), name=name, preparation=True, prepared_as="" if name == words else words),
    )


def award_reserve(draft: Draft, action: actions.AwardReserve) -> None:
    token = _reserve_token(draft, action.token)
    _check_exchange(draft, draft.hero(action.hero), token)
    hero = _exchange(draft, draft.hero(action.hero), token)
    said = f"{hero.name} is awarded {token.name} and now holds {hero.holds(token.id)}."
    draft.say(said, hero, facts=Facts(award=token.id))


def establish_link(draft: Draft, action: actions.EstablishLink) -> None:
    hero = _link(draft, action.hero)
    paid = _pay(draft, hero, "threads")
    draft.say(f"{hero.name} establishes a Link for {paid}.", hero)


def award_link(draft: Draft, action: actions.AwardLink) -> None:
    hero = _link(draft, action.hero)
    draft.say(f"{hero.name} is awarded a Link.", hero)


def spend(draft: Draft, action: actions.Spend) -> None:
    hero = draft.hero(action.hero)
    token = _reserve_token(draft, action.token)
    if not hero.holds(token.id):
        raise Refusal(f"{hero.name} has no {token.name} to spend.")
    if action.slot is not None and (action.from_bag or action.slot not in _drawn_copies(hero, token)):
        raise Refusal(f"That drawn token is not a {token.name} that {hero.name} can spend.")
    if action.from_bag and token.id not in hero.undrawn():
        raise Refusal(f"{hero.name} has no {token.name} left in the bag.")
    becomes = draft.ruleset.spent_becomes(token)
    hero = draft.put(spent(draft.ruleset, hero, token, action.slot, action.from_bag))
    fate = f"returns to {becomes.name}" if becomes else "leaves the bag"
    left = hero.holds(token.id)
    draft.say(f"{hero.name} spends {token.name}, which {fate}: {left} {token.name} left.", hero)


def spent(
    ruleset: Ruleset, hero: Hero, token: Token, slot: int | None = None, from_bag: bool = False
) -> Hero:
    hero = take_token(hero, token, ruleset.spent_becomes(token), slot, from_bag)
    book = BUILT_IN.get(token.id, token).expiry
    return hero.but(spent_chaos=True) if book and book.spared_by_spending else hero


def take_token(
    hero: Hero, token: Token, becomes: Token | None, slot: int | None = None, from_bag: bool = False
) -> Hero:
    """Take one token: a drawn copy first, then a replaced one, then one in the bag."""
    bag = added(hero.bag, token.id, -1)
    if not bag[token.id]:  # the note on where it came from goes with the last one
        hero = hero.but(reserve_notes={**hero.reserve_notes, token.id: ""})
    if becomes:
        bag = added(bag, becomes.id, 1)
    performance = hero.performance
    copies = _drawn_copies(hero, token)
    if not performance or from_bag or not (copies or performance.set_aside.get(token.id)):
        return hero.but(bag=bag)
    aside = performance.set_aside
    if copies:
        slot = copies[0] if slot is None else slot
        performance = performance.with_slot(slot, performance.drawn[slot].but(spent=True))
    else:
        aside = added(aside, token.id, -1)
    if becomes:
        aside = added(aside, becomes.id, 1)
    return hero.but(bag=bag, performance=performance.but(set_aside=aside))


def _drawn_copies(hero: Hero, token: Token) -> list[int]:
    drawn = hero.performance.drawn if hero.performance else ()
    return [slot for slot, copy in enumerate(drawn) if copy.token == token.id and not copy.spent]


def _reserve_token(draft: Draft, token_id: str) -> Token:
    token = draft.token(token_id)
    if not token.reserve:
        raise Refusal(f"{token.name} is not Reserve, so it cannot be gained or spent.")
    return token


def _check_exchange(draft: Draft, hero: Hero, token: Token) -> None:
    kind = draft.ruleset.potential_of(token)
    if not hero.holds(kind.id):
        raise Refusal(f"{hero.name} has no {kind.name} to turn into {token.name}.")
    if kind.id not in hero.undrawn():
        raise Refusal(f"All of {hero.name}’s {kind.name} is out of the bag until the Performance ends.")
    limit = draft.ruleset.house.reserve_limit.get(token.id)
    if limit is not None and hero.holds(token.id) >= limit:
        draft.refuse_unless_allowed(f"This table allows a hero at most {limit} {token.name}.", "at capacity")


def _exchange(draft: Draft, hero: Hero, token: Token) -> Hero:
    kind = draft.ruleset.potential_of(token)
    return draft.put(hero, bag=added(added(hero.bag, kind.id, -1), token.id, 1))


def _pay(draft: Draft, hero: Hero, capability: Capability | None) -> str:
    """Charge the Fatigue of a Gain, and return the cost in words."""
    cost = fatigue_cost(draft.ruleset, hero, capability)
    draft.put(hero, counters=added(hero.counters, "fatigue", cost))
    return f"{cost} Fatigue ({cost_basis(draft.ruleset, hero, capability)})"


def _link(draft: Draft, hero_id: str) -> Hero:
    hero = draft.hero(hero_id)
    if hero.link:
        raise Refusal(f"{hero.name} already has a Link. It ends when the next Major Time is resolved.")
    return draft.put(hero, link=True)
