"""Everything that the core hands to players, for tests that look for a secret in it."""

from rhun_desktop.sharing.exports import hero_alone, rules_alone
from rhun_desktop.sharing.view import players_view
from rhun_desktop.storage.writing import encode
from rhun_desktop.text.diary import Selection
from rhun_desktop.text.recap import recap


def ways_out(document):
    """By name, the text of each. Prints and the player screen are made from the "view"."""
    view = players_view(document.table, document.journal)
    files = {"view": encode(*view[:2]), "rules": encode(rules_alone(view))}
    files |= {f"hero {hero.id}": encode(*hero_alone(document.copy(), hero.id)) for hero in view.table.heroes}
    texts = {name: data.decode() for name, data in files.items()}
    texts["story"] = recap(*view[:2], Selection(bookkeeping=False))
    texts["bookkeeping"] = recap(*view[:2], Selection())
    return texts


def leaks(document, secret):
    return [name for name, text in ways_out(document).items() if secret.lower() in text.lower()]
