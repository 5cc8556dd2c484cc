"""Another file meets ours: a copy of the same table, one of its heroes, or the table that we visit."""

from collections.abc import Mapping
from typing import Literal

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import DELETION, Journal
from rhun_desktop.model.rows import Key
from rhun_desktop.model.stamps import NO_STAMPS, Copy, Stamps, completed, with_digests_of
from rhun_desktop.rules import definitions, sheets
from rhun_desktop.rules.engine import play
from rhun_desktop.rules.importing import already_there, arrival, from_version, with_only
from rhun_desktop.rules.merge import merged
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.sharing.exports import hero_alone
from rhun_desktop.text.rows import changes_between

Kinship = Literal["copy", "hero", "host"]
_DECIDED_BY = {"away": "ours", "example": "ours", "left_as": "theirs"}  # rows that no export remembers


def kinship(ours: Copy, theirs: Copy) -> Kinship | None:
    """What their file is to ours, if anything."""
    here, there = ours.table, theirs.table
    # No guest has played on a file that has stamps for its hero alone.
    is_fresh_export = bool(theirs.stamps.seen) and "" not in theirs.stamps.seen
    if here.id == there.id:
        return "host" if is_fresh_export and here.exported_from else "copy"
    timed = {line.id for line in ours.journal if line.at}
    shares_a_line = any(line.id in timed for line in theirs.journal)
    if here.own_hero and there.find(here.own_hero.id):
        from_there = here.exported_from in (there.id, there.exported_from or None)
        if from_there or (
            shares_a_line and here.role == "guest" and (there.role != "guest" or is_fresh_export)
        ):
            return "host"
    if hero := there.own_hero:
        remembers = (
            there.role == "guest" and here.find(hero.id) and sheets.memory_of(hero, hero, ours.journal)
        )
        if there.exported_from == here.id or (here.role != "guest" and remembers):
            return "hero"
    return "copy" if shares_a_line and "guest" not in {here.role} ^ {there.role} else None


def met(ours: Copy, theirs: Copy) -> Copy:
    """Our copy, merged with whatever theirs may give it. Raises a Refusal."""
    kind = kinship(ours, theirs)
    if kind == "copy":
        return merged(ours, completed(theirs, ours))
    if kind == "hero" and (hero := theirs.table.own_hero):
        return with_hero(ours, theirs, hero)
    if kind == "host" and (hero := ours.table.own_hero):
        return following_host(ours, theirs, hero.id)
    raise Refusal("It is neither a copy of this table nor an export of one of its heroes.")


def with_hero(ours: Copy, theirs: Copy, hero: Hero, clashes: Mapping[str, str] | None = None) -> Copy:
    """Only the hero comes, with their suggestions and the definitions that they use."""
    present = already_there(ours.table, hero)
    stamps = completed(theirs).stamps.only(lambda part: part == hero.id)
    action = with_only(arrival(theirs.table, hero), hero.tokens_named())
    if present and not stamps.seen[hero.id].keys() & ours.stamps.seen.get(present.id, {}).keys():
        # The two have no past in common, so only names tell which entries are the same.
        hero = sheets.with_ids_of(present, hero).but(id=present.id)
        stamps = stamps if action.sheet == hero else NO_STAMPS
    both = definitions.merged(ours.table, action, clashes or {})
    arriving = both.hero(hero)
    # Theirs is made a whole copy of our table, in which only that hero's part differs.
    others = (each for each in ours.table.suggestions if each.hero != hero.id)
    left_as = present and sheets.memory_of(present, hero, ours.journal)
    own = arriving.but(left_as=present.left_as if present else None)
    if left_as and not theirs.stamps.seen:
        own = own.but(left_as=sheets.as_returned(arriving.checked(), left_as))
    table = both.table.but(
        heroes=tuple(own if each is present else each for each in ours.table.heroes)
        + (() if present else (own,)),
        suggestions=(
            *others,
            *(each.but(hero=hero.id, token=both.token(each.token)) for each in action.suggestions),
        ),
    )
    stamps = ours.stamps.only(lambda part: part != hero.id).joined(with_digests_of(table, stamps))
    whole = completed(_with_questions(Copy(table, ours.journal, stamps), theirs, hero.id))
    changers = sheets.changers(present, arriving.checked(), left_as) if present and left_as else {}

    def memory(key: Key) -> Copy | None:
        if not present or key[0] != "heroes" or not key[2:]:
            return None
        side = _DECIDED_BY.get(key[2]) or changers.get(sheets.row_name(key[2:], present, hero))
        return {"ours": ours, "theirs": whole}.get(side or "")

    return merged(ours, whole, memory)


def passed_over(ours: Copy, both: Copy, theirs: Copy, hero: Hero) -> Copy | None:
    """Ours with their whole sheet, if a merge brings nothing although the two differ, as after an Undo."""
    if not both.reads_as(ours) or not ours.table.find(hero.id):
        return None
    table = play(ours.table, from_version(ours.table, theirs.table, hero)).table
    return completed(both._replace(table=table)) if changes_between(ours.table, table) else None


def _with_questions(copy: Copy, source: Copy, hero_id: str) -> Copy:
    """An open question about the hero comes too, since it may hold the only copy of a text."""
    known = {each.id for each in copy.table.questions}
    asked = {
        ("questions", each.id): each
        for each in source.table.questions
        if each.row[:2] == ("heroes", hero_id) and each.id not in known
    }
    rows = {key: stamp for key, stamp in source.stamps.rows.items() if key[:2] in asked}
    stamps = Stamps({"": {stamp.writer: stamp.time for stamp in rows.values()}}, rows)
    table = copy.table.but(questions=(*copy.table.questions, *asked.values()))
    return Copy(table, copy.journal, copy.stamps.joined(stamps))


def following_host(ours: Copy, theirs: Copy, hero_id: str) -> Copy:
    """The clock and the rules follow the table. The guest's pages and diary stay."""
    export = hero_alone(theirs, hero_id)
    host = export.table
    clashes = {token.id: "theirs" for token in host.custom_tokens}
    result = with_hero(ours, export, host.heroes[0], clashes)
    both = definitions.merged(result.table, host, clashes)
    table = both.table.but(house_rules=both.house_rules(host.house_rules), clock=host.clock).checked()
    own = {line.id: line for line in ours.journal}
    deleted = {line.changes for line in ours.journal if line.kind == DELETION} - own.keys()
    lines = (own.get(line.id, line) for line in export.journal if line.id not in deleted)
    return completed(Copy(table, ours.journal.joined(Journal(lines)), result.stamps))
