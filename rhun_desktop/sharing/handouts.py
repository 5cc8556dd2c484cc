"""What the WorldKeeper points at, and how much of it the players get."""

from typing import NamedTuple

from rhun_desktop.model.table import Table


class ShownPicture(NamedTuple):
    """A picture of the table's, without its name."""

    preview: str = ""
    full_size: str = ""
    part: tuple[float, float, float, float] = (0, 0, 1, 1)  # left, top, width and height, as shares


class Pointed(NamedTuple):
    title_of: str = ""  # the id of a page or a prepared Moment
    picture: ShownPicture = ShownPicture()
    # A text as it was then, so that no later edit can move other words into the passage.
    text: str = ""
    line: int = 0
    folder: str = ""


class Handout(NamedTuple):
    title: str = ""
    picture: ShownPicture = ShownPicture()
    html: str = ""
    words: str = ""  # the same, as plain text


def handout(table: Table, pointed: Pointed) -> Handout:
    from rhun_desktop.text.passages import passage_at  # which loads the Markdown parser

    titles = [each.shown_as or each.title for each in table.pages if each.id == pointed.title_of]
    titles += [each.name for each in table.prepared if each.id == pointed.title_of]
    return Handout(
        "".join(titles[:1]), pointed.picture, *passage_at(table, pointed.text, pointed.line, pointed.folder)
    )
