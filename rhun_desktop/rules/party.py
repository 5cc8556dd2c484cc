"""Who is at the table."""

from rhun_desktop.model import limits
from rhun_desktop.model.fields import unused_id, unused_name
from rhun_desktop.model.hero import Hero
from rhun_desktop.rules import actions
from rhun_desktop.rules.turn import Refusal, Turn


def add_hero(turn: Turn, action: actions.AddHero) -> None:
    if any(hero.id.casefold() == action.sheet.id.casefold() for hero in turn.table.heroes):
        raise Refusal(f"There is already a hero with the id “{action.sheet.id}”.")
    hero = seat(turn, action.sheet if action.sheet.id else action.sheet.but(id=_random_id(turn)))
    turn.say(f"{hero.name} joins the table.", hero)


def duplicate_hero(turn: Turn, action: actions.DuplicateHero) -> None:
    original = turn.hero(action.hero)
    copy = seat(turn, as_another(turn, original).but(performance=None, swaps={}))
    turn.say(f"{copy.name} joins the table as a copy of {original.name}.", copy)


def move_hero(turn: Turn, action: actions.MoveHero) -> None:
    hero, heroes = turn.hero(action.hero), list(turn.table.heroes)
    if action.position >= len(heroes):
        raise Refusal(f"{hero.name} cannot move past the end of the table.")
    if heroes[action.position] is not hero:
        heroes.remove(hero)
        heroes.insert(action.position, hero)
        turn.change(heroes=tuple(heroes))
        turn.say(f"{hero.name} moves to place {action.position + 1}.", hero)


def remove_hero(turn: Turn, action: actions.RemoveHero) -> None:
    hero = turn.hero(action.hero)
    turn.change(heroes=tuple(other for other in turn.table.heroes if other is not hero))
    if rest := turn.table.rest:
        stay = {
            field: tuple(each for each in getattr(rest, field) if each != hero.id)
            for field in ("heroes", "tired")
        }
        turn.change(rest=rest.but(**stay))
    turn.say(f"{hero.name} leaves the table.", hero)


def seat(turn: Turn, hero: Hero) -> Hero:
    if len(turn.table.heroes) >= limits.HEROES:
        raise Refusal(f"A table seats at most {limits.HEROES} heroes.")
    turn.change(heroes=(*turn.table.heroes, hero))
    # Checking fills in the table's starting bag and Conviction where the sheet gives none.
    turn.table = turn.table.checked()
    return turn.table.heroes[-1]


def as_another(turn: Turn, hero: Hero) -> Hero:
    names = (other.name for other in turn.table.heroes)
    return hero.but(id=_random_id(turn), name=unused_name(hero.name, names, limits.NAME))


def _random_id(turn: Turn) -> str:
    return unused_id(f"{turn.dice.randrange(16**10):010x}", (hero.id for hero in turn.table.heroes))
