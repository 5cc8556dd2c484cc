"""Knows a journal line that is just as the app writes it, and so is valid without being parsed.

The pattern is derived from `Entry`. It may turn down a good line, which the plain reader then takes,
but it must never pass a line that the plain reader would refuse or write back differently.
"""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from rhun_desktop.model.fields import AtMost, Filled, Folded, Lines, OneLine, Whole
from rhun_desktop.model.journal import Entry, Sparse, Time, as_json, defaults_of

_PLAIN = r'[^"\\\x00-\x1f\x7f]'
_LOWER_CASE = r"[a-z0-9_ -]"
_MONTH_AND_DAY = (
    "(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31"
)
_TIME = f'"2[0-9]{{3}}-(?:{_MONTH_AND_DAY})T(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z"'
_UNDERSTOOD = (Filled, Folded, Lines, OneLine, Whole, *Time.__metadata__)  # type: ignore[attr-defined]


@cache
def own_line(newest_format: bool) -> re.Pattern[str]:
    """In an older file the optional keys are unknown ones, which must go through its migration."""
    return re.compile(_group(Entry, newest_format))


def _group(model: type[Sparse], optional_keys: bool = True) -> str:
    pattern = ""
    defaults = defaults_of(model)
    for key, field in model.model_fields.items():
        start = r"(?:(?<=\{)|(?<!\{), )" if not model.always_written else ", " * bool(pattern)
        value = _value(field.annotation, field.metadata)
        if key not in defaults:
            pattern += f'{start}"{key}": {value}'
        elif optional_keys:
            pattern += f'(?:{start}"{key}": (?!{re.escape(as_json(defaults[key]))}[,}}]){value})?+'
    return rf"\{{{pattern}\}}"


def _value(kind: Any, notes: Sequence[Any] = ()) -> str:
    origin = get_origin(kind)
    parts = get_args(kind)
    if origin is Annotated:
        inner = [
            note for each in parts[1:] for note in (each.metadata if isinstance(each, FieldInfo) else [each])
        ]
        return _value(parts[0], [*inner, *notes])
    if origin in (Union, UnionType):
        return f"(?:{'|'.join(_value(part, notes) for part in parts)})"
    limits = {
        name: getattr(note, name)
        for note in notes
        for name in ("ge", "le", "max_length")
        if hasattr(note, name)
    }
    most = [note.func.most for note in notes if isinstance(getattr(note, "func", None), AtMost)]
    if len(limits) + len(most) + sum(note in _UNDERSTOOD for note in notes) != len(notes):
        raise TypeError(f"own_lines.py does not know one of these checks: {notes}")
    if origin is Literal:
        return f"(?:{'|'.join(re.escape(as_json(part)) for part in parts)})"
    if origin is tuple:
        item = _value(parts[0])
        return rf"\[(?:{item}(?:, {item}){{0,{most[0] - 1}}}+)?\]"
    if kind is int:
        return _number(limits["ge"], limits["le"])
    if kind is str:
        return _text(limits["max_length"], notes)
    if issubclass(kind, Sparse):
        return _group(kind)
    return {NoneType: "null", bool: "(?:true|false)", datetime: _TIME}[kind]


def _number(least: int, most: int) -> str:
    def up_to(limit: int) -> str:
        return f"[1-9][0-9]{{0,{len(str(limit + 1)) - 2}}}+"

    options = [up_to(most)] * (least <= 1 and most >= 9) + ["0"] * (least <= 0 <= most)
    return f"(?:{'|'.join([*options, f'-{up_to(-least)}' if least <= -9 and most >= -1 else '(?!)'])})"


def _text(most: int, notes: Sequence[Any]) -> str:
    letter = _LOWER_CASE if Folded in notes else _PLAIN
    start = r'(?![\s"])' if Filled in notes else ""
    # Counting through escapes is slow, so only a text that has some goes that way.
    escapes = r'["\\nt]' if Lines in notes else r'["\\]'
    text = rf'(?:{letter}{{0,{most}}}+(?=")|(?:{letter}|\\{escapes}){{0,{most}}}+)'
    return f'"{start}{text}"' if Lines in notes else rf'"{start}(?!\s){text}(?<!\s)"'
