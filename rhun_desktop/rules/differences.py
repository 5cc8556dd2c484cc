"""What differs between two sheets, for the journal and for importing a hero who is already there."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rhun_desktop.model.grammar import clipped, counted
from rhun_desktop.model.hero import Hero, Motivations, Trait
from rhun_desktop.model.terms import SENSES, Pathway

Names = Mapping[str, str]


class Difference(NamedTuple):
    what: str
    before: str
    after: str
    prose: bool = False  # written rather than counted: a change is no correction, and is not quoted


class _Detail(NamedTuple):
    what: str
    shown: str
    value: object = None  # where what is shown does not tell it all
    prose: bool = False


def differences(
    before: Hero, after: Hero, pathways: Mapping[Pathway, str], tokens: Names, counters: Names
) -> list[Difference]:
    """The last three give the name of each id."""
    old, new = (_details(hero, pathways, tokens, counters) for hero in (before, after))
    return [
        Difference(was.what, was.shown, now.shown + " (changed)" * (now.shown == was.shown), was.prose)
        for was, now in zip(old, new, strict=True)
        if was != now
    ]


def _details(
    hero: Hero, pathways: Mapping[Pathway, str], tokens: Names, counters: Names
) -> Iterator[_Detail]:
    yield _Detail("Name", hero.name)
    yield _Detail("Conviction", str(hero.conviction))
    yield _Detail("Composure", str(hero.composure))
    yield _Detail("Redraws", str(hero.redraws))
    yield _Detail("Link", "linked" if hero.link else "none")
    yield from (_Detail(name, str(hero.holds(token))) for token, name in tokens.items())
    yield from (_Detail(name, str(hero.counters.get(counter, 0))) for counter, name in counters.items())
    yield from (_Detail(name, hero.trained(pathway).title()) for pathway, name in pathways.items())
    yield from (_Detail(each.title(), hero.training.get(each, "").title() or "as Threads") for each in SENSES)
    yield _Detail("Senses", ", ".join(sense.title() for sense in hero.senses) or "none")
    yield _Detail("Traits", ", ".join(map(_trait, hero.traits)) or "none")
    for kind in Motivations.model_fields:
        text = getattr(hero.motivations, kind)
        yield _Detail(f"{kind.title()} Motivation", text or "none", text, prose=True)
    yield _Detail("Bag", "real" if hero.real_bag else "in the app")
    yield _Detail("Notes", clipped(" ".join(hero.notes.split()), 60) or "none", hero.notes, prose=True)
    yield _Detail("Portrait", "a picture" if hero.portrait else "none", hero.portrait, prose=True)
    now = hero.performance
    drawing = f"{pathways[now.pathway]}, {counted(len(now.drawn), 'token')} drawn" if now else "none"
    yield _Detail("Performance", drawing, now)


def _trait(trait: Trait) -> str:
    notes = [note for note in ("R" * trait.redraw, trait.bonus, "used" * trait.used) if note]
    return f"{trait.name} ({', '.join(notes)})" if notes else trait.name
