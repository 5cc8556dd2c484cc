"""Run by the benchmark: start a window, print the peak memory once it is painted, and leave.

The arguments are those of `rhun`, or --bare NAME... for an empty window that imports those from pydantic.
"""

import os
import sys
from typing import Any


def until_painted(app: Any) -> int:
    window = next(widget for widget in app.topLevelWidgets() if widget.isVisible())
    assert not hasattr(window, "pages") or window.screens.play, "the table did not open"
    while not window.windowHandle().isExposed():  # Qt paints a window as it is exposed
        app.processEvents()
    # Not getrusage: its peak starts at that of the parent process.
    with open("/proc/self/status") as status:  # noqa: PTH123 - pathlib would add to the bare window's time
        print(status.read().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)


def bare(names: list[str]) -> None:
    import pydantic

    for name in names:  # pydantic loads each part when it is first named
        getattr(pydantic, name)
    from PySide6.QtWidgets import QApplication, QLabel

    app, label = QApplication([]), QLabel("Rhun")
    label.resize(1440, 860)
    label.show()
    until_painted(app)


def rhun() -> None:
    from rhun_ui.__main__ import main
    from rhun_ui.app.startup import loading

    # As in `main`, and in its order: PySide reads the source of whatever is imported after it.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    with loading():
        import rhun_ui.app.cli
        import rhun_ui.app.launch

    rhun_ui.app.launch.Application.exec = until_painted  # type: ignore[method-assign, assignment]
    main()


if __name__ == "__main__":
    if sys.argv[1] == "--bare":
        bare(sys.argv[2:])
    rhun()
