import re

from rhun_ui.control.trouble import QT_LIBRARIES
from tests.support import DOCS
from tools import rules_page


def test_the_rules_page_is_what_the_app_shows():
    assert rules_page.PAGE.read_text(encoding="utf-8") == rules_page.page(), "run python -m tools.rules_page"


def test_every_link_leads_somewhere():
    pages = [DOCS.parent / "README.md", *DOCS.glob("*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(
            r"\]\((?!https:)([^)#]+)", re.sub("`.*?`", "", page.read_text(encoding="utf-8"))
        )
    ]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []


def test_the_readme_and_ci_install_every_library_that_the_app_asks_for():
    for page in ("README.md", ".ci/packages"):
        assert set(QT_LIBRARIES.split()) <= set((DOCS.parent / page).read_text(encoding="utf-8").split())
