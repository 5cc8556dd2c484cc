"""What a draw shows, worked out once for the hero's view, a card and the player screen."""

from typing import NamedTuple

from rhun_desktop.model.grammar import counted, signed
from rhun_desktop.model.keeper import KeeperBag
from rhun_desktop.model.performance import Drawn, Performance, Result
from rhun_desktop.model.ruleset import Ruleset
from rhun_desktop.text.tokens import token_facts
from rhun_ui.art.palettes import DARK
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.outlook import percent
from rhun_ui.present.token import ShownToken


class Standing(NamedTuple):
    """A draw in a few words. Its colour suits the felt in both themes."""

    total: str
    title: str
    detail: str
    colour: str
    outcome: str = ""

    @property
    def spoken(self) -> str:
        return ", ".join(filter(None, (f"{self.total} {self.title}".strip(), self.detail)))


class ShownDraw(NamedTuple):
    tokens: tuple[ShownToken, ...]
    places: int  # for the tokens that are out and those still to come
    standing: Standing
    spoken: str
    playable: bool


def shown_draw(state: HeroState, label: str, brief: bool = False, playable: bool = True) -> ShownDraw:
    """A screen reader hears `label` before the total. Only a `playable` draw has a chosen token."""
    hero = state.hero
    is_over = bool(hero.fresh_result and not hero.performance)
    performance = hero.last_performance if is_over else state.seen.performance
    tokens = [_token(state.ruleset, performance, each) for each in performance.drawn] if performance else []
    playable = playable and not is_over
    if playable and not state.landing:
        tokens = [_with_choice(state, slot, token) for slot, token in enumerate(tokens)]
    out = len(hero.performance.drawn) if hero.performance else 0
    places = 0 if is_over else out + state.to_draw
    spoken = f"{label}: {standing(state).spoken}"
    return ShownDraw(tuple(tokens), places, standing(state, brief), spoken, playable)


def foe_draw(bag: KeeperBag, ruleset: Ruleset, for_major_time: bool = False) -> ShownDraw:
    """What is drawn from one of the WorldKeeper's bags. The Major Time's draw has no total."""
    drawn = [ruleset.tokens[each] for each in (bag.fresh_draws() if for_major_time else bag.drawn)]
    tokens = tuple(
        ShownToken(
            token,
            worth=None if for_major_time else token.versatility(bag.pathway),
            caption=token.name,
            state="drawn",
            facts=token_facts(ruleset, token),
        )
        for token in drawn
    )
    total = "" if for_major_time else str(bag.total(ruleset.tokens))
    title = ruleset.name_of(bag.pathway) if bag.pathway else "in all"
    standing = Standing(total, title if total else "", "", DARK.gold)
    return ShownDraw(tokens, 0, standing, f"{bag.name}: {standing.spoken}", playable=False)


def standing(state: HeroState, brief: bool = False) -> Standing:
    """The `brief` one stands beside the tokens, which need no counting there."""
    hero, tokens = state.seen, state.ruleset.tokens
    now, target = hero.performance, state.plan.target
    if hero.fresh_result and not now:
        return _ended(hero.fresh_result, brief)
    if hero.bonus and not hero.has_total:
        return Standing(signed(hero.bonus), "bonus", "" if brief else "on top of the real draw", DARK.gold)
    title = "Versatility"
    if target:
        title = f"of {target}" if brief else f"of {target} Versatility"
    if not now or not hero.has_total:
        return Standing("0", title, "", DARK.muted)
    reached = target and not hero.shortfall(tokens)
    details = [
        f"{hero.versatility(tokens) - hero.bonus} drawn" if now.drawn and hero.bonus and not brief else "",
        f"from {counted(len(now.drawn), 'token')}" if now.drawn and not hero.bonus and not brief else "",
        f"{signed(hero.bonus)} bonus" if hero.bonus else "",
        "target reached" if reached and not brief else "",
    ]
    colour = DARK.good if reached else DARK.gold
    return Standing(str(hero.versatility(tokens)), title, ", ".join(filter(None, details)), colour)


def doing(state: HeroState) -> str:
    """The open Performance's Pathway and stage."""
    pathway = state.ruleset.name_of(state.plan.pathway)
    return f"{pathway}, {state.plan.stage.title()}" if state.plan.stage else pathway


def _ended(result: Result, brief: bool) -> Standing:
    detail = f"in {result.stage.title()}" if result.stage else ""
    if result.earned:
        detail = f"+{counted(result.earned, 'Redraw')}"
    elif result.outcome == "failure" and not result.stage:
        detail = "no Moment" if brief else "no Moment, so no Redraws"
    total = "" if result.total is None else str(result.total)
    colour = DARK.good if result.outcome == "success" else DARK.alert
    return Standing(total, result.outcome.title(), detail, colour, result.outcome)


def _token(ruleset: Ruleset, performance: Performance, drawn: Drawn) -> ShownToken:
    token = ruleset.tokens[drawn.token]
    worth = token.versatility(performance.pathway, drawn.face)
    name = token.side_name(drawn.face)
    shown = ShownToken(token, drawn.face, worth, caption=name, facts=token_facts(ruleset, token))
    if drawn.spent:
        return shown._replace(state="spent", tag="Spent", faded=True)
    return shown._replace(state="from a Redraw", tag="Redrawn") if drawn.replacement else shown


def _with_choice(state: HeroState, slot: int, token: ShownToken) -> ShownToken:
    token = token._replace(selected=slot == state.slot)
    chances = state.redraw_chances
    if slot not in chances or not any(chances.values()):
        return token
    chance = percent(chances[slot])
    said = f"{chance} to reach the target if redrawn"
    if slot == state.best_slot and state.redraw_helps:
        return token._replace(state=f"{said}, the best choice", tag=f"Best {chance}", tag_stressed=True)
    return token._replace(state=said, tag=chance)
