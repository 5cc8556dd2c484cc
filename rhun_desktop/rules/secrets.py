"""What is the WorldKeeper's alone. Every way out of the app goes through here."""

import re
from collections.abc import Callable

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import Entry
from rhun_desktop.model.table import Table
from rhun_desktop.rules.house import without_stale_names


def secret_tokens(table: Table) -> set[str]:
    """The custom tokens that only hidden bags hold."""
    hidden = {token for bag in table.bags if bag.hidden for token in bag.tokens}
    if not (secret := hidden & {token.id for token in table.custom_tokens}):
        return secret
    seen = (bag.tokens for bag in table.bags if not bag.hidden)
    return secret.difference(
        table.ruleset.potential_kinds, *seen, *(hero.tokens_named() for hero in table.heroes)
    )


def public(table: Table) -> Table:
    """The table as the players may know it."""
    secret = secret_tokens(table)
    tokens = tuple(token for token in table.custom_tokens if token.id not in secret)
    return table.but(
        custom_tokens=tokens,
        house_rules=without_stale_names(table.house_rules, table.custom_tokens, tokens)
        if secret
        else table.house_rules,
        bags=tuple(bag for bag in table.bags if not bag.hidden),
        table_counters=tuple(each for each in table.table_counters if not each.hidden),
        notebook="",
    )


def without_targets(hero: Hero) -> Hero:
    now = hero.performance
    result = hero.last_result
    last = result and result.performance and result.performance.but(target=None)
    return hero.but(
        performance=now and now.but(target=None), last_result=result and result.but(performance=last)
    )


def secret_line(table: Table) -> Callable[[Entry], bool]:
    """A line may have been written before what it names was hidden, as when a token was defined."""
    names = [table.tokens[token].name for token in secret_tokens(table)]
    names += [bag.name for bag in table.bags if bag.hidden]
    names += [each.name for each in table.table_counters if each.hidden]
    kinds = ("set_house_rules", "set_bags", "draw_from", "put_back", "set_table_counters", "import_hero", "")
    shown = public(table)
    known = [token.name for token in shown.tokens.values()]
    known += [bag.name for bag in shown.bags] + [each.name for each in shown.table_counters]
    # Longest first, so that "Vel's hounds" in plain view is not taken for a hidden "Vel".
    either = "|".join(map(re.escape, sorted((*names, *known), key=len, reverse=True)))

    def is_secret(entry: Entry) -> bool:
        if entry.private or entry.mark == "note":
            return entry.private
        if table.target_hidden and entry.kind in ("set_moment", "") and " has target " in entry.text:
            return True
        return (
            bool(names)
            and entry.kind in kinds
            and any(name in names for name in re.findall(either, entry.text))
        )

    return is_secret
