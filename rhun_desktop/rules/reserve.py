"""Gain, Link and spending."""

from rhun_desktop.model.hero import Hero, added
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import GAIN_FATIGUE, TRAININGS, Capability, listed
from rhun_desktop.rules import actions
from rhun_desktop.rules.turn import Refusal, Turn


def capabilities(token: Token) -> tuple[Capability, ...]:
    """What a Gain of this token can be made with."""
    return (token.sense,) if token.sense else token.pathways


def best_capability(hero: Hero, token: Token) -> Capability | None:
    return max(capabilities(token), key=lambda option: TRAININGS.index(hero.trained(option)), default=None)


def fatigue_cost(hero: Hero, capability: Capability | None) -> int:
    """A custom token with no Pathway has no capability, and costs what the Untrained pay."""
    return GAIN_FATIGUE[hero.trained(capability) if capability else "untrained"]


def gain_cost(hero: Hero, token: Token) -> int:
    return fatigue_cost(hero, best_capability(hero, token))


def gain(turn: Turn, action: actions.Gain) -> None:
    hero, token = turn.hero(action.hero), _reserve_token(turn, action.token)
    if action.capability and action.capability not in capabilities(token):
        options = listed((option.title() for option in capabilities(token)), "or") or "no capability"
        raise Refusal(f"{token.name} is gained with {options}, not {action.capability.title()}.")
    hero = _exchange(turn, hero, token)
    if token.sense and not hero.link:
        turn.refuse_unless_allowed(f"{hero.name} needs a Link to gain {token.name}.", "no Link")
    if token.sense and token.sense not in hero.senses:
        turn.refuse_unless_allowed(f"{hero.name} has no access to {token.sense.title()}.", "no access")
    paid = _pay(turn, hero, action.capability or best_capability(hero, token))
    turn.say(f"{hero.name} gains {token.name} for {paid} and now holds {hero.holds(token.id)}.", hero)


def prepare(turn: Turn, action: actions.Prepare) -> None:
    hero = turn.hero(action.hero)
    paid = _pay(turn, hero, action.capability)
    turn.say(
        f"{hero.name} gains a preparation for {paid}" + (f": {action.note}" if action.note else "."), hero
    )


def award_reserve(turn: Turn, action: actions.AwardReserve) -> None:
    token = _reserve_token(turn, action.token)
    hero = _exchange(turn, turn.hero(action.hero), token)
    turn.say(f"{hero.name} is awarded {token.name} and now holds {hero.holds(token.id)}.", hero)


def establish_link(turn: Turn, action: actions.EstablishLink) -> None:
    hero = _link(turn, action.hero)
    turn.say(f"{hero.name} establishes a Link for {_pay(turn, hero, 'threads')}.", hero)


def award_link(turn: Turn, action: actions.AwardLink) -> None:
    hero = _link(turn, action.hero)
    turn.say(f"{hero.name} is awarded a Link.", hero)


def spend(turn: Turn, action: actions.Spend) -> None:
    hero, token = turn.hero(action.hero), _reserve_token(turn, action.token)
    if not hero.holds(token.id):
        raise Refusal(f"{hero.name} has no {token.name} to spend.")
    if action.slot is not None and (action.from_bag or action.slot not in _drawn_copies(hero, token)):
        raise Refusal(f"That drawn token is not a {token.name} that {hero.name} can spend.")
    if action.from_bag and token.id not in hero.undrawn():
        raise Refusal(f"{hero.name} has no {token.name} left in the bag.")
    rules = turn.table.house_rules
    becomes = None if rules.spent_leaves_bag else rules.potential_kind(token.id)
    hero = give_up(hero, token, becomes, action.slot, action.from_bag)
    hero = turn.put(hero, spent_chaos=hero.spent_chaos or token.id == "chaos")
    fate = f"returns to {turn.token(becomes).name}" if becomes else "leaves the bag"
    turn.say(
        f"{hero.name} spends {token.name}, which {fate}: {hero.holds(token.id)} {token.name} left.", hero
    )


def give_up(
    hero: Hero, token: Token, becomes: str | None, slot: int | None = None, from_bag: bool = False
) -> Hero:
    """Take one token: a drawn copy first, then a replaced one, then one in the bag."""
    bag = added(hero.bag, token.id, -1)
    if becomes:
        bag = added(bag, becomes, 1)
    performance, copies = hero.performance, _drawn_copies(hero, token)
    if not performance or from_bag or not (copies or performance.set_aside.get(token.id)):
        return hero.but(bag=bag)
    aside = performance.set_aside
    if copies:
        slot = copies[0] if slot is None else slot
        performance = performance.with_slot(slot, performance.drawn[slot].but(spent=True))
    else:
        aside = added(aside, token.id, -1)
    if becomes:
        aside = added(aside, becomes, 1)
    return hero.but(bag=bag, performance=performance.but(set_aside=aside))


def _drawn_copies(hero: Hero, token: Token) -> list[int]:
    drawn = hero.performance.drawn if hero.performance else ()
    return [slot for slot, copy in enumerate(drawn) if copy.token == token.id and not copy.spent]


def _reserve_token(turn: Turn, token_id: str) -> Token:
    token = turn.token(token_id)
    if not token.reserve:
        raise Refusal(f"{token.name} is not Reserve, so it cannot be gained or spent.")
    return token


def _exchange(turn: Turn, hero: Hero, token: Token) -> Hero:
    rules = turn.table.house_rules
    kind = turn.token(rules.potential_kind(token.id))
    if not hero.holds(kind.id):
        raise Refusal(f"{hero.name} has no {kind.name} to turn into {token.name}.")
    if kind.id not in hero.undrawn():
        raise Refusal(f"All of {hero.name}’s {kind.name} is out of the bag until the Performance ends.")
    limit = rules.reserve_limit.get(token.id)
    if limit is not None and hero.holds(token.id) >= limit:
        turn.refuse_unless_allowed(f"This table allows a hero at most {limit} {token.name}.", "at capacity")
    return turn.put(hero, bag=added(added(hero.bag, kind.id, -1), token.id, 1))


def _pay(turn: Turn, hero: Hero, capability: Capability | None) -> str:
    cost = fatigue_cost(hero, capability)
    turn.put(hero, counters=added(hero.counters, "fatigue", cost))
    basis = f"{hero.trained(capability).title()} in {capability.title()}" if capability else "Untrained"
    return f"{cost} Fatigue ({basis})"


def _link(turn: Turn, hero_id: str) -> Hero:
    hero = turn.hero(hero_id)
    if hero.link:
        raise Refusal(f"{hero.name} already has a Link. It ends when the next Major Time is resolved.")
    return turn.put(hero, link=True)
