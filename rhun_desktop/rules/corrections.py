"""Changes made by hand: the sheet, the bag and the clock."""

from rhun_desktop.model.fields import with_unknown_keys
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.portrait import Frame
from rhun_desktop.model.words import SENSES, TRAININGS
from rhun_desktop.rules import actions
from rhun_desktop.rules.differences import differences
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.moment import put_results_behind
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.reserve import cost_basis


def edit_hero(draft: Draft, action: actions.EditHero) -> None:
    before = draft.hero(action.hero)
    changes = {field: value for field, value in action if value is not None and field != "hero"}
    if action.training is not None:
        training = dict(before.training)
        for capability, level in action.training.items():
            draft.pathway(capability, or_sense=True)
            if level is None and capability in SENSES:  # it goes back to the Training in Threads
                training.pop(capability, None)
            else:
                training[capability] = level or "untrained"
        changes["training"] = training
    for field in changes.keys() & {"traits", "abilities", "items"}:
        earlier = {each.name: each for each in getattr(before, field)}
        changes[field] = tuple(with_unknown_keys(each, earlier.get(each.name)) for each in changes[field])
    for token in action.reserve_notes or ():
        draft.token(token)
    if action.portrait not in (None, before.portrait):
        changes.setdefault("portrait_frame", Frame())
    if changes.pop("away", before.away) != before.away:
        before = draft.put(before, away=not before.away)
        draft.say(f"{before.name} {'sits out' if before.away else 'joins the evening'}.", before)
    if action.motivations is not None:
        changes["motivations"] = before.motivations.but(**action.motivations.model_dump(exclude_unset=True))
    after = before.but(**changes)
    if action.redraws is not None and after.redraws > after.conviction:
        raise Refusal(f"{before.name} can hold at most {after.conviction} Redraws: that is their Conviction.")
    if not after.real_bag:
        after = after.but(swaps={})
    _correct(draft, before, after.but(redraws=min(after.redraws, after.conviction)))


def train(draft: Draft, action: actions.Train) -> None:
    """Raising a Training is play. Lowering one is a correction, as nothing in our excerpts does that."""
    hero = draft.hero(action.hero)
    capability = draft.pathway(action.capability, or_sense=True)
    after = hero.but(training={**hero.training, capability: action.training})
    if TRAININGS.index(action.training) > TRAININGS.index(hero.trained(capability)):
        draft.put(after)
        draft.say(f"{hero.name} is now {cost_basis(draft.ruleset, after, capability)}.", hero)
    else:
        _correct(draft, hero, after)


def set_counter(draft: Draft, action: actions.SetCounter) -> None:
    hero = draft.hero(action.hero)
    draft.counter(action.counter)
    _correct(draft, hero, hero.but(counters={**hero.counters, action.counter: action.value}))


def set_bag(draft: Draft, action: actions.SetBag) -> None:
    hero = draft.hero(action.hero)
    for token in action.bag:
        draft.token(token)
    for token, out in hero.out().items():
        if action.bag.get(token, 0) < out:
            name = draft.token(token).name
            raise Refusal(
                f"{hero.name} has {out} {name} out in a Performance, so the bag needs at least {out}."
            )
    draft.recounted.add(hero.id)
    _correct(draft, hero, hero.but(bag=action.bag, swaps={}))
    if hero.swaps and action.bag == hero.bag:
        draft.say(f"{hero.name}’s bag is recounted and matches.", hero)


def set_clock(draft: Draft, action: actions.SetClock) -> None:
    clock = draft.table.clock
    supply = draft.table.supply
    if action.supply is not None and supply is None:
        raise Refusal("The Redraw supply has no limit at this table.")
    labels = {"day": "Day", "scene": "Scene", "minor": "Minor Time", "major_due": "Major Times due"}
    before = {**dict(clock), "supply": supply}
    changes = {field: value for field, value in action if value is not None and value != before[field]}
    said = [
        f"{labels.get(field, 'Redraw supply')} {str(before[field]).title()} → {str(value).title()}"
        for field, value in changes.items()
    ]
    if changes:
        draft.change(supply=changes.pop("supply", supply), clock=clock.but(**changes))
        draft.say(f"{'; '.join(said)}.", mark="correction")
    if changes.keys() & {"day", "scene"}:
        put_results_behind(draft)


def rename_table(draft: Draft, action: actions.RenameTable) -> None:
    if action.name != draft.table.name:
        draft.change(name=action.name)
        draft.say(f"The table is now called “{draft.table.title}”.")


def _correct(draft: Draft, before: Hero, after: Hero) -> None:
    if before.abilities is not after.abilities:
        draft.checked_sheet(after)  # refuses an unknown token or counter before `differences` looks it up
    draft.put(after)
    found = differences(draft.ruleset, before, after)
    if counted := [f"{each.what} {each.before} → {each.after}" for each in found if not each.prose]:
        draft.say(f"{before.name}: {'; '.join(counted)}.", after, mark="correction")
    if written := list(dict.fromkeys(each.prose for each in found if each.prose)):
        draft.say(f"{before.name}: {listed(written)} edited.", after)
