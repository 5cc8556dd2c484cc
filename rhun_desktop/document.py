"""An open table: it plays gestures, and takes them back. It knows nothing of files."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rhun_desktop.model.ids import new_id
from rhun_desktop.model.journal import DELETION, RETRACED, Placed, as_gesture, retyped
from rhun_desktop.model.line import Line, Mark
from rhun_desktop.model.rows import ABSENT, PRESENT, Key, RowChange, changed_rows, with_rows
from rhun_desktop.model.stamps import Copy, Stamps, completed, entries_along, stamped
from rhun_desktop.model.table import Table
from rhun_desktop.rules import engine, real_bag
from rhun_desktop.rules.actions import Action
from rhun_desktop.rules.draft import Dice, new_line
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.restoring import restored
from rhun_desktop.rules.undo import Step, StepNote, Steps, note_print, retraced
from rhun_desktop.text.rows import row_title, summary

BEFORE_A_MERGE = "before a merge"
_A_PASSAGE = 40  # characters. Deleting fewer is only typing


class _Typing(NamedTuple):
    field: str
    start: Table  # before the first key
    step_start: Table  # before the first key since the last pause
    lines: int  # at the journal's end, which tell the whole change


class Document:
    def __init__(self, copy: Copy, dice: Dice = engine.SYSTEM_DICE) -> None:
        self.table, self.journal = copy.table, copy.journal.copy()
        self.dice = dice
        self.steps = Steps()
        self.revision = 0
        self.last_played = 0  # the revision of the last change that was more than typing on
        self.kept_states: list[
            tuple[str, Copy]
        ] = []  # for the history to keep for good, each with its reason
        self._writer = new_id()
        self._is_complete = False
        self._stamped = copy
        self._typing: _Typing | None = None

    def copy(self) -> Copy:
        """As it is now, with its stamps. Nothing in it changes, so another thread can write it."""
        self._complete()
        if self.table is not self._stamped.table or self.journal != self._stamped.journal:
            self._stamped = stamped(self._stamped, self.table, self.journal.copy(), self._writer)
        return self._stamped

    def adopt(self, source: Copy, hero_id: str) -> None:
        """Take the stamps of a hero who has just been seated, so that their own file can come back."""
        stamps = completed(source).stamps.only(lambda part: part == hero_id)
        self._complete()
        rows = {key: stamp for key, stamp in stamps.rows.items() if key[2:]}  # being here is new
        self._stamped = self._stamped._replace(stamps=self._stamped.stamps.joined(Stamps(stamps.seen, rows)))

    def inherit(self, stamps: Stamps) -> None:
        """For a file without stamps, before any have been made up for it."""
        self._stamped = self._stamped if self._is_complete else self._stamped._replace(stamps=stamps)

    def _complete(self) -> None:
        """Not at once, to keep the start quick."""
        self._stamped = self._stamped if self._is_complete else completed(self._stamped)
        self._is_complete = True

    def play(
        self, *actions: Action, typing: str | None = None, after_pause: bool = False, is_step: bool = True
    ) -> Sequence[Line]:
        """One gesture. Gestures in a row that name the same `typing` field are one step and one line.

        After a pause they begin another step, but not another line. Writing at length is no step.
        """
        before = self.table
        played = engine.play(before, *actions, journal=self.journal, dice=self.dice)
        if not played.lines:
            return ()
        so_far = self._typing if typing and self.is_typing(typing) else None
        if so_far and self._type_on(so_far, played, actions, is_step):
            self._typing = so_far._replace(step_start=before) if after_pause else so_far
            if is_step:
                last = self.steps.undo[-1] if after_pause else self.steps.undo.pop()
                self.steps.undo.append(last.leading_back(changed_rows(self._typing.step_start, self.table)))
        else:
            self._gesture(played, is_step, is_typing=bool(typing))
            self._typing = _Typing(typing, before, before, len(played.lines)) if typing else None
        return played.lines

    def is_typing(self, field: str) -> bool:
        """Whether the last gesture was typed into that field."""
        return bool(self._typing and self._typing.field == field)

    def undo(self) -> Sequence[Line]:
        if not (undo := self.steps.undo):
            return ()
        before = self.table
        said, back = self._retrace(undo[-1], "undone")
        step = undo.pop()
        self.steps.redo.append(back)
        if undo and (bags := real_bag.forgotten(before, self.table, step.by_hand, step.real_bags)):
            undo[-1] = undo[-1]._replace(id=new_id(), real_bags=(undo[-1].real_bags or {}) | bags)
        return said

    def redo(self) -> Sequence[Line]:
        if not self.steps.redo:
            return ()
        said, back = self._retrace(self.steps.redo[-1], "redone")
        self.steps.redo.pop()
        self.steps.undo.append(back)
        return said

    def restore(self, version: Copy, how: str, only: Key = ()) -> Sequence[Line]:
        """`how` ends the sentence, such as "restored to the version of Monday". Raises a Refusal."""
        played, journal = restored(self.copy(), version, only, how)
        self.kept_states.append(("before a restore", self.copy()))
        self.journal = journal.copy()
        self._gesture(played)
        return played.lines

    def take_in(self, merged: Copy, reason: str = BEFORE_A_MERGE) -> None:
        """Go on from the result of a merge. That is no step of Undo."""
        if not merged.reads_as(self.copy()):
            self.kept_states.append((reason, self.copy()))
            self._typing = None
        self.table, self.journal, self._stamped = merged.table, merged.journal.copy(), merged
        self.last_played = self.revision = self.revision + 1

    def bring_back(self, merged: Copy, hero_id: str, left_out: Collection[Key] = ()) -> Sequence[Line]:
        """A merge that was asked for, as one step. The rows that are `left_out` stay as they are here."""
        before = self.table
        changes = changed_rows(before, merged.table)
        rows = {
            key: old
            for key, old, _ in changes
            if any(each in left_out for each in (key, *entries_along(key)))
        }
        rows |= {("questions", each.id): ABSENT for each in merged.table.questions if each.row in left_out}
        for hero in merged.table.heroes:  # a milestone goes with the change that it tells of
            at, known = ("heroes", hero.id), (before.find(hero.id) or hero).milestones
            told = (each for each in hero.milestones if (*at, *each.about.split(".", 1)) in left_out)
            rows |= {(*at, "milestones", each.id): ABSENT for each in told if each not in known}
        table = with_rows(merged.table, rows)
        self.take_in(merged)
        if table == before or not (back := table.find(hero_id)):
            self.table = before
            return ()
        line = new_line(
            table, f"{back.name} is back, and the two sheets are now one.", [hero_id], kind="import_hero"
        )
        self._gesture(engine.Played(table, (line,), ()), since=before)
        return [line]

    def _gesture(
        self, played: engine.Played, is_step: bool = True, is_typing: bool = False, since: Table | None = None
    ) -> None:
        before = since or self.table
        lines = as_gesture(played.lines)
        notes: dict[str, Placed | None] = {line.id: Placed("", line) for line in played.reworded}
        notes |= {line.changes: None for line in lines if line.kind == DELETION}
        heroes = tuple(dict.fromkeys(hero for line in lines for hero in line.heroes))
        step = Step("", lines[0].id, heroes, any(line.private for line in lines))
        step = self._move(step, before, played.table, notes, lines, is_typing, is_step)
        for after, note in reversed(played.inserted):  # as part of this gesture, so Undo withdraws them
            place = next(place for place, line in enumerate(self.journal, 1) if line.id == after)
            self.journal.lines.insert(place, note.but(began_with=lines[0].id))
        if is_step:
            self.steps.undo.append(step._replace(by_hand=real_bag.set_by_hand(before, played.table)))
            self.steps.redo.clear()

    def _retrace(self, step: Step, mark: Mark) -> tuple[Sequence[Line], Step]:
        """Go where the step leads. Returns what to tell the user, and the step that leads back."""
        before = self.table
        table, notes, left, with_writing = retraced(step, self.copy(), self._writer)
        table = real_bag.carried_over(before, table, step.by_hand, step.real_bags)
        dated_by = before if mark == "undone" else table
        line = new_line(
            dated_by, RETRACED[mark], step.heroes, mark, private=step.private, retraces=step.gesture
        )
        back = self._move(step._replace(real_bags=None), before, table, notes, as_gesture([line]))
        said = self.journal.quotes().get(step.gesture, line.text)
        if left:
            names = summary(row_title(key, before, table) for key in left)
            said += f" Changed since, and so left alone: {names}."
        if with_writing:
            names = summary(row_title(key, before) for key in with_writing)
            said += f" What was written in {names} goes too. Redo and Earlier versions have it."
        return [line.but(text=said)], back

    def _type_on(
        self, typing: _Typing, played: engine.Played, actions: Sequence[Action], is_step: bool
    ) -> bool:
        """Reword the lines of the text being typed. False if they could not tell the whole change."""
        lines = self.journal.lines[-typing.lines :]
        said = played.lines
        if [each.text for each in said] != [line.text for line in lines]:
            try:
                whole = engine.play(typing.start, *actions, dice=self.dice)
            except Refusal:
                return False
            if whole.table != played.table or len(whole.lines) != len(lines):
                return False
            said = whole.lines
        self._move(Step("", "", (), False), self.table, played.table, {}, [], True, is_step)
        self.journal.lines[-len(lines) :] = map(retyped, lines, said)
        return True

    def _move(
        self,
        step: Step,
        before: Table,
        table: Table,
        notes: Mapping[str, Placed | None],
        lines: list[Line],
        is_typing: bool = False,
        is_step: bool = True,
    ) -> Step:
        """Every change ends here. Returns `step`, as the way back to `before`."""
        changes = list(changed_rows(before, table))
        replaces = any(line.kind == "import_hero" for line in lines)
        if notes or replaces or any(_loses_something(each, is_typing) for each in changes):
            self.kept_states.append(("before something was deleted or replaced", self.copy()))
        earlier = self.journal.placed(notes)
        self.table = table
        self.journal = self.journal.reworded(notes) if notes else self.journal
        self.journal.lines += lines
        self._typing = None
        self.revision += 1
        self.last_played = self.revision if is_step and lines else self.last_played
        way_back = tuple(StepNote(key, note_print(placed), earlier[key]) for key, placed in notes.items())
        return step._replace(notes=way_back).leading_back(changes if is_step else ())


def _loses_something(change: RowChange, is_typing: bool) -> bool:
    key, before, after = change
    if before is PRESENT:
        return key[0] != "suggestions"
    if key[-1] == "portrait" and isinstance(before, dict) and isinstance(after, dict):
        before, after = before["portrait"], after["portrait"]
    if not isinstance(before, str) or not before or before == after:
        return False
    if not is_typing or not isinstance(after, str):
        return True
    is_rewritten = (
        len(before) > _A_PASSAGE and before[:_A_PASSAGE] not in after and before[-_A_PASSAGE:] not in after
    )
    return is_rewritten or len(before) - len(after) > _A_PASSAGE
