import re
from functools import cache
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from rhun_ui.control.trouble import QT_LIBRARIES
from tests.support import DOCS
from tools import rules_page


@cache
def nodes_in(page):
    tokens = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    return list(SyntaxTreeNode(tokens).walk())


def links_in(page):
    key = {"link": "href", "image": "src"}
    return [node.attrs[key[node.type]] for node in nodes_in(page) if node.type in key]


def anchors_in(page):
    """As GitHub makes them from the headings: a repeated one gets a number."""
    names = []
    for heading in (node for node in nodes_in(page) if node.type == "heading"):
        words = "".join(each.content for each in heading.walk() if each.type in ("text", "code_inline"))
        names.append(re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-"))
    return {*names, *(f"{name}-{number}" for name in names for number in range(1, names.count(name)))}


def broken_links(page):
    def leads_somewhere(link):
        target = (page.parent / unquote(link.path)).resolve() if link.path else page
        return target.exists() and (not link.fragment or unquote(link.fragment) in anchors_in(target))

    relative = (link for link in links_in(page) if not urlsplit(link).scheme)
    return [link for link in relative if not leads_somewhere(urlsplit(link))]


def test_the_rules_page_is_what_the_app_shows():
    assert rules_page.PAGE.read_text(encoding="utf-8") == rules_page.page(), "run python -m tools.rules_page"


def test_every_link_picture_and_anchor_leads_somewhere():
    pages = [DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md", *DOCS.glob("*.md")]
    assert any(map(links_in, pages))
    assert [f"{page.name}: {link}" for page in pages for link in broken_links(page)] == []


def test_a_bad_link_is_found_however_it_is_written(tmp_path):
    (tmp_path / "a b.md").write_text(
        "# The book’s `rules`\n# Twice\n# Twice\n```\n# Code\n```", encoding="utf-8"
    )
    page = tmp_path / "page.md"
    page.write_text(
        "# Here\n[a](#here) [a](a%20b.md#the-books-rules) [a](a%20b.md#twice-1) [a](https://example.org/#a)\n"
        "`[a](code.md)` [a](gone.md) [![a](gone.png)](page.md) [a](#there) [a](a%20b.md#code) [a][named]\n\n"
        "| Table |\n|-|\n| [a](a%20b.md#twice-2) |\n\n[named]: named.md"
    )
    bad = ["gone.md", "gone.png", "#there", "a%20b.md#code", "named.md", "a%20b.md#twice-2"]
    assert broken_links(page) == bad


def test_the_readme_and_ci_install_every_library_that_the_app_asks_for():
    for page in ("README.md", ".ci/packages"):
        assert set(QT_LIBRARIES.split()) <= set((DOCS.parent / page).read_text(encoding="utf-8").split())
