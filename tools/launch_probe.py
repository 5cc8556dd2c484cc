"""Run by the benchmark: start a window, print the peak memory once it is painted, and leave.

The arguments are those of `rhun`, or --bare for an empty window that only imports pydantic.
"""

import os
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLabel


def until_painted(app: QApplication) -> int:
    window = next(widget for widget in app.topLevelWidgets() if widget.isVisible())
    while not window.windowHandle().isExposed():
        app.processEvents()
    app.processEvents()  # the first paint, and whatever layout it sets off
    app.processEvents()
    # Not getrusage: its peak starts at that of the parent process.
    print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)


if __name__ == "__main__":
    if sys.argv[1:] == ["--bare"]:
        from pydantic import BaseModel  # noqa: F401 - `import pydantic` alone loads next to nothing

        bare = QApplication([])
        label = QLabel("Rhun")
        label.resize(1280, 680)
        label.show()
        until_painted(bare)
    from rhun_ui.__main__ import main

    QApplication.exec = until_painted  # type: ignore[assignment, method-assign]
    main()
