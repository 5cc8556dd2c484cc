"""Performances: drawing, flipping, redrawing and finishing."""

from rhun_desktop.model.grammar import counted, listed, signed
from rhun_desktop.model.hero import Hero, added
from rhun_desktop.model.journal import Facts, Mark
from rhun_desktop.model.performance import Drawn, Performance, Result
from rhun_desktop.model.terms import Face, Outcome
from rhun_desktop.model.tokens import Catalogue, Token
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.moment import note_result, terms_of
from rhun_desktop.rules.redraws import award_failure, pay_redraws
from rhun_desktop.rules.refusal import Refusal


def begin(draft: Draft, action: actions.BeginPerformance) -> None:
    hero = _idle(draft, action.hero)
    terms = terms_of(draft.table, action, "stage", "target", "draws")
    performance = Performance(pathway=draft.pathway(action.pathway), purpose=action.purpose, **terms)
    draft.put(hero, performance=performance, last_result=None)
    draft.say(f"{hero.name} begins {_described(draft, performance)}.", hero)


def adjust(draft: Draft, action: actions.AdjustPerformance) -> None:
    hero, before = _performing(draft, action.hero)
    terms = before.but(pathway=draft.pathway(action.pathway), stage=action.stage, target=action.target)
    purpose = before.purpose if action.purpose is None else action.purpose
    after = terms.but(draws=action.draws, purpose=purpose)
    if after != before:
        draft.put(hero, performance=after)
        draws = f", {counted(after.draws, 'draw')}" if after.draws else ""
        mark: Mark = "" if terms == before else "correction"
        draft.say(f"{hero.name} is now in {_described(draft, after)}{draws}.", hero, mark=mark)


def add_bonus(draft: Draft, action: actions.AddBonus) -> None:
    hero, performance = _performing(draft, action.hero)
    if action.amount:
        performance = performance.but(bonus=performance.bonus + action.amount)
        hero = draft.put(hero, performance=performance)
        versatility = performance.versatility(draft.table.tokens)
        total = f": {versatility} Versatility in all" if hero.has_total else ""
        draft.say(f"{hero.name} takes a bonus of {signed(action.amount)}{total}.", hero)


def draw(draft: Draft, action: actions.Draw) -> None:
    hero, performance = _performing(draft, action.hero)
    seedlings = hero.counters["wither_seedlings"]
    start = len(performance.drawn)
    left = sum(hero.undrawn().values())
    if 0 < left < action.count:
        raise Refusal(f"{hero.name} has only {counted(left, 'token')} left to draw.")
    for _ in range(action.count):
        hero, performance, drawn = _pull(draft, hero, performance, action.token, action.face)
        performance = performance.but(drawn=(*performance.drawn, drawn))
    hero = draft.put(hero, performance=performance)
    names = listed(_named(draft, performance, drawn) for drawn in performance.drawn[start:])
    total = _total_text(draft, hero, performance, seedlings, first=start == 0)
    draft.say(f"{hero.name} draws {names}: {total}", hero)


def flip(draft: Draft, action: actions.Flip) -> None:
    if action.token is not None and action.slot is None:
        _flip_held(draft, draft.hero(action.hero), action.token)
        return
    if action.slot is None or action.token is not None:
        raise Refusal("Say what to flip: either the slot of a drawn token, or a token in the bag.")
    hero, performance = _performing(draft, action.hero)
    drawn = _unspent(draft, hero, performance, action.slot, "flipped")
    token = draft.token(drawn.token)
    seedlings = hero.counters["wither_seedlings"]
    if flip_gives_seedling(token.corrupts, drawn):
        hero = _seedling(hero)
    drawn = drawn.but(face="back" if drawn.face == "front" else "front", gave_seedling=token.corrupts)
    performance = performance.with_slot(action.slot, drawn)
    hero = draft.put(hero, performance=performance)
    side = "Corruption" if token.corrupts and drawn.face == "back" else f"its {drawn.face}"
    total = _total_text(draft, hero, performance, seedlings)
    draft.say(f"{hero.name} flips {token.name} to {side}: {total}", hero)


def flip_gives_seedling(corrupts: bool, drawn: Drawn) -> bool:
    return corrupts and drawn.face == "front" and not drawn.gave_seedling


def pointless_flip(token: Token) -> str | None:
    """Why a flip, which the rules accept of any token, would change nothing."""
    return f"{token.name} is the same on both sides." if token.back == "same" else None


def suggested_outcome(performance: Performance, tokens: Catalogue) -> Outcome | None:
    """Success or failure by the total, or None without a target. A person still declares the outcome."""
    if not performance.target:
        return None
    return "failure" if performance.is_short(tokens) else "success"


def redraw(draft: Draft, action: actions.Redraw) -> None:
    hero, performance = _performing(draft, action.hero)
    if action.slot is None:
        _redraw_unrecorded(draft, hero, performance, action)
        return
    old = _unspent(draft, hero, performance, action.slot, "redrawn")
    if old.replacement:
        raise Refusal("A token that came from a Redraw cannot be redrawn.")
    seedlings = hero.counters["wither_seedlings"]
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
    total = _total_text(draft, hero, performance, seedlings)
    draft.say(f"{hero.name} spends a Redraw on {swap}: {total}", hero)


def finish(draft: Draft, action: actions.FinishPerformance) -> None:
    hero, performance = _performing(draft, action.hero)
    facts = Facts(
        pathway=performance.pathway,
        stage=performance.stage,
        target=_told_target(draft, performance),
        tokens=tuple(drawn.token for drawn in performance.drawn),
        total=performance.versatility(draft.table.tokens) if hero.has_total else None,
        outcome=action.outcome,
    )
    _conclude(draft, draft.put(hero, performance=None), action.outcome, facts, performance)


def record(draft: Draft, action: actions.RecordPerformance) -> None:
    """A whole Performance, played with a real bag and told afterwards."""
    hero = _idle(draft, action.hero)
    if action.redraws:
        hero = pay_redraws(draft, hero, action.redraws, 0, None)
        spent = counted(action.redraws, "Redraw")
        draft.say(f"{hero.name} spends {spent}: {hero.redraws} left.", hero, aside=True)
    facts = Facts(outcome=action.outcome, **terms_of(draft.table, action, "stage"))
    _conclude(draft, hero, action.outcome, facts, None)


def _conclude(
    draft: Draft, hero: Hero, outcome: Outcome, facts: Facts, performance: Performance | None
) -> None:
    if outcome == "cancelled":
        had_bonus = performance and performance.bonus
        lost = " Its bonus is lost, and what was spent stays spent." if had_bonus else ""
        draft.say(f"{hero.name}’s Performance is cancelled.{lost}", hero, facts=facts)
        return
    verb = "succeeds" if outcome == "success" else "fails"
    stage = f" in {facts.stage.title()}" if facts.stage else ""
    total = "" if facts.total is None else f" with {facts.total} Versatility"
    draft.say(f"{hero.name} {verb}{stage}{total}{_purpose(performance)}.", hero, facts=facts)
    earned = award_failure(draft, hero, facts.stage) if outcome == "failure" and facts.stage else 0
    result = Result(
        outcome=outcome, stage=facts.stage, earned=earned, total=facts.total, performance=performance
    )
    draft.put(draft.hero(hero.id), last_result=result)
    note_result(draft, hero, facts.stage, outcome)


def _flip_held(draft: Draft, hero: Hero, token_id: str) -> None:
    token = draft.token(token_id)
    if token.id not in hero.undrawn():
        raise Refusal(f"{hero.name} has no {token.name} in the bag to flip.")
    if token.corrupts:
        draft.put(_seedling(hero))
        draft.say(f"{hero.name} flips {token.name} to Corruption and gains a Wither Seedling.", hero)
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
    draft.say(f"{hero.name} spends a Redraw: {hero.redraws} left.", hero)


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


def _seedling(hero: Hero) -> Hero:
    return hero.but(counters=added(hero.counters, "wither_seedlings", 1))


def _idle(draft: Draft, hero_id: str) -> Hero:
    hero = draft.hero(hero_id)
    if hero.performance:
        raise Refusal(f"{hero.name} already has a Performance open. Finish or cancel it first.")
    return hero


def _performing(draft: Draft, hero_id: str) -> tuple[Hero, Performance]:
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
    number = _told_target(draft, performance)
    target = "" if number is None else f", target {number}"
    pathway = draft.ruleset.name_of(performance.pathway)
    return f"a Performance with {pathway}{stage}{target}{_purpose(performance)}"


def _told_target(draft: Draft, performance: Performance) -> int | None:
    return None if draft.table.target_hidden else performance.target


def _purpose(performance: Performance | None) -> str:
    return f" (“{performance.purpose}”)" if performance and performance.purpose else ""


def _named(draft: Draft, performance: Performance, drawn: Drawn) -> str:
    token = draft.token(drawn.token)
    worth = token.versatility(performance.pathway, drawn.face)
    side = "Corruption" if token.corrupts else "back"
    return f"{token.name} ({worth})" if drawn.face == "front" else f"{token.name} ({side}, {worth})"


def _total_text(
    draft: Draft, hero: Hero, performance: Performance, seedlings_before: int, first: bool = False
) -> str:
    gained = hero.counters["wither_seedlings"] - seedlings_before
    seedlings = f" {hero.name} gains {counted(gained, 'Wither Seedling')}." if gained else ""
    in_all = "" if first and not performance.bonus else " in all"
    return f"{performance.versatility(draft.table.tokens)} Versatility{in_all}.{seedlings}"
