"""Regenerate the pictures in docs/images from the real app: `python -m tools.screenshots`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QWidget

from rhun_desktop.model.notebook import Page, PreparedMoment
from rhun_desktop.model.table import Table
from rhun_desktop.rules import actions as a
from rhun_ui.app.launch import start_qt
from rhun_ui.control.settings import Settings
from rhun_ui.table.player_screen import PlayerScreen
from tools import print_images
from tools.stage import mid_moment, open_on, saved, six_heroes, wait

IMAGES = Path(__file__).parents[1] / "docs" / "images"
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
CROSSING = PreparedMoment(name="The night crossing", note="Odo the ferryman cuts the rope halfway over.")


def shoot(widget: QWidget, name: str) -> None:
    wait(700)  # until autosave is done
    widget.grab().save(str(IMAGES / f"{name}.png"), quality=0)


def scene(file: Path, table: Table, theme: str) -> None:
    settings = Settings.model_validate({"theme": theme, "reduced_motion": True})
    window, page, controller = open_on(saved(file, table), settings)
    controller.dispatch(a.AwardLink(hero="maren"), *DRAW[:-1])
    page.show_hero("maren")
    controller.dispatch(DRAW[-1])
    shoot(window, f"hero-{theme}")
    if theme == "dark":
        page.show_hero(None)
        controller.dispatch(a.FinishPerformance(hero="maren", outcome="cancelled"))
        mid_moment(controller)
        page.show_beside("Foes")
        shoot(window, "table")
        screen = PlayerScreen(controller)
        screen.resize(1280, 720)
        screen.show()
        shoot(screen, "player-screen")
        screen.close()
        controller.dispatch(*(a.AddPage(page=each) for each in PAGES))
        controller.dispatch(a.AddPrepared(moment=CROSSING))
        page.controller.open_page(PAGES[0].title)
        shoot(window, "notebook")
    window.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(RHUN_HOME=folder, QT_QPA_PLATFORM="offscreen")
        _app = start_qt()
        for theme in ("dark", "light"):
            scene(Path(folder, f"{theme}.rhun.json"), six_heroes(), theme)
        print_images.render(IMAGES)


if __name__ == "__main__":
    main()
