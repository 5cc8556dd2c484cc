"""Expiry is only ever suggested: nothing is lost until someone settles a suggestion."""

from collections.abc import Iterable

from rhun_desktop.model.grammar import listed
from rhun_desktop.model.hero import Hero
from rhun_desktop.model.table import Suggestion, Table
from rhun_desktop.model.words import TRIGGERS, Trigger
from rhun_desktop.rules import actions
from rhun_desktop.rules.draft import Draft
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.rules.reserve import take_token


def suggest(draft: Draft, trigger: Trigger, heroes: Iterable[Hero]) -> None:
    waiting = {(each.hero, each.token): each for each in draft.table.suggestions}
    tokens = draft.table.tokens.values()
    at_risk = [(token, token.expiry) for token in tokens if token.expiry and trigger in token.expiry.triggers]
    for hero in heroes:
        raised = []
        for token, expiry in at_risk:
            spared = expiry.spared_by_spending and hero.spent_chaos and trigger not in expiry.regardless
            held = hero.holds(token.id)
            if spared or not held:
                continue
            earlier = waiting.get((hero.id, token.id))
            in_question = earlier.count if earlier else 0
            count = held if expiry.lose_all else min(held, in_question + 1)
            suggestion = earlier or Suggestion(hero=hero.id, token=token.id, count=count)
            waiting[hero.id, token.id] = suggestion.but(count=count, trigger=trigger)
            raised.append(f"{count} {token.name}")
        if raised:
            draft.say(f"{hero.name} may lose {listed(raised)}.", hero, aside=True)
    draft.change(suggestions=tuple(waiting.values()))


def why(table: Table, suggestion: Suggestion) -> str:
    """What raised the suggestion, with the book's exception."""
    expiry = table.tokens[suggestion.token].expiry
    trigger = suggestion.trigger or (expiry.triggers[0] if expiry else None)
    if not trigger:
        return "May expire"
    if expiry and expiry.exception and trigger not in expiry.regardless:
        return f"{TRIGGERS[trigger]}, {expiry.exception}"
    return TRIGGERS[trigger]


def story_event(draft: Draft, action: actions.StoryEvent) -> None:
    heroes = draft.party(action.heroes)
    some = f" for {listed(hero.name for hero in heroes)}" if heroes != draft.table.present else ""
    draft.say(f"Story event{some}: {TRIGGERS[action.event]}.", *heroes)
    suggest(draft, action.event, heroes)


def settle(draft: Draft, action: actions.Settle) -> None:
    hero = draft.hero(action.hero)
    token = draft.token(action.token)
    waiting = draft.table.suggestions
    suggestion = next((each for each in waiting if each.hero == hero.id and each.token == token.id), None)
    if not suggestion:
        raise Refusal(f"No expiry of {token.name} is waiting for {hero.name}.")
    count = suggestion.count if action.count is None else action.count
    if count > suggestion.count:
        raise Refusal(f"Only {suggestion.count} of {hero.name}’s {token.name} is in question.")
    place = waiting.index(suggestion)
    draft.change(suggestions=waiting[:place] + waiting[place + 1 :])
    if action.choice == "keep" or not count:
        draft.say(f"{hero.name} keeps {suggestion.count} {token.name}.", hero)
        return
    becomes = draft.ruleset.potential_of(token) if action.choice == "return" else None
    for _ in range(count):
        hero = take_token(hero, token, becomes)
    draft.put(hero)
    lost = f"{count} {token.name}"
    fate = f"returns {lost} to {becomes.name}" if becomes else f"removes {lost} from the bag"
    kept = f" and keeps {suggestion.count - count}" if count < suggestion.count else ""
    draft.say(f"{hero.name} {fate}{kept}.", hero)


def shrunk(table: Table) -> tuple[Suggestion, ...]:
    """The suggestions, cut down to what their heroes still hold."""
    kept = []
    for suggestion in table.suggestions:
        hero = table.find(suggestion.hero)
        held = hero.holds(suggestion.token) if hero else 0
        if held:
            kept.append(suggestion if held >= suggestion.count else suggestion.but(count=held))
    return tuple(kept)
