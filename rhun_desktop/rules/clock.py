"""Minor and Major Time, Scenes, Days and Rests."""

from collections.abc import Mapping

from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.ruleset import MINORS_PER_MAJOR, MINORS_PER_REST
from rhun_desktop.model.table import Rest, Table
from rhun_desktop.model.words import SCENES
from rhun_desktop.rules import actions
from rhun_desktop.rules.abilities import renew
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.expiry import suggest
from rhun_desktop.rules.moment import end_moment, put_draws_behind, put_results_behind
from rhun_desktop.rules.notes import is_private
from rhun_desktop.rules.refusal import Refusal


def advance_time(draft: Draft, _: actions.AdvanceTime) -> None:
    _move_past_rest(draft)
    if _pass_minor_times(draft, 1):
        draft.say(f"A Minor Time passes, {MINORS_PER_MAJOR} of {MINORS_PER_MAJOR}: a Major Time is due.")
    else:
        draft.say(f"A Minor Time passes: {draft.table.clock.minor} of {MINORS_PER_MAJOR}.")


def call_major_time(draft: Draft, _: actions.CallMajorTime) -> None:
    _move_past_rest(draft)
    _pass_minor_times(draft, MINORS_PER_MAJOR - draft.table.clock.minor)
    draft.say("A Major Time is called, and is due now.")


def resolve_major_time(draft: Draft, action: actions.ResolveMajorTime) -> None:
    clock = draft.table.clock
    heroes = draft.table.present
    if not clock.major_due:
        raise Refusal(f"No Major Time is due. {MINORS_PER_MAJOR} Minor Times bring one.")
    draft.change(clock=clock.but(major_due=clock.major_due - 1))
    draft.change(bags=tuple(bag.with_draws_past() for bag in draft.table.bags))
    put_draws_behind(draft)
    linked = [hero for hero in heroes if hero.link]
    ends = f" and ends {links_of(linked)}" if linked else ""
    draft.say(f"The Major Time is resolved{ends}.", *linked)
    if action.note:
        draft.say(action.note, mark="note", private=is_private(draft.table, action.private))
    suggest(draft, "major_time", heroes)
    for hero in heroes:
        if hero.link or hero.spent_chaos:
            draft.put(hero, link=False, spent_chaos=False)
    if draft.ruleset.house.major_time_ends_scene:
        end_scene(draft, actions.EndScene())


def links_of(heroes: list[Hero]) -> str:
    return f"the {'Link' if len(heroes) == 1 else 'Links'} of {listed(hero.name for hero in heroes)}"


def end_scene(draft: Draft, _: actions.EndScene) -> None:
    _move_past_rest(draft)
    if draft.table.moment:
        end_moment(draft, actions.EndMoment())
    put_results_behind(draft)
    put_draws_behind(draft)
    clock = draft.table.clock
    rules = draft.table.house_rules
    scene = SCENES[(SCENES.index(clock.scene) + 1) % len(SCENES)]
    new_day = scene == SCENES[0]
    day = clock.day + 1 if new_day else clock.day
    minor = clock.minor if rules.minor_time_carries else 0
    draft.change(clock=clock.but(day=day, scene=scene, minor=minor).checked())
    if new_day:
        supply = draft.table.full_supply
        draft.change(supply=supply)
        refilled = "" if supply is None else f" The Redraw supply is back to {supply}."
        draft.say(f"The Night ends and Day {day} begins.{refilled}")
    else:
        draft.say(f"The {clock.scene.title()} Scene ends and the {scene.title()} Scene begins.")
    for hero in draft.table.heroes:
        if any(trait.used for trait in hero.traits):
            draft.put(hero, traits=tuple(trait.but(used=False) for trait in hero.traits))
    renew(draft, draft.table.heroes, "scene")
    suggest(draft, "scene_end", draft.table.present)
    if new_day:
        renew(draft, draft.table.heroes, "day")
        suggest(draft, "new_day", draft.table.present)


def full_rest(draft: Draft, action: actions.FullRest) -> None:
    heroes = draft.party(action.heroes)
    if not heroes:
        raise Refusal("There is no hero to rest.")
    put_draws_behind(draft)
    time = ""
    if draft.ruleset.house.rest_counts_as_time:
        due = _pass_minor_times(draft, MINORS_PER_REST)
        time = f": {MINORS_PER_REST} Minor Times pass and bring {counted(due, 'Major Time')}"
    everyone = len(heroes) > 1 and heroes == draft.table.present
    who = "Everyone takes" if everyone else _doing(heroes, "take")
    draft.say(f"{who} a Full Rest{time}.", *heroes)
    _rest(draft, Rest(tired=draft.table.rest.tired if draft.table.rest else ()), heroes)


def join_rest(draft: Draft, action: actions.JoinRest) -> None:
    rest = draft.table.rest
    heroes = draft.party(action.heroes)
    if not rest or not rest.joinable:
        raise Refusal("There is no Rest to join: none has been taken since the clock last moved.")
    if rested := [hero for hero in heroes if hero.id in rest.heroes]:
        raise Refusal(f"{listed(hero.name for hero in rested)} already took this Rest.")
    draft.say(f"{_doing(heroes, 'join')} the Full Rest.", *heroes)
    _rest(draft, rest, heroes)


def recover(draft: Draft, action: actions.Recover) -> None:
    hero = draft.hero(action.hero)
    rest = draft.table.rest
    if not rest or hero.id not in (*rest.heroes, *rest.tired):
        raise Refusal(f"{hero.name} has not just rested.")
    draft.put(hero, counters={**hero.counters, "fatigue": action.fatigue})
    draft.change(rest=rest.but(tired=tuple(other for other in rest.tired if other != hero.id)))
    before = hero.counters["fatigue"]
    draft.say(f"After the Rest, {hero.name}’s Fatigue goes from {before} to {action.fatigue}.", hero)


def close_rest(draft: Draft, _: actions.CloseRest) -> None:
    if not draft.table.rest:
        raise Refusal("No Rest is waiting.")
    draft.change(rest=None)
    draft.say("The Rest is over.")


def ending_rest(table: Table, fatigue: Mapping[str, int]) -> list[actions.Action]:
    """The actions that set each hero's Fatigue and close the Rest, unless others have yet to set theirs."""
    rest = table.rest or Rest()
    others_wait = bool(fatigue) and any(hero not in fatigue for hero in rest.tired)
    recoveries: list[actions.Action] = [
        actions.Recover(hero=hero.id, fatigue=fatigue[hero.id])
        for hero in table.heroes
        if hero.id in fatigue and (others_wait or fatigue[hero.id] != hero.counters["fatigue"])
    ]
    closes_itself = not rest.joinable and len(recoveries) == len(rest.tired)
    return recoveries if others_wait or closes_itself else [*recoveries, actions.CloseRest()]


def may_join_rest(table: Table) -> list[Hero]:
    rest = table.rest
    return [hero for hero in table.present if hero.id not in rest.heroes] if rest and rest.joinable else []


def rest_offers_new_day(table: Table) -> bool:
    return bool(table.rest and table.rest.joinable and table.clock.scene == SCENES[-1])


def _rest(draft: Draft, rest: Rest, heroes: list[Hero]) -> None:
    tired = [hero.id for hero in heroes if hero.counters["fatigue"] and hero.id not in rest.tired]
    draft.change(
        rest=rest.but(heroes=(*rest.heroes, *(hero.id for hero in heroes)), tired=(*rest.tired, *tired))
    )
    renew(draft, heroes, "rest")
    suggest(draft, "full_rest", heroes)


def _move_past_rest(draft: Draft) -> None:
    if rest := draft.table.rest:
        draft.change(rest=rest.but(heroes=(), joinable=False) if rest.tired else None)


def _pass_minor_times(draft: Draft, steps: int) -> int:
    """Returns how many Major Times they bring."""
    put_draws_behind(draft)
    clock = draft.table.clock
    due, minor = divmod(clock.minor + steps, MINORS_PER_MAJOR)
    draft.change(clock=clock.but(minor=minor, major_due=clock.major_due + due))
    return due


def _doing(heroes: list[Hero], verb: str) -> str:
    return f"{listed(hero.name for hero in heroes)} {verb}{'s' if len(heroes) == 1 else ''}"


def calling_major_time(table: Table) -> list[actions.Action]:
    """For a guest, who hears it called. The WorldKeeper makes its draw."""
    call: list[actions.Action] = [] if table.clock.major_due else [actions.CallMajorTime()]
    return [*call, actions.ResolveMajorTime()]
