"""An evening's story lines as prose, by Scene, Moment and stage. It is worded from their facts."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rhun_desktop.model.grammar import counted, how_many_times, listed
from rhun_desktop.model.line import Line
from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import EndMoment, SetMoment
from rhun_desktop.text.markdown import literal, literal_lines


def frames_a_moment(line: Line) -> bool:
    return line.kind == SetMoment.kind or _ends_a_moment(line)


def paragraphs(table: Table, lines: Iterable[Line], level: int) -> list[str]:
    """In Markdown. `level` is that of a Scene's heading."""
    parts = []
    for (day, scene), of_scene in groupby(lines, lambda line: (line.day, line.scene)):
        parts.append(f"{'#' * level} Day {day} · {scene.title()} Scene")
        after_a_moment = False
        for is_moment, run in _runs(of_scene):
            if not is_moment:
                parts += [f"{'#' * (level + 1)} Afterwards"] if after_a_moment else []
                parts += _prose(table, run)
                after_a_moment = False
            elif len(told := _moment(table, run, level + 1)) > 1:  # more than its heading
                parts += told
                after_a_moment = True
    return parts


def _ends_a_moment(line: Line) -> bool:
    return line.kind == EndMoment.kind or line.facts.tally is not None


def _runs(lines: Iterable[Line]) -> Iterator[tuple[bool, list[Line]]]:
    """The lines of each Moment, and those between. A Moment may have begun on an earlier evening."""
    run: list[Line] = []
    in_moment = False
    for line in lines:
        if not in_moment and (frames_a_moment(line) or line.facts.moment is not None):
            if run:
                yield False, run
            run = []
            in_moment = True
        run.append(line)
        if _ends_a_moment(line):
            yield True, run
            run = []
            in_moment = False
    if run:
        yield in_moment, run


def _moment(table: Table, lines: list[Line], level: int) -> list[str]:
    names = [line.facts.moment for line in lines if line.facts.moment is not None]
    parts = [f"{'#' * level} {literal(names[-1] if names and names[-1] else 'A Moment')}"]
    stages: list[tuple[str, list[Line]]] = [("", [])]
    for line in lines:
        stage = (line.facts.stage or "").title()
        if stage and stage != stages[-1][0] and (line.kind == SetMoment.kind or not stages[-1][0]):
            stages.append((stage, []))
        # An older release's lines have no facts, so only their own words tell the Moment's name.
        if not frames_a_moment(line) or line.facts.moment is None:
            stages[-1][1].append(line)
    for stage, of_stage in stages:
        if prose := _prose(table, of_stage):
            parts += [f"**{stage}.** {prose[0]}" if stage else prose[0], *prose[1:]]
    if tally := lines[-1].facts.tally:
        successes, failures = (sum(numbers) for numbers in zip(*tally.values(), strict=True))
        ending = f"{counted(successes, 'success', 'successes')} and {counted(failures, 'failure')}"
        parts.append(f"*The Moment ends with {ending}.*")
    return parts


def _prose(table: Table, lines: list[Line]) -> list[str]:
    """Each note is a paragraph, and so are the lines between two."""
    parts = []
    for is_note, run in groupby(lines, lambda line: line.mark == "note"):
        if is_note:
            parts += [("*Private:* " if note.private else "") + literal_lines(note.text) for note in run]
        else:
            parts.append(" ".join(map(literal, _sentences(table, run))))
    return parts


def _sentences(table: Table, lines: Iterable[Line]) -> Iterator[str]:
    """Results without a purpose are told together, at the end."""
    plain: list[tuple[str, Line]] = []
    for line in lines:
        hero = table.find(line.heroes[0]) if line.heroes else None
        facts = line.facts
        if not hero:
            yield " ".join(line.text.split())
        elif line.is_result and facts.purpose:
            verb = "succeeds" if facts.outcome == "success" else "fails"
            yield f"{hero.name} tries “{facts.purpose}”{_with_pathway(table, line)}, and {verb}."
        elif line.is_result:
            plain.append((hero.name, line))
        elif facts.ability:
            yield f"{hero.name} uses {facts.ability}."
        elif facts.seedlings:
            yield f"{hero.name} gains {counted(facts.seedlings, 'Wither Seedling')}."
        else:
            yield " ".join(line.text.split())
    if plain:
        clauses = [_together(table, plain, "success", "succeed"), _together(table, plain, "failure", "fail")]
        yield f"{', but '.join(filter(None, clauses))}."


def _together(table: Table, results: list[tuple[str, Line]], outcome: str, verb: str) -> str:
    own = [(name, line) for name, line in results if line.facts.outcome == outcome]
    names = list(dict.fromkeys(name for name, _ in own))
    if len(own) == 1:
        return f"{names[0]} {verb}s{_with_pathway(table, own[0][1])}"
    if len(names) == 1:
        return f"{names[0]} {verb}s {how_many_times(len(own))}"
    times = f" {len(own)} times between them" if len(own) > len(names) else ""
    return f"{listed(names)} {verb}{times}" if names else ""


def _with_pathway(table: Table, line: Line) -> str:
    return f" with {table.ruleset.name_of(line.facts.pathway)}" if line.facts.pathway else ""
