"""A private print server. It needs root, and the CUPS packages in .ci/packages."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.desktop import soon

_SERVER = """Listen {home}/socket
Browsing No
WebInterface No
DefaultAuthType None
LogLevel debug
PreserveJobFiles Yes
<Location />
Order allow,deny
Allow all
</Location>
<Policy default>
<Limit All>
Order deny,allow
</Limit>
</Policy>
"""
_FOLDERS = {
    "ServerRoot": "etc",
    "RequestRoot": "spool",
    "CacheDir": "cache",
    "StateDir": "state",
    "TempDir": "tmp",
}
_FILES = {"AccessLog": "access", "ErrorLog": "log", "PageLog": "pages", "Printcap": "printcap"}
_DRIVER = """#include <font.defs>
#include <media.defs>
Manufacturer "Test"
Version 1.0
Attribute cupsFilter2 "" "application/vnd.cups-pdf application/pdf 0 -"
Attribute cupsFilter2 "" "application/vnd.cups-postscript application/postscript 0 -"
*MediaSize A4
MediaSize Letter
*Resolution - 8 0 0 0 "600dpi/600 DPI"
{ ModelName "Duplex" PCFileName "Duplex.ppd" Duplex normal }
{ ModelName "Simplex" PCFileName "Simplex.ppd" }
"""
_QUEUES = {"Simplex": "Simplex", "Duplex": "Duplex", "Closed": "Duplex"}


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, capture_output=True)


@contextmanager
def server(home: Path) -> Iterator[None]:
    """Its default printer is one-sided, and the queue called Closed rejects every job."""
    os.environ["CUPS_SERVER"] = str(home / "socket")
    for folder in _FOLDERS.values():
        (home / folder).mkdir()
    places = [f"{key} {home / name}" for key, name in (_FOLDERS | _FILES).items()]
    (home / "files.conf").write_text("\n".join([*places, "FileDevice Yes", ""]))
    (home / "cupsd.conf").write_text(_SERVER.format(home=home))
    (home / "driver").write_text(_DRIVER)
    run("ppdc", "-d", home, home / "driver")
    with subprocess.Popen(["cupsd", "-f", "-c", home / "cupsd.conf", "-s", home / "files.conf"]) as process:
        try:
            if not soon((home / "socket").exists):
                raise SystemExit("The CUPS server did not start.")
            for queue, model in _QUEUES.items():
                run(
                    "lpadmin",
                    "-p",
                    queue,
                    "-E",
                    "-v",
                    f"file://{home}/{queue}.pdf",
                    "-P",
                    home / f"{model}.ppd",
                )
            run("lpadmin", "-d", "Simplex")
            run("cupsreject", "Closed")
            yield
        finally:
            process.terminate()
