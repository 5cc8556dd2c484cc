"""Minor and Major Time, Scenes, Days and Rests."""

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Rest, Table
from rhun_desktop.model.words import MINORS_PER_MAJOR, MINORS_PER_REST, SCENES, counted, listed
from rhun_desktop.rules import actions
from rhun_desktop.rules.expiry import suggest
from rhun_desktop.rules.turn import Refusal, Turn


def advance_time(turn: Turn, _: actions.AdvanceTime) -> None:
    _move_past_rest(turn)
    if _pass_minor_times(turn, 1):
        turn.say("A third Minor Time passes: a Major Time is due.")
    else:
        turn.say(f"A Minor Time passes: {turn.table.clock.minor} of {MINORS_PER_MAJOR}.")


def resolve_major_time(turn: Turn, _: actions.ResolveMajorTime) -> None:
    clock, heroes = turn.table.clock, turn.table.heroes
    if not clock.major_due:
        raise Refusal("No Major Time is due. Three Minor Times bring one.")
    turn.change(clock=clock.but(major_due=clock.major_due - 1))
    linked = [hero for hero in heroes if hero.link]
    turn.say(f"The Major Time is resolved{f' and ends {links_of(linked)}' if linked else ''}.", *linked)
    suggest(turn, "major_time", heroes)
    for hero in heroes:
        if hero.link or hero.spent_chaos:
            turn.put(hero, link=False, spent_chaos=False)
    if turn.table.house_rules.major_time_ends_scene:
        end_scene(turn, actions.EndScene())


def links_of(heroes: list[Hero]) -> str:
    return f"the {'Link' if len(heroes) == 1 else 'Links'} of {listed(hero.name for hero in heroes)}"


def end_scene(turn: Turn, _: actions.EndScene) -> None:
    _move_past_rest(turn)
    clock, rules = turn.table.clock, turn.table.house_rules
    scene = SCENES[(SCENES.index(clock.scene) + 1) % len(SCENES)]
    day = clock.day + (scene == SCENES[0])
    minor = clock.minor if rules.minor_time_carries else 0
    turn.change(clock=clock.but(day=day, scene=scene, minor=minor).checked())
    if day == clock.day:
        turn.say(f"The {clock.scene.title()} Scene ends and the {scene.title()} Scene begins.")
    else:
        turn.change(supply=rules.redraw_supply)
        supply = (
            "" if rules.redraw_supply is None else f" The Redraw supply is back to {rules.redraw_supply}."
        )
        turn.say(f"The Night ends and Day {day} begins.{supply}")
    for hero in turn.table.heroes:
        if any(trait.used for trait in hero.traits):
            turn.put(hero, traits=tuple(trait.but(used=False) for trait in hero.traits))
    suggest(turn, "scene_end", turn.table.heroes)


def full_rest(turn: Turn, action: actions.FullRest) -> None:
    heroes = turn.party(action.heroes)
    if not heroes:
        raise Refusal("There is no hero to rest.")
    time = ""
    if turn.table.house_rules.rest_counts_as_time:
        due = _pass_minor_times(turn, MINORS_PER_REST)
        time = f": {MINORS_PER_REST} Minor Times pass and bring {counted(due, 'Major Time')}"
    everyone = len(heroes) == len(turn.table.heroes) > 1
    who = "Everyone takes" if everyone else _doing(heroes, "take")
    turn.say(f"{who} a Full Rest{time}.", *heroes)
    _rest(turn, Rest(tired=turn.table.rest.tired if turn.table.rest else ()), heroes)


def join_rest(turn: Turn, action: actions.JoinRest) -> None:
    rest, heroes = turn.table.rest, turn.party(action.heroes)
    if not rest or not rest.joinable:
        raise Refusal("There is no Rest to join: none has been taken since the clock last moved.")
    if rested := [hero for hero in heroes if hero.id in rest.heroes]:
        raise Refusal(f"{listed(hero.name for hero in rested)} already took this Rest.")
    turn.say(f"{_doing(heroes, 'join')} the Full Rest.", *heroes)
    _rest(turn, rest, heroes)


def recover(turn: Turn, action: actions.Recover) -> None:
    hero, rest = turn.hero(action.hero), turn.table.rest
    if not rest or hero.id not in (*rest.heroes, *rest.tired):
        raise Refusal(f"{hero.name} has not just rested.")
    turn.put(hero, counters={**hero.counters, "fatigue": action.fatigue})
    turn.change(rest=rest.but(tired=tuple(other for other in rest.tired if other != hero.id)))
    turn.say(
        f"After the Rest, {hero.name}’s Fatigue goes from {hero.counters['fatigue']} to {action.fatigue}.",
        hero,
    )


def close_rest(turn: Turn, _: actions.CloseRest) -> None:
    if not turn.table.rest:
        raise Refusal("No Rest is waiting.")
    turn.change(rest=None)
    turn.say("The Rest is over.")


def may_join_rest(table: Table) -> list[Hero]:
    rest = table.rest
    return [hero for hero in table.heroes if hero.id not in rest.heroes] if rest and rest.joinable else []


def rest_offers_new_day(table: Table) -> bool:
    return bool(table.rest and table.rest.joinable and table.clock.scene == SCENES[-1])


def _rest(turn: Turn, rest: Rest, heroes: list[Hero]) -> None:
    tired = [hero.id for hero in heroes if hero.counters["fatigue"] and hero.id not in rest.tired]
    turn.change(
        rest=rest.but(heroes=(*rest.heroes, *(hero.id for hero in heroes)), tired=(*rest.tired, *tired))
    )
    suggest(turn, "full_rest", heroes)


def _move_past_rest(turn: Turn) -> None:
    if rest := turn.table.rest:
        turn.change(rest=rest.but(heroes=(), joinable=False) if rest.tired else None)


def _pass_minor_times(turn: Turn, steps: int) -> int:
    clock = turn.table.clock
    due, minor = divmod(clock.minor + steps, MINORS_PER_MAJOR)
    turn.change(clock=clock.but(minor=minor, major_due=clock.major_due + due))
    return due


def _doing(heroes: list[Hero], verb: str) -> str:
    return f"{listed(hero.name for hero in heroes)} {verb}{'s' if len(heroes) == 1 else ''}"
