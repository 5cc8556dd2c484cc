"""The JSON Schema of a save file, generated from the models."""

import json
from typing import Any, Literal

from pydantic import Field

from rhun_desktop.model import limits
from rhun_desktop.model.line import Line
from rhun_desktop.model.table import Table


class RhunFile(Table):
    """A Rhun Desktop save file, as the app writes it."""

    format: Literal["rhun"]
    version: Literal[1, 2, 3, 4]
    archived: list[str] = Field(default_factory=list)
    journal: list[Line] = Field(default_factory=list, max_length=limits.JOURNAL_LINES)
    stamps: dict[str, Any] = Field(default_factory=dict)


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **RhunFile.model_json_schema()}


if __name__ == "__main__":
    print(json.dumps(schema(), indent=2))
