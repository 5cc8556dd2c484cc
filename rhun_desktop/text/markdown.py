"""Users' text as Markdown that shows it unchanged."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~]|^[-+=:]|^\d+[.)]")
# A backslash would break an address, so each goes in angle brackets, less the punctuation that follows it.
# A mail address needs that only for an underscore, and Markdown allows it only in ASCII.
_ADDRESS = re.compile(
    r"((?:https?://|www\.)(?:[^\s<>()\\]|\([^\s<>()\\]*\))+(?<![.,:;!?'\"’”])"
    r"|(?<![\w.+-])(?a:[\w.+-]*_[\w.+-]*@[a-z\d-]+(?:\.[a-z\d-]+)+)(?!\w))",
    re.IGNORECASE,
)


def literal_lines(text: str, indent: str = "") -> str:
    """With its line breaks, but as one paragraph."""
    return f"  \n{indent}".join(literal(line.strip()) for line in text.split("\n") if line.strip())


def literal(text: str) -> str:
    """Markdown that shows `text` as it is. Splitting puts the addresses at the odd places."""
    parts = _ADDRESS.split(text)
    written = ""
    for place, part in enumerate(parts):
        piece = _link(part) if place % 2 else _escaped(part)
        if piece.startswith("[") and written.endswith("!"):  # or the link would be read as a picture
            written = f"{written[:-1]}\\!"
        written += piece
    return written


def _link(address: str) -> str:
    return f"[{_escaped(address)}](<http://{address}>)" if address[:4].lower() == "www." else f"<{address}>"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
