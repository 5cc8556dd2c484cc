"""Earning Redraws, and how many a Performance allows."""

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.words import FAILURE_AWARD, PATHWAYS, Pathway, Stage, counted
from rhun_desktop.rules import actions
from rhun_desktop.rules.turn import Refusal, Turn


def award_redraw(turn: Turn, action: actions.AwardRedraw) -> None:
    hero, trait, reason = turn.hero(action.hero), None, action.reason
    if action.trait:
        trait = next((each for each in hero.traits if each.name.casefold() == action.trait.casefold()), None)
        if not trait:
            raise Refusal(f"{hero.name} has no Trait called “{action.trait}”.")
        if not trait.redraw:
            turn.refuse_unless_allowed(f"{trait.name} carries no R, so it earns no Redraw.", "no R")
        if trait.used:
            turn.refuse_unless_allowed(f"{trait.name} has already earned a Redraw this Scene.", "used")
        reason = f"being {trait.name}" + (f" ({reason})" if reason else "")
    kept, result = _earn(turn, hero, 1, turn.table.house_rules.all_awards_use_supply)
    if trait and kept:
        traits = tuple(each.but(used=True) if each is trait else each for each in hero.traits)
        turn.put(turn.hero(hero.id), traits=traits)
    turn.say(f"{hero.name} earns 1 Redraw{f' for {reason}' if reason else ''}{result}", hero)


def award_failure(turn: Turn, hero: Hero, stage: Stage) -> None:
    earned = FAILURE_AWARD[stage]
    _, result = _earn(turn, hero, earned, from_supply=True)
    turn.say(f"{hero.name} earns {counted(earned, 'Redraw')}{result}", hero)


def pay_redraws(turn: Turn, hero: Hero, number: int, used: int, pathway: Pathway | None) -> Hero:
    """Spend `number` Redraws. Where no Pathway is recorded, the hero's most generous one counts."""
    if hero.redraws < number:
        held = f"only {counted(hero.redraws, 'Redraw')}" if hero.redraws else "no Redraw"
        raise Refusal(f"{hero.name} holds {held}.")
    mastery = turn.table.house_rules.redraw_mastery
    allowed = max(mastery[hero.trained(option)] for option in ([pathway] if pathway else PATHWAYS))
    if used + number > allowed:
        turn.refuse_unless_allowed(
            f"{hero.name} may spend only {counted(allowed, 'Redraw')} in this Performance.", "over the limit"
        )
    return turn.put(hero, redraws=hero.redraws - number)


def _earn(turn: Turn, hero: Hero, earned: int, from_supply: bool) -> tuple[int, str]:
    """How many Redraws the hero keeps, and the end of the sentence that says so."""
    supply = turn.table.supply if from_supply else None
    room = hero.redraw_room
    kept = min(earned, room, earned if supply is None else supply)
    turn.put(hero, redraws=hero.redraws + kept)
    if supply is not None:
        turn.change(supply=supply - kept)
    if kept == earned:
        return kept, f" and now holds {hero.redraws + kept} of {hero.conviction}."
    why = f"Conviction is {hero.conviction}" if kept == room else "the supply has run out"
    return kept, f" and keeps {kept or 'none'}: {why}."
