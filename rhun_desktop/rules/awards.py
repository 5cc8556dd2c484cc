"""An award that went to the wrong hero is moved, and the story tells it as it should have been."""

from rhun_desktop.model.fields import replaced
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import find_entry
from rhun_desktop.model.journal import Placed
from rhun_desktop.model.line import Line
from rhun_desktop.rules import actions, redraws, reserve
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.notes import line_in
from rhun_desktop.rules.refusal import Refusal


def is_award(line: Line) -> bool:
    """An older release did not record which token it awarded."""
    if line.kind == actions.AwardReserve.kind:
        return bool(line.facts.award and line.heroes)
    return line.kind in (actions.AwardRedraw.kind, actions.AwardLink.kind) and bool(line.heroes)


def move_award(draft: Draft, action: actions.MoveAward) -> None:
    line, to = line_in(draft, action.line), draft.hero(action.to)
    if not is_award(line) or draft.journal.withdrawn().has(line):
        raise Refusal("Only an award of a Redraw, a Link or Reserve that still stands can be moved.")
    if to.id in line.heroes:
        raise Refusal(f"{to.name} has that award already.")
    wrong = draft.table.find(line.heroes[0])
    kept = (
        f" {wrong.name} has used it, and gives nothing back."
        if wrong and not _take_back(draft, wrong, line)
        else ""
    )
    _give(draft, to, line)
    told = draft.lines[-1].but(kind=line.kind, day=line.day, scene=line.scene, at=line.at)
    draft.inserted.append(Placed(line.id, told))
    draft.lines.clear()
    whose = wrong.name if wrong else "a hero who has left"
    said = f"An award moves from {whose} to {to.name}. {told.text}{kept}"
    draft.say(said, private=True, strikes=(line.id,))


def _take_back(draft: Draft, hero: Hero, line: Line) -> bool:
    """False if the hero no longer has it."""
    clock = draft.table.clock
    if line.kind == actions.AwardLink.kind:
        draft.put(hero, link=False)
        return hero.link
    if line.kind == actions.AwardReserve.kind:
        token = draft.token(line.facts.award)
        if hero.holds(token.id):
            draft.put(reserve.take_token(hero, token, draft.ruleset.potential_of(token)))
        return bool(hero.holds(token.id))
    trait = find_entry(hero.traits, line.facts.award) if line.facts.award else None
    if trait and (line.day, line.scene) == (clock.day, clock.scene):
        hero = draft.put(hero, traits=replaced(hero.traits, trait, trait.but(used=False)))
    redraws.take_back(draft, hero, line.facts.earned, draft.ruleset.house.all_awards_use_supply)
    return hero.redraws >= line.facts.earned


def _give(draft: Draft, hero: Hero, line: Line) -> None:
    if line.kind == actions.AwardLink.kind:
        reserve.award_link(draft, actions.AwardLink(hero=hero.id))
    elif line.kind == actions.AwardReserve.kind:
        reserve.award_reserve(draft, actions.AwardReserve(hero=hero.id, token=line.facts.award))
    else:
        redraws.award_redraw(draft, actions.AwardRedraw(hero=hero.id, reason=line.facts.purpose or None))
