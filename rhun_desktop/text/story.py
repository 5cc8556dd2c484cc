"""An evening's story lines as prose, by Scene, Moment and stage. It is worded from their facts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from rhun_desktop.model.grammar import counted, how_many_times, listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.line import Line
from rhun_desktop.model.table import Table
from rhun_desktop.model.words import Scene, Stage
from rhun_desktop.rules.actions import EndMoment, SetMoment
from rhun_desktop.text.markdown import literal, literal_lines

_UNNAMED = "A Moment"
_DEEPEST_HEADING = 3  # a chat shows no deeper one


def frames_a_moment(line: Line) -> bool:
    return line.kind == SetMoment.kind or _ends_a_moment(line)


@dataclass
class _Passage:
    """The lines of one Moment, or those between two."""

    is_moment: bool
    title: str
    stages: list[tuple[Stage | None, list[Line]]] = field(default_factory=lambda: [(None, [])])
    now: int = 0  # the stage that the Moment is in
    tally: dict[Stage, tuple[int, int]] | None = None
    late: list[Line] = field(default_factory=list)  # after its end, so that the tally lacks them

    def add(self, line: Line) -> None:
        facts = line.facts
        if self.tally:
            self.late.append(line)
            return
        place = self.now
        if self.is_moment and facts.stage and facts.stage != self.stages[place][0]:
            moves_on = line.kind == SetMoment.kind or not self.stages[place][0]
            earlier = [number for number, (stage, _) in enumerate(self.stages) if stage == facts.stage]
            if not earlier or (moves_on and earlier[-1] != len(self.stages) - 1):
                self.stages.append((facts.stage, []))
            place = earlier[-1] if earlier and not moves_on else len(self.stages) - 1
            self.now = place if moves_on else self.now
        if self.is_moment and facts.moment is not None:
            self.title = facts.moment or _UNNAMED
        self.tally = facts.tally or self.tally
        # An older release's lines have no name in their facts, so only their own words tell it.
        if not frames_a_moment(line) or facts.moment is None:
            self.stages[place][1].append(line)


def paragraphs(table: Table, lines: Iterable[Line], level: int) -> list[str]:
    """In Markdown. `level` is that of a Scene's heading."""
    parts = []
    for (day, scene), passages in _scenes(lines):
        told: list[str] = []
        after_a_moment = False
        for passage in passages:
            if prose := _told(table, passage):
                if passage.is_moment or after_a_moment:
                    told.append(_heading(passage.title, level + 1))
                told += prose
                after_a_moment = passage.is_moment or after_a_moment
        parts += [_heading(f"Day {day} · {scene.title()} Scene", level), *told] if passages else []
    return parts


def _heading(title: str, level: int) -> str:
    return f"{'#' * level} {literal(title)}" if level <= _DEEPEST_HEADING else f"**{literal(title)}**"


def _scenes(lines: Iterable[Line]) -> list[tuple[tuple[int, Scene], list[_Passage]]]:
    """A line that names its Moment is told there, even if that has ended, or began on an earlier evening."""
    scenes = []
    moments: dict[str, _Passage] = {}
    for when, of_scene in groupby(lines, lambda line: (line.day, line.scene)):
        passages: list[_Passage] = []
        scenes.append((when, passages))
        running = ""
        apart: set[str] = set()  # heroes whose last result was made apart from the running Moment
        for line in of_scene:
            moment = running if line.facts.moment_id is None else line.facts.moment_id
            if frames_a_moment(line):
                running = moment = moment or line.id
                apart.clear()
            elif line.is_result:
                apart = apart - {*line.heroes} if moment else apart | {*line.heroes}
            elif line.facts.moment_id is None and line.mark != "note" and apart & {*line.heroes}:
                moment = ""  # such as an award for that result
            if moment and moment not in moments:
                moments[moment] = _Passage(True, _UNNAMED)
                passages.append(moments[moment])
            title = "Meanwhile" if running else "Afterwards"
            if not moment and (not passages or passages[-1].is_moment or passages[-1].title != title):
                passages.append(_Passage(False, title))
            (moments[moment] if moment else passages[-1]).add(line)
            running = "" if _ends_a_moment(line) else running
    return scenes


def _told(table: Table, passage: _Passage) -> list[str]:
    parts = []
    for stage, lines in passage.stages:
        if prose := _prose(table, lines):
            parts += [f"**{stage.title()}.** {prose[0]}" if stage else prose[0], *prose[1:]]
    if passage.tally:
        successes, failures = (sum(numbers) for numbers in zip(*passage.tally.values(), strict=True))
        ending = f"{counted(successes, 'success', 'successes')} and {counted(failures, 'failure')}"
        parts.append(f"*The Moment ends with {ending}.*")
    return parts + _prose(table, passage.late)


def _ends_a_moment(line: Line) -> bool:
    return line.kind == EndMoment.kind or line.facts.tally is not None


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
    """Results without a purpose that follow each other are told together."""
    with_heroes = ((table.find(line.heroes[0]) if line.heroes else None, line) for line in lines)
    for is_plain, run in groupby(
        with_heroes, lambda each: each[1].is_result and not each[1].facts.purpose and bool(each[0])
    ):
        if is_plain:
            plain = [(hero.name, line) for hero, line in run if hero]
            clauses = [
                _together(table, plain, "success", "succeed"),
                _together(table, plain, "failure", "fail"),
            ]
            yield f"{', but '.join(filter(None, clauses))}."
        else:
            yield from (_sentence(table, hero, line) for hero, line in run)


def _sentence(table: Table, hero: Hero | None, line: Line) -> str:
    facts = line.facts
    if hero and line.is_result:
        verb = "succeeds" if facts.outcome == "success" else "fails"
        return f"{hero.name} tries “{facts.purpose}”{_with_pathway(table, line)}, and {verb}."
    if hero and facts.ability:
        return f"{hero.name} uses {facts.ability}."
    if hero and facts.seedlings:
        return f"{hero.name} gains {counted(facts.seedlings, 'Wither Seedling')}."
    return " ".join(line.text.split())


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
