"""The one renderer: Markdown as the simple HTML that Qt lays out, for the window and for paper alike.

None of a user's text becomes markup or an address. Whatever can be clicked has a number, and a `Target`.
"""

import re
from collections.abc import Callable, Iterator
from html import escape
from typing import NamedTuple

from markdown_it.token import Token

from rhun_desktop.model.links import Destination, Directory, Link, Named, is_outside, relative_link, same
from rhun_desktop.model.mentions import mentions_in
from rhun_desktop.text.front_matter import other_keys
from rhun_desktop.text.parsing import parsed, parsed_line, plain_text

CALLOUT = re.compile(r"\[!([\w-]+)\][-+]? *")
_OPENS_IN_A_BROWSER = ("http://", "https://", "mailto:")
_STRESS = {"em": "i", "strong": "b", "s": "s"}
_APART = 4  # lines
NOWHERE = Named("", "", "")


class NoPage(NamedTuple):
    target: str


class Web(NamedTuple):
    address: str


class Box(NamedTuple):
    line: int


class Choices(NamedTuple):
    line: int  # on which the list or the table begins


Target = Destination | NoPage | Web | Box | Choices
# For a picture's id and the width that the text asks for, if any: the attributes of its <img>.
PictureTag = Callable[[str, int | None], str]


class Rendered(NamedTuple):
    html: str
    targets: list[Target]  # a link's address is its place here
    lines: list[int]  # those of the text that have an anchor, such as "line12"
    headings: dict[str, int]  # the line of each, by `heading_key`


def heading_key(heading: str) -> str:
    """A link may spell "The loft" as "the-loft"."""
    return re.sub(r"[\W_]+", "", same(heading))


def rendered(
    text: str,
    directory: Directory | None = None,
    own: Named = NOWHERE,
    picture_tag: PictureTag = lambda *_: "",
    is_live: bool = False,
    front_matter: str = "",
) -> Rendered:
    """`own` is the page that has the text. What `is_live` offers to pick from its lists."""
    renderer = _Renderer(directory or Directory(()), own, picture_tag, is_live)
    return renderer.render(parsed(text), other_keys(front_matter))


def html_of(tokens: list[Token]) -> str:
    """With no name a link, and nothing that tells where in its text they stood."""
    html = _Renderer(Directory(()), NOWHERE, lambda *_: "", is_live=False).render(tokens, []).html
    return re.sub(r'<a name="line\d+"></a>', "", html)


def is_callout(tokens: list[Token], place: int) -> bool:
    first = (
        tokens[place + 2]
        if tokens[place].type == "blockquote_open" and tokens[place + 1].tag == "p"
        else None
    )
    return bool(first and CALLOUT.match(first.content))


def ticked(text: str, line: int) -> str:
    """With the box on that line ticked, or no longer."""
    lines = text.split("\n")
    lines[line] = re.sub(r"\[([ xX])\]", lambda box: "[x]" if box[1] == " " else "[ ]", lines[line], count=1)
    return "\n".join(lines)


def items_of(tokens: list[Token], start: int, kind: str = "list_item_open") -> Iterator[int]:
    """The places of the items of the list, or of the rows of the table, that opens at `start`."""
    level = tokens[start].level
    for place in range(start + 1, len(tokens)):
        if tokens[place].level == level:
            return
        if tokens[place].type == kind and (kind == "tr_open" or tokens[place].level == level + 1):
            yield place


class _List:
    def __init__(self, token: Token, items: list[Token]) -> None:
        self.tag, self.last = token.tag, items[-1]
        numbers = [int(item.info or 0) for item in items]
        # People who number every item alike expect a count.
        counted = range(numbers[0], numbers[0] + len(numbers)) if len(set(numbers)) == 1 else numbers
        self.numbers = iter(counted)
        self.next_is: tuple[str, int] | None = None  # the marker that the open tag would give the next item


class _Renderer:
    def __init__(self, directory: Directory, own: Named, picture_tag: PictureTag, is_live: bool) -> None:
        self._directory, self._own, self._picture_tag, self._is_live = directory, own, picture_tag, is_live
        self._html: list[str] = []
        self._targets: list[Target] = []
        self._lines: list[int] = []
        self._headings: dict[str, int] = {}
        self._lists: list[_List] = []
        self._line = self._table_line = 0
        self._waiting = ""  # goes before the next words, as a box does

    def render(self, tokens: list[Token], properties: list[tuple[str, str]]) -> Rendered:
        if properties:
            self._html.append(
                f"<div><p>{'<br>'.join(self._property(*each) for each in properties)}</p></div>"
            )
        if tokens and tokens[0].tag == "h1" and same(plain_text(tokens[1])) == same(self._own.title):
            tokens = tokens[3:]  # the title stands above the text already
        for place, token in enumerate(tokens):
            if token.type == "inline":
                self._html.append(self._paragraph(token, tokens[place - 1]))
            elif token.nesting < 0:
                self._html.append(self._closing(token))
            else:
                self._html.append(self._opening(tokens, place))
        return Rendered("".join(self._html), self._targets, self._lines, self._headings)

    def _property(self, key: str, value: str) -> str:
        words = "".join(self._words(iter(parsed_line(value))))
        return f'<span class="address">{escape(key)}</span> &nbsp;{words}'

    # Blocks

    def _opening(self, tokens: list[Token], place: int) -> str:
        token = tokens[place]
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                items = [tokens[each] for each in items_of(tokens, place)]
                self._lists.append(_List(token, items))
                return self._offer_to_pick(token, len(items)) if len(self._lists) == 1 else ""
            case "list_item_open":
                return self._item(token, tokens[place + 1])
            case "table_open":
                self._table_line = _line_of(token) + 1
                rows = len(list(items_of(tokens, place, "tr_open"))) - 1
                return (
                    f'{self._offer_to_pick(token, rows)}<table class="grid" cellspacing="0" cellpadding="6">'
                )
            case "tr_open":  # stripes, which Qt lays out much quicker than borders
                return '<tr class="striped">' if _line_of(token) % 2 == self._table_line % 2 else "<tr>"
            case "th_open" | "td_open":
                side = str(token.attrGet("style") or "left").rpartition(":")[2]
                return "<td>" if (token.tag, side) == ("td", "left") else f'<{token.tag} align="{side}">'
            case "blockquote_open":
                return self._quote(tokens[place + 2] if tokens[place + 1].tag == "p" else None)
            case "fence" | "code_block":
                return (
                    f"<pre>{self._anchor(_line_of(token))}{escape(token.content.removesuffix(chr(10)))}</pre>"
                )
            case "heading_open" if self._is_live:  # in an <h2>, Qt makes Pick one as large as the rest
                tokens[place + 2].tag = "p"
                return f'<p class="{token.tag}">'
            case "paragraph_open" if self._lists and tokens[place - 1].type == "list_item_open":
                tokens[place + 2].hidden = True
                return ""
            case "paragraph_open":
                token.hidden = tokens[place + 2].hidden = False
                return "<p>"
        return f"<{token.tag}>"

    def _closing(self, token: Token) -> str:
        if token.type.endswith("list_close"):
            self._lists.pop()
        if token.type == "blockquote_close":
            return "</td></tr></table>"
        return "" if token.hidden else f"</{token.tag}>"

    def _item(self, token: Token, first: Token) -> str:
        """Qt only counts on, so a number that jumps begins another list."""
        its_list, is_ticked = self._lists[-1], token.meta.get("checked")
        number = next(its_list.numbers)
        has_box = is_ticked is not None
        marker = ("none" if has_box else "disc", 0) if its_list.tag == "ul" else ("decimal", number)
        html = ""
        if marker != its_list.next_is:
            html = f"</{its_list.tag}>" if its_list.next_is else ""
            html += f'<{its_list.tag} start="{max(0, number)}" style="list-style-type: {marker[0]}">'
        its_list.next_is = (marker[0], number + 1 if its_list.tag == "ol" else 0)
        if has_box:
            self._waiting = self._link(Box(_line_of(token)), "☑" if is_ticked else "☐", "box") + " "
        is_last = token is self._lists[0].last and len(self._lists) == 1
        html += f'<li class="{"task" if marker[0] == "none" else ""} {"last" if is_last else ""}">'
        if first.tag != "p":  # or Qt would leave out its marker
            html, self._waiting = html + (self._waiting or "&nbsp;"), ""
        return html

    def _quote(self, first: Token | None) -> str:
        """A callout begins with its kind and a title, as in `> [!secret] What he knows`."""
        callout = first and first.children and CALLOUT.match(first.children[0].content)
        if callout and first and first.children:
            words = first.children
            words[0].content = words[0].content[callout.end() :]
            end = next((place for place, each in enumerate(words) if each.type.endswith("break")), len(words))
            has_title = end > 1 or words[0].content
            words.insert(end, Token("callout_close", "span", -1))
            words.insert(
                0, Token("callout_open", "span", 1, content=callout[1].upper() + (" · " if has_title else ""))
            )
        return f'<table class="aside" width="100%"><tr><td class="{"callout" if callout else "quote"}">'

    def _offer_to_pick(self, token: Token, entries: int) -> str:
        """At the end of the heading or the paragraph above, where it takes no room."""
        if not self._is_live or entries < 2:
            return ""
        link = self._link(Choices(_line_of(token)), "Pick&nbsp;one", "pick")
        if self._html and self._html[-1] == "</p>":
            self._html.insert(-1, f" &nbsp; {link}")
            return ""
        return f'<p class="pick">{link}</p>'

    def _anchor(self, line: int, apart: int = 1) -> str:
        """Anchors are slow to lay out, so the rows of a table or a paragraph have them further `apart`."""
        self._line = line
        if self._lines and line < self._lines[-1] + apart:
            return ""
        self._lines.append(line)
        return f'<a name="line{line}"></a>'

    def _paragraph(self, inline: Token, opening: Token) -> str:
        if opening.type == "heading_open":
            self._headings.setdefault(heading_key(plain_text(inline)), _line_of(inline))
        start, self._waiting = (
            self._anchor(_line_of(inline), _APART if opening.tag == "td" else 1) + self._waiting,
            "",
        )
        return start + "".join(self._words(iter(inline.children or ())))

    # Within a block

    def _words(self, tokens: Iterator[Token], in_link: bool = False) -> Iterator[str]:
        for token in tokens:
            match token.type:
                case "text":
                    yield escape(token.content) if in_link else self._with_mentions(token.content)
                case "softbreak" | "hardbreak":
                    yield f"<br>{self._anchor(self._line + 1, _APART)}"
                case "code_inline":
                    yield f"<code>{escape(token.content)}</code>"
                case "wikilink":
                    yield self._to_page(token.meta["link"], escape(token.content))
                case "image":
                    words = plain_text(token)
                    yield self._to_address(str(token.attrs["src"]), words, escape(words), is_shown=True)
                case "link_open":
                    inside = list(iter(lambda: _unless_closing(next(tokens)), None))
                    html = "".join(self._words(iter(inside), in_link=True))
                    words = "" if token.info == "auto" else "".join(each.content for each in inside)
                    yield self._to_address(str(token.attrs["href"]), words, html)
                case "callout_open":
                    yield f'<span class="callout">{escape(token.content)}'
                case _:
                    yield f"<{'/' if token.nesting < 0 else ''}{_STRESS.get(token.tag, token.tag)}>"

    def _with_mentions(self, text: str) -> str:
        pieces, done = [], 0
        for start, end, page in mentions_in(text, self._directory, self._own.folder):
            if page.id != self._own.id:
                pieces += [escape(text[done:start]), self._link(Destination(page), escape(text[start:end]))]
                done = end
        return "".join((*pieces, escape(text[done:])))

    def _to_address(self, address: str, words: str, html: str, is_shown: bool = False) -> str:
        if not is_outside(address):
            link = relative_link(address, words, is_shown)
            return self._to_page(link, html or escape(link.target))
        shown = f' <span class="address">({escape(address)})</span>' if words and words != address else ""
        html = html or escape(address)
        return (
            self._link(Web(address), html) if address.lower().startswith(_OPENS_IN_A_BROWSER) else html
        ) + shown

    def _to_page(self, link: Link, html: str) -> str:
        if link.target.startswith("#") and self._own.id:
            return self._link(Destination(self._own, link.target.rpartition("#")[2]), html)
        found = self._directory.follow(link, self._own.folder)
        size = re.search(r"(?:^|\|)(\d{1,4})(?:x\d+)?$", link.words)
        if found and found.named.is_picture and link.is_shown:
            return self._link(
                found, f"<img {self._picture_tag(found.named.id, int(size[1]) if size else None)}>"
            )
        if link.is_shown and not found:
            return f'<span class="address">[{escape(link.target) if size else html}]</span>'
        return self._link(found, html) if found else self._link(NoPage(link.target), html, "missing")

    def _link(self, target: Target, html: str, look: str = "") -> str:
        self._targets.append(target)
        its_class = f' class="{look}"' if look else ""
        return f'<a href="{len(self._targets) - 1}"{its_class}>{html}</a>'


def _unless_closing(token: Token) -> Token | None:
    return None if token.type == "link_close" else token


def _line_of(token: Token) -> int:
    return token.map[0] if token.map else 0
