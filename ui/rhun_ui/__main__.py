"""Where `rhun`, `rhun-desktop` and `python -m rhun_ui` begin."""

import sys

from rhun_ui.app.startup import loading, without_pydantic_plugins


def main() -> int:
    without_pydantic_plugins()
    try:
        with loading():
            from rhun_ui.app import cli
    except ImportError as error:
        from rhun_ui.app.failed_start import incomplete

        return incomplete(error)
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
