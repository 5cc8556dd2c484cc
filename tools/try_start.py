"""Start the window of a download on any system, and close it as the system would. Name its rhun-desktop."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tools.desktop import require, running, soon


def main(program: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        settings, log = home / "data" / "settings.json", home / "data" / "errors.log"
        with running(program, "--sample", env=os.environ | {"RHUN_HOME": temporary}) as app:
            started = soon(lambda: any(home.glob("heroes/*.rhun.json")), 120)
            time.sleep(10)  # for the window to be painted, and for anything to go wrong
            if log.exists():
                print(log.read_text(encoding="utf-8"))
            require(started and app.poll() is None and not log.exists(), "It opens the sample")
            if sys.platform == "win32":
                subprocess.run(
                    ["taskkill", "/PID", str(app.pid)], check=True
                )  # this asks its window to close
            else:
                app.terminate()
            require(soon(lambda: app.poll() == 0, 60), "It quits")
        # Only a window that closes in good order records its place.
        require("main" in json.loads(settings.read_bytes())["geometry"], "It had a window")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
