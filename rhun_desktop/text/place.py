"""Where something is written, as a search or a link finds it."""

from typing import Literal, NamedTuple


class Place(NamedTuple):
    book: Literal["page", "beside", "prepared", "sheet", "diary", "move"]
    key: str  # its id, or that of the hero
    field: str = ""  # of a sheet, or the heading on a page
    entry: str = ""  # the id of an ability, an item or a Trait, or a kind of Motivation
