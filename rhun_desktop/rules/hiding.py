"""When a token or a target becomes a secret, and stops being one. `sharing` keeps them from the players."""

from collections.abc import Sequence

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.line import Line
from rhun_desktop.model.notebook import PreparedMoment
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft


def tokens_in_sight(table: Table) -> set[str]:
    """Those that a hero or an open bag names."""
    in_bags = (bag.tokens for bag in table.bags if not bag.hidden)
    return set().union(*in_bags, *(hero.tokens_named() for hero in table.heroes))


def only_in_hidden_bags(table: Table) -> set[str]:
    """A kind of Potential is left out: the rules name it to every player."""
    held = {token for bag in table.bags if bag.hidden for token in bag.tokens}
    return held - tokens_in_sight(table) - table.ruleset.potential_kinds if held else held


def following_holders(before: Table, after: Table) -> Table:
    """`after`, with the tokens hidden that only hidden bags have come to hold, and those in sight shown."""
    table = with_tokens_hidden(after, only_in_hidden_bags(after) - only_in_hidden_bags(before))
    if not any(token.hidden for token in table.custom_tokens):
        return table
    return with_tokens_hidden(table, tokens_in_sight(after) - tokens_in_sight(before), hidden=False)


def with_tokens_hidden(table: Table, ids: set[str], hidden: bool = True) -> Table:
    tokens = tuple(each.but(hidden=hidden) if each.id in ids else each for each in table.custom_tokens)
    return table if tokens == table.custom_tokens else table.but(custom_tokens=tokens)


def hide_target(draft: Draft, action: actions.HideTarget) -> None:
    if action.hidden != draft.table.target_hidden:
        draft.table = _with_prepared_secret(with_targets_secret(draft.table)).but(target_hidden=action.hidden)
        shown = "New targets are shown to the players. Those that were secret stay so."
        draft.say("Targets are now kept from the players." if action.hidden else shown)


def targets_are_secret(table: Table) -> bool:
    """Whether a Performance that begins now has a secret target."""
    return table.target_hidden or bool(table.moment and table.moment.secret)


def with_targets_secret(table: Table) -> Table:
    """Every target that is at the table now, secret for good."""
    moment = table.moment
    if moment and moment.target is not None:
        moment = moment.but(secret=True)
    return table.but(moment=moment, heroes=tuple(map(_with_secret_targets, table.heroes)))


def as_secret_as(table: Table, prepared: PreparedMoment) -> PreparedMoment:
    """What is prepared while the table's targets are hidden stays secret afterwards."""
    return prepared.but(secret=True) if table.target_hidden else prepared


def _with_prepared_secret(table: Table) -> Table:
    return table.but(
        prepared=tuple(each.but(secret=True) if each.has_target else each for each in table.prepared)
    )


def _with_secret_targets(hero: Hero) -> Hero:
    if hero.performance:
        hero = hero.but(performance=hero.performance.but(secret=True))
    if hero.last_result and hero.last_performance:
        hero = hero.but(last_result=hero.last_result.but(performance=hero.last_performance.but(secret=True)))
    return hero


def keeping_secrets(now: Table, older: Table, since: Sequence[Line] = ()) -> Table:
    """An earlier version of the table, in which whatever has been hidden since is hidden too.

    The lines written `since` tell of what was hidden and then deleted.
    """
    bags = {line.facts.bag: line.private for line in since} | {bag.id: bag.hidden for bag in now.bags}
    counters = {line.facts.counter: line.private for line in since}
    counters |= {each.id: each.hidden for each in now.table_counters}
    prepared = {each.id for each in now.prepared if each.secret}
    table = older.but(
        bags=tuple(bag.but(hidden=True) if bags.get(bag.id) else bag for bag in older.bags),
        table_counters=tuple(
            each.but(hidden=True) if counters.get(each.id) else each for each in older.table_counters
        ),
        prepared=tuple(each.but(secret=True) if each.id in prepared else each for each in older.prepared),
    )
    tokens = {token.id for token in now.custom_tokens if token.hidden} - tokens_in_sight(table)
    table = with_tokens_hidden(following_holders(older, table), tokens)
    was_hidden = now.target_hidden or any(line.kind == actions.HideTarget.kind for line in since)
    if was_hidden:
        table = _with_prepared_secret(table)
    performances = (each for hero in now.heroes for each in hero.performances())
    if was_hidden or targets_are_secret(now) or any(each.secret for each in performances):
        table = with_targets_secret(table).but(target_hidden=now.target_hidden or older.target_hidden)
    return older if table == older else table
