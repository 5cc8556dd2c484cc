"""What the lines of versions 1 and 2 said only in words. Nothing else in the app reads a sentence.

The wording here is that of those releases, and must not follow today's.
"""

import re

from rhun_desktop.storage.migrations.plain import (
    Group,
    add_facts,
    flag,
    kind,
    mark,
    sentence,
    slug,
    text,
    word,
)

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
_MOST_SPENT = 500
_OUTSIDE = "The changes made outside this window."
_LONGEST_QUOTE = 5_000
_LOOK_BACK = 50  # lines


def count_redraws(lines: list[Group]) -> None:
    for line in lines:
        said = sentence(line)
        if "Redraw" not in said or mark(line) not in ("", "override"):
            continue
        if found := _SPENT.search(said):
            add_facts(line, spent=1 if found[1] == "a" else min(_MOST_SPENT, int(found[1][:9])))
        elif (found := _EARNED.search(said)) and found[2] != "none":
            add_facts(line, earned=int(found[2] or found[1]))


def mark_secrets(lines: list[Group], bags: list[Group]) -> None:
    """Marks the lines that state a target or a rule, and links those about a bag to it."""
    ids = {text(bag.get("name")): word(bag.get("id")) for bag in bags}
    # A name that no bag has now may be an earlier name of a bag that was hidden later.
    hidden_later = next((word(bag.get("id")) for bag in bags if flag(bag.get("hidden"))), None)
    for line in reversed(lines):
        if kind(line) in _BAG_NAMES and (found := _BAG_NAMES[kind(line)].match(sentence(line))):
            name = found[1]
            if flag(line.get("private")):
                hidden_later = ids.setdefault(name, slug(name) or "bag")
            add_facts(line, bag=ids.get(name, hidden_later))
        elif kind(line) in _MAY_BE_SETUP and mark(line) != "note" and _SETUP.search(sentence(line)):
            line["setup"] = True


def link_undo(lines: list[Group]) -> None:
    """Has each Undo and Redo name the gesture that it quoted."""
    texts = [sentence(line) for line in lines]
    last_reworded = max((n for n, line in enumerate(lines) if kind(line) == "reword_note"), default=0)
    standing: list[int] = []
    undone: list[tuple[str, list[int]]] = []  # what each Undo quoted, and the lines of that gesture
    for number, (line, quote) in enumerate(zip(lines, texts, strict=True)):
        if mark(line) not in ("undone", "redone"):
            standing.append(number)
            continue
        if quote == _OUTSIDE:
            continue
        if mark(line) == "redone":
            gesture = undone.pop()[1] if undone else []
            if gesture and standing[-1:] != gesture[-1:]:
                standing += gesture
        else:
            gesture = _quoted(quote, texts, standing, len(standing))
            if not gesture and undone and undone[-1][0] == quote:
                gesture = undone[-1][1]  # typing was undone in parts
            if not gesture and number < last_reworded and standing and mark(lines[standing[-1]]) == "note":
                gesture = standing[-1:]  # rewording a note could leave a wrong quote
            gesture = gesture or _quoted_earlier(quote, texts, standing)
            tail = len(gesture) + _LOOK_BACK
            standing[-tail:] = sorted(set(standing[-tail:]) - set(gesture))
            undone.append((quote, gesture))
        if gesture:
            line["retraces"] = lines[gesture[0]]["id"]
            for each in gesture[1:]:
                lines[each]["began_with"] = line["retraces"]


def _quoted(quote: str, texts: list[str], standing: list[int], end: int) -> list[int]:
    """The standing lines up to `end` whose texts, joined, make the quote. A long quote was cut short."""
    cut_short = len(quote) == _LONGEST_QUOTE and quote.endswith("…")
    rest = quote
    for start in reversed(range(end)):
        said = texts[standing[start]]
        if cut_short:
            if quote.startswith(said[: _LONGEST_QUOTE - 1]):
                return standing[start:end]
        elif rest == said:
            return standing[start:end]
        elif rest.endswith(f" {said}"):
            rest = rest.removesuffix(f" {said}")
        else:
            break
    return []


def _quoted_earlier(quote: str, texts: list[str], standing: list[int]) -> list[int]:
    """Another writer's lines may lie after the gesture."""
    ends = reversed(range(max(1, len(standing) - _LOOK_BACK), len(standing)))
    return next(filter(None, (_quoted(quote, texts, standing, end) for end in ends)), [])
