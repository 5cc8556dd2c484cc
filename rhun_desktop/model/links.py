"""Links as they are written, `[[Page|words]]` or `[words](Page.md)`, and which page or picture each means."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import mdurl

from rhun_desktop.model.notebook import Page, Picture, path_in

WIKILINK = r"(?P<shown>!?)\[\[(?P<target>[^\[\]\n|]+?)(?:\\?\|(?P<words>[^\[\]\n]*+))?\]\]"
_RELATIVE = (
    r"(?P<image>!?)\[(?P<label>[^\[\]\n]*+)\]"
    r"""\((?P<address><[^<>\n]*+>|(?:[^\s()]|\([^\s()]*+\))++)(?: +"[^"\n]*+")?\)"""
)
_CODE = (
    r"^[ >]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+\n(?s:.*?)(?:^[ >]*+(?P=fence)|\Z)"
    r"|(?P<ticks>`++)[^`\n]++(?P=ticks)|`++|\\."
)
LINK_OR_CODE = re.compile(f"{_CODE}|{WIKILINK}|{_RELATIVE}", re.MULTILINE)
_OUTSIDE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
ENDINGS = (".md", ".markdown")


class Link(NamedTuple):
    target: str  # a title or a path, which may go on with # and a heading
    words: str = ""
    is_shown: bool = False  # in place, as a picture is
    is_relative: bool = False  # its path starts from the folder of its page


class Named(NamedTuple):
    """A page or a picture, as far as a link can know it."""

    id: str
    folder: str
    title: str
    aliases: tuple[str, ...] = ()
    is_picture: bool = False

    @property
    def path(self) -> str:
        return path_in(self.folder, self.title)


class Destination(NamedTuple):
    named: Named
    heading: str = ""


def is_outside(address: str) -> bool:
    return bool(_OUTSIDE.match(address))


def relative_link(address: str, words: str, is_shown: bool) -> Link:
    return Link(mdurl.decode(address, exclude=""), words, is_shown, is_relative=True)


def written_links(text: str) -> Iterator[tuple[re.Match[str], Link]]:
    """Those to a page or a picture. What stands in code is no link."""
    for found in LINK_OR_CODE.finditer(text) if "[" in text else ():
        if found["target"]:
            yield found, Link(found["target"].strip(), found["words"] or "", bool(found["shown"]))
        elif found["address"] and not is_outside(address := found["address"].strip("<>")):
            yield found, relative_link(address, found["label"], bool(found["image"]))


def same(name: str) -> str:
    """Names are equal whatever their case, and however an accent is encoded."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def linkable(title: str) -> str:
    """Without the signs that mean something within a link."""
    return re.sub(r"[\[\]|#^\\/]", "-", title)


def without_ending(name: str) -> str:
    return next((name[: -len(each)] for each in ENDINGS if name.lower().endswith(each)), name)


def nearness(named: Named, folder: str) -> tuple[bool, int, int, str]:
    """The least is in that folder, or else has the shortest path."""
    return same(named.folder) != same(folder), named.path.count("/"), len(named.path), named.path


class Directory:
    """Every page and picture, by each name that a link may use."""

    def __init__(self, names: Iterable[Named]) -> None:
        self.by_id = {each.id: each for each in names}
        self._by_path: dict[str, list[Named]] = defaultdict(list)
        self._by_title: dict[str, list[Named]] = defaultdict(list)
        self._by_alias: dict[str, list[Named]] = defaultdict(list)
        for named in self.by_id.values():
            for title in {named.title, linkable(named.title)}:
                self._by_title[same(title)].append(named)
                self._by_path[same(path_in(named.folder, title))].append(named)
            for alias in named.aliases:
                self._by_alias[same(alias)].append(named)

    def follow(self, link: Link, folder: str) -> Destination | None:
        """From a page in that folder. A title may itself have a # in it."""
        name, _, heading = link.target.partition("#")
        if named := self._find(link, folder):
            return Destination(named)
        named = self._find(link._replace(target=name.strip()), folder) if heading else None
        return Destination(named, heading.rpartition("#")[2]) if named else None

    def spelling(self, named: Named, folder: str, words: str = "") -> str:
        """The shortest target with which `[[target|words]]`, written in that folder, leads there."""
        title = named.title if re.fullmatch(r"[^\[\]|#\\]+", named.title) else linkable(named.title)
        path = path_in(named.folder, title)
        targets = (each for each in (title, path, f"/{path}") if not re.search(r"[\[\]|#\\]", each))
        leading = (
            each for each in targets if self._find(Link(each, words, named.is_picture), folder) == named
        )
        return next(leading, named.id)

    def _find(self, link: Link, folder: str) -> Named | None:
        for target in dict.fromkeys((link.target, without_ending(link.target))):
            if found := self._at_path(target, folder, link.is_relative) or self._called(target):
                return min(found, key=lambda named: _fit(named, link, folder))
        return self.by_id.get(link.target)

    def _at_path(self, target: str, folder: str, is_relative: bool) -> list[Named]:
        if "/" not in target and not is_relative:
            return []
        for start in (folder, "") if is_relative or target.startswith(".") else ("", folder):
            path = posixpath.normpath(posixpath.join(start, target)).lstrip("/")
            if found := self._by_path.get(same(path)):
                return found
        return []

    def _called(self, target: str) -> list[Named]:
        """If a path has led nowhere, as much of its end counts as fits."""
        name = same(target)
        if found := self._by_title.get(name) or self._by_alias.get(name):
            return found
        namesakes = self._by_title.get(name.rpartition("/")[2], [])
        return [each for each in namesakes if same(each.path).endswith(f"/{name}")] or namesakes


def _fit(named: Named, link: Link, folder: str) -> tuple[object, ...]:
    """The least fits best."""
    is_spelled_so = same(without_ending(link.target)).endswith(same(named.title))
    has_alias = same(link.words) in map(same, named.aliases)
    return named.is_picture != link.is_shown, not is_spelled_so, not has_alias, nearness(named, folder)


def named_page(page: Page) -> Named:
    return Named(page.id, page.folder, page.title, page.aliases)


def named_picture(picture: Picture) -> Named:
    folder, _, name = picture.path.rpartition("/")
    return Named(picture.id, folder, name, is_picture=True)


_last: list[tuple[tuple[Page, ...], tuple[Picture, ...], Directory]] = [((), (), Directory(()))]


def directory_of(pages: tuple[Page, ...], pictures: tuple[Picture, ...]) -> Directory:
    """The very same one for as long as no name changes, so that what is worked out from it can be kept."""
    last_pages, last_pictures, directory = _last[0]
    if pages is last_pages and pictures is last_pictures:
        return directory
    edited = ((old, new) for old, new in zip(last_pages, pages, strict=False) if old is not new)
    is_renamed = len(pages) != len(last_pages) or any(
        named_page(old) != named_page(new) for old, new in edited
    )
    if is_renamed or pictures != last_pictures:
        directory = Directory((*map(named_page, pages), *map(named_picture, pictures)))
    _last[0] = pages, pictures, directory
    return directory


def relinked(text: str, before: Directory, after: Directory, folder: str, new_folder: str) -> str:
    """The text, with every link still leading where it led, although pages are renamed or moved."""
    pieces, done = [], 0
    for found, link in written_links(text):
        old = before.follow(link, folder)
        new = after.follow(link, new_folder)
        if not old or not (named := after.by_id.get(old.named.id)) or (new and new.named == named):
            continue
        group = "address" if link.is_relative else "target"
        heading = "#" + found[group].strip("<>").partition("#")[2] if old.heading else ""
        target = (
            _address(named, new_folder) if link.is_relative else after.spelling(named, new_folder, link.words)
        )
        pieces += [
            text[done : found.start(group)],
            target + heading.replace(" ", "%20" if link.is_relative else " "),
        ]
        done = found.end(group)
    return "".join((*pieces, text[done:]))


def _address(named: Named, folder: str) -> str:
    path = path_in(named.folder, linkable(named.title) + ("" if named.is_picture else ENDINGS[0]))
    relative = posixpath.relpath(f"/{path}", f"/{folder}")
    return re.sub(r"[\s()<>%:]", lambda sign: mdurl.encode(sign[0], exclude=""), relative)
