"""Pick one: an entry of a list or a row of a table, at random. It is our aid, and no rule."""

import re
from collections import Counter
from itertools import accumulate, pairwise

from markdown_it.token import Token

from rhun_desktop.rules.draft import Dice
from rhun_desktop.text.parsing import parsed, plain_text
from rhun_desktop.text.rendering import items_of

_RANGE = re.compile(r"(\d{1,4})(?: ?(?:[-–—−]|to|\.\.) ?(\d{1,4}))?\+?(?:[.:)]?\s+|$)(?:[-–—·] )?")
_DICE = re.compile(r"\b([1-9])?d([1-9]\d{0,2})\b", re.IGNORECASE)
_LISTS = ("bullet_list_open", "ordered_list_open", "table_open")


def choices_at(text: str, line: int) -> int | None:
    """The line on which the innermost list or table around that line begins."""
    spans = (token.map for token in parsed(text) if token.type in _LISTS and token.map)
    return max((start for start, end in spans if start <= line < end), default=None)


def pick(text: str, line: int, dice: Dice) -> str:
    """From the list or the table that begins on that line. Nothing, if none does."""
    weighed = chances(text, line)
    if not weighed:
        return ""
    totals = list(accumulate(weight for _, weight in weighed))
    roll = dice.randrange(totals[-1])
    return next(entry for (entry, _), total in zip(weighed, totals, strict=True) if roll < total)


def chances(text: str, line: int) -> list[tuple[str, int]]:
    """Each entry, with the number of ways to roll it."""
    tokens = parsed(text)
    starts = (place for place, token in enumerate(tokens) if token.type in _LISTS and token.map)
    start = next((place for place in starts if (tokens[place].map or [])[0] == line), None)
    if start is None:
        return []
    is_table = tokens[start].type == "table_open"
    rows = [
        _texts(tokens, place)
        for place in items_of(tokens, start, "tr_open" if is_table else "list_item_open")
    ]
    heads = rows.pop(0) if is_table else []
    rows = [row for row in rows if any(row)]
    labels = [_as_range(row[0]) if is_table else row[0] for row in rows]
    ways = _ways(labels, heads[0] if heads else "", is_table)
    if ways:
        rows = [[_RANGE.sub("", label, count=1), *row[1:]] for label, row in zip(labels, rows, strict=True)]
    return [(_told(heads, row), ways[place] if ways else 1) for place, row in enumerate(rows)]


def _as_range(label: str) -> str:
    """Such as "6-" for six or less, and "1, 2"."""
    if found := re.fullmatch(r"(?:≤ ?|<= ?)(\d{1,4})|(\d{1,4}) ?(?:[-–−]|or less)", label):
        return f"1-{found[1] or found[2]}"
    listed = [int(each) for each in label.split(",")] if re.fullmatch(r"\d{1,4}(, ?\d{1,4})+", label) else []
    is_run = listed and listed == list(range(listed[0], listed[0] + len(listed)))
    return f"{listed[0]}-{listed[-1]}" if is_run else label


def _texts(tokens: list[Token], start: int) -> list[str]:
    """Of each cell of a row, or of each paragraph within an item."""
    end = next(place for place in range(start + 1, len(tokens)) if tokens[place].level == tokens[start].level)
    return [plain_text(token).strip() for token in tokens[start:end] if token.type == "inline"]


def _told(heads: list[str], row: list[str]) -> str:
    """Such as "Weather: Fog · Wind: None"."""
    named = (
        f"{head}: {cell}" if head else cell
        for head, cell in zip(heads or [""] * len(row), row, strict=True)
        if cell
    )
    return " · ".join(named)


def _ways(labels: list[str], head: str, is_table: bool) -> list[int] | None:
    """None unless each label begins with a range, and they rise. "2 wolves" and "3 bears" are no ranges."""
    matches = [
        found for label in labels if (found := (_RANGE.fullmatch if is_table else _RANGE.match)(label))
    ]
    dice = _DICE.search(head)
    if not matches or len(matches) < len(labels) or not (dice or any(found[2] for found in matches)):
        return None
    ends = [(found[1], found[2] or found[1]) for found in matches]
    # On percentile dice, 00 is 100.
    ranges = [(int(low), int(high)) for low, high in ends[:-1]]
    ranges += [
        (100 if ends[-1][0] == "00" else int(ends[-1][0]), 100 if ends[-1][1] == "00" else int(ends[-1][1]))
    ]
    if any(low > high for low, high in ranges) or any(one[1] >= other[0] for one, other in pairwise(ranges)):
        return None
    rolls = _rolls(int(dice[1] or 1), int(dice[2])) if dice else Counter[int]()
    if rolls and "+" in matches[-1][0]:
        ranges[-1] = (ranges[-1][0], max(rolls))
    ways = [sum(rolls[total] for total in range(low, high + 1)) for low, high in ranges]
    return ways if all(ways) else [max(1, high - low + 1) for low, high in ranges]


def _rolls(count: int, sides: int) -> Counter[int]:
    """How many ways there are to each total, since 2d6 gives 7 more often than 2."""
    ways = Counter([0])
    for _ in range(count if count * sides <= 1000 else 0):
        ways = sum(
            (Counter({total + face: n for total, n in ways.items()}) for face in range(1, sides + 1)),
            Counter(),
        )
    return ways
