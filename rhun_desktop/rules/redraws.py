"""Earning Redraws, and how many a Performance allows."""

from rhun_desktop.model import limits
from rhun_desktop.model.fields import replaced
from rhun_desktop.model.grammar import clipped, counted
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import find_entry
from rhun_desktop.model.line import Facts
from rhun_desktop.model.words import Pathway, Stage
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def award_redraw(draft: Draft, action: actions.AwardRedraw) -> None:
    hero = draft.hero(action.hero)
    trait = None
    reason = action.reason
    if action.trait:
        trait = find_entry(hero.traits, action.trait)
        if not trait:
            raise Refusal(f"{hero.name} has no Trait called “{action.trait}”.")
        if not trait.redraw:
            draft.refuse_unless_allowed(f"{trait.name} carries no R, so it earns no Redraw.", "no R")
        if trait.used:
            draft.refuse_unless_allowed(f"{trait.name} has already earned a Redraw this Scene.", "used")
        reason = f"being {trait.name} ({reason})" if reason else f"being {trait.name}"
    kept, result = _earn(draft, hero, 1, draft.ruleset.house.all_awards_use_supply)
    if trait and kept:
        draft.put(draft.hero(hero.id), traits=replaced(hero.traits, trait, trait.but(used=True)))
    why = f" for {reason}" if reason else ""
    facts = Facts(
        earned=kept, award=trait.id if trait else "", purpose=clipped(action.reason or "", limits.REMARK)
    )
    draft.say(f"{hero.name} earns 1 Redraw{why}{result}", hero, facts=facts)


def award_failure(draft: Draft, hero: Hero, stage: Stage, from_supply: bool = True) -> int:
    earned = draft.ruleset.failure_award[stage]
    kept, result = _earn(draft, hero, earned, from_supply)
    if 0 < kept == earned and draft.table.role == "guest":
        result += " That is in full: only the WorldKeeper knows what the supply holds."
    draft.say(
        f"{hero.name} earns {counted(earned, 'Redraw')}{result}", hero, aside=True, facts=Facts(earned=kept)
    )
    return kept


def take_back(draft: Draft, hero: Hero, earned: int, to_supply: bool) -> None:
    """What a failure earned, as far as the hero still holds it. The supply never grows past its size."""
    back = min(earned, hero.redraws)
    supply = draft.table.supply
    size = draft.ruleset.house.redraw_supply
    if back:
        hero = draft.put(hero, redraws=hero.redraws - back)
        said = f"{hero.name} gives back {counted(back, 'Redraw')}: {hero.redraws} left."
        draft.say(said, hero, aside=True, facts=Facts(earned=-back))
    if to_supply and supply is not None and size is not None and supply < size:
        draft.change(supply=min(size, supply + back))


def pay_redraws(draft: Draft, hero: Hero, number: int, used: int, pathway: Pathway | None) -> Hero:
    """Spend `number` Redraws. Where no Pathway is recorded, the hero's most generous one counts."""
    if hero.redraws < number:
        held = f"only {counted(hero.redraws, 'Redraw')}" if hero.redraws else "no Redraw"
        raise Refusal(f"{hero.name} holds {held}.")
    mastery = draft.ruleset.house.redraw_mastery
    pathways = [pathway] if pathway else draft.ruleset.pathways
    allowed = max(mastery[hero.trained(each)] for each in pathways)
    if used + number > allowed:
        draft.refuse_unless_allowed(
            f"{hero.name} may spend only {counted(allowed, 'Redraw')} in this Performance.", "over the limit"
        )
    return draft.put(hero, redraws=hero.redraws - number)


def _earn(draft: Draft, hero: Hero, earned: int, from_supply: bool) -> tuple[int, str]:
    """How many Redraws the hero keeps, and the end of the sentence that says so."""
    supply = draft.table.supply if from_supply else None
    room = hero.redraw_room
    kept = min(earned, room, earned if supply is None else supply)
    draft.put(hero, redraws=hero.redraws + kept)
    if supply is not None:
        draft.change(supply=supply - kept)
    if kept == earned:
        return kept, f" and now holds {hero.redraws + kept} of {hero.conviction}."
    why = f"Conviction is {hero.conviction}" if kept == room else "the supply has run out"
    return kept, f" and keeps {kept or 'none'}: {why}."
