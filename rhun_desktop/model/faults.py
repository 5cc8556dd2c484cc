"""Says in plain words what pydantic found wrong."""

import json
from typing import Any

from pydantic import ValidationError

from rhun_desktop.model.fields import printable

_ITEMS = {
    "heroes": "hero",
    "traits": "Trait",
    "custom_tokens": "token",
    "custom_counters": "counter",
    "custom_pathways": "Pathway",
    "abilities": "ability",
    "items": "item",
    "bags": "bag",
    "pages": "page",
    "prepared": "prepared Moment",
}
_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a whole number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in [ ]",
    "list": "a list in [ ]",
    "dict": "a group of keys in { }",
    "model": "a group of keys in { }",
    "dataclass": "a group of keys in { }",
}


def shown(value: Any) -> str:
    if isinstance(value, dict):
        return "a group of keys"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, str):
        return f"“{printable(value)}”"
    return printable(json.dumps(value, default=str))


def place(path: tuple[int | str, ...], data: Any) -> str:
    """A path into `data` as a person would point at it: hero “Ana”, bag, momentum."""
    parts: list[str] = []
    for step in path:
        if step == "[key]" and parts:
            parts.pop()
            continue
        try:
            data = data[step]
        except (KeyError, IndexError, TypeError):
            data = None
        if isinstance(step, str):
            parts.append(printable(step))
            continue
        group = parts.pop() if parts else ""
        name = data.get("name", data.get("title")) if isinstance(data, dict) else None
        label = shown(name) if isinstance(name, str) and name.strip() else str(step + 1)
        parts.append(f"{_ITEMS.get(group, f'{group} entry')} {label}")
    return ", ".join(parts)


def explain(error: ValidationError, data: Any, within: tuple[int | str, ...] = ()) -> str:
    fault = error.errors(include_url=False)[0]
    kind = fault["type"]
    context = fault.get("ctx", {})
    given = fault["input"]
    match kind:
        case "value_error":
            problem = str(context["error"])
        case "missing":
            problem = "is missing"
        case "extra_forbidden":
            problem = "is not a key of this action"
        case "literal_error":
            choices = context["expected"].replace("'", "")
            problem = f"must be {choices}, not {shown(given)}"
        case "greater_than_equal":
            problem = f"must be at least {context['ge']}, not {shown(given)}"
        case "less_than_equal":
            problem = f"must be at most {context['le']:,}, not {shown(given)}"
        case "string_too_long":
            problem = f"is longer than the limit of {context['max_length']:,} characters"
        case "too_long":
            problem = f"has more than {context['max_length']:,} entries"
        case "string_unicode":
            problem = "contains a broken character"
        case _:
            problem = f"must be {_WANTED.get(kind.split('_')[0], 'something else')}, not {shown(given)}"
    where = place((*within, *fault["loc"]), data)
    if fault["loc"][-1:] == ("[key]",) and kind not in ("literal_error", "extra_forbidden"):
        problem = f"has a key that {problem}"
    text = f"{where}: {problem}." if where else f"{problem}."
    # A key such as house_rules stays as it is spelled in the file.
    return text if "_" in text.split()[0] else text[0].upper() + text[1:]
