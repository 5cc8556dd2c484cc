"""Regenerate docs/rules.md from the app's own rules reference: `python -m tools.rules_page`."""

from itertools import groupby
from pathlib import Path

from rhun_desktop.model.table import Table
from rhun_desktop.text.glossary import GLOSSARY, meaning
from rhun_desktop.text.reference import PREFACE, reference

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
_TITLES = {"Book": "The book", "Our ruling": "Our rulings", "House rule": "House rules, as they start"}


def page() -> str:
    lines = ["# The book’s rules and our rulings", "", PREFACE, ""]
    lines += ["**Help > Rules reference** has this text, searchable, with your table’s own house rules."]
    lines += ["", "## Glossary", "", "| Word | Meaning |", "|---|---|"]
    lines += [f"| {term} | {meaning(term)} |" for term in GLOSSARY]
    for topic, of_topic in groupby(reference(Table(heroes=()).ruleset), lambda rule: rule.topic):
        lines += ["", f"## {topic}"]
        for source, rules in groupby(of_topic, lambda rule: rule.source):
            lines += ["", f"### {_TITLES[source]}", "", *(f"- {rule.text}" for rule in rules)]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
