"""Play a short evening by keyboard under Orca, and check what it says: `python -m tools.listen`.

It needs Debian's orca, at-spi2-core, speech-dispatcher, dbus, xvfb, openbox and xdotool. No sound is made.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tools.desktop import display, running, soon, wait_for_window, xdotool

_SILENT = {
    ".config/speech-dispatcher/speechd.conf": 'AudioOutputMethod "libao"\nAddModule "dummy" "sd_dummy" ""\n'
    "DefaultModule dummy\n",
    ".libao": "default_driver=null\n",
    "orca/orca-customizations.py": "from orca.debug import debugFile\n"
    "debugFile.reconfigure(line_buffering=True)\n",
}


class Listener:
    def __init__(self, log: Path) -> None:
        self._log, self._heard_up_to = log, 0
        self.failures = 0

    def everything(self) -> list[str]:
        return re.findall(
            r"SPEECH OUTPUT: '(.*?)' ?(?:\{|voice=|$)", self._log.read_text(errors="replace"), re.M
        )

    def press(self, *keys: str) -> str:
        """What is said from the last key on, until Orca falls quiet."""
        for key in keys:
            self._heard_up_to = len(self.everything())
            xdotool("key", "--delay", "80", key)
            soon(self._heard, 1.5)
            before = None
            while before != (before := self._heard()):
                time.sleep(0.45)
        return self._heard()

    def expect(self, what: str, keys: str, pattern: str) -> None:
        self.press(*keys.split())
        self.judge(what, soon(lambda: re.search(pattern, self._heard()), 12), self._heard())

    def reach(self, what: str, key: str, pattern: str, most: int = 30) -> list[str]:
        """Press `key` until that is heard. Gives what was said at each stop."""
        stops: list[str] = []
        while len(stops) < most and all(stops) and not (stops and re.search(pattern, stops[-1])):
            stops.append(self.press(key))
        reached = bool(re.search(pattern, stops[-1]))
        self.judge(what, reached and all(stops), stops[-1] if reached and all(stops) else stops)
        return stops

    def judge(self, what: str, holds: bool, heard: object) -> None:
        print(f"{'holds' if holds else 'FAILS'}  {what}: {heard}", flush=True)
        self.failures += not holds
        if self.failures > 2:
            raise SystemExit("The evening has lost its way.")

    def _heard(self) -> str:
        return " ".join(self.everything()[self._heard_up_to :])


def evening(orca: Listener) -> None:
    expect, reach = orca.expect, orca.reach
    expect("A hero opens", "ctrl+1", "Performance")
    expect("A key says the bag", "F9", r"Maren Ash’s bag holds .*\d Potential")
    expect("A key says the odds", "F8", r"Odds: \d")
    reach("F6 names the panel", "shift+F6", "At hand")
    reach("An ability can be reached", "Tab", "Use Shield Rush")
    expect("Its result is heard", "space", "Maren Ash uses Shield Rush")
    expect("A key says it again", "F8 F7", "Maren Ash uses Shield Rush")
    expect("F6 goes on to the felt", "F6", "Purpose")
    reach("A list says its name", "Tab", "Pathway.*Prowess")
    expect("And its new value", "Down", "Pathway: Influence")
    expect("A draw is heard", "ctrl+d", r"Maren Ash draws .* Versatility")
    reach("A drawn token can be reached", "Tab", r"front, \d Versatility push")
    expect("Choosing it is heard", "space", "chosen")
    reach("The total can be reached", "Tab", r"Total: \d.* label")
    expect("F6 enters the bag", "F6", "front")
    expect("Arrows move inside", "Down", "Versatility")
    expect("The outcome is heard", "ctrl+Return", "Maren Ash succeeds")
    expect("F6 goes on to the Reserve", "F6", "Plan")
    expect("A plan is heard", "space", r"\d% for \d+ Fatigue")
    expect("And its next step", "Right", r"\d% for \d+ Fatigue")
    expect("A refusal makes its offer", "Escape ctrl+g d a l o Return", "Link.*Allow anyway, press")
    expect("The offer can be taken", "ctrl+shift+a", "Dalo")

    expect("A Moment begins", "Escape ctrl+shift+m", "Moment")
    reach("F6 reaches a hero’s row", "F6", "Maren Ash’s Redraws")
    reach("Another row draws", "Tab", "Draw: Oduya")
    expect("And its draw is heard", "space", r"Oduya draws .* Versatility")
    expect("Tab goes on from there", "Tab", "Failure: Oduya")
    reach("Its total can be reached", "shift+Tab", r"Oduya: \d.* label")
    reach("So can Failure", "Tab", "Failure: Oduya")
    expect("The Redraws earned are heard", "space", "Oduya fails.*Redraw")
    expect("The Moment ends", "ctrl+shift+m", "Moment")
    expect("A Full Rest is heard", "ctrl+shift+f", "Full Rest")
    reach("F6 names what is beside", "F6", "Beside the game", 5)
    reach("The Rest’s card can be reached", "Tab", "Finish the Rest")
    expect("And its answer is heard", "space", "Major Time")

    expect("The diary opens", "ctrl+j", "Diary")
    reach("Its lines can be reached", "shift+Tab", "Journal.*List")
    reach("And read one by one", "Down", "uses Shield Rush")
    expect("The rules open", "Escape F1", "Rules reference")
    expect("They are read line by line", "Tab Down", r"^Hero Bag(?!.*Conviction)")
    expect("So are the shortcuts", "Escape ctrl+slash Tab Down Down", r"^Space\s+Press a button(?!.*Arrow)")
    expect("The print window opens", "Escape ctrl+p", "Print dialog")
    expect("Paper says its name", "Tab", "Paper")
    expect("And Sides its new value", "Tab Down", "Sides: Two, flip on short edge")
    orca.press("Escape")


def preparation(orca: Listener) -> None:
    expect, reach = orca.expect, orca.reach
    expect("The notebook opens", "ctrl+shift+k", "The notebook is open")
    reach("A page can be added", "shift+Tab", "Add a page")
    expect("The cursor is in its title", "space", "New page selected")
    expect("Enter leads to its text", "O d o Return", "Text")
    orca.press(*"ferry")
    expect("A Moment can be prepared", "alt+m a", "New Moment selected")
    expect("Enter leads to its note", "F o r d Return", "Text")
    expect("F6 leaves the text", "F6", "Add a picture")
    reach("A target can be reached", "Tab", "Target in Prepare")
    orca.press("3", "Tab")
    reach("So can the chances of it", "Tab", r"Best chances to reach 3: Maren Ash.*\d")
    orca.press("shift+F6")
    reach("The Moment can be begun", "Tab", "Begin this Moment")
    expect("And that is heard", "space", "A Moment begins: Ford")
    expect("The search opens", "ctrl+f", "Search for")
    expect("It says how much it found", "f e r r y", r"Found in \d+ places")
    expect("And where", "Down", "List with.*ferry")
    expect("Enter goes there", "Return", "ferry")
    expect("Blanking the player screen is heard", "Escape ctrl+shift+p F12", "shows nothing")
    orca.press("ctrl+shift+p")
    expect("The recap opens", "alt+t c", "Recap")
    expect("It is read line by line", "Down", r"\d{4}")
    reach("It can be copied", "Tab", "Copy")
    expect("And that is heard", "space", "The recap is copied")


def lesson(orca: Listener) -> None:
    expect = orca.expect
    expect("The lesson says its first step", "Escape alt+h l", "1 of 9.*Click Order.*arranged")
    expect("A key goes to its control", "ctrl+shift+l", "Momentum, front")
    expect("The next step is heard", "space", "2 of 9.*Momentum")
    expect("And the next", "ctrl+shift+l space", "gains Momentum.*3 of 9|3 of 9.*gains Momentum")


@contextmanager
def screen_reader(home: Path) -> Iterator[Listener]:
    for name, text in _SILENT.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    log = home / "orca.log"
    log.touch()
    with running("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=1", "--screen-reader=1"):
        time.sleep(1)
        with running("orca", "-u", home / "orca", "--debug-file", log):
            try:
                if not soon((orca := Listener(log)).everything, 30):
                    raise SystemExit("Orca did not start. It will not run beside another Orca.")
                yield orca
            finally:
                for started in home.glob("speech-dispatcher/pid/*.pid"):  # Orca leaves it running
                    with suppress(OSError, ValueError):
                        os.kill(int(started.read_text()), signal.SIGTERM)


def main() -> int:
    if len(sys.argv) == 1:  # again, with a home and a message bus of its own
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, display():
            private = dict.fromkeys(("HOME", "RHUN_HOME", "XDG_RUNTIME_DIR"), home)
            kept = {name: os.environ[name] for name in ("PATH", "DISPLAY")}
            environment = {**private, **kept, "GSETTINGS_BACKEND": "memory", "LANG": "C.UTF-8"}
            command = ["dbus-run-session", "--", sys.executable, "-m", "tools.listen", home]
            return subprocess.call(command, env=environment)
    with (
        screen_reader(Path(sys.argv[1])) as orca,
        running(sys.executable, "-m", "rhun_ui", "--sample") as app,
    ):
        wait_for_window("Rhun Desktop")
        time.sleep(2)
        evening(orca)
        preparation(orca)
        lesson(orca)
        markup = [said for said in orca.everything() if re.search(r"</?(qt|p|b)\b", said)]
        orca.judge("No markup was read", not markup, markup)
        orca.press("Escape", "ctrl+q")
        orca.judge(
            "The app quits cleanly", soon(lambda: app.poll() is not None) and not app.poll(), app.poll()
        )
        orca.judge(
            "It logged no error",
            not (logs := list(Path(sys.argv[1]).rglob("errors.log"))),
            [log.read_text() for log in logs],
        )
        return bool(orca.failures)


if __name__ == "__main__":
    sys.exit(main())
