"""About, and the notices that a download carries."""

import platform

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QWidget

from rhun_desktop import __version__
from rhun_desktop.model.grammar import listed
from rhun_resources import NOTICES
from rhun_ui.app.help import Reading
from rhun_ui.art.fonts import carried
from rhun_ui.widgets.dialog import Dialog, message
from rhun_ui.widgets.layout import column


def about(parent: QWidget) -> Dialog:
    text = (
        f"Rhun Desktop {__version__} is an unofficial companion for the Rhun tabletop RPG. It follows two "
        "excerpts of the rulebook and marks its own rulings as such. It never uses the network.\n\n"
        f"It is built on Qt and PySide {qVersion()}, copyright The Qt Company Ltd and others, under the GNU "
        f"Lesser General Public License 3. It also uses Python {platform.python_version()} (PSF License), "
        "and free libraries such as pydantic, Pillow and markdown-it-py."
    )
    if fonts := carried():
        text += f" It is set in {listed(fonts)} (SIL Open Font License)."
    dialog = message(parent, "About Rhun Desktop", text)
    if NOTICES.is_file():
        dialog.add_aside("All parts and licences", lambda: _notices(dialog).open())
    return dialog


def _notices(parent: QWidget) -> Dialog:
    dialog = Dialog(parent, "Parts and licences", 780, 600)
    text = Reading("Parts and licences")
    text.setPlainText(NOTICES.read_text(encoding="utf-8"))
    dialog.set_body(column(text), scrolls=False)
    dialog.add_cancel("Close")
    return dialog
