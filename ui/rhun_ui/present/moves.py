"""What a hero can do next in a Performance. Buttons, menus and keys all offer these."""

from collections.abc import Sequence

from rhun_desktop.model.abilities import Ability
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.performance import Drawn
from rhun_desktop.model.words import Outcome
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.performance import flip_gives_seedling, pointless_flip
from rhun_desktop.rules.results import OPPOSITE, suggested_outcome
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import told
from rhun_ui.present.choices import named_uses, saving_abilities
from rhun_ui.present.hero_state import HeroState
from rhun_ui.present.offer import Offer, offer
from rhun_ui.present.outlook import Outlook
from rhun_ui.present.words import NO_MOMENT

CORRECTING = "For an outcome that was declared wrongly. Its Redraws, the tally and the diary follow."
_DRAW_FIRST = Offer(why_not="Draw a token first.")
_LANDING = Offer(why_not="The tokens are still landing.")


def chosen(state: HeroState) -> Drawn | None:
    now = state.hero.performance
    return now.drawn[state.slot] if now and state.slot is not None else None


def draw_text(state: HeroState) -> str:
    return f"Draw {state.to_draw}" if state.to_draw else "Draw"


def draw(state: HeroState) -> Offer:
    if state.to_draw:
        return Offer((*state.beginning, a.Draw(hero=state.hero.id, count=state.to_draw)))
    if state.hero.undrawn():
        return Offer(why_not="The tokens asked for are out. Draw one more is under “…”.")
    return Offer(why_not="The bag is empty.")


def draw_one(state: HeroState) -> Offer:
    about = f"Draw one token. {told(say.TOKENS_RETURN)}"
    return offer(state.table, *state.beginning, a.Draw(hero=state.hero.id), about=about)


def redraw(state: HeroState) -> Offer:
    action = a.Redraw(hero=state.hero.id, slot=state.slot)
    if drawn := chosen(state):
        name = state.ruleset.tokens[drawn.token].name
        return offer(state.table, action, about=f"Redraw {name}. {told(say.REDRAW)}")
    if state.hero.real_bag:
        about = "Spend a Redraw without recording the tokens."
        return offer(state.table, *state.beginning, action, about=about)
    return _DRAW_FIRST


def needs_replacement(state: HeroState) -> bool:
    """Whether a Redraw must first be told which token came out of the real bag."""
    return state.hero.real_bag and state.slot is not None


def flip_costs_seedling(state: HeroState) -> bool:
    drawn = chosen(state)
    if not drawn or state.landing:
        return False
    return flip_gives_seedling(state.ruleset.tokens[drawn.token].corrupts, drawn)


def flip(state: HeroState) -> Offer:
    if not (drawn := chosen(state)):
        return _DRAW_FIRST
    if state.landing:
        return _LANDING
    token = state.ruleset.tokens[drawn.token]
    if why_not := pointless_flip(token):
        return Offer(why_not=why_not)
    action = a.Flip(hero=state.hero.id, slot=state.slot)
    return offer(state.table, action, about=f"Turn {token.name} over in play.")


def spend(state: HeroState) -> Offer:
    if not (drawn := chosen(state)):
        return _DRAW_FIRST
    if state.landing:
        return _LANDING
    about = f"Spend {state.ruleset.tokens[drawn.token].name}. {told(say.SPENT_WHILE_DRAWN)}"
    return offer(state.table, a.Spend(hero=state.hero.id, token=drawn.token, slot=state.slot), about=about)


def using(state: HeroState, ability: Ability, pay: Sequence[str] = ()) -> tuple[a.Action, ...]:
    """One with a bonus first opens the planned Performance, so that the bonus is not wasted."""
    begin = state.beginning if ability.bonus else ()
    return (*begin, a.UseAbility(hero=state.hero.id, ability=ability.id, pay=tuple(pay) or None))


def declare(state: HeroState, outcome: Outcome) -> Offer:
    """The outcome that the total suggests is the primary one."""
    hero = state.hero
    now = hero.performance
    likely = None
    if now and now.drawn and not state.landing and not state.to_draw and not saving_abilities(state):
        likely = suggested_outcome(hero, state.ruleset.tokens)
    # A real bag's draw need not be recorded, so there may be no Performance open yet.
    begin = state.beginning if hero.real_bag and outcome != "cancelled" else ()
    finish = a.FinishPerformance(hero=hero.id, outcome=outcome)
    return offer(state.table, *begin, finish, about=_about(state, outcome), primary=outcome == likely)


def record(state: HeroState, outcome: Outcome, redraws: int) -> Offer:
    """A whole Performance with a real bag, told afterwards."""
    action = a.RecordPerformance(hero=state.hero.id, outcome=outcome, stage=state.plan.stage, redraws=redraws)
    return Offer((action,), _about(state, outcome))


def correction_text(outcome: Outcome) -> str:
    return f"Make it a {outcome}"


def correction(hero: Hero) -> a.CorrectOutcome | None:
    """The action that turns the hero's last result round."""
    outcome = OPPOSITE.get(hero.last_result.outcome) if hero.last_result else None
    return a.CorrectOutcome(hero=hero.id, outcome=outcome) if outcome else None


def _about(state: HeroState, outcome: Outcome) -> str:
    if outcome == "success":
        return told(say.TOKENS_RETURN)
    if outcome == "cancelled":
        return told(say.CANCELLING)
    stage = state.plan.stage
    return told(say.failure_award(state.ruleset, stage)) if stage else NO_MOMENT


def next_step(state: HeroState, odds: Outlook | None = None) -> str:
    """`odds` are told here while tokens lie where their chart would be."""
    hero = state.hero
    if odds and state.to_draw and not state.redraw_chances:
        return ("" if hero.performance else "Next: ") + " ".join(odds.words)
    if abilities := saving_abilities(state):
        return f"{named_uses(abilities)} would reach the target"
    if any(state.redraw_chances.values()) and not state.redraw_helps:
        return "No Redraw would raise your chance"
    if any(state.redraw_chances.values()):
        return "On each token: your chance if you redraw it"
    if state.redraw_chances:
        return "No single Redraw can reach the target"
    if hero.performance and hero.performance.drawn:
        return "Choose a token to change it, or declare the result"
    return "Draw from your real bag and record it here" if hero.real_bag else ""
