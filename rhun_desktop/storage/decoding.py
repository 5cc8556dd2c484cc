"""Bytes to JSON values: any encoding that an editor saves, within limits, with faults in plain words."""

import json
import re
from collections import Counter
from typing import Any

from rhun_desktop.model import limits
from rhun_desktop.model.faults import place, shown

# What people write that JSON does not allow, by how it starts.
_HABITS = {
    ("//", "/*", "#"): "JSON allows no comments",
    ("```",): "remove the ``` lines around the JSON",
    ("'", "‘", "“", "”", "„"): 'text needs straight double quotes (")',
    ("True", "False", "None"): "write true, false or null in lower case",
}
_SYNTAX_FAULTS = {
    "Expecting ','": "a comma or a closing bracket is missing",
    "Expecting ':'": "a colon is missing",
    "Expecting property": "a key in straight double quotes should be here",
    "Extra data": "there is more text after the end",
    "Invalid control": "a closing quote is missing, or the text holds a line break or a tab",
    "Invalid \\": "a backslash must be doubled",
}


class Unreadable(Exception):
    pass


def as_utf8(data: bytes) -> bytes:
    """The text of a file in UTF-8, with no byte-order mark and with plain line ends."""
    if not data.strip():
        raise Unreadable("The file is empty.")
    if not data.strip(b"\0"):
        raise Unreadable("The file holds only zeros, as happens when a computer loses power while writing.")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        readable = error.object[: error.start].decode(error.encoding, "replace")
        _refuse_unless_meant_as_json(readable)
        line = readable.count("\n") + 1
        raise Unreadable(
            f"Line {line} is not UTF-8 text. If you edited the file, save it as UTF-8."
        ) from None
    data = data if encoding == "utf-8" else text.encode()
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def loads(data: bytes, line: int | None = None) -> Any:
    """The value of UTF-8 JSON: a whole file, or else the line of the input that has this number."""
    _check_size(data)
    repeats: list[tuple[dict[str, Any], str]] = []  # the first group that has a key twice, and that key

    def group(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        keys = dict(pairs)
        if len(keys) < len(pairs) and not repeats:
            [(commonest, _)] = Counter(key for key, _ in pairs).most_common(1)
            repeats.append((keys, commonest))
        return keys

    try:
        value = json.loads(data.decode(), object_pairs_hook=group)
    except json.JSONDecodeError as error:
        if line is None:
            _refuse_unless_meant_as_json(error.doc)
        raise Unreadable(_syntax_fault(error, line or 1)) from None
    except RecursionError:
        raise Unreadable(f"Its brackets are nested deeper than the limit of {limits.NESTING}.") from None
    except ValueError:
        raise Unreadable("It holds a number with thousands of digits.") from None
    if repeats:
        owner, key = repeats[0]
        where = place(_path_to(owner, value) or (), value)
        raise Unreadable(f"The key {shown(key)} appears twice{f' in {where}' if where else ''}.")
    return value


def _refuse_unless_meant_as_json(text: str) -> None:
    """Only text that starts like JSON, or with a comment or code fence before it, is worth correcting."""
    if not re.match(r"[\s\ufeff]*([{[]|//|/\*|```)", text):
        raise Unreadable("This is not a Rhun file: it is not JSON text.") from None


def _check_size(data: bytes) -> None:
    """A small file can unfold into a huge value, so count its brackets and commas before it is parsed."""
    if _values_in(data) <= limits.JSON_VALUES:
        return
    unescaped = data.replace(b"\\\\", b"..").replace(b'\\"', b"..")
    texts = unescaped.count(b'"') // 2
    if texts > limits.JSON_VALUES or _values_in(b"".join(unescaped.split(b'"')[::2])) > limits.JSON_VALUES:
        raise Unreadable(f"It holds more than the limit of {limits.JSON_VALUES:,} values.")


def _values_in(data: bytes) -> int:
    """A list or a group of keys takes far more memory than another value, so it counts for more."""
    return data.count(b",") + 2 * data.count(b"[") + 3 * data.count(b"{")


def _syntax_fault(error: json.JSONDecodeError, first_line: int) -> str:
    text = error.doc
    at = error.pos
    line = error.lineno + first_line - 1
    before = text[max(0, at - 1000) : at].rstrip()
    rest = text[at : at + 1000].strip("\0 \t\r\n")
    if "trailing comma" in error.msg or (before.endswith(",") and rest.startswith(("]", "}"))):
        line = text.count("\n", 0, text.rfind(",", 0, at + 1)) + first_line
        return f"Line {line} has a comma before a closing bracket. Remove that comma."
    if not rest or error.msg.startswith("Unterminated"):
        return f"The text stops short at line {line}: it is cut off, or a closing bracket is missing."
    known = (words for start, words in _SYNTAX_FAULTS.items() if error.msg.startswith(start))
    fault = next(known, "this is not JSON")
    if not error.msg.startswith("Invalid"):
        fault = next((words for start, words in _HABITS.items() if rest.startswith(start)), fault)
    return f"Line {line}, column {error.colno}: {fault}."


def _path_to(wanted: object, value: Any, depth: int = 0) -> tuple[int | str, ...] | None:
    if value is wanted:
        return ()
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for step, item in children if depth < limits.NESTING else ():
        if isinstance(item, dict | list) and (rest := _path_to(wanted, item, depth + 1)) is not None:
            return (step, *rest)
    return None
