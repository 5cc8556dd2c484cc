"""A hero's milestones. One thing has one for each Scene, so a slip that is put right there leaves none."""

from collections.abc import Iterable, Iterator

from rhun_desktop.model import limits
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import id_from
from rhun_desktop.model.milestones import Milestone
from rhun_desktop.model.table import Clock, Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def note_growth(draft: Draft, before: Table) -> None:
    earlier = {hero.id: hero for hero in before.heroes}
    for hero in draft.table.heroes:
        old = earlier.get(hero.id)
        if old and old is not hero:
            milestones = hero.milestones
            for about, was, now in _changes(old, hero):
                milestones = _with_change(milestones, draft.table.clock, about, was, now)
            if milestones is not hero.milestones:
                draft.put(hero, milestones=milestones)


def fulfil_motivation(draft: Draft, action: actions.FulfilMotivation) -> None:
    hero = draft.hero(action.hero)
    if not (fulfilled := getattr(hero.motivations, action.motivation)):
        raise Refusal(f"{hero.name} has no {action.motivation.title()} Motivation.")
    about, day = f"motivations.{action.motivation}", draft.table.clock.day
    milestone = Milestone(id=id_from(f"{about} {day} {fulfilled}"), day=day, about=about, before=fulfilled)
    motivations = hero.motivations.but(**{action.motivation: action.next})
    draft.put(hero, motivations=motivations, milestones=joined(hero.milestones, [milestone]))
    draft.say(f"{hero.name} fulfils a Motivation: “{fulfilled}”", hero)


def joined(milestones: Iterable[Milestone], more: Iterable[Milestone]) -> tuple[Milestone, ...]:
    """Past the limit the oldest goes, but a fulfilled Motivation last, since somebody wrote it."""
    both = list({each.id: each for each in (*milestones, *more)}.values())
    while len(both) > limits.MILESTONES:
        both.remove(min(both, key=lambda each: each.about.startswith("motivations.")))
    return tuple(both)


def _changes(old: Hero, new: Hero) -> Iterator[tuple[str, str, str]]:
    for capability in old.training | new.training if old.training != new.training else ():
        if old.training.get(capability) != new.training.get(capability):
            yield f"training.{capability}", old.trained(capability), new.trained(capability)
    if old.conviction != new.conviction:
        yield "conviction", str(old.conviction), str(new.conviction)
    if (was := sum(old.bag.values())) != (now := sum(new.bag.values())):
        yield "bag", str(was), str(now)
    if old.abilities is not new.abilities:
        before, after = ({each.id: each.name for each in hero.abilities} for hero in (old, new))
        for key in (key for key in before | after if before.get(key) != after.get(key)):
            yield f"abilities.{key}", before.get(key, ""), after.get(key, "")


def _with_change(
    milestones: tuple[Milestone, ...], clock: Clock, about: str, before: str, after: str
) -> tuple[Milestone, ...]:
    new = Milestone(
        id=id_from(f"{about} {clock.day} {clock.scene}"),
        day=clock.day,
        about=about,
        before=before,
        after=after,
    )
    earlier = next((each for each in milestones if each.id == new.id), None)
    if not earlier and about.startswith("abilities.") and before:  # renamed or given up, which is no growth
        return tuple(each.but(after=after) if each.about == about and after else each for each in milestones)
    new = earlier.but(after=after) if earlier else new
    return (
        joined(milestones, [new])
        if new.before != after
        else tuple(each for each in milestones if each.id != new.id)
    )
