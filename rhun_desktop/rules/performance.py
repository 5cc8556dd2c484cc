"""Performances: beginning, drawing, flipping and redrawing."""

from collections.abc import Mapping

from rhun_desktop.model.grammar import counted, listed, signed
from rhun_desktop.model.hero import Hero, added
from rhun_desktop.model.line import NO_FACTS, Facts, Mark
from rhun_desktop.model.performance import Drawn, Performance
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Face
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.hiding import targets_are_secret
from rhun_desktop.rules.moment import terms_of, whereabouts
from rhun_desktop.rules.redraws import pay_redraws
from rhun_desktop.rules.refusal import Refusal


def begin(draft: Draft, action: actions.BeginPerformance) -> None:
    hero = idle(draft, action.hero)
    performance = Performance(
        pathway=draft.pathway(action.pathway),
        purpose=action.purpose,
        secret=targets_are_secret(draft.table),
        moment=draft.table.moment.id if draft.table.moment else "",
        **terms_of(draft.table, action, "stage", "target", "draws"),
    )
    draft.put(hero, performance=performance, last_result=None)
    draft.say(f"{hero.name} begins {_described(draft, performance)}.", hero)
    if performance.target is not None and not performance.secret:
        draft.say(f"The target is {performance.target}.", hero, aside=True, setup=True)


def adjust(draft: Draft, action: actions.AdjustPerformance) -> None:
    hero, before = performing(draft, action.hero)
    given = action.model_fields_set  # null clears a stage or a target
    pathway = draft.pathway(action.pathway or before.pathway)
    terms = before.but(pathway=pathway, stage=action.stage if "stage" in given else before.stage)
    after = terms.but(**action.model_dump(include={"draws", "purpose"}, exclude_none=True))
    if pathway != before.pathway:
        _refuse_borrowed_bonus(draft, hero, after)
        if after.drawn:
            after = after.but(average=_average(draft, after.drawn_from or hero.bag, pathway))
    if after != before:
        draws = f", {counted(after.draws, 'draw')}" if after.draws else ""
        mark: Mark = "" if terms == before else "correction"
        draft.say(f"{hero.name} is now in {_described(draft, after)}{draws}.", hero, mark=mark)
    if "target" in given and action.target != before.target:
        after = after.but(target=action.target, secret=before.secret or targets_are_secret(draft.table))
        target = "no target" if after.target is None else f"target {after.target}"
        said = f"{hero.name} has {'another target' if after.secret else target}."
        draft.say(said, hero, mark="correction", setup=True)
    draft.put(hero, performance=after)


def _refuse_borrowed_bonus(draft: Draft, hero: Hero, performance: Performance) -> None:
    for ability in hero.abilities:
        if ability.id in performance.abilities and not ability.suits(performance.pathway):
            pathways = listed(map(draft.ruleset.name_of, ability.pathways), "or")
            draft.refuse_unless_allowed(
                f"This Performance has the bonus of {ability.name}, which is only for {pathways}.",
                f"{ability.name} is only for {pathways}",
            )


def add_bonus(draft: Draft, action: actions.AddBonus) -> None:
    hero, performance = performing(draft, action.hero)
    if action.amount:
        performance = performance.but(bonus=performance.bonus + action.amount)
        hero = draft.put(hero, performance=performance)
        versatility = hero.versatility(draft.table.tokens)
        total = f": {versatility} Versatility in all" if hero.has_total else ""
        draft.say(f"{hero.name} takes a bonus of {signed(action.amount)}{total}.", hero)


def draw(draft: Draft, action: actions.Draw) -> None:
    hero, performance = performing(draft, action.hero)
    before = hero
    start = len(performance.drawn)
    left = sum(hero.undrawn().values())
    if 0 < left < action.count:
        raise Refusal(f"{hero.name} has only {counted(left, 'token')} left to draw.")
    if not start:
        performance = performance.but(
            drawn_from=hero.bag, average=_average(draft, hero.bag, performance.pathway)
        )
    for _ in range(action.count):
        hero, performance, drawn = _pull(draft, hero, performance, action.token, action.face)
        performance = performance.but(drawn=(*performance.drawn, drawn))
    hero = draft.put(hero, performance=performance)
    names = listed(_named(draft, performance, drawn) for drawn in performance.drawn[start:])
    _say_with_total(draft, f"{hero.name} draws {names}", before, first=start == 0)


def flip(draft: Draft, action: actions.Flip) -> None:
    if action.token is not None and action.slot is None:
        _flip_held(draft, draft.hero(action.hero), action.token)
        return
    if action.slot is None or action.token is not None:
        raise Refusal("Say what to flip: either the slot of a drawn token, or a token in the bag.")
    hero, performance = performing(draft, action.hero)
    drawn = _unspent(draft, hero, performance, action.slot, "flipped")
    token = draft.token(drawn.token)
    before = hero
    if flip_gives_seedling(token.corrupts, drawn):
        hero = _seedling(hero)
    drawn = drawn.but(face="back" if drawn.face == "front" else "front", gave_seedling=token.corrupts)
    performance = performance.with_slot(action.slot, drawn)
    hero = draft.put(hero, performance=performance)
    side = "Corruption" if token.corrupts and drawn.face == "back" else f"its {drawn.face}"
    _say_with_total(draft, f"{hero.name} flips {token.name} to {side}", before)


def flip_gives_seedling(corrupts: bool, drawn: Drawn) -> bool:
    return corrupts and drawn.face == "front" and not drawn.gave_seedling


def pointless_flip(token: Token) -> str | None:
    """Why a flip, which the rules accept of any token, would change nothing."""
    return f"{token.name} is the same on both sides." if token.back == "same" else None


def redraw(draft: Draft, action: actions.Redraw) -> None:
    hero, performance = performing(draft, action.hero)
    if action.slot is None:
        _redraw_unrecorded(draft, hero, performance, action)
        return
    old = _unspent(draft, hero, performance, action.slot, "redrawn")
    if old.replacement:
        raise Refusal("A token that came from a Redraw cannot be redrawn.")
    before = hero
    used = performance.redraws_used
    # While the replacement is drawn the slot counts as spent, which leaves it out of the reckoning.
    performance = performance.with_slot(action.slot, old.but(spent=True))
    if not draft.ruleset.house.replaced_goes_back:
        performance = performance.but(set_aside=added(performance.set_aside, old.token, 1))
    elif draft.token(old.token).corrupts and not flip_gives_seedling(True, old):
        performance = performance.but(gave_seedling=added(performance.gave_seedling, old.token, 1))
    hero, performance, new = _pull(draft, hero, performance, action.token, action.face)
    performance = performance.with_slot(action.slot, new.but(replacement=True)).but(redraws_used=used + 1)
    hero = pay_redraws(draft, hero.but(performance=performance), 1, used, performance.pathway)
    swap = f"{_named(draft, performance, old)} and gets {_named(draft, performance, new)}"
    _say_with_total(draft, f"{hero.name} spends a Redraw on {swap}", before)


def _flip_held(draft: Draft, hero: Hero, token_id: str) -> None:
    token = draft.token(token_id)
    if token.id not in hero.undrawn():
        raise Refusal(f"{hero.name} has no {token.name} in the bag to flip.")
    if token.corrupts:
        draft.put(_seedling(hero))
        said = f"{hero.name} flips {token.name} to Corruption and gains a Wither Seedling."
        draft.say(said, hero, facts=whereabouts(draft.table, hero.performance).but(seedlings=1))
    else:
        draft.say(f"{hero.name} flips {token.name}, which has no Corruption side.", hero)


def _redraw_unrecorded(draft: Draft, hero: Hero, performance: Performance, action: actions.Redraw) -> None:
    if performance.drawn:
        raise Refusal("Say which drawn token to redraw.")
    if action.token or action.face:
        raise Refusal("No draw is recorded, so there is nothing for that token to replace.")
    if not hero.undrawn():
        raise Refusal(f"{hero.name} has no token left to draw.")
    used = performance.redraws_used
    hero = hero.but(performance=performance.but(redraws_used=used + 1))
    hero = pay_redraws(draft, hero, 1, used, performance.pathway)
    draft.say(f"{hero.name} spends a Redraw: {hero.redraws} left.", hero, facts=Facts(spent=1))


def _pull(
    draft: Draft, hero: Hero, performance: Performance, named: str | None, face: Face | None
) -> tuple[Hero, Performance, Drawn]:
    """Take one token out of the bag. The caller gives it a slot."""
    undrawn = hero.but(performance=performance).undrawn()
    if not undrawn:
        raise Refusal(f"{hero.name} has no token left to draw.")
    if named is None:
        copies = [(token, copy) for token, count in undrawn.items() for copy in range(count)]
        token_id, copy = copies[draft.dice.randrange(len(copies))]
        if face is None and draft.ruleset.house.random_face:
            face = "back" if draft.dice.randrange(2) else "front"
    elif draft.token(named).id in undrawn:
        token_id = named
        copy = undrawn[named] - 1
    else:
        raise Refusal(f"{hero.name} has no {draft.token(named).name} left in the bag.")
    # The first copies stand for those that have given their Seedling already.
    gave = copy < performance.gave_seedling.get(token_id, 0)
    if gave:
        performance = performance.but(gave_seedling=added(performance.gave_seedling, token_id, -1))
    elif face == "back" and draft.token(token_id).corrupts:
        hero = _seedling(hero)
        gave = True
    return hero, performance, Drawn(token=token_id, face=face or "front", gave_seedling=gave)


def _average(draft: Draft, bag: Mapping[str, int], pathway: str) -> float | None:
    """What a token from that bag is worth on average."""
    faces: tuple[Face, ...] = ("front", "back") if draft.ruleset.house.random_face else ("front",)
    worth = sum(
        draft.token(token).versatility(pathway, face) * count
        for token, count in bag.items()
        for face in faces
    )
    return round(worth / len(faces) / sum(bag.values()), 4) if bag else None


def _seedling(hero: Hero) -> Hero:
    return hero.but(counters=added(hero.counters, "wither_seedlings", 1))


def idle(draft: Draft, hero_id: str) -> Hero:
    hero = draft.hero(hero_id)
    if hero.performance:
        raise Refusal(f"{hero.name} already has a Performance open. Finish or cancel it first.")
    return hero


def performing(draft: Draft, hero_id: str) -> tuple[Hero, Performance]:
    hero = draft.hero(hero_id)
    if not hero.performance:
        raise Refusal(f"{hero.name} has no Performance open.")
    return hero, hero.performance


def _unspent(draft: Draft, hero: Hero, performance: Performance, slot: int, verb: str) -> Drawn:
    if slot >= len(performance.drawn):
        raise Refusal(
            f"{hero.name} has drawn {counted(len(performance.drawn), 'token')}: slot {slot} is empty."
        )
    drawn = performance.drawn[slot]
    if drawn.spent:
        raise Refusal(f"That {draft.token(drawn.token).name} is spent and cannot be {verb}.")
    return drawn


def _described(draft: Draft, performance: Performance) -> str:
    stage = f", a Moment in {performance.stage.title()}" if performance.stage else ""
    pathway = draft.ruleset.name_of(performance.pathway)
    return f"a Performance with {pathway}{stage}{purpose_text(performance.purpose)}"


def purpose_text(purpose: str) -> str:
    return f" (“{purpose}”)" if purpose else ""


def _named(draft: Draft, performance: Performance, drawn: Drawn) -> str:
    token = draft.token(drawn.token)
    worth = token.versatility(performance.pathway, drawn.face)
    side = "Corruption" if token.corrupts else "back"
    return f"{token.name} ({worth})" if drawn.face == "front" else f"{token.name} ({side}, {worth})"


def _say_with_total(draft: Draft, text: str, before: Hero, first: bool = False) -> None:
    """Say `text` with where the total now stands, and the Seedlings gained since `before`."""
    hero = draft.hero(before.id)
    gained = hero.counters["wither_seedlings"] - before.counters["wither_seedlings"]
    seedlings = f" {hero.name} gains {counted(gained, 'Wither Seedling')}." if gained else ""
    in_all = "" if first and not hero.bonus else " in all"
    total = f"{hero.versatility(draft.table.tokens)} Versatility{in_all}"
    facts = whereabouts(draft.table, hero.performance) if gained else NO_FACTS
    facts = facts.but(seedlings=gained, spent=before.redraws - hero.redraws)
    draft.say(f"{text}: {total}.{seedlings}", hero, facts=NO_FACTS if facts == NO_FACTS else facts)
