"""The players' view. It is built from a list of what may go, so whatever is added later stays behind."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rhun_desktop.model.hero import Hero
from rhun_desktop.model.journal import RETRACED, Journal, Withdrawn
from rhun_desktop.model.keeper import KeeperBag, Moment, TableCounter
from rhun_desktop.model.line import NO_FACTS, Facts, Line
from rhun_desktop.model.performance import Performance
from rhun_desktop.model.table import Table
from rhun_desktop.model.unknown import without_unknown_keys
from rhun_desktop.rules.actions import SetMoment
from rhun_desktop.rules.engine import ACTIONS
from rhun_desktop.rules.hiding import tokens_in_sight
from rhun_desktop.rules.house import without_stale_names
from rhun_desktop.sharing.handouts import Handout, Pointed, ShownPicture, handout

_EMPTY = Table(heroes=())
_OF_THE_TABLE = (
    "id",
    "exported_from",
    "role",
    "name",
    "custom_counters",
    "custom_pathways",
    "clock",
    "supply",
    "suggestions",
    "rest",
    "evenings",
)
_OF_A_MOMENT = ("id", "name", "stage", "draws", "results")
_OF_A_BAG = ("id", "name", "tokens", "drawn", "major_time", "past_draws", "pathway", "past")
_OF_A_COUNTER = ("id", "name", "count")
_OF_THE_FACTS = (
    "pathway",
    "stage",
    "tokens",
    "faces",
    "total",
    "outcome",
    "purpose",
    "promised",
    "seedlings",
    "earned",
    "spent",
    "ability",
    "moment",
    "moment_id",
    "tally",
    "capability",
    "training",
)
# A line without a kind is from the first release, or was typed into the file.
_KINDS = {"", *(kind for kind, action in ACTIONS.items() if action.tells != "set-up")}


class PlayersView(NamedTuple):
    table: Table
    journal: Journal
    backdrop: ShownPicture  # of the running Moment
    handout: Handout | None


def players_view(table: Table, journal: Journal | None = None, pointed: Pointed | None = None) -> PlayersView:
    """What the players may know. Without a `journal`, the view's is empty."""
    running = table.running
    journal = journal or Journal()
    withdrawn = journal.withdrawn()
    return PlayersView(
        without_unknown_keys(_table(table, withdrawn)),
        Journal(_lines(table, journal, withdrawn)),
        ShownPicture(running.portrait, running.full_size) if running else ShownPicture(),
        handout(table, pointed) if pointed else None,
    )


def _table(table: Table, withdrawn: Withdrawn) -> Table:
    tokens = table.custom_tokens
    rules = table.house_rules
    if any(token.hidden for token in tokens):
        in_sight = tokens_in_sight(table)
        tokens = tuple(token for token in tokens if not token.hidden or token.id in in_sight)
        rules = without_stale_names(rules, table.custom_tokens, tokens)
    return _EMPTY.but(
        **_picked(table, _OF_THE_TABLE),
        house_rules=rules,
        custom_tokens=tokens,
        heroes=tuple(own_sheet(table, hero, withdrawn) for hero in table.heroes),
        moment=table.moment and _moment(table.moment, table.target_hidden),
        bags=tuple(KeeperBag(**_picked(bag, _OF_A_BAG)) for bag in table.bags if not bag.hidden),
        table_counters=tuple(
            TableCounter(**_picked(each, _OF_A_COUNTER)) for each in table.table_counters if not each.hidden
        ),
    )


def _moment(moment: Moment, hidden: bool) -> Moment:
    return Moment(**_picked(moment, _OF_A_MOMENT), target=None if hidden or moment.secret else moment.target)


def own_sheet(table: Table, hero: Hero, withdrawn: Withdrawn) -> Hero:
    """The whole sheet is the player's own, but for a secret target and a result that was left out."""
    if hero.last_result and hero.last_result.line in withdrawn.struck:
        hero = hero.but(last_result=None)
    if not any(table.target_hidden or each.secret for each in hero.performances()):
        return hero
    result = hero.last_result
    return hero.but(
        performance=_performance(table, hero.performance),
        last_result=result and result.but(performance=_performance(table, result.performance)),
    )


def _performance(table: Table, performance: Performance | None) -> Performance | None:
    if performance and (table.target_hidden or performance.secret):
        return performance.but(target=None, secret=False)
    return performance


def _lines(table: Table, journal: Journal, withdrawn: Withdrawn) -> Iterator[Line]:
    hidden_now = {bag.id for bag in table.bags if bag.hidden}
    # Hiding a bag hides its earlier lines too, whatever becomes of the bag, unless that step is undone.
    hidden_until = {
        line.facts.bag: place
        for place, line in enumerate(journal)
        if line.private and line.facts.bag and line.gesture not in withdrawn.gestures
    }
    # A Moment's name is also in the facts of its results, and goes with the line that gave it.
    nameless = {
        line.facts.moment_id or "?"
        for line in journal
        if line.kind == SetMoment.kind and line.id in withdrawn.struck
    }
    for place, line in enumerate(journal):
        bag = line.facts.bag
        if bag and (bag in hidden_now or place < hidden_until.get(bag, 0)):
            continue
        is_public = (line.mark == "note" or line.kind in _KINDS) and not line.private and not line.setup
        if is_public and line.mark not in RETRACED and not withdrawn.has(line):
            is_nameless = line.facts.moment_id in nameless
            yield _line(line.but(facts=line.facts.but(moment="")) if is_nameless else line)


def _line(line: Line) -> Line:
    return Line(
        id=line.id,
        day=line.day,
        scene=line.scene,
        heroes=line.heroes,
        mark=line.mark,
        text=line.text,
        at=line.at,
        kind=line.kind,
        facts=NO_FACTS if line.facts is NO_FACTS else Facts(**_picked(line.facts, _OF_THE_FACTS)),
        aside=line.aside,
        changes=line.changes,
        edited=line.edited,
    )


def _picked(value: object, keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: getattr(value, key) for key in keys}
