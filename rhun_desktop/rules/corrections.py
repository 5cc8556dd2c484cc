"""Changes made by hand: the sheet, the bag and the clock."""

from collections.abc import Mapping

from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import in_place_of
from rhun_desktop.model.line import Facts
from rhun_desktop.model.portrait import Frame
from rhun_desktop.model.rows import splits
from rhun_desktop.model.words import SENSES, Training, is_better
from rhun_desktop.rules import actions
from rhun_desktop.rules.differences import differences
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.moment import put_draws_behind, put_results_behind
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.reserve import cost_basis


def edit_hero(draft: Draft, action: actions.EditHero) -> None:
    before = draft.hero(action.hero)
    changes = {field: value for field, value in action if value is not None and field != "hero"}
    if action.training is not None:
        changes["training"] = _retrained(draft, before, action.training)
    for field, split in splits(Hero).items():
        if field in changes and split.how == "by entry":
            changes[field] = in_place_of(getattr(before, field), changes[field])
        elif field in changes and split.how == "by field":
            changes[field] = getattr(before, field).but(**changes[field].model_dump(exclude_unset=True))
    for token in action.reserve_notes or ():
        draft.token(token)
    if action.portrait not in (None, before.portrait):
        changes.setdefault("portrait_frame", Frame())
    if changes.pop("away", before.away) != before.away:
        before = draft.put(before, away=not before.away)
        draft.say(f"{before.name} {'sits out' if before.away else 'joins the evening'}.", before)
    after = before.but(**changes)
    if action.redraws is not None and after.redraws > after.conviction:
        raise Refusal(f"{before.name} can hold at most {after.conviction} Redraws: that is their Conviction.")
    if not after.real_bag:
        after = after.but(swaps={})
    correct(draft, before, after.but(redraws=min(after.redraws, after.conviction)))


def _retrained(draft: Draft, hero: Hero, given: Mapping[str, Training | None]) -> dict[str, Training]:
    training = dict(hero.training)
    for capability, level in given.items():
        draft.pathway(capability, or_sense=True)
        if level is None and capability in SENSES:  # it goes back to the Training in Threads
            training.pop(capability, None)
        else:
            training[capability] = level or "untrained"
    return training


def setting_conviction(start: Hero, conviction: int) -> actions.Action:
    """The action that sets it as if from `start`, so that a number which was only passed costs no Redraw."""
    return actions.EditHero(hero=start.id, conviction=conviction, redraws=min(start.redraws, conviction))


def note_reserve(draft: Draft, action: actions.NoteReserve) -> None:
    hero = draft.hero(action.hero)
    notes = {**hero.reserve_notes, draft.token(action.token).id: action.note}
    correct(draft, hero, hero.but(reserve_notes=notes).checked())


def train(draft: Draft, action: actions.Train) -> None:
    """Raising a Training is play. Lowering one is a correction, as nothing in our excerpts does that."""
    hero = draft.hero(action.hero)
    capability = draft.pathway(action.capability, or_sense=True)
    before = hero.trained(capability)
    if action.training != hero.training.get(capability, None if capability in SENSES else before):
        hero = draft.put(hero, training={**hero.training, capability: action.training})
        draft.say(
            f"{hero.name} is now {cost_basis(draft.ruleset, hero, capability)}.",
            hero,
            mark="" if is_better(action.training, before) else "correction",
            facts=Facts(capability=capability, training=(before, action.training)),
        )


def set_counter(draft: Draft, action: actions.SetCounter) -> None:
    hero = draft.hero(action.hero)
    draft.counter(action.counter)
    correct(draft, hero, hero.but(counters={**hero.counters, action.counter: action.value}))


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
    correct(draft, hero, hero.but(bag=action.bag, swaps={}))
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
        put_draws_behind(draft)


def rename_table(draft: Draft, action: actions.RenameTable) -> None:
    if action.name != draft.table.name:
        draft.change(name=action.name)
        draft.say(f"The table is now called “{draft.table.title}”.")


def correct(draft: Draft, before: Hero, after: Hero) -> None:
    """Put the sheet in place, and say what differs."""
    if before.abilities != after.abilities:
        draft.checked_sheet(after)  # refuses an unknown token or counter before `differences` looks it up
    draft.put(after)
    found = differences(draft.ruleset, before, after)
    if counted := [f"{each.what} {each.before} → {each.after}" for each in found if not each.prose]:
        draft.say(f"{before.name}: {'; '.join(counted)}.", after, mark="correction")
    if written := list(dict.fromkeys(each.prose for each in found if each.prose)):
        draft.say(f"{before.name}: {listed(written)} edited.", after)
