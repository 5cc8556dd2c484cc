"""The rules and save files of Rhun Desktop, without a window.

The names below are the supported interface (see docs/programs.md). Every submodule is private.
"""

from rhun_desktop.api import apply, check, odds, plan
from rhun_desktop.rules.refusal import Refusal
from rhun_desktop.storage.errors import FileError

__version__ = "2.0.0"
__all__ = ["FileError", "Refusal", "apply", "check", "odds", "plan"]
