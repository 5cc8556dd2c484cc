"""Who is at the table."""

from rhun_desktop.model import limits
from rhun_desktop.model.fields import unused_id, unused_name
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal


def add_hero(draft: Draft, action: actions.AddHero) -> None:
    if any(hero.id.casefold() == action.sheet.id.casefold() for hero in draft.table.heroes):
        raise Refusal(f"There is already a hero with the id “{action.sheet.id}”.")
    hero = seat(draft, action.sheet if action.sheet.id else action.sheet.but(id=_random_id(draft)))
    twin = any(other.name.casefold() == hero.name.casefold() for other in draft.table.heroes[:-1])
    warning = " Another hero here has that name too." if twin else ""
    draft.say(f"{hero.name} joins the table.{warning}", hero)


def duplicate_hero(draft: Draft, action: actions.DuplicateHero) -> None:
    original = draft.hero(action.hero)
    copy = seat(draft, as_another(draft, original).but(performance=None, last_result=None, swaps={}))
    draft.say(f"{copy.name} joins the table as a copy of {original.name}.", copy)


def move_hero(draft: Draft, action: actions.MoveHero) -> None:
    hero = draft.hero(action.hero)
    heroes = list(draft.table.heroes)
    if action.position >= len(heroes):
        raise Refusal(f"{hero.name} cannot move past the end of the table.")
    if heroes[action.position] is not hero:
        heroes.remove(hero)
        heroes.insert(action.position, hero)
        draft.change(heroes=tuple(heroes))
        draft.say(f"{hero.name} moves to place {action.position + 1}.", hero)


def remove_hero(draft: Draft, action: actions.RemoveHero) -> None:
    hero = draft.hero(action.hero)
    draft.change(heroes=tuple(other for other in draft.table.heroes if other is not hero))
    if rest := draft.table.rest:
        rested = tuple(each for each in rest.heroes if each != hero.id)
        tired = tuple(each for each in rest.tired if each != hero.id)
        draft.change(rest=rest.but(heroes=rested, tired=tired))
    draft.say(f"{hero.name} leaves the table.", hero)


def seat(draft: Draft, hero: Hero) -> Hero:
    if len(draft.table.heroes) >= limits.HEROES:
        raise Refusal(f"A table seats at most {limits.HEROES} heroes.")
    draft.change(
        heroes=(*draft.table.heroes, hero), role="keeper" if draft.table.heroes else draft.table.role
    )
    # Checking fills in the table's starting bag and Conviction where the sheet gives none.
    draft.table = draft.table.checked()
    return draft.table.heroes[-1]


def as_another(draft: Draft, hero: Hero) -> Hero:
    names = (other.name for other in draft.table.heroes)
    return hero.but(left_as=None, id=_random_id(draft), name=unused_name(hero.name, names, limits.NAME))


def _random_id(draft: Draft) -> str:
    return unused_id(f"{draft.dice.randrange(16**10):010x}", (hero.id for hero in draft.table.heroes))
