"""Changes made by hand: the sheet, the bag, the clock, and notes."""

from rhun_desktop.model.fields import with_unknown_keys
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.words import PATHWAYS, listed
from rhun_desktop.rules import actions
from rhun_desktop.rules.differences import differences
from rhun_desktop.rules.turn import Refusal, Turn

# Written rather than counted, so a change is no correction. Notes stay out of the journal.
_PROSE = ("Notes", "Portrait", "Original Motivation", "Group Motivation", "Ongoing Motivation")


def edit_hero(turn: Turn, action: actions.EditHero) -> None:
    before = turn.hero(action.hero)
    changes = {field: value for field, value in action if value is not None and field != "hero"}
    if action.training is not None:
        merged = before.training | action.training
        changes["training"] = {
            capability: training or "untrained"
            for capability, training in merged.items()
            if training or capability in PATHWAYS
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
        turn,
        before,
        after.but(redraws=min(after.redraws, after.conviction), swaps=after.swaps if after.real_bag else {}),
    )


def set_counter(turn: Turn, action: actions.SetCounter) -> None:
    hero = turn.hero(action.hero)
    if action.counter not in turn.table.counters:
        raise Refusal(f"There is no counter called “{action.counter}”.")
    _correct(turn, hero, hero.but(counters={**hero.counters, action.counter: action.value}))


def set_bag(turn: Turn, action: actions.SetBag) -> None:
    hero = turn.hero(action.hero)
    for token in action.bag:
        turn.token(token)
    for token, out in hero.performance.out().items() if hero.performance else ():
        if action.bag.get(token, 0) < out:
            name = turn.token(token).name
            raise Refusal(
                f"{hero.name} has {out} {name} out in a Performance, so the bag needs at least {out}."
            )
    _correct(turn, hero, hero.but(bag=action.bag, swaps={}))
    if hero.swaps and action.bag == hero.bag:
        turn.say(f"{hero.name}’s bag is recounted and matches.", hero)


def set_clock(turn: Turn, action: actions.SetClock) -> None:
    clock, supply = turn.table.clock, turn.table.supply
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
        turn.change(supply=changes.pop("supply", supply), clock=clock.but(**changes))
        turn.say(f"{'; '.join(said)}.", mark="correction")


def add_note(turn: Turn, action: actions.AddNote) -> None:
    turn.say(action.text, *([turn.hero(action.hero)] if action.hero else []), mark="note")


def rename_table(turn: Turn, action: actions.RenameTable) -> None:
    if action.name != turn.table.name:
        turn.change(name=action.name)
        turn.say(f"The table is now called “{turn.table.title}”.")


def _correct(turn: Turn, before: Hero, after: Hero) -> None:
    turn.put(after)
    tokens = {token.id: token.name for token in turn.table.tokens.values()}
    found = differences(before, after, tokens, turn.table.counters)
    if counted := [f"{each.what} {each.before} → {each.after}" for each in found if each.what not in _PROSE]:
        turn.say(f"{before.name}: {'; '.join(counted)}.", after, mark="correction")
    if written := [each.what for each in found if each.what in _PROSE]:
        turn.say(f"{before.name}: {listed(written)} edited.", after)
