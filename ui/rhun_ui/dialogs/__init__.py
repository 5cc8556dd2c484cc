"""Every dialog and side window. Each is imported when it is first used, which keeps the start quick."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rhun_ui.dialogs.help import RulesReference, ShortcutSheet
    from rhun_ui.dialogs.journal import JournalWindow
    from rhun_ui.dialogs.restore import RestoreDialog
    from rhun_ui.hero.editors import BagDialog, CounterDialog, HeroDialog, PrepareDialog, TraitsDialog
    from rhun_ui.hero.new_hero import NewHeroDialog
    from rhun_ui.printing.dialog import PrintDialog
    from rhun_ui.table.house_rules import HouseRulesDialog
    from rhun_ui.table.import_dialog import ImportDialog
    from rhun_ui.table.player_screen import PlayerScreen
    from rhun_ui.table.rename import RenameDialog
    from rhun_ui.time.dialogs import ClockDialog, PartyDialog
    from rhun_ui.widgets.dialog import RHUN_FILES, choose_to_open, choose_to_save, message
else:
    _MODULES = {
        "dialogs.help": "RulesReference ShortcutSheet",
        "dialogs.journal": "JournalWindow",
        "dialogs.restore": "RestoreDialog",
        "hero.editors": "BagDialog CounterDialog HeroDialog PrepareDialog TraitsDialog",
        "hero.new_hero": "NewHeroDialog",
        "printing.dialog": "PrintDialog",
        "table.house_rules": "HouseRulesDialog",
        "table.import_dialog": "ImportDialog",
        "table.player_screen": "PlayerScreen",
        "table.rename": "RenameDialog",
        "time.dialogs": "ClockDialog PartyDialog",
        "widgets.dialog": "RHUN_FILES choose_to_open choose_to_save message",
    }

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(import_module(f"rhun_ui.{module}"), name)
        raise AttributeError(name)
