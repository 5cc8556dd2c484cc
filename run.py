"""Set up .venv, then start Rhun Desktop. `test` runs the tests instead, and `bundle` builds a download."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "rhun-installed"
JOBS = {"test": "pytest", "bundle": "tools.bundle"}  # each is also the name of the extra that it needs


def set_up(job: str) -> None:
    # The folder is part of the stamp because an editable install breaks when it is moved.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    installed = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if wanted in installed and (not job or job in installed):
        return
    print("Setting up Rhun Desktop. This needs the internet once, and takes a minute.", file=sys.stderr)
    has_pip = PYTHON.exists() and not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        apt = "On Debian or Ubuntu, run: sudo apt install python3-venv"
        elsewhere = "Move this folder to where you may write, such as Documents."
        sys.exit(f"Could not create .venv. {apt if sys.platform == 'linux' else elsewhere}")
    install = ["install", "--quiet", "--disable-pip-version-check", "-e", f".[{job}]" if job else "."]
    if subprocess.call(
        [PYTHON, "-m", "pip", *install], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr
    ):
        sys.exit("The installation failed. Check your internet connection and run this again.")
    STAMP.write_text(" ".join([*(installed if has_pip and wanted in installed else [wanted]), job]))


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be asked to run this
        sys.exit("Rhun Desktop needs Python 3.11 or newer. Get it from python.org.")
    job = arguments[0] if arguments and arguments[0] in JOBS else ""
    set_up(job)
    if job:
        return subprocess.call([PYTHON, "-m", JOBS[job], *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "rhun_ui", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    # Ctrl+C reaches the app too, which saves before it quits. Python would kill it meanwhile.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
