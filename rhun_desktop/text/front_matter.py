"""The YAML between two `---` lines at the top of a Markdown file.

It is only composed, never loaded: so every value stays the text that was typed, and no alias can unfold.
"""

import re
from functools import lru_cache
from typing import NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rhun_desktop.model import limits
from rhun_desktop.model.fields import one_line

_BLOCK = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_KIND, _ALIASES = ("kind", "type"), ("aliases", "alias")
_TAG = "tag:yaml.org,2002:"


class Properties(NamedTuple):
    kind: str = ""
    aliases: tuple[str, ...] = ()


def split(text: str) -> tuple[str, str]:
    """The front matter, and the rest. Two rules with anything else between them are part of the text."""
    block = _BLOCK.match(text)
    return (block[1], text[block.end() :]) if block and _mapping(block[1]) else ("", text)


def properties(front_matter: str) -> Properties:
    mapping = _mapping(front_matter)
    values = {_key(key): value for key, value in mapping.value} if mapping else {}
    kinds = [text for key in _KIND for text in _texts(values.get(key))]
    aliases = [text for key in _ALIASES for text in _texts(values.get(key), between=",")]
    return Properties(next(iter(kinds), ""), tuple(aliases))


def other_keys(front_matter: str) -> list[tuple[str, str]]:
    """Each that has a value, with that value in a line."""
    mapping = _mapping(front_matter)
    pairs = (pair for pair in (mapping.value if mapping else ()) if _key(pair[0]) not in _KIND + _ALIASES)
    as_typed = ((_typed(front_matter, key), _typed(front_matter, value)) for key, value in pairs)
    return [(key, value) for key, value in as_typed if value]


def _typed(front_matter: str, node: Node) -> str:
    is_plain = isinstance(node, ScalarNode) or all(isinstance(each, ScalarNode) for each in node.value)
    source = front_matter[node.start_mark.index : node.end_mark.index]
    return ", ".join(_texts(node)) if is_plain else one_line(source)


def with_properties(front_matter: str, wanted: Properties) -> str:
    """The very same front matter if it says that already. Otherwise its other keys stay."""
    mapping = _mapping(front_matter)
    if properties(front_matter) == wanted:
        return front_matter.removesuffix("\n") + "\n" if mapping else ""
    own: list[tuple[Node, Node]] = [(_text("type"), _text(wanted.kind))] if wanted.kind else []
    if wanted.aliases:
        own.append((_text("aliases"), SequenceNode(f"{_TAG}seq", list(map(_text, wanted.aliases)))))
    others = [pair for pair in (mapping.value if mapping else ()) if _key(pair[0]) not in _KIND + _ALIASES]
    whole = MappingNode(f"{_TAG}map", own + others)
    return str(yaml.serialize(whole, allow_unicode=True, width=10_000)) if whole.value else ""


@lru_cache(maxsize=limits.PAGES)
def _mapping(text: str) -> MappingNode | None:
    try:
        node = yaml.compose(text, yaml.SafeLoader) if text else None
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    return node if isinstance(node, MappingNode) else None


def _key(node: Node) -> str:
    return str(node.value).lower() if isinstance(node, ScalarNode) else ""


def _text(value: str) -> ScalarNode:
    return ScalarNode(f"{_TAG}str", value, style=None if value.isprintable() else '"')


def _texts(node: Node | None, between: str = "\n") -> list[str]:
    """Those of a list, or of one value that may hold several."""
    nodes = node.value if isinstance(node, SequenceNode) else [node]
    texts = [each.value for each in nodes if isinstance(each, ScalarNode) and each.tag != f"{_TAG}null"]
    if isinstance(node, ScalarNode):
        texts = [part for text in texts for part in text.split(between)]
    return list(filter(None, map(one_line, texts)))
