"""A hero leaves as a table of one, and rules as a table of none. Both are cut from the players' view."""

from collections.abc import Collection

from rhun_desktop.model.custom import CustomToken
from rhun_desktop.model.ids import id_from
from rhun_desktop.model.journal import Journal
from rhun_desktop.model.line import Line
from rhun_desktop.model.stamps import Copy, completed, with_digests_of
from rhun_desktop.model.table import Table
from rhun_desktop.rules.draft import hero_at
from rhun_desktop.rules.house import without_stale_names
from rhun_desktop.rules.sheets import leaving, with_portrait_cropped
from rhun_desktop.sharing.view import PlayersView, own_sheet, players_view


def hero_alone(copy: Copy, hero_id: str, left_out: Collection[str] = ()) -> Copy:
    """A guest's file: that hero, no longer away, with their lines but for the notes that are `left_out`."""
    whole = copy.table
    view = players_view(whole, copy.journal)
    table = view.table
    hero = own_sheet(whole, hero_at(whole, hero_id), copy.journal.withdrawn())  # with its unknown keys
    hero = with_portrait_cropped(hero)
    # A player's own file goes on remembering the table that it came from.
    goes_home = table.role != "keeper" and hero.left_as and not hero.left_as.returned
    if not goes_home:
        lasting = (line.id for line in reversed(view.journal.lines) if line.mark != "note")
        hero = leaving(hero, next(lasting, ""))
    named = hero.tokens_named()
    # A plain token that the hero has no use for may be a foe's.
    useful = (
        each for each in table.custom_tokens if each.reserve or each.id in table.ruleset.potential_kinds
    )
    wanted = named | {each.id for each in useful if not each.hidden}
    alone = _rules(table, [each for each in table.custom_tokens if each.id in wanted]).but(
        id=id_from(f"{table.id} {hero.id}"),
        exported_from=table.exported_from if goes_home else table.id,
        role="guest",
        clock=table.clock,
        heroes=(hero.but(away=False),),
        suggestions=tuple(each for each in table.suggestions if each.hero == hero.id),
    )
    lines = (line for line in view.journal if hero.id in line.heroes and line.id not in left_out)
    alone = alone.checked()
    return Copy(
        alone,
        Journal(lines),
        with_digests_of(alone, completed(copy).stamps.only(lambda part: part == hero.id)),
    )


def notes_about(view: PlayersView, hero_ids: Collection[str]) -> list[Line]:
    return [line for line in view.journal if line.mark == "note" and set(line.heroes) & set(hero_ids)]


def rules_alone(view: PlayersView) -> Table:
    return _rules(view.table, [each for each in view.table.custom_tokens if not each.hidden])


def _rules(table: Table, tokens: list[CustomToken]) -> Table:
    return Table(
        id=id_from(f"{table.id} rules"),
        heroes=(),
        house_rules=without_stale_names(table.house_rules, table.custom_tokens, tokens),
        custom_tokens=tuple(each.but(hidden=False) for each in tokens),
        custom_counters=table.custom_counters,
        custom_pathways=table.custom_pathways,
    ).but(exported_from=table.id)
