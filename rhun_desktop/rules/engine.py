"""The one way through the rules: a table and an action give a new table and what happened, or a Refusal."""

import random
from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from pydantic import ValidationError

from rhun_desktop.model.faults import explain, shown
from rhun_desktop.model.fields import fold
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Journal, Placed
from rhun_desktop.model.line import Line
from rhun_desktop.model.table import Table
from rhun_desktop.model.unknown import cannot_keep, unknown_keys
from rhun_desktop.rules import (
    abilities,
    awards,
    clock,
    corrections,
    entries,
    expiry,
    gear,
    growth,
    hiding,
    house,
    importing,
    keeper,
    moment,
    notebook,
    notes,
    party,
    performance,
    questions,
    real_bag,
    redraws,
    reserve,
    results,
    roles,
)
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.draft import Dice, Draft
from rhun_desktop.rules.refusal import Refusal

_RULES: dict[type[a.Action], Callable[[Draft, Any], None]] = {
    a.Gain: reserve.gain,
    a.Prepare: reserve.prepare,
    a.AwardReserve: reserve.award_reserve,
    a.Spend: reserve.spend,
    a.EstablishLink: reserve.establish_link,
    a.AwardLink: reserve.award_link,
    a.BeginPerformance: performance.begin,
    a.AdjustPerformance: performance.adjust,
    a.Draw: performance.draw,
    a.Flip: performance.flip,
    a.Redraw: performance.redraw,
    a.FinishPerformance: results.finish,
    a.RecordPerformance: results.record,
    a.CorrectOutcome: results.correct_outcome,
    a.LimitAward: results.limit_award,
    a.AddBonus: performance.add_bonus,
    a.UseAbility: abilities.use_ability,
    a.UseItem: gear.use_item,
    a.GiveItem: gear.give_item,
    a.ChangeCounter: abilities.change_counter,
    a.FulfilMotivation: growth.fulfil_motivation,
    a.Train: corrections.train,
    a.SetMoment: moment.set_moment,
    a.EndMoment: moment.end_moment,
    a.HideTarget: hiding.hide_target,
    a.SetBags: keeper.set_bags,
    a.DrawFrom: keeper.draw_from,
    a.PutBack: keeper.put_back,
    a.SetTableCounters: keeper.set_table_counters,
    a.AddBag: keeper.add_bag,
    a.EditBag: keeper.edit_bag,
    a.DuplicateBag: keeper.duplicate_bag,
    a.DeleteBag: keeper.delete_bag,
    a.AddTableCounter: keeper.add_table_counter,
    a.EditTableCounter: keeper.edit_table_counter,
    a.DeleteTableCounter: keeper.delete_table_counter,
    a.AddPage: notebook.add_page,
    a.EditPage: notebook.edit_page,
    a.DeletePage: notebook.delete_page,
    a.AddPicture: notebook.add_picture,
    a.ImportNotes: notebook.import_notes,
    a.AddPrepared: notebook.add_prepared,
    a.EditPrepared: notebook.edit_prepared,
    a.DeletePrepared: notebook.delete_prepared,
    a.AwardRedraw: redraws.award_redraw,
    a.AdvanceTime: clock.advance_time,
    a.CallMajorTime: clock.call_major_time,
    a.ResolveMajorTime: clock.resolve_major_time,
    a.EndScene: clock.end_scene,
    a.FullRest: clock.full_rest,
    a.JoinRest: clock.join_rest,
    a.Recover: clock.recover,
    a.CloseRest: clock.close_rest,
    a.StoryEvent: expiry.story_event,
    a.Settle: expiry.settle,
    a.EditHero: corrections.edit_hero,
    a.AddEntry: entries.add_entry,
    a.EditEntry: entries.edit_entry,
    a.MoveEntry: entries.move_entry,
    a.DeleteEntry: entries.delete_entry,
    a.NoteReserve: corrections.note_reserve,
    a.SetCounter: corrections.set_counter,
    a.SetBag: corrections.set_bag,
    a.SetClock: corrections.set_clock,
    a.AddNote: notes.add_note,
    a.RewordNote: notes.reword_note,
    a.DeleteNote: notes.delete_note,
    a.StrikeLine: notes.strike_line,
    a.MoveAward: awards.move_award,
    a.NameEvening: notes.name_evening,
    a.RenameTable: corrections.rename_table,
    a.ConfirmSwaps: real_bag.confirm_swaps,
    a.SetHouseRules: house.set_house_rules,
    a.AddToken: house.add_token,
    a.SetRole: roles.set_role,
    a.Answer: questions.answer,
    a.AddHero: party.add_hero,
    a.DuplicateHero: party.duplicate_hero,
    a.MoveHero: party.move_hero,
    a.RemoveHero: party.remove_hero,
    a.ImportHero: importing.import_hero,
}
ACTIONS = {kind.kind: kind for kind in _RULES}
SYSTEM_DICE = random.SystemRandom()
_NO_JOURNAL = Journal()


class Played(NamedTuple):
    table: Table
    lines: tuple[Line, ...]
    reworded: tuple[Line, ...]  # earlier lines, as they are to be
    inserted: tuple[Placed, ...] = ()  # notes that go among earlier lines


class _FirstChoice:
    def randrange(self, stop: int, /) -> int:
        return 0


def parse(data: Any) -> a.Action:
    """The action that a JSON object stands for."""
    if not isinstance(data, Mapping) or "action" not in data:
        raise Refusal('An action is a JSON object with an "action" key, such as {"action": "advance_time"}.')
    name = fold(data["action"])
    if not isinstance(name, str) or name not in ACTIONS:
        raise Refusal(f"There is no action called {shown(data['action'])}.")
    try:
        return ACTIONS[name].model_validate({key: value for key, value in data.items() if key != "action"})
    except ValidationError as error:
        raise Refusal(explain(error, data)) from None


def play(
    table: Table, *actions: a.Action, journal: Journal = _NO_JOURNAL, dice: Dice = SYSTEM_DICE
) -> Played:
    """Apply all of the actions or none."""
    lines: list[Line] = []
    reworded: list[Line] = []
    inserted: list[Placed] = []
    checked = table
    for action, following in zip_longest(actions, actions[1:]):
        draft = _run(table, journal, action, dice)
        real_bag.note_swaps(draft, table)
        if not isinstance(action, a.ImportHero | a.Answer):  # which bring growth that has its milestones
            growth.note_growth(draft, table)
        if roles.became_keeper(table, draft.table):
            roles.make_notes_private(draft)
            lines = [line.but(private=True) if line.mark == "note" else line for line in lines]
        if draft.lines:  # nothing changes without a word in the journal
            table = hiding.following_holders(table, draft.table)
            # One settled suggestion cannot spoil the next, and a thousand may be settled at once.
            if not (isinstance(action, a.Settle) and isinstance(following, a.Settle)):
                table = _checked(checked, table)
                checked = table
            if action.brings_data and (fault := cannot_keep(unknown_keys(table))):
                raise Refusal(fault)
            lines += draft.lines
            reworded += draft.reworded
            inserted += draft.inserted
    return Played(table, tuple(lines), tuple(reworded), tuple(inserted))


def trial(table: Table, *actions: a.Action) -> Table:
    """Where the actions would lead. For speed, it does not check numbers' size limits. Raises a Refusal."""
    for number, action in enumerate(actions, 1):
        if action.brings_data or (number < len(actions) and not isinstance(action, a.BeginPerformance)):
            table = play(table, action, dice=_FirstChoice()).table
        else:  # the last step, or one that leaves nothing to tidy
            table = _run(table, _NO_JOURNAL, action, _FirstChoice()).table
    return table


def refusal(table: Table, *actions: a.Action) -> Refusal | None:
    try:
        trial(table, *actions)
    except Refusal as refused:
        return refused.with_traceback(None)
    return None


def _run(table: Table, journal: Journal, action: a.Action, dice: Dice) -> Draft:
    draft = Draft(table, journal, dice, action)
    try:
        _RULES[type(action)](draft, action)
    except ValidationError as error:
        raise Refusal(explain(error, None)) from None
    return draft


def _checked(before: Table, after: Table) -> Table:
    """Copies skip validation, so whatever changed is validated here before it is accepted."""
    unchanged = {id(hero) for hero in before.heroes}
    try:
        heroes = tuple(hero if id(hero) in unchanged else _checked_hero(hero) for hero in after.heroes)
        clock = after.clock if after.clock is before.clock else after.clock.checked()
        rest = after.rest if after.rest and (after.rest.joinable or after.rest.tired) else None
        tidied = after.but(heroes=heroes, clock=clock, rest=rest, suggestions=expiry.shrunk(after))
        return tidied.checked(since=before)
    except ValidationError as error:
        raise Refusal(explain(error, None)) from None


def _checked_hero(hero: Hero) -> Hero:
    if performance := hero.performance:
        if performance.gave_seedling:
            performance = performance.forgetting_lost(hero.undrawn())
        hero = hero.but(performance=performance.checked())
    return hero.checked()
