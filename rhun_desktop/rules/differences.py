"""What differs between two sheets, for the journal and for importing a hero who is already there."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rhun_desktop.model.hero import Hero, Trait
from rhun_desktop.model.words import PATHWAYS, SENSES, clipped, counted


class Difference(NamedTuple):
    what: str
    before: str
    after: str


def differences(
    before: Hero, after: Hero, tokens: Mapping[str, str], counters: Mapping[str, str]
) -> list[Difference]:
    """`tokens` and `counters` give the name of each id."""
    pairs = zip(_facts(before, tokens, counters), _facts(after, tokens, counters), strict=True)
    return [
        Difference(what, old, new if new != old else f"{new} (changed)")
        for (what, old_value, old), (_, new_value, new) in pairs
        if old_value != new_value
    ]


def _facts(
    hero: Hero, tokens: Mapping[str, str], counters: Mapping[str, str]
) -> Iterator[tuple[str, object, str]]:
    """Each fact's label, its value, and the value as it is shown."""
    plain = [
        ("Name", hero.name),
        ("Conviction", str(hero.conviction)),
        ("Composure", str(hero.composure)),
        ("Redraws", str(hero.redraws)),
        ("Link", "linked" if hero.link else "none"),
        *((name, str(hero.holds(token))) for token, name in tokens.items()),
        *((name, str(hero.counters.get(counter, 0))) for counter, name in counters.items()),
        *((pathway.title(), hero.trained(pathway).title()) for pathway in PATHWAYS),
        *((sense.title(), hero.training.get(sense, "").title() or "as Threads") for sense in SENSES),
        ("Senses", ", ".join(sense.title() for sense in hero.senses) or "none"),
        ("Traits", ", ".join(map(_trait, hero.traits)) or "none"),
        ("Original Motivation", hero.motivations.original or "none"),
        ("Group Motivation", hero.motivations.group or "none"),
        ("Ongoing Motivation", hero.motivations.ongoing or "none"),
        ("Bag", "real" if hero.real_bag else "in the app"),
    ]
    yield from ((what, text, text) for what, text in plain)
    yield "Notes", hero.notes, clipped(" ".join(hero.notes.split()), 60) or "none"
    yield "Portrait", hero.portrait, "a picture" if hero.portrait else "none"
    open_one = hero.performance
    drawing = (
        f"{open_one.pathway.title()}, {counted(len(open_one.drawn), 'token')} drawn" if open_one else "none"
    )
    yield "Performance", open_one, drawing


def _trait(trait: Trait) -> str:
    notes = [note for note in ("R" * trait.redraw, trait.bonus, "used" * trait.used) if note]
    return f"{trait.name} ({', '.join(notes)})" if notes else trait.name
