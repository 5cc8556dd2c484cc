"""The journal as rows to read: chapters, a player's words, results as cards, and bookkeeping folded away."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from rhun_desktop.model.grammar import clipped, counted, listed
from rhun_desktop.model.journal import RETRACED, Journal
from rhun_desktop.model.line import Line
from rhun_desktop.model.links import directory_of
from rhun_desktop.model.mentions import Mention, mentions_in
from rhun_desktop.model.table import Table
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import Face
from rhun_desktop.rules import actions as a
from rhun_desktop.sharing.view import players_view
from rhun_desktop.text.diary import Diary, is_story

# A result's card tells these.
_WITHIN_A_DRAW = {
    each.kind for each in (a.BeginPerformance, a.AdjustPerformance, a.Draw, a.Redraw, a.AddBonus)
}
_BRING_EXPIRY = {each.kind for each in (a.FullRest, a.JoinRest, a.ResolveMajorTime, a.StoryEvent)}
_STEPS = {
    a.Gain.kind: "Gain",
    a.EstablishLink.kind: "Link",
    a.Spend.kind: "token spent",
    a.AdvanceTime.kind: "Minor Time",
    a.Settle.kind: "expiry",
}
_LOSS_OR_RECOVERY = (a.Settle.kind, a.Recover.kind)
_MOST_UNFOLDED = 4
_PLURALS = {"token spent": "tokens spent", "expiry": "expiries"}


class ShownLine(NamedTuple):
    style: str  # evening, scene, note, success, failure, story, bookkeeping, folded or struck
    text: str
    line: str = ""  # its id in the journal. Of several that are folded, the last's
    tokens: tuple[tuple[Token, Face], ...] = ()
    private: bool = False
    links: tuple[Mention, ...] = ()
    title: str = ""  # of a card
    detail: str = ""


def rows_of(
    diary: Diary,
    lines: Sequence[tuple[int, Line]],
    table: Table,
    is_whole: bool,
    is_unfolded: Callable[[str], bool] = lambda _: False,
    names_heroes: bool = False,
) -> list[ShownLine]:
    """`lines` have their numbers, which rise. Unless it `is_whole`, the bookkeeping is folded."""
    rows: list[ShownLine] = []
    quiet: list[Line] = []
    evenings = iter(diary.evenings)
    evening = scene = None

    def fold() -> None:
        matters = len(quiet) <= _MOST_UNFOLDED and any(each.kind in _LOSS_OR_RECOVERY for each in quiet)
        if len(quiet) > 1 and not matters and not any(is_unfolded(each.id) for each in quiet):
            rows.append(ShownLine("folded", _summed_up(quiet), quiet[-1].id))
        else:
            rows.extend(_plain(each, "bookkeeping") for each in quiet)
        quiet.clear()

    for number, line in lines:
        told = line if is_whole and diary.is_struck(line) else diary.as_story(line)
        if not told and not is_whole and not _is_worth_a_word(diary, line):
            continue
        if not evening or number not in evening.lines:
            fold()
            evening, scene = next(each for each in evenings if number in each.lines), None
            rows.append(ShownLine("evening", evening.title))
        if scene != (line.day, line.scene):
            fold()
            scene = (line.day, line.scene)
            rows.append(ShownLine("scene", f"Day {line.day} · {line.scene.title()} Scene"))
        if is_whole and (not told or diary.is_struck(line)):
            rows.append(_plain(line, "struck" if told else "bookkeeping"))
        elif told:
            fold()
            row = _told(told, table, names_heroes)
            if is_whole or row.style != "story" or row.text != rows[-1].text:  # as a Rest's Major Times are
                rows.append(row)
        else:
            quiet.append(line)
    fold()
    return rows


def _is_worth_a_word(diary: Diary, line: Line) -> bool:
    is_about_the_journal = (
        line.mark in RETRACED or line.changes or line.strikes or line.kind == a.AddNote.kind
    )
    is_in_the_tray = line.aside and line.kind in _BRING_EXPIRY
    return not (
        is_about_the_journal or is_in_the_tray or line.kind in _WITHIN_A_DRAW or diary.is_struck(line)
    )


def _summed_up(lines: list[Line]) -> str:
    steps = Counter(_STEPS[each.kind] for each in lines if each.kind in _STEPS)
    parts = [counted(count, noun, _PLURALS.get(noun, "")) for noun, count in steps.items()]
    if others := len(lines) - steps.total():
        parts.append(counted(others, "other step" if parts else "small step"))
    return listed(parts)


def _plain(line: Line, style: str) -> ShownLine:
    return ShownLine(style, line.marked_text, line.id, private=line.private)


def _told(line: Line, table: Table, names_heroes: bool) -> ShownLine:
    if line.mark == "note":
        links = tuple(mentions_in(line.text, directory_of(table.pages, table.pictures)))
        return ShownLine("note", line.text, line.id, private=line.private, links=links)
    if not line.is_result:
        return _plain(line, "story")
    facts = line.facts
    faces: Iterable[Face] = chain(facts.faces, repeat("front"))
    drawn = tuple(
        (table.tokens[each], face)
        for each, face in zip(facts.tokens, faces, strict=False)
        if each in table.tokens
    )
    pathway = table.ruleset.pathways.get(facts.pathway or "", "")
    total = (
        ""
        if facts.total is None
        else f"{facts.total} of {facts.target}"
        if facts.target
        else str(facts.total)
    )
    earned = f"+{counted(facts.earned, 'Redraw')}" if facts.earned > 0 else ""
    hero = table.find(next(iter(line.heroes), None)) if names_heroes else None
    title = ": ".join(filter(None, (hero.name if hero else "", facts.purpose or pathway))) or "A Performance"
    detail = (pathway if facts.purpose else "", (facts.stage or "").title(), total, earned)
    return _plain(line, str(facts.outcome))._replace(
        tokens=drawn, title=title, detail=" · ".join(filter(None, detail))
    )


def where_it_stands(table: Table, latest: Journal) -> str:
    """In a line, which anyone at the table may see."""
    if table.moment and table.moment.name:
        return f"In the middle of “{table.moment.name}”"
    told = (line for line in reversed(players_view(table, latest).journal.lines) if is_story(line))
    return next((clipped(" ".join(line.text.split()), 200) for line in told), "")
