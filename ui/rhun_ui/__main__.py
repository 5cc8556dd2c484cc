import sys

from rhun_ui.cli import main

sys.exit(main())
