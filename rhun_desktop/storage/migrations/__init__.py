"""Brings a file of an older format up to today's, a version at a time.

Each step changes plain JSON in place. None imports a model or a rule, so none ever has to change again.
Whatever is malformed is left as it is, for the reader to name.
"""

from rhun_desktop.storage.migrations import to_version_2, to_version_3, to_version_4
from rhun_desktop.storage.migrations.plain import Group

_STEPS = {1: to_version_2.upgrade, 2: to_version_3.upgrade, 3: to_version_4.upgrade}


def upgrade(table: Group, version: int) -> None:
    for older in range(version, len(_STEPS) + 1):
        _STEPS[older](table)
