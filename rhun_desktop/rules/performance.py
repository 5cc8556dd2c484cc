"""Performances: drawing, flipping, redrawing and finishing."""

from rhun_desktop.model.hero import Drawn, Hero, Performance, added
from rhun_desktop.model.words import Face, Outcome, Stage, counted, listed
from rhun_desktop.rules import actions
from rhun_desktop.rules.redraws import award_failure, pay_redraws
from rhun_desktop.rules.turn import Refusal, Turn


def begin(turn: Turn, action: actions.BeginPerformance) -> None:
    hero = _idle(turn, action.hero)
    performance = Performance(
        pathway=action.pathway, stage=action.stage, target=action.target, draws=action.draws
    )
    turn.put(hero, performance=performance)
    turn.say(f"{hero.name} begins {_described(performance)}.", hero)


def adjust(turn: Turn, action: actions.AdjustPerformance) -> None:
    hero, before = _performing(turn, action.hero)
    after = before.but(pathway=action.pathway, stage=action.stage, target=action.target, draws=action.draws)
    if after != before:
        turn.put(hero, performance=after)
        draws = f", {counted(after.draws, 'draw')}" if after.draws else ""
        terms_changed = after.but(draws=before.draws) != before
        turn.say(
            f"{hero.name} is now in {_described(after)}{draws}.",
            hero,
            mark="correction" if terms_changed else "",
        )


def draw(turn: Turn, action: actions.Draw) -> None:
    hero, performance = _performing(turn, action.hero)
    seedlings, start = hero.counters["wither_seedlings"], len(performance.drawn)
    if 0 < (left := sum(hero.undrawn().values())) < action.count:
        raise Refusal(f"{hero.name} has only {counted(left, 'token')} left to draw.")
    for _ in range(action.count):
        hero, performance, drawn = _pull(turn, hero, performance, action.token, action.face)
        performance = performance.but(drawn=(*performance.drawn, drawn))
    hero = turn.put(hero, performance=performance)
    names = listed(_named(turn, performance, drawn) for drawn in performance.drawn[start:])
    turn.say(f"{hero.name} draws {names}: {_standing(turn, hero, performance, seedlings, not start)}", hero)


def flip(turn: Turn, action: actions.Flip) -> None:
    if action.token is not None and action.slot is None:
        _flip_held(turn, turn.hero(action.hero), action.token)
        return
    if action.slot is None or action.token is not None:
        raise Refusal("Say what to flip: either the slot of a drawn token, or a token in the bag.")
    hero, performance = _performing(turn, action.hero)
    drawn = _unspent(turn, hero, performance, action.slot, "flipped")
    token, seedlings = turn.token(drawn.token), hero.counters["wither_seedlings"]
    if flip_gives_seedling(token.corrupts, drawn):
        hero = _seedling(hero)
    drawn = drawn.but(face="back" if drawn.face == "front" else "front", gave_seedling=token.corrupts)
    performance = performance.with_slot(action.slot, drawn)
    hero = turn.put(hero, performance=performance)
    side = "Corruption" if token.corrupts and drawn.face == "back" else f"its {drawn.face}"
    turn.say(
        f"{hero.name} flips {token.name} to {side}: {_standing(turn, hero, performance, seedlings)}", hero
    )


def flip_gives_seedling(corrupts: bool, drawn: Drawn) -> bool:
    return corrupts and drawn.face == "front" and not drawn.gave_seedling


def redraw(turn: Turn, action: actions.Redraw) -> None:
    hero, performance = _performing(turn, action.hero)
    if action.slot is None:
        _redraw_unrecorded(turn, hero, performance, action)
        return
    old = _unspent(turn, hero, performance, action.slot, "redrawn")
    if old.replacement:
        raise Refusal("A token that came from a Redraw cannot be redrawn.")
    seedlings, used = hero.counters["wither_seedlings"], performance.redraws_used
    # While the replacement is drawn the slot counts as spent, which leaves it out of the reckoning.
    performance = performance.with_slot(action.slot, old.but(spent=True))
    if not turn.table.house_rules.replaced_goes_back:
        performance = performance.but(set_aside=added(performance.set_aside, old.token, 1))
    elif turn.token(old.token).corrupts and not flip_gives_seedling(True, old):
        performance = performance.but(gave_seedling=added(performance.gave_seedling, old.token, 1))
    hero, performance, new = _pull(turn, hero, performance, action.token, action.face)
    performance = performance.with_slot(action.slot, new.but(replacement=True)).but(redraws_used=used + 1)
    hero = pay_redraws(turn, hero.but(performance=performance), 1, used, performance.pathway)
    swap = f"{_named(turn, performance, old)} and gets {_named(turn, performance, new)}"
    turn.say(f"{hero.name} spends a Redraw on {swap}: {_standing(turn, hero, performance, seedlings)}", hero)


def finish(turn: Turn, action: actions.FinishPerformance) -> None:
    hero, performance = _performing(turn, action.hero)
    total = f" with {performance.versatility(turn.table.tokens)} Versatility" if performance.drawn else ""
    _conclude(turn, turn.put(hero, performance=None), action.outcome, performance.stage, total)


def record(turn: Turn, action: actions.RecordPerformance) -> None:
    """A whole Performance, played with a real bag and told afterwards."""
    hero = _idle(turn, action.hero)
    if action.redraws:
        hero = pay_redraws(turn, hero, action.redraws, 0, None)
        turn.say(f"{hero.name} spends {counted(action.redraws, 'Redraw')}: {hero.redraws} left.", hero)
    _conclude(turn, hero, action.outcome, action.stage, "")


def _conclude(turn: Turn, hero: Hero, outcome: Outcome, stage: Stage | None, total: str) -> None:
    if outcome == "cancelled":
        turn.say(f"{hero.name}’s Performance is cancelled.", hero)
        return
    verb = "succeeds" if outcome == "success" else "fails"
    turn.say(f"{hero.name} {verb}{f' in {stage.title()}' if stage else ''}{total}.", hero)
    if outcome == "failure" and stage:
        award_failure(turn, hero, stage)


def _flip_held(turn: Turn, hero: Hero, token_id: str) -> None:
    token = turn.token(token_id)
    if token.id not in hero.undrawn():
        raise Refusal(f"{hero.name} has no {token.name} in the bag to flip.")
    if token.corrupts:
        turn.put(_seedling(hero))
        turn.say(f"{hero.name} flips {token.name} to Corruption and gains a Wither Seedling.", hero)
    else:
        turn.say(f"{hero.name} flips {token.name}, which has no Corruption side.", hero)


def _redraw_unrecorded(turn: Turn, hero: Hero, performance: Performance, action: actions.Redraw) -> None:
    if performance.drawn:
        raise Refusal("Say which drawn token to redraw.")
    if action.token or action.face:
        raise Refusal("No draw is recorded, so there is nothing for that token to replace.")
    if not hero.undrawn():
        raise Refusal(f"{hero.name} has no token left to draw.")
    used = performance.redraws_used
    hero = hero.but(performance=performance.but(redraws_used=used + 1))
    hero = pay_redraws(turn, hero, 1, used, performance.pathway)
    turn.say(f"{hero.name} spends a Redraw: {hero.redraws} left.", hero)


def _pull(
    turn: Turn, hero: Hero, performance: Performance, named: str | None, face: Face | None
) -> tuple[Hero, Performance, Drawn]:
    """Take one token out of the bag. The caller gives it a slot."""
    undrawn = hero.but(performance=performance).undrawn()
    if not undrawn:
        raise Refusal(f"{hero.name} has no token left to draw.")
    if named is None:
        copies = [(token, copy) for token, count in undrawn.items() for copy in range(count)]
        token_id, copy = copies[turn.dice.randrange(len(copies))]
        if face is None and turn.table.house_rules.random_face:
            face = "back" if turn.dice.randrange(2) else "front"
    elif turn.token(named).id in undrawn:
        token_id, copy = named, undrawn[named] - 1
    else:
        raise Refusal(f"{hero.name} has no {turn.token(named).name} left in the bag.")
    # The first copies stand for those that have given their Seedling already.
    gave = copy < performance.gave_seedling.get(token_id, 0)
    if gave:
        performance = performance.but(gave_seedling=added(performance.gave_seedling, token_id, -1))
    elif face == "back" and turn.token(token_id).corrupts:
        hero, gave = _seedling(hero), True
    return hero, performance, Drawn(token=token_id, face=face or "front", gave_seedling=gave)


def _seedling(hero: Hero) -> Hero:
    return hero.but(counters=added(hero.counters, "wither_seedlings", 1))


def _idle(turn: Turn, hero_id: str) -> Hero:
    hero = turn.hero(hero_id)
    if hero.performance:
        raise Refusal(f"{hero.name} already has a Performance open. Finish or cancel it first.")
    return hero


def _performing(turn: Turn, hero_id: str) -> tuple[Hero, Performance]:
    hero = turn.hero(hero_id)
    if not hero.performance:
        raise Refusal(f"{hero.name} has no Performance open.")
    return hero, hero.performance


def _unspent(turn: Turn, hero: Hero, performance: Performance, slot: int, verb: str) -> Drawn:
    if slot >= len(performance.drawn):
        raise Refusal(
            f"{hero.name} has drawn {counted(len(performance.drawn), 'token')}: slot {slot} is empty."
        )
    drawn = performance.drawn[slot]
    if drawn.spent:
        raise Refusal(f"That {turn.token(drawn.token).name} is spent and cannot be {verb}.")
    return drawn


def _described(performance: Performance) -> str:
    stage = f", a Moment in {performance.stage.title()}" if performance.stage else ""
    target = f", target {performance.target}" if performance.target is not None else ""
    return f"a Performance with {performance.pathway.title()}{stage}{target}"


def _named(turn: Turn, performance: Performance, drawn: Drawn) -> str:
    token = turn.token(drawn.token)
    side = "" if drawn.face == "front" else "Corruption, " if token.corrupts else "back, "
    return f"{token.name} ({side}{token.versatility(performance.pathway, drawn.face)})"


def _standing(
    turn: Turn, hero: Hero, performance: Performance, seedlings_before: int, first: bool = False
) -> str:
    gained = hero.counters["wither_seedlings"] - seedlings_before
    seedlings = f" {hero.name} gains {counted(gained, 'Wither Seedling')}." if gained else ""
    return f"{performance.versatility(turn.table.tokens)} Versatility{'' if first else ' in all'}.{seedlings}"
