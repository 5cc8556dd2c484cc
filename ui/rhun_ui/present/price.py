"""The price of passing time, in words."""

from rhun_desktop.model.grammar import counted, listed
from rhun_desktop.model.table import Table
from rhun_desktop.rules.clock import links_of
from rhun_desktop.rules.foresight import InQuestion, Price


def price_text(table: Table, price: Price) -> str:
    now = ["end the Moment"] if price.ends_moment else []
    now += _in_question(table, price.at_once)
    later = _in_question(table, price.at_major_times)
    if price.links:
        later.append(f"end {links_of([hero for hero in table.heroes if hero.id in price.links])}")
    sentences = [f"This would {listed(now)}."] if now else []
    if price.major_times:
        brings = f"{'It' if now else 'This'} would bring {counted(price.major_times, 'Major Time')}"
        if price.already_due:
            brings += f" beside the {price.already_due} already due"
        sentences.append(f"{brings}, which would {listed(later)}." if later else f"{brings}.")
    elif later:
        sentences.append(f"The {counted(price.already_due, 'Major Time')} already due would {listed(later)}.")
    if not price.at_once and not price.at_major_times:
        sentences.append("No Reserve would be in question.")
    return " ".join(sentences)


def _in_question(table: Table, counts: InQuestion) -> list[str]:
    by_hero = {}
    for hero in table.heroes:
        own = [
            f"{count} {table.tokens[token].name}" for (who, token), count in counts.items() if who == hero.id
        ]
        if own:
            by_hero[hero.id] = f"{hero.name}’s {listed(own)}" if not table.own_hero else listed(own)
    return [f"put in question {'; '.join(by_hero.values())}"] if by_hero else []
