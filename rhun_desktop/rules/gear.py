"""Using gear up, and giving it away."""

from rhun_desktop.model import limits
from rhun_desktop.model.abilities import Item
from rhun_desktop.model.fields import replaced, unused_name, with_unknown_keys
from rhun_desktop.model.grammar import find_named
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ids import find_entry, new_id
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def use_item(draft: Draft, action: actions.UseItem) -> None:
    hero = draft.hero(action.hero)
    item = _held(hero, action.item, action.count)
    what = _some(item, action.count)
    if action.keep:
        draft.say(f"{hero.name} uses {what}.", hero)
        return
    draft.put(hero, items=_less(hero, item, action.count, action.stay))
    draft.say(f"{hero.name} uses {what}: {item.count - action.count or 'none'} left.", hero)


def give_item(draft: Draft, action: actions.GiveItem) -> None:
    giver = draft.hero(action.hero)
    taker = draft.hero(action.to)
    if taker is giver:
        raise Refusal(f"{giver.name} can give that only to another hero.")
    item = _held(giver, action.item, action.count)
    draft.put(taker, items=_more(taker, item, action.count))
    draft.put(giver, items=_less(giver, item, action.count, stay=False))
    draft.say(f"{giver.name} gives {taker.name} {_some(item, action.count)}.", giver, taker)


def recounting(hero: Hero, item: Item, count: int) -> actions.Action:
    """The action that leaves the hero with `count` of the item. Fewer is using them, as from a purse."""
    if count < item.count:
        return actions.UseItem(hero=hero.id, item=item.id, count=item.count - count, stay=True)
    return actions.EditEntry(hero=hero.id, list="items", entry=item.id, changes={"count": count})


def _held(hero: Hero, name: str, count: int) -> Item:
    if not (item := find_entry(hero.items, name)):
        raise Refusal(f"{hero.name} has nothing called “{name}”.")
    if item.count < count:
        held = f"only {item.count}" if item.count else "no"
        raise Refusal(f"{hero.name} has {held} {item.name} left.")
    return item


def _less(hero: Hero, item: Item, count: int, stay: bool) -> tuple[Item, ...]:
    if item.count == count and not stay:
        return tuple(each for each in hero.items if each is not item)
    return replaced(hero.items, item, item.but(count=item.count - count))


def _more(hero: Hero, item: Item, count: int) -> tuple[Item, ...]:
    """It joins an item of its name only if that is the same thing, as far as the notes tell."""
    others = [each.name for each in hero.items if each.count and each.note != item.note]
    name = unused_name(item.name, others, limits.NAME)
    own = find_named((each for each in hero.items if each.name not in others), name)
    if own and own.count + count > limits.ITEM_COUNT:
        raise Refusal(f"{hero.name} can hold at most {limits.ITEM_COUNT:,} {own.name}.")
    if own:
        more = (
            own.but(count=own.count + count) if own.count else item.but(id=own.id, name=own.name, count=count)
        )
        return replaced(hero.items, own, with_unknown_keys(more, own))
    if len(hero.items) >= limits.ITEMS:
        raise Refusal(f"{hero.name}’s gear is full: the list holds {limits.ITEMS}.")
    return (*hero.items, item.but(id=new_id(), name=name, count=count))


def _some(item: Item, count: int) -> str:
    return item.name if count == 1 else f"{count} {item.name}"
