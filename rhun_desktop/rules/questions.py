"""Choosing between two changes to one row."""

from typing import Any

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import counted
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.questions import Question
from rhun_desktop.model.rows import ABSENT, Rows, rows_of, with_rows
from rhun_desktop.model.stamps import JOURNAL, entries_along, note_rows
from rhun_desktop.model.table import TO_BE_MENDED, Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal

_LONG_TEXTS = ("text", "notes", "note")


def open_questions(table: Table, journal: Journal) -> list[tuple[Question, Any]]:
    """Each with the value that stands. One about something that has been deleted since is left out."""
    if not table.questions:
        return []
    notes = {each.row[1] for each in table.questions if each.row[:1] == (JOURNAL,) and each.row[1:]}
    rows: Rows = rows_of(table) | note_rows(line for line in (journal if notes else ()) if line.id in notes)
    live = (
        each for each in table.questions if each.row and all(key in rows for key in entries_along(each.row))
    )
    return [(each, rows.get(each.row, ABSENT)) for each in live]


def other_value(question: Question) -> Any:
    return ABSENT if question.unset else question.other


def with_both(question: Question, standing: Any) -> Any:
    """A number with both changes, or both texts. None where only one value can stay."""
    if question.row[-1] in _LONG_TEXTS and isinstance(standing, str) and isinstance(question.other, str):
        return both_texts(standing, question.other)
    if question.change is None:
        return None
    return max(0, min(limits.COUNTER, (standing if isinstance(standing, int) else 0) + question.change))


def both_texts(first: str, second: str) -> str:
    """The first, and then the lines that only the second has."""
    known = set(first.split("\n"))
    return "\n\n".join([first, "\n".join(line for line in second.split("\n") if line not in known)]).strip()


def answer(draft: Draft, action: actions.Answer) -> None:
    asked = [
        each for each in open_questions(draft.table, draft.journal) if action.question in (None, each[0].id)
    ]
    if not asked:
        raise Refusal(
            f"No question has the id “{action.question}”." if action.question else "No question is waiting."
        )
    rows: Rows = {}
    for question, standing in asked:
        rows["questions", question.id] = ABSENT
        value = with_both(question, standing) if action.choice == "both" else other_value(question)
        if action.choice == "both" and value is None:
            raise Refusal("Only one of the two can stay there.")
        if action.choice != "keep" and question.row[0] != JOURNAL:
            rows |= {question.row: value, **_spare_page(draft.table, question, standing, action.choice)}
        elif action.choice != "keep" and (note := draft.journal.find(question.row[1])):
            draft.reworded.append(note.but(text=actions.RewordNote(note=note.id, text=value).text))
    table = with_rows(draft.table, rows, TO_BE_MENDED)
    draft.table = table.but(
        heroes=tuple(each.but(redraws=min(each.redraws, each.conviction)) for each in table.heroes)
    )
    draft.recounted.update(hero.id for hero in table.heroes)
    draft.say(f"Settled: {counted(len(asked), 'thing')} that both sides changed.", private=True)


def _spare_page(table: Table, question: Question, standing: Any, choice: str) -> Rows:
    """The page that a merge made of the other text takes the text that now gives way, or is done with."""
    if not any(page.id == question.id and page.text == question.other for page in table.pages):
        return {}
    return (
        {("pages", question.id): ABSENT} if choice == "both" else {("pages", question.id, "text"): standing}
    )
