"""A person's own notes, the only lines of the journal that can be changed, and evenings' names."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from rhun_desktop.model.evenings import EveningName, evenings_in, falls_in
from rhun_desktop.model.fields import printable
from rhun_desktop.model.journal import RETRACED, Journal, Placed
from rhun_desktop.model.line import Line
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal

_ON_WRITING = {each.kind for each in (actions.RewordNote, actions.DeleteNote, actions.StrikeLine)}


def add_note(draft: Draft, action: actions.AddNote) -> None:
    heroes = [draft.hero(action.hero)] if action.hero else []
    note = draft.say(action.text, *heroes, mark="note", private=is_private(draft.table, action.private))
    if action.after:
        above = line_in(draft, action.after)
        draft.lines.pop()
        draft.inserted.append(Placed(above.id, note.but(day=above.day, scene=above.scene, at=above.at)))
        draft.say(f"A note is written into Day {above.day}.", *heroes, private=True, aside=True)


def is_private(table: Table, asked: bool | None) -> bool:
    return table.notes_are_private if asked is None else asked


def reword_note(draft: Draft, action: actions.RewordNote) -> None:
    note = _note(draft, action.note)
    new = note.but(**action.model_dump(exclude={"note"}, exclude_none=True))
    if new != note:
        draft.reworded.append(new)
        _tell(draft, note, "A note is reworded.", private=note.private or new.private)


def delete_note(draft: Draft, action: actions.DeleteNote) -> None:
    """The note goes when this line enters the journal. The line tells other copies of the deletion."""
    note = _note(draft, action.note)
    _tell(draft, note, "A note is deleted.", private=note.private)


def strike_line(draft: Draft, action: actions.StrikeLine) -> None:
    """A correction goes together with what it corrects, or the players would get the wrong one."""
    line = line_in(draft, action.line)
    if not draft.journal.withdrawn().has(line):
        struck = line.changes if line.mark == "correction" and line.changes else line.id
        strikes = (struck, *_telling_its_purpose(draft.journal, struck))
        draft.say("A line is left out of the story.", private=True, strikes=strikes)


def _telling_its_purpose(journal: Journal, line_id: str) -> Iterator[str]:
    """Of a Performance's result, the lines that began and adjusted it."""
    begin, finish = actions.BeginPerformance.kind, actions.FinishPerformance.kind
    earlier = dropwhile(lambda line: line.id != line_id, reversed(journal.standing()))
    result = next(earlier, None)
    if not result or result.kind != finish:
        return
    for line in (each for each in earlier if each.heroes == result.heroes and not each.setup):
        if line.kind in (begin, actions.AdjustPerformance.kind):
            yield line.id
        if line.kind in (begin, finish):
            return


def telling(journal: Journal, line: Line, is_told: bool) -> list[actions.Action]:
    """The actions that give a line to the players, or keep it from them. A strike is undone by another."""
    if not is_told:
        is_note = line.mark == "note"
        return [
            actions.RewordNote(note=line.id, private=True) if is_note else actions.StrikeLine(line=line.id)
        ]
    strikes = (each for each in journal if line.id in each.strikes and each.kind == actions.StrikeLine.kind)
    public = [actions.RewordNote(note=line.id, private=False)] if line.mark == "note" else []
    return [*(actions.StrikeLine(line=each.id) for each in strikes), *public]


def rolled_back(lines: Sequence[Line], journal: Journal) -> tuple[str, ...]:
    """Of these lines, the steps of play. What a person wrote, reworded or left out stays as it is."""
    writing = {line.gesture for line in journal if line.mark == "note" or line.kind in _ON_WRITING}
    return tuple(
        line.id
        for line in lines
        if line.mark != "note" and line.kind not in _ON_WRITING and line.retraces not in writing
    )


def line_in(draft: Draft, line_id: str) -> Line:
    if not (line := draft.journal.find(line_id)):
        raise Refusal(f"The journal has no line with the id “{printable(line_id)}”.")
    return line


def _note(draft: Draft, line_id: str) -> Line:
    line = line_in(draft, line_id)
    if line.mark != "note":
        raise Refusal("Only a note can be reworded or deleted.")
    return line


def _tell(draft: Draft, note: Line, text: str, private: bool) -> None:
    heroes = [hero for hero in draft.table.heroes if hero.id in note.heroes]
    draft.say(text, *heroes, private=private, changes=note.id)
    # An Undo from an older release has a copy of the note's text.
    for line in draft.journal:
        if line.retraces == note.gesture and line.mark in RETRACED:
            draft.reworded.append(line.but(text=RETRACED[line.mark]))


def name_evening(draft: Draft, action: actions.NameEvening) -> None:
    journal = draft.journal
    if not (at := action.at or (journal[-1].at if journal else None)):
        raise Refusal("No evening has been played yet.")
    evenings = [each.lines for each in evenings_in(journal) if falls_in(at, journal, each.lines)]
    before = draft.table.evenings
    names = [
        each
        for each in before
        if each.at != at and not any(falls_in(each.at, journal, lines) for lines in evenings)
    ]
    if action.name:
        names.append(EveningName(at=at, name=action.name))
    if sorted(each.name for each in names) != sorted(each.name for each in before):
        draft.change(evenings=tuple(names))
        draft.say(f"An evening is called “{action.name}”." if action.name else "An evening loses its name.")
