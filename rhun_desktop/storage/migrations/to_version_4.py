"""Links by id what version 3 found by name or by likeness.

The reader fills in the role and the other ids, as it does for any file that leaves them out.
"""

from collections import defaultdict
from itertools import count

from rhun_desktop.storage.migrations import plain
from rhun_desktop.storage.migrations.plain import Group, facts, flag, group, groups, kind, text, whole, word

_NEW_NAMES = {
    "table": "id from exported_from role pictures questions stamps",
    "hero": "milestones player",
    "trait": "id",
    "ability": "id",
    "item": "id",
    "performance": "moment abilities drawn_from",
    "result": "line moment day",
    "moment": "id",
    "moment result": "line day",
    "bag": "past",
    "counter": "id",
    "prepared": "id secret foes portrait full_size played",
    "page": "id aliases folder full_size front_matter imported shown_as",
    "line": "strikes",
    "facts": "moment_id counter capability training award",
}


def upgrade(table: Group) -> None:
    plain.set_aside(table, _NEW_NAMES, "_v3")
    lines = groups(table.get("journal"))
    plain.give_ids(lines)
    standing = plain.standing(lines)
    _make_notebook_a_page(table)
    _link_prepared(table, was_hidden=any(kind(line) == "hide_target" for line in lines))
    open_at = _link_moments(standing)
    moment = group(table.get("moment"))
    if moment:
        moment["id"] = (open_at[-1] if open_at else "") or plain.digest(text(moment.get("name")))
    by_hero = defaultdict(list)
    for line, open_then in zip(standing, open_at, strict=True):
        for hero_id in plain.about(line):
            by_hero[hero_id].append((line, open_then))
    for hero in groups(table.get("heroes")):
        own = by_hero[plain.hero_id(hero)]
        _count_uses(hero)
        _link_performance(hero, own, moment.get("id", ""))
        _link_results(hero, [line for line, _ in own if plain.is_result(line)], moment)


def _make_notebook_a_page(table: Group) -> None:
    written = table.pop("notebook", "")
    if written != "" and isinstance(pages := table.setdefault("pages", []), list):
        taken = {text(page.get("title")).casefold() for page in groups(pages)}
        titles = (f"Notes ({number})" if number > 1 else "Notes" for number in count(1))
        title = next(title for title in titles if title.casefold() not in taken)
        pages.insert(0, {"id": plain.digest("notes"), "title": title, "text": written})


def _link_prepared(table: Group, was_hidden: bool) -> None:
    """Nothing tells which were prepared while targets were hidden, so any may have been."""
    moment = group(table.get("moment"))
    running = text(moment.get("prepared")).casefold()
    for prepared in groups(table.get("prepared")):
        if running and text(prepared.get("name")).casefold() == running:
            moment["prepared"] = prepared["id"] = plain.digest(running)
        has_target = any(
            group(each).get("target") is not None for each in group(prepared.get("terms")).values()
        )
        if has_target and (was_hidden or flag(table.get("target_hidden"))):
            prepared["secret"] = True


def _count_uses(hero: Group) -> None:
    """`used` had the last word over `uses_spent`."""
    for ability in groups(hero.get("abilities")):
        if "used" in ability:
            uses = whole(ability.get("uses"), 1)
            if flag(ability.pop("used")):
                ability["uses_spent"] = max(uses, whole(ability.get("uses_spent")))
            elif whole(ability.get("uses_spent")) >= uses:
                ability["uses_spent"] = 0


def _link_moments(lines: list[Group]) -> list[str]:
    """Gives each Moment's lines its id. Returns, line by line, the id of the one that is open after it."""
    open_at: list[str] = []
    ids: dict[str, str] = {}  # by line
    now, scene = "", (0, "")
    for line in lines:
        known = facts(line)
        is_aside = flag(line.get("aside"))
        ends = not is_aside and (kind(line) == "end_moment" or known.get("tally") is not None)
        if now and plain.when(line) != scene and kind(line) != "set_clock":
            now = ""
        scene = plain.when(line)
        if line.get("changes"):
            if text(line["changes"]) in ids:
                plain.add_facts(line, moment_id=ids[text(line["changes"])])
        elif ends or (kind(line) == "set_moment" and not is_aside) or known.get("moment") is not None:
            ids[text(line["id"])] = now = now or plain.digest(f"Moment {text(line['id'])}")
            plain.add_facts(line, moment_id=now)
            now = "" if ends else now
        elif now and plain.is_result(line):
            ids[text(line["id"])] = now if known.get("stage") else ""
            plain.add_facts(line, moment_id=ids[text(line["id"])])
        open_at.append(now)
    return open_at


def _link_performance(hero: Group, own: list[tuple[Group, str]], open_moment: str) -> None:
    """To the Moment in which it began, and to the abilities that have been used in it."""
    performance = group(hero.get("performance"))
    performance["moment"] = open_moment
    used = set()
    for line, open_then in reversed(own if hero.get("performance") else ()):
        used.add(text(facts(line).get("ability")).casefold())
        if kind(line) == "begin_performance":
            performance["moment"] = open_then
            for ability in groups(hero.get("abilities")):
                if (name := text(ability.get("name")).casefold()) in used and whole(ability.get("bonus")):
                    ability["id"] = plain.digest(name)
                    performance.setdefault("abilities", []).append(ability["id"])
            break


def _link_results(hero: Group, told: list[Group], moment: Group) -> None:
    """Each to the latest line that tells of such a result. Without one, a made-up id still joins the two."""
    corrected = {text(line["changes"]): facts(line) for line in told if line.get("changes")}
    lines: dict[tuple[str, str], list[Group]] = defaultdict(list)
    for line in told:
        if not line.get("changes"):
            lines[_likeness(facts(line) | corrected.get(text(line["id"]), {}))].append(line)
    hero_id = plain.hero_id(hero)
    counted = [each for each in groups(moment.get("results")) if text(each.get("hero")) == hero_id]
    if last := group(hero.get("last_result")):
        for line in lines[_likeness(last)][-1:]:
            last |= {
                "line": line["id"],
                "day": plain.when(line)[0],
                "moment": facts(line).get("moment_id", ""),
            }
    for number, result in reversed(list(enumerate(counted))):
        alike = lines[_likeness(result)]
        result["line"] = alike[-1]["id"] if alike else plain.digest(f"{hero_id} {number}")
        if alike:
            result["day"] = plain.when(alike.pop())[0]
    if last and counted and _likeness(last) == _likeness(counted[-1]):
        last |= {"line": counted[-1]["line"], "moment": moment["id"]}


def _likeness(result: Group) -> tuple[str, str]:
    return word(result.get("stage")), word(result.get("outcome"))
