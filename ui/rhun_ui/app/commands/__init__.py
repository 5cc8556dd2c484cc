"""Every command of the menu bar, a file for each menu."""

from functools import partial

from rhun_ui.app.commands.edit import EditCommands
from rhun_ui.app.commands.file import FileCommands
from rhun_ui.app.commands.help import HelpCommands
from rhun_ui.app.commands.hero import HeroCommands
from rhun_ui.app.commands.table import TableCommands
from rhun_ui.app.commands.time import TimeCommands
from rhun_ui.app.commands.view import ViewCommands
from rhun_ui.app.files import Files
from rhun_ui.app.look import Look
from rhun_ui.app.menu_bar import MenuBar
from rhun_ui.app.screens import Screens
from rhun_ui.app.side_windows import SideWindows


def fill_menus(bar: MenuBar, screens: Screens, files: Files, side: SideWindows, look: Look) -> None:
    parts = (bar, screens, files, side, look)
    edit, time, table = EditCommands(*parts), TimeCommands(*parts), TableCommands(*parts)
    bar.commanded.connect(edit.collect_typing)
    screens.search_wanted.connect(edit.search)
    bar.left.connect(partial(time.foresee, None))
    by_menu = {
        "File": FileCommands(*parts).items(),
        "Edit": edit.items(),
        "Hero": HeroCommands(*parts).items(),
        "Time": time.items(),
        "Table": table.items(),
        "View": ViewCommands(*parts).items(),
        "Help": HelpCommands(*parts).items(),
    }
    bar.fill(by_menu, table.unlisted())
