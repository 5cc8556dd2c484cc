"""Text copied from a PDF or a mail has a line break wherever its column ended."""

import re
from itertools import pairwise

_LIST_ITEM = re.compile(r"\s*([-*+•◦▪·–—>|]\s|#|\w[.)]\s|\d+[.)]\s|[A-Z][\w ]{0,20}:\s)")
_SENTENCE_END = re.compile(r"[.!?…][)”’\"']*(\s|$)")
_FULL = 0.7  # of the longest line. A shorter one was ended on purpose


def unwrapped(text: str) -> str:
    """With each paragraph on one line. Lists, headings and verse keep their lines."""
    return "".join(map(_paragraph, re.split(r"(\n\s*\n)", text)))


def _paragraph(text: str) -> str:
    lines = text.split("\n")
    breaks_a_sentence = any(line.lstrip()[:1].islower() for line in lines[1:])
    if not breaks_a_sentence or not _SENTENCE_END.search(text):
        return text
    longest = max(map(len, lines))
    joined = lines[0]
    for before, line in pairwise(lines):
        goes_on = line.lstrip()[:1].islower() or len(before) >= _FULL * longest
        if goes_on and before.strip() and line.strip() and not _LIST_ITEM.match(line):
            joined = _run_on(joined.rstrip(), line.lstrip())
        else:
            joined += f"\n{line}"
    return joined


def _run_on(start: str, rest: str) -> str:
    last_word = start.split()[-1]
    if not re.search(r"\w[-\N{SOFT HYPHEN}]$", last_word):
        return f"{start} {rest}"
    is_compound = "-" in last_word[:-1] or not rest[0].islower()
    return start + rest if is_compound else start[:-1] + rest
