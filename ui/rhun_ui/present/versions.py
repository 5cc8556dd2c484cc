"""What the history and a merge have to tell."""

from datetime import datetime
from typing import NamedTuple

from rhun_desktop.model.grammar import clipped, counted
from rhun_desktop.model.rows import Key
from rhun_desktop.model.stamps import JOURNAL, Copy
from rhun_desktop.storage.history import State
from rhun_desktop.text.rows import Told, changes_between, row_title, summary, values_in_words


class Subject(NamedTuple):
    """Whose timeline it is."""

    key: Key  # a hero's or a page's, or () for the table
    title: str


def time_text(at: float) -> str:
    when = datetime.fromtimestamp(at)
    return f"{when:%a} {when.day} {when:%b %Y, %H:%M}"


def subjects(states: list[State], now: Copy) -> list[Subject]:
    """The table, and every hero and page that it has ever had."""
    names = _names(states)
    here = {f"{field}/{each.id}" for field in ("heroes", "pages") for each in getattr(now.table, field)}
    found = []
    for key, name in sorted(names.items(), key=lambda each: (each[0][0], each[1].casefold())):
        field, _, entry = key.partition("/")
        title = f"{'Hero' if field == 'heroes' else 'Page'}: {name}{'' if key in here else ' (deleted)'}"
        found.append(Subject((field, entry), title))
    return [Subject((), "The whole table"), *found]


def timeline(states: list[State], subject: Key) -> list[tuple[State, str]]:
    """The states in which the subject changed, each with two lines: when it was, and what is special."""
    names = _names(states)
    wanted = (each for each in states if not subject or each.touched.get("/".join(subject)))
    return [(each, f"{_when(each)}\n{_about(each, {} if subject else names)}") for each in wanted]


def _names(states: list[State]) -> dict[str, str]:
    """The last that each hero and page had."""
    return {key: name for state in reversed(states) for key, name in state.touched.items() if name}


def _when(state: State) -> str:
    return " · ".join(filter(None, (time_text(state.at), state.clock)))


def _about(state: State, names: dict[str, str]) -> str:
    touched = (name or f"{names[key]} (deleted)" for key, name in state.touched.items() if key in names)
    changed = summary(touched, 3) if state.parent else ""
    otherwise = "the first" if not state.parent else "the table or its journal" if names else "changed"
    words = " · ".join(filter(None, (changed, state.reason))) or otherwise
    return words[:1].upper() + words[1:]


def differences(before: Copy, after: Copy) -> list[Told]:
    """In the table, and in the journal's notes."""
    found = changes_between(before.table, after.table)
    old, new = ({line.id: line for line in each.journal if line.mark == "note"} for each in (before, after))
    for note in (*old.values(), *(each for each in new.values() if each.id not in old)):
        was, now = (side[note.id].text if note.id in side else "not there" for side in (old, new))
        if was != now:
            key = (JOURNAL, note.id)
            found.append(Told(key, row_title(key), *values_in_words((*key, "text"), was, now)))
    return found


def what_came(before: Copy, after: Copy) -> str:
    """Such as "Ana’s Wear, Odo’s text and 3 journal lines"."""
    changes = sorted(changes_between(before.table, after.table), key=lambda each: not each.is_deleted)
    titles = [clipped(each.what, 40) + (" deleted" if each.is_deleted else "") for each in changes]
    known = {line.id for line in before.journal}
    lines = sum(line.id not in known for line in after.journal)
    parts = [summary(titles)] if titles else []
    if lines:
        parts.append(counted(lines, "journal line"))
    return "; ".join(parts) or ("a note’s wording" if before.journal != after.journal else "")
