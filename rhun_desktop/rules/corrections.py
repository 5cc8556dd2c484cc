"""Changes made by hand: the sheet, the bag, the clock, and notes."""

from rhun_desktop.model.fields import with_unknown_keys
from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions
from rhun_desktop.rules.differences import differences
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def edit_hero(draft: Draft, action: actions.EditHero) -> None:
    before = draft.hero(action.hero)
    changes = {field: value for field, value in action if value is not None and field != "hero"}
    if action.training is not None:
        merged = before.training | action.training
        changes["training"] = {
            capability: training or "untrained"
            for capability, training in merged.items()
            if training or capability in draft.ruleset.pathways
        }
    if action.traits is not None:
        earlier = {trait.name: trait for trait in before.traits}
        changes["traits"] = tuple(with_unknown_keys(each, earlier.get(each.name)) for each in action.traits)
    if action.motivations is not None:
        changes["motivations"] = before.motivations.but(**action.motivations.model_dump(exclude_unset=True))
    after = before.but(**changes)
    if action.redraws is not None and after.redraws > after.conviction:
        raise Refusal(f"{before.name} can hold at most {after.conviction} Redraws: that is their Conviction.")
    _correct(
        draft,
        before,
        after.but(redraws=min(after.redraws, after.conviction), swaps=after.swaps if after.real_bag else {}),
    )


def set_counter(draft: Draft, action: actions.SetCounter) -> None:
    hero = draft.hero(action.hero)
    if action.counter not in draft.table.counters:
        raise Refusal(f"There is no counter called “{action.counter}”.")
    _correct(draft, hero, hero.but(counters={**hero.counters, action.counter: action.value}))


def set_bag(draft: Draft, action: actions.SetBag) -> None:
    hero = draft.hero(action.hero)
    for token in action.bag:
        draft.token(token)
    for token, out in hero.performance.out().items() if hero.performance else ():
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
    clock, supply = draft.table.clock, draft.table.supply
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


def add_note(draft: Draft, action: actions.AddNote) -> None:
    draft.say(
        action.text, *([draft.hero(action.hero)] if action.hero else []), mark="note", private=action.private
    )


def rename_table(draft: Draft, action: actions.RenameTable) -> None:
    if action.name != draft.table.name:
        draft.change(name=action.name)
        draft.say(f"The table is now called “{draft.table.title}”.")


def _correct(draft: Draft, before: Hero, after: Hero) -> None:
    draft.put(after)
    tokens = {token.id: token.name for token in draft.table.tokens.values()}
    found = differences(before, after, draft.ruleset.pathways, tokens, draft.table.counters)
    if counted := [f"{each.what} {each.before} → {each.after}" for each in found if not each.prose]:
        draft.say(f"{before.name}: {'; '.join(counted)}.", after, mark="correction")
    if written := [each.what for each in found if each.prose]:
        draft.say(f"{before.name}: {listed(written)} edited.", after)
