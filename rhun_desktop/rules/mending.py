"""Rows from two copies can each be right, and still make no valid table together."""

from collections import defaultdict
from typing import Any

from pydantic import ValidationError

from rhun_desktop.model import limits
from rhun_desktop.model.faults import explain
from rhun_desktop.model.fields import unused_name
from rhun_desktop.model.rows import PRESENT, Key, Rows, with_rows
from rhun_desktop.model.table import TO_BE_MENDED, Table
from rhun_desktop.rules import expiry
from rhun_desktop.rules.refusal import Refusal

_MAY_SHARE_A_NAME = ("heroes", "bags", "evenings")


def mended(rows: Rows, one: Table, other: Table) -> Table:
    """The table of these rows. Raises a Refusal."""
    for key in sorted(key for key, row in rows.items() if key[::2] == ("bags", "major_time") and row)[1:]:
        rows[key] = False  # only one bag can be the Major Time's
    try:
        table = with_rows(Table(id=one.id, heroes=()), _named_once(rows), TO_BE_MENDED)
        table = _with_definitions_in_use(table, one, other)
        ids = {hero.id for hero in table.heroes}
        if rest := table.rest:
            rest = rest.but(
                **{
                    key: tuple(each for each in getattr(rest, key) if each in ids)
                    for key in ("heroes", "tired")
                }
            )
        return table.but(
            role="keeper" if len(ids) > 1 else table.role,
            heroes=tuple(hero.but(redraws=min(hero.redraws, hero.conviction)) for hero in table.heroes),
            suggestions=expiry.shrunk(table),
            rest=rest,
        ).checked()
    except ValidationError as error:
        raise Refusal(f"The two cannot be merged. {explain(error, None)}") from None


def _named_once(rows: Rows) -> Rows:
    """A repeated name gets a number, in the order of the ids."""
    by_list: dict[Key, list[Key]] = defaultdict(list)
    for key in sorted(rows):
        if (
            key[-1] in ("name", "title")
            and rows.get(key[:-1]) is PRESENT
            and key[-3] not in _MAY_SHARE_A_NAME
        ):
            folder = rows.get((*key[:-1], "folder"), "") if key[0] == "pages" else ""
            by_list[*key[:-2], folder.casefold()].append(key)
    for at, keys in by_list.items():
        taken: set[str] = set()
        for key in (key for key in keys if isinstance(rows[key], str)):
            if rows[key].casefold() in taken:
                most = limits.SHORT_NAME if at[0].startswith("custom") else limits.NAME
                rows[key] = unused_name(rows[key], (str(rows[each]) for each in keys), most)
            taken.add(rows[key].casefold())
    return rows


def _with_definitions_in_use(table: Table, one: Table, other: Table) -> Table:
    """A token, counter or Pathway that one side deleted stays if the other has come to use it."""
    house = table.house_rules
    spent = {token for hero in table.heroes for ability in hero.abilities for token in ability.spends}
    tokens = set().union(*(hero.tokens_named() for hero in table.heroes), *(bag.tokens for bag in table.bags))
    table = _with_defined(table, "custom_tokens", tokens, one, other)
    counters = set().union(*(hero.counters_named() for hero in table.heroes))
    pathways = {bag.pathway or "" for bag in table.bags}.union(
        *(hero.pathways_named() for hero in table.heroes),
        *(each.pathways or () for each in house.token_changes.values()),
        *(each.pathways for each in table.custom_tokens),
    )
    table = _with_defined(table, "custom_counters", counters, one, other)
    table = _with_defined(table, "custom_pathways", pathways, one, other)
    table = table.but(
        custom_tokens=tuple(
            each.but(reserve=True) if each.id in spent else each for each in table.custom_tokens
        )
    )
    reserve = {token.id for token in table.ruleset.reserve}
    plain = table.tokens.keys() - reserve
    kinds = {token: kind for token, kind in house.potential_for.items() if token in reserve and kind in plain}
    most = {token: most for token, most in house.reserve_limit.items() if token in reserve}
    return table.but(house_rules=house.but(potential_for=kinds, reserve_limit=most))


def _with_defined(table: Table, field: str, used: set[str], *sides: Table) -> Table:
    defined: list[Any] = list(getattr(table, field))
    for each in sorted((each for side in sides for each in getattr(side, field)), key=repr):
        if each.id in used and all(each.id != known.id for known in defined):
            defined.append(
                each.but(name=unused_name(each.name, (known.name for known in defined), limits.SHORT_NAME))
            )
    return table.but(**{field: tuple(defined)})
