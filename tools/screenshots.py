"""Regenerate the pictures in docs/images from the real app: `python -m tools.screenshots`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.notebook import Page, PreparedMoment
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions as a
from rhun_desktop.storage.album import take_along
from rhun_desktop.storage.reading import read
from rhun_seeds import SAMPLE
from rhun_ui.app.launch import start_qt
from rhun_ui.control.settings import Settings
from rhun_ui.table.player_screen import PlayerScreen
from tools import print_images
from tools.stage import mid_moment, open_on, saved, six_heroes, wait

IMAGES = Path(__file__).parents[1] / "docs" / "images"
EARLIER = (
    a.AddNote(text="The square has filled with torches. Somebody is shouting my name.", private=False),
    a.BeginPerformance(hero="maren", pathway="influence", target=2, purpose="Talk the guard round"),
    *(a.Draw(hero="maren", token=token) for token in ("order", "stories", "potential")),
    a.FinishPerformance(hero="maren", outcome="success"),
    a.AddNote(text="He lets us into the granary, and bars nothing behind us.", private=False),
    a.AwardLink(hero="maren"),
)
DRAW = (
    a.BeginPerformance(
        hero="maren",
        pathway="prowess",
        stage="advance",
        target=6,
        draws=4,
        purpose="Hold the door against the crowd",
    ),
    *(a.Draw(hero="maren", token=token) for token in ("momentum", "potential", "dalo", "stories")),
    a.AddBonus(hero="maren", amount=1),
)
CROSSING = (
    a.SetMoment(prepared="The Crossing"),
    a.RecordPerformance(hero="tam", outcome="success"),
    a.RecordPerformance(hero="oduya", outcome="failure"),
    a.BeginPerformance(hero="maren", pathway="prowess", purpose="Carry the rope across"),
    *(a.Draw(hero="maren", token=token) for token in ("momentum", "potential", "dalo")),
)
PAGES = (
    Page(
        title="Odo the ferryman",
        kind="Person",
        aliases=("Old Odo",),
        text="Takes anyone across the Greywater for a story, and *never* after dark. "
        "He keeps a second boat at the Drowned Mill.\n\n"
        "> [!secret] What he knows\n> Who paid for the empty crossing. It is in the [[Ledger]].\n\n"
        "## What he wants\n\n- [x] A story from each passenger\n- [ ] His brother’s name cleared\n\n"
        "## On the water\n\n|d6|They meet|\n|-|-|\n|1-3|Fog, and a bell somewhere in it|\n"
        "|4-5|A barge with no lantern|\n|6|Smoke from [[The burnt orchard|the orchard]]|",
    ),
    Page(
        title="Drowned Mill", kind="Place", text="The wheel still turns. Odo the ferryman keeps a boat here."
    ),
    Page(title="The burnt orchard", kind="Plot thread", text="Odo the ferryman saw the lanterns that night."),
)
MILL = PreparedMoment(
    id="mill",
    name="The burning mill",
    note="> Smoke pours from the loft, and the wheel still turns. Somebody is beating on the door.\n\n"
    "## If they fail\n\nThe roof comes down, and Odo the ferryman rows away unseen.\n\n"
    "## In the smoke\n\n1. A child under the stairs\n2. A sack too heavy for flour\n3. The miller’s dog",
)


def shoot(widget: QWidget, name: str) -> None:
    wait(700)  # until autosave is done
    widget.grab().save(str(IMAGES / f"{name}.png"), quality=0)


def scene(file: Path, table: Table, theme: str) -> None:
    settings = Settings.model_validate({"theme": theme, "reduced_motion": True})
    window, page, controller = open_on(saved(file, table), settings)
    for action in EARLIER:
        controller.dispatch(action)
    controller.dispatch(*DRAW[:-1])
    page.show_hero("maren")
    controller.dispatch(DRAW[-1])
    shoot(window, f"hero-{theme}")
    if theme == "dark":
        page.show_hero(None)
        controller.dispatch(a.FinishPerformance(hero="maren", outcome="cancelled"))
        controller.dispatch(*(a.AddPage(page=each) for each in PAGES))
        controller.dispatch(a.AddPrepared(moment=MILL))
        controller.dispatch(a.SetMoment(prepared=MILL.id))
        mid_moment(controller)
        controller.dispatch(a.EditPrepared(prepared=MILL.id, foes=("men",)))
        page.show_beside("Moment")
        window.resize(1366, 728)
        shoot(window, "table")
        window.resize(1280, 680)
        page.controller.open_page(PAGES[0].title)
        shoot(window, "notebook")
    window.close()


def player_screen(file: Path) -> None:
    sample = read(SAMPLE).table
    take_along(sample, SAMPLE, file)
    window, _, controller = open_on(saved(file, sample), Settings(theme="dark", reduced_motion=True))
    for action in CROSSING:
        controller.dispatch(action)
    screen = PlayerScreen(controller)
    screen.resize(1280, 720)
    screen.show()
    shoot(screen, "player-screen")
    screen.close()
    window.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(RHUN_HOME=folder, QT_QPA_PLATFORM="offscreen")
        _app = start_qt()
        for theme in ("dark", "light"):
            scene(Path(folder, f"{theme}.rhun.json"), six_heroes(), theme)
        player_screen(Path(folder, "sample.rhun.json"))
        print_images.render(IMAGES)


if __name__ == "__main__":
    main()
