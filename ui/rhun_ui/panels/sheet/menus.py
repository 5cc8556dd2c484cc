"""What can be done for one hero, as menus. The hero's view, the table's cards and the menu bar share them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rhun_desktop.model import limits
from rhun_desktop.model.grammar import clipped, signed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.tokens import Token
from rhun_desktop.model.words import STAGES
from rhun_desktop.rules import actions as a
from rhun_desktop.rules.reserve import fatigue_cost, gain_cost
from rhun_desktop.text import statements as say
from rhun_desktop.text.statements import AWARD_REASONS, told
from rhun_ui.control.controller import Controller
from rhun_ui.control.offers import offer_item
from rhun_ui.present.choices import gain_worths
from rhun_ui.present.moves import CORRECTING, correction
from rhun_ui.widgets.controls import Menu
from rhun_ui.widgets.token_button import token_icon

PLANNING = "The best chance that each amount of Fatigue can buy for this draw."
LINK_RULE = told(say.LINK_OPENS, say.LINK_ENDS)
REDRAW_RULE = f"{told(say.REDRAW, say.REDRAW_CAP)} Click a pip to correct it."
FLIP_COST = "Flip in play · gain Wither Seedling"


def fill_redraw_awards(menu: Menu, controller: Controller, hero: Hero) -> None:
    menu.section("A Redraw for" if hero.redraw_room else "A Redraw (lost: at Conviction)")
    for trait in sorted(hero.traits, key=lambda trait: not trait.redraw):
        offer_item(menu, controller, f"Being {trait.name}", a.AwardRedraw(hero=hero.id, trait=trait.id))
    motivations = [text for text in hero.motivations.__dict__.values() if text]
    for text in motivations:
        reason = clipped(f"following “{text}”", limits.MOTIVATION)
        award = a.AwardRedraw(hero=hero.id, reason=reason)
        offer_item(menu, controller, f"Following “{clipped(text, 46)}”", award, about=text)
    for reason in (each for each in AWARD_REASONS if not (motivations and each == say.FOR_A_MOTIVATION)):
        offer_item(
            menu, controller, reason[0].upper() + reason[1:], a.AwardRedraw(hero=hero.id, reason=reason)
        )


def fill_awards(menu: Menu, controller: Controller, hero: Hero) -> None:
    fill_redraw_awards(menu, controller, hero)
    menu.section("Free of Fatigue")
    offer_item(menu, controller, "A Link", a.AwardLink(hero=hero.id), about=LINK_RULE)
    for token in controller.table.ruleset.reserve:
        offer_item(
            menu, controller, token.name, a.AwardReserve(hero=hero.id, token=token.id), icon=token_icon(token)
        )


def open_plan(parent: QWidget | None, controller: Controller, hero: Hero) -> None:
    from rhun_ui.panels.draw.plan_dialog import PlanDialog

    PlanDialog(parent, controller, hero).open()


def fill_gains(menu: Menu, controller: Controller, hero: Hero) -> None:
    from rhun_ui.panels.sheet.dialogs import PrepareDialog

    menu.section(f"{controller.table.potential(hero)} Potential left")
    worths = gain_worths(controller.state_of(hero))
    for token in controller.table.ruleset.reserve:
        text = f"{token.name} · {gain_cost(controller.table.ruleset, hero, token)} Fatigue"
        if token.id in worths and worths[token.id].after != worths[token.id].before:
            text += f" · {worths[token.id].text}"
        gain = a.Gain(hero=hero.id, token=token.id)
        offer_item(menu, controller, text, gain, about=token.use, icon=token_icon(token))
    menu.addSeparator()
    link = f"A Link · {fatigue_cost(controller.table.ruleset, hero, 'threads')} Fatigue"
    offer_item(menu, controller, link, a.EstablishLink(hero=hero.id), about=LINK_RULE)
    window = menu.parentWidget()
    menu.item("A preparation…", lambda: PrepareDialog(window, controller, hero).open())
    if controller.shows_odds:
        menu.item("Plan…", lambda: open_plan(window, controller, hero), PLANNING)


def fill_spends(menu: Menu, controller: Controller, hero: Hero) -> None:
    held = [token for token in controller.table.ruleset.reserve if hero.holds(token.id)]
    menu.section("Reserve" if held else "No Reserve to spend")
    for token in held:
        text = f"{token.name} · {hero.holds(token.id)} held"
        offer_item(menu, controller, text, a.Spend(hero=hero.id, token=token.id), icon=token_icon(token))


def fill_records(menu: Menu, controller: Controller, hero: Hero) -> None:
    """A Performance with a real bag, told in one click."""
    for redraws, title, failed, succeeded in (
        (0, "Without a Redraw", "Failed", "Succeeded"),
        (1, "Spent a Redraw", "Spent a Redraw, failed", "Spent a Redraw, succeeded"),
    ):
        record = partial(a.RecordPerformance, hero=hero.id, redraws=redraws)
        menu.section(title)
        for stage in STAGES:
            about = told(say.failure_award(controller.table.ruleset, stage))
            failure = record(outcome="failure", stage=stage)
            offer_item(menu, controller, f"{failed} in {stage.title()}", failure, about=about)
        offer_item(menu, controller, f"{failed} outside a Moment", record(outcome="failure"))
        offer_item(menu, controller, succeeded, record(outcome="success"))


def fill_correction(menu: Menu, controller: Controller, hero: Hero) -> None:
    if action := correction(hero):
        offer_item(
            menu, controller, f"Correct the last result to a {action.outcome}", action, about=CORRECTING
        )


def fill_link(menu: Menu, controller: Controller, hero: Hero) -> None:
    offer_item(menu, controller, "End the Link by hand", a.EditHero(hero=hero.id, link=False))


def fill_token(menu: Menu, controller: Controller, hero: Hero, token: Token, from_bag: bool = False) -> None:
    if not token.reserve:
        fill_gains(menu, controller, hero)
        return
    menu.section(token.name)
    offer_item(menu, controller, "Spend", a.Spend(hero=hero.id, token=token.id, from_bag=from_bag))
    for capability in token.capabilities or (None,):
        basis = f" with {controller.table.ruleset.name_of(capability)}" if capability else ""
        text = f"Gain{basis} · {fatigue_cost(controller.table.ruleset, hero, capability)} Fatigue"
        offer_item(menu, controller, text, a.Gain(hero=hero.id, token=token.id, capability=capability))
    offer_item(menu, controller, "Award, free of Fatigue", a.AwardReserve(hero=hero.id, token=token.id))
    if hero.holds(token.id):
        window = menu.parentWidget()
        menu.item(
            "Where it came from…",
            lambda: _note_source(window, controller, hero, token),
            hero.reserve_notes.get(token.id, ""),
        )
    if token.corrupts:
        offer_item(menu, controller, FLIP_COST, a.Flip(hero=hero.id, token=token.id))


def _note_source(window: QWidget | None, controller: Controller, hero: Hero, token: Token) -> None:
    from rhun_ui.panels.sheet.dialogs import ReserveNoteDialog

    ReserveNoteDialog(window, controller, hero, token).open()


def fill_bonus(menu: Menu, controller: Controller, hero: Hero) -> None:
    begin = controller.plans.of(hero).beginning(hero)
    for amount in (1, 2, 3, 4, 5, -1, -2, -3):
        offer_item(
            menu, controller, f"{signed(amount)} Versatility", *begin, a.AddBonus(hero=hero.id, amount=amount)
        )
    if hero.performance and hero.performance.bonus:
        offer_item(menu, controller, "No bonus", a.AddBonus(hero=hero.id, amount=-hero.performance.bonus))
