"""Build the download for this system into dist/."""

import argparse
import platform
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path

from rhun_desktop import __version__
from tools.bundle import FOLDER, NOTICES, ROOT, check_size, notices, windows
from tools.bundle.program import freeze

WORK, DIST = ROOT / "build", ROOT / "dist"


def for_windows(out: Path, installer: bool) -> list[Path]:
    name = DIST / f"{FOLDER}-{__version__}-windows-{sysconfig.get_platform().removeprefix('win-')}"
    shutil.copy(WORK / NOTICES, out / FOLDER)
    made = [Path(shutil.make_archive(str(name), "zip", out, FOLDER))]
    if installer:
        made.append(windows.make_installer(out / FOLDER, WORK, Path(f"{name}-setup.exe")))
    return made


def for_linux(out: Path) -> list[Path]:
    def anyones(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    program = out / FOLDER
    shutil.copy(WORK / NOTICES, program)
    # Only Python's own: stripping breaks libraries that a wheel's builder has patched.
    if own := [*program.glob("_internal/libpython*"), *program.glob("_internal/**/lib-dynload/*.so")]:
        subprocess.run(["strip", *own], check=True)
    path = DIST / f"{FOLDER}-{__version__}-linux-{platform.machine()}.tar.xz"
    with tarfile.open(path, "w:xz") as archive:
        archive.add(program, FOLDER, filter=anyones)
    return [path]


def for_macos(out: Path) -> list[Path]:
    app = DIST / "Rhun Desktop.app"
    path = DIST / f"{FOLDER}-{__version__}-macos-{platform.machine()}.zip"
    shutil.rmtree(app, ignore_errors=True)
    (out / app.name).rename(app)
    subprocess.run(["ditto", "-c", "-k", "--keepParent", app, path], check=True)  # it keeps the links
    return [path]


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py bundle", description=__doc__)
    parser.add_argument(
        "--debian",
        type=Path,
        default=Path("/"),
        metavar="FOLDER",
        help="where Debian's fonts-lato and fonts-vollkorn are unpacked (default: /)",
    )
    parser.add_argument("--no-installer", action="store_true", help="on Windows, build only the zip")
    options = parser.parse_args()
    installer = sys.platform == "win32" and not options.no_installer
    if installer:
        windows.find_nsis()  # now, not after the long part
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir()
    DIST.mkdir(exist_ok=True)
    notices.fetch_texts(WORK)
    out = freeze(WORK, options.debian)
    if sys.platform == "win32":
        downloads = for_windows(out, installer)
    elif sys.platform == "darwin":
        downloads = for_macos(out)
    else:
        downloads = for_linux(out)
    for download in downloads:
        check_size(download)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The download was not built: {error}")
