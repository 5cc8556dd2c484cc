"""Version 2 only added keys."""

from rhun_desktop.storage.migrations.plain import Group, set_aside

_NEW_NAMES = {
    "table": "custom_pathways moment target_hidden bags table_counters notebook",
    "house rules": "gain_fatigue token_changes",
    "hero": "portrait_frame abilities items reserve_notes away last_result",
    "performance": "bonus purpose",
    "line": "at kind facts private aside",
}


def upgrade(table: Group) -> None:
    set_aside(table, _NEW_NAMES, "_v1")
