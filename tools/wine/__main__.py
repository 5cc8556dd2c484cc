"""Test, build and try the Windows downloads under Wine. It needs root on Debian, and about 4 GB in WORK."""

import argparse
import shutil
from pathlib import Path

from tools.bundle import FOLDER, ROOT, check_size
from tools.bundle.windows import make_installer
from tools.cups import server
from tools.desktop import display
from tools.wine.machine import Machine
from tools.wine.trials import User

_NEEDED = ("cupsd", "debootstrap", "makensis", "micromamba", "openbox", "xdotool", "Xvfb")
_STEPS = ("test", "build", "try")


def build(machine: Machine) -> None:
    """NSIS for Windows cannot run under a 64-bit Wine, so Debian's makes the installer."""
    shutil.rmtree(machine.project / "dist", ignore_errors=True)
    machine.run_py("bundle", "--no-installer", "--debian", machine.work / "debian")
    built = machine.project / "build"
    program = built / "out" / FOLDER
    (archive,) = (machine.project / "dist").glob("*.zip")
    check_size(make_installer(program, built, archive.with_name(f"{archive.stem}-setup.exe")))
    shutil.copytree(archive.parent, ROOT / "dist", dirs_exist_ok=True)
    (program / "_internal" / "obsolete.dll").touch()
    make_installer(program, built, machine.work / "older-setup.exe", "0.9.0")


def try_downloads(machine: Machine) -> None:
    user, dist = User(machine), machine.project / "dist"
    machine.switch_off()  # Wine looks for printers as it starts
    shutil.rmtree(machine.printers, ignore_errors=True)
    machine.printers.mkdir()
    with server(machine.printers):
        user.try_installer(next(dist.glob("*-setup.exe")), machine.work / "older-setup.exe")
        user.try_zip(next(dist.glob("*.zip")))


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools.wine", description=__doc__)
    parser.add_argument(
        "work", type=Path, metavar="WORK", help="a folder outside the project, kept for next time"
    )
    parser.add_argument("--only", choices=_STEPS, action="append", help="one step, in place of all three")
    options = parser.parse_args()
    if missing := [name for name in _NEEDED if not shutil.which(name)]:
        parser.exit(1, f"Install these first: {', '.join(missing)}.\n")
    machine, steps = Machine(options.work.resolve()), options.only or _STEPS
    with display():
        try:
            machine.set_up()
            if "test" in steps:
                machine.run_py("test")
            if "build" in steps:
                build(machine)
            if "try" in steps:
                try_downloads(machine)
        finally:
            machine.switch_off()


if __name__ == "__main__":
    main()
