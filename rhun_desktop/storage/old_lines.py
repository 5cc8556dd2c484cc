"""What the lines of versions 1 and 2 said only in words. Nothing else in the app reads a sentence.

The wording here is that of those releases, and must not follow today's.
"""

import re
from collections.abc import Sequence

from rhun_desktop.model import limits
from rhun_desktop.model.fields import slug
from rhun_desktop.model.journal import RETRACED
from rhun_desktop.model.line import Line
from rhun_desktop.model.table import Table

_SETUP = re.compile(
    r"^House rules: | has (no target|target \d)|Performance with .*, target \d"
    r"|; the (token|counter|Pathway)s? | is restored from the backup of "
)
_MAY_BE_SETUP = ("", "set_moment", "begin_performance", "adjust_performance", "import_hero")
_BAG_NAMES = {
    "set_bags": re.compile(r"The bag (.*) is \w+\.$"),
    "draw_from": re.compile(r"Drawn from (.*): "),
    "put_back": re.compile(r"(.*) gets its "),
}
_EARNED = re.compile(
    r" earns (\d) Redraws?.* and (?:now holds \d+ of \d+|keeps (\d|none): .*)\.( \(Despite: .*)?$"
)
_SPENT = re.compile(r" spends (a|\d+) Redraws?(: | on )")
_OUTSIDE = "The changes made outside this window."
_LONGEST_QUOTE = 5_000
_LOOK_BACK = 50  # lines


def with_redraws_counted(lines: Sequence[Line]) -> list[Line]:
    return [
        _counted(line) if "Redraw" in line.text and line.mark in ("", "override") else line for line in lines
    ]


def _counted(line: Line) -> Line:
    if found := _SPENT.search(line.text):
        return line.but(facts=line.facts.but(spent=1 if found[1] == "a" else min(limits.BAG, int(found[1]))))
    if (found := _EARNED.search(line.text)) and found[2] != "none":
        return line.but(facts=line.facts.but(earned=int(found[2] or found[1])))
    return line


def with_secrets_marked(lines: Sequence[Line], table: Table) -> list[Line]:
    """With the lines marked that state a target or a rule, and those about a bag linked to it."""
    ids = {bag.name: bag.id for bag in table.bags}
    # A name that no bag has now may be an earlier name of a bag that was hidden later.
    hidden_later = next((bag.id for bag in table.bags if bag.hidden), None)
    marked = []
    for line in reversed(lines):
        if line.kind in _BAG_NAMES and (found := _BAG_NAMES[line.kind].match(line.text)):
            name = found[1]
            if line.private:
                hidden_later = ids.setdefault(name, slug(name) or "bag")
            line = line.but(facts=line.facts.but(bag=ids.get(name, hidden_later)))
        elif line.kind in _MAY_BE_SETUP and line.mark != "note" and _SETUP.search(line.text):
            line = line.but(setup=True)
        marked.append(line)
    return marked[::-1]


def with_undo_linked(old: Sequence[Line]) -> list[Line]:
    """With each Undo and Redo naming the gesture that it quoted."""
    lines = list(old)
    last_reworded = max((n for n, line in enumerate(lines) if line.kind == "reword_note"), default=0)
    standing: list[int] = []
    undone: list[tuple[str, list[int]]] = []  # what each Undo quoted, and the lines of that gesture
    for number, line in enumerate(old):
        if line.mark not in RETRACED:
            standing.append(number)
            continue
        if line.text == _OUTSIDE:
            continue
        if line.mark == "redone":
            gesture = undone.pop()[1] if undone else []
            if gesture and standing[-1:] != gesture[-1:]:
                standing += gesture
        else:
            gesture = _quoted(line.text, lines, standing, len(standing))
            if not gesture and undone and undone[-1][0] == line.text:
                gesture = undone[-1][1]  # typing was undone in parts
            gesture = gesture or _misquoted(line.text, lines, standing, number < last_reworded)
            tail = len(gesture) + _LOOK_BACK
            standing[-tail:] = sorted(set(standing[-tail:]) - set(gesture))
            undone.append((line.text, gesture))
        if gesture:
            first = lines[gesture[0]].id
            lines[number] = line.but(retraces=first)
            for each in gesture[1:]:
                lines[each] = lines[each].but(began_with=first)
    return lines


def _quoted(quote: str, lines: list[Line], standing: list[int], end: int) -> list[int]:
    """The standing lines up to `end` whose texts, joined, make the quote. A long quote was cut short."""
    cut_short = len(quote) == _LONGEST_QUOTE and quote.endswith("…")
    rest = quote
    for start in reversed(range(end)):
        text = lines[standing[start]].text
        if cut_short:
            if quote.startswith(text[: _LONGEST_QUOTE - 1]):
                return standing[start:end]
        elif rest == text:
            return standing[start:end]
        elif rest.endswith(f" {text}"):
            rest = rest.removesuffix(f" {text}")
        else:
            break
    return []


def _misquoted(quote: str, lines: list[Line], standing: list[int], reworded_since: bool) -> list[int]:
    """Rewording a note could leave a wrong quote. Or another writer's lines lie after the gesture."""
    if reworded_since and standing and lines[standing[-1]].mark == "note":
        return standing[-1:]
    ends = reversed(range(max(1, len(standing) - _LOOK_BACK), len(standing)))
    return next(filter(None, (_quoted(quote, lines, standing, end) for end in ends)), [])
