"""Where `rhun`, `rhun-desktop` and `python -m rhun_ui` begin."""

import os
import sys

from rhun_ui.app.startup import loading


def main() -> int:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # we use none, and one could reach the network
    try:
        with loading():
            from rhun_ui.app import cli
    except ImportError as error:
        from rhun_ui.app.failed_start import incomplete

        return incomplete(error)
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
