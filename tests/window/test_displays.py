"""Qt's offscreen platform can pretend to have several displays, but only from its start."""

import json
import os
import subprocess
import sys
from pathlib import Path

SCRIPT = """
import sys
from pathlib import Path
from rhun_ui.app.launch import start_qt
from rhun_ui.control.settings import Settings
from tools.stage import open_on, saved, six_heroes, wait

app = start_qt()
settings = Settings(player_display=sys.argv[1])
window, _, _ = open_on(saved(Path("party.rhun.json").resolve(), six_heroes()), settings)
window.side.toggle_player_screen()
wait(50)
screen = window.side.player_screen
print(window.screen().name(), screen.screen().name(), "full" if screen.isFullScreen() else "window")
window.close()
"""


def opened_with(folder, displays, chosen=""):
    screens = [
        {"name": name, "x": 1400 * place, "y": 0, "width": 1400, "height": 800}
        for place, name in enumerate(displays)
    ]
    (folder / "displays.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=displays.json",
        "PYTHONPATH": str(Path(__file__).parents[2]),
    }
    command = [sys.executable, "-c", SCRIPT, chosen]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).split()


def test_the_player_screen_fills_the_other_display_even_if_the_laptop_was_chosen_before(tmp_path):
    assert opened_with(tmp_path, ["laptop", "tv"], chosen="laptop") == ["laptop", "tv", "full"]


def test_among_several_it_goes_to_the_one_that_was_chosen(tmp_path):
    assert opened_with(tmp_path, ["laptop", "desk", "tv"], chosen="tv") == ["laptop", "tv", "full"]


def test_without_that_display_it_is_a_window_that_leaves_the_table_in_sight(tmp_path):
    assert opened_with(tmp_path, ["laptop"], chosen="tv") == ["laptop", "laptop", "window"]
