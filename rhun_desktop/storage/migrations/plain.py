"""Looking into plain JSON that people may have typed, and that may be wrong in any way."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

Group = dict[str, Any]

# By kind of group, the keys that hold other groups.
_WITHIN = {
    "table": {
        "house_rules": "house rules",
        "custom_tokens": "token",
        "heroes": "hero",
        "moment": "moment",
        "bags": "bag",
        "table_counters": "counter",
        "prepared": "prepared",
        "pages": "page",
        "journal": "line",
    },
    "hero": {
        "performance": "performance",
        "last_result": "result",
        "traits": "trait",
        "abilities": "ability",
        "items": "item",
    },
    "result": {"performance": "performance"},
    "moment": {"results": "moment result"},
    "line": {"facts": "facts"},
}


def set_aside(value: Any, new_names: Mapping[str, str], ending: str, kind: str = "table") -> None:
    """Every release keeps unknown keys, so a file may use a name that the next version takes for its own."""
    taken = set(new_names.get(kind, "").split())
    for each in groups(value):
        for key in sorted(taken.intersection(each)):
            aside = key + ending
            while aside in each:
                aside += ending
            each[aside] = each.pop(key)
        for key, inner in _WITHIN.get(kind, {}).items():
            if each.get(key):
                set_aside(each[key], new_names, ending, inner)


def group(value: Any) -> Group:
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def groups(value: Any) -> list[Group]:
    """Those of a list, or the one that is given."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def text(value: Any) -> str:
    return value.strip() if isinstance(value, str) else ""


def word(value: Any) -> str:
    return text(value).lower()


def flag(value: Any) -> bool:
    return value == 1 or word(value) in ("true", "t", "yes", "y", "on", "1")


def whole(value: Any, otherwise: int = 0) -> int:
    try:
        return int(float(value))
    except (TypeError, ValueError, OverflowError):
        return otherwise


def digest(words: str) -> str:
    return hashlib.sha256(words.encode(errors="surrogatepass")).hexdigest()[:12]


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:30]


def hero_id(hero: Group) -> str:
    return text(hero.get("id")) or slug(text(hero.get("name")))


def performances(hero: Group) -> Iterator[Group]:
    yield from groups(hero.get("performance"))
    yield from groups(group(hero.get("last_result")).get("performance"))


# The lines of the journal


def facts(line: Group) -> Group:
    return group(line.get("facts"))


def add_facts(line: Group, **more: Any) -> None:
    group(line.setdefault("facts", {})).update(more)


def kind(line: Group) -> str:
    return word(line.get("kind"))


def mark(line: Group) -> str:
    return word(line.get("mark"))


def about(line: Group) -> list[str]:
    return [text(each) for each in listed(line.get("heroes"))]


def when(clock: Group) -> tuple[int, str]:
    """The Day and the Scene of a line, or of the table's clock."""
    return whole(clock.get("day"), 1), word(clock.get("scene")) or "morning"


def is_result(line: Group) -> bool:
    return word(facts(line).get("outcome")) in ("success", "failure")


def sentence(line: Group) -> str:
    said = line.get("text")
    if not isinstance(said, str) or said.isprintable():
        return said if isinstance(said, str) else ""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", " ", said.replace("\r\n", "\n").replace("\r", "\n"))


def standing(lines: list[Group]) -> list[Group]:
    """Without Undo, Redo and the gestures that they took back."""
    undos = Counter[str]()
    for line in lines:
        if line.get("retraces"):
            undos[text(line["retraces"])] += {"undone": 1, "redone": -1}.get(mark(line), 0)
    return [
        line
        for line in lines
        if mark(line) not in ("undone", "redone")
        and undos.get(text(line.get("began_with") or line["id"]), 0) <= 0
    ]


def give_ids(lines: list[Group]) -> None:
    """A line without an id gets one from what it holds, so that two computers which read it agree."""
    without = [line for line in lines if isinstance(given := line.get("id", ""), str) and not given.strip()]
    taken = {text(line.get("id")) for line in lines} if without else set()
    seen = Counter[str]()
    for line in without:
        day, scene = when(line)
        held = "\n".join((str(day), scene, *about(line), mark(line), kind(line), _time(line), sentence(line)))
        line["id"] = ""
        while not line["id"] or line["id"] in taken:
            seen[held] += 1
            line["id"] = digest(f"{seen[held]} {held}")
        taken.add(line["id"])


def _time(line: Group) -> str:
    try:
        time = datetime.fromisoformat(text(line.get("at")))
        return str(time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC))
    except (ValueError, OverflowError):
        return "None"
