"""What the Reserve's rack shows: each token with its Gain, and the one Gain that is best."""

from typing import NamedTuple

from rhun_desktop.rules import actions as a
from rhun_desktop.rules.gains import best_gain
from rhun_desktop.rules.reserve import best_capability, cost_basis
from rhun_desktop.text.tokens import gain_text, token_facts
from rhun_ui.present.choices import gain_worths
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer, as_tried
from rhun_ui.present.token import ShownToken


class Slot(NamedTuple):
    shown: ShownToken
    cost: int
    gain: Offer
    spend: a.Spend
    advice: str  # while it is pointed at


class Rack(NamedTuple):
    slots: tuple[Slot, ...]
    advice: str
    potential: str


def rack(state: HeroState) -> Rack:
    table, ruleset, hero = state.table, state.ruleset, state.hero
    worths = gain_worths(state)
    slots = {}
    for token, option in zip(ruleset.reserve, state.gain_options, strict=True):
        capability = best_capability(hero, token)
        cost, worth = option.fatigue, worths.get(token.id)
        about = f"{gain_text(ruleset, token)} {cost_basis(ruleset, hero, capability)}."
        about = f"{worth.sentence} {about}" if worth else about
        gain = as_tried((a.Gain(hero=hero.id, token=token.id),), option.refused, about)
        source, held = hero.reserve_notes.get(token.id), hero.holds(token.id)
        facts = (*token_facts(ruleset, token), *([f"From: {source}"] if source else []))
        shown = ShownToken(
            token,
            copies=held or None,
            caption=token.name,
            state="" if held else "0 held",
            faded=not held,
            text_size=10.5,
            facts=facts,
        )
        advice = f"{token.name}{f', {worth.text}' if worth else ''} for {cost} Fatigue"
        slots[token.id] = Slot(
            shown,
            cost,
            gain,
            a.Spend(hero=hero.id, token=token.id),
            f"Gain {advice}" + (f" ({gain.brief})" if gain.brief else ""),
        )
    advice = "No single Gain helps this draw" if worths else ""
    if best := best_gain(state.gain_options, {key: each.after - each.before for key, each in worths.items()}):
        slot = slots[best.token]
        slots[best.token] = slot._replace(shown=slot.shown._replace(selected=True, faded=False))
        advice = f"Best Gain: {slot.shown.token.name}, {worths[best.token].text} for {best.fatigue} Fatigue"
    potential = table.potential(hero)
    all_drawn = potential and not hero.undrawn().keys() & ruleset.potential_kinds
    return Rack(
        tuple(slots.values()), advice, f"{potential} Potential{', all drawn' if all_drawn else ' left'}"
    )
