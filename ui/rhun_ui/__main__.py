"""Where `rhun`, `rhun-desktop` and `python -m rhun_ui` begin."""

import os
import sys

from rhun_ui.app.startup import loading


def main() -> int:
    # We use none, looking for them takes time, and one of them could reach the network.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    with loading():
        from rhun_ui.app import cli
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
