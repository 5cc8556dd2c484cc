"""For the benchmark: prints how many milliseconds the first hero takes to open in a new process."""

import tempfile
from pathlib import Path

from rhun_ui.app.launch import start_qt
from tools.measuring import repainted, timed
from tools.stage import open_on, saved, six_heroes, wait

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        app = start_qt()
        window, page, _ = open_on(saved(Path(folder, "six.rhun.json"), six_heroes()))
        wait(1000)
        print(timed(repainted, page.show_hero, "maren"))
        window.close()
