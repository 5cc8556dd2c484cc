"""The rules as they stand in the editor. Nothing reaches the table until they are saved."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from rhun_desktop.model.table import Table
from rhun_desktop.rules.actions import SetHouseRules
from rhun_desktop.rules.engine import play


class RulesDraft(QObject):
    changed = Signal()

    def __init__(self, table: Table, parent: QObject) -> None:
        super().__init__(parent)
        self.table = table

    def change(self, **keys: Any) -> None:
        """As `set_house_rules` takes them. Raises a Refusal, which says where a definition is in use."""
        try:
            self.table = play(self.table, SetHouseRules(**keys)).table
        finally:
            self.changed.emit()  # also so that a control which ran ahead goes back

    def set_rule(self, key: str, value: Any) -> None:
        self.change(house_rules={key: value})

    def put(self, field: str, key: str, item: Any) -> None:
        """Add or replace the definition with this id, or with None delete it."""
        items = {each.id: each for each in getattr(self.table, field)} | {key: item}
        self.change(**{field: tuple(each for each in items.values() if each)})

    def action(self) -> SetHouseRules:
        table = self.table
        return SetHouseRules(
            house_rules=table.house_rules.checked(),
            custom_tokens=table.custom_tokens,
            custom_counters=table.custom_counters,
            custom_pathways=table.custom_pathways,
        )
