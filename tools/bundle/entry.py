"""Where both programs of a download begin."""

import os
import sys

from rhun_ui.__main__ import main

# PyInstaller points these at our own libraries, which would crash a file manager that we start.
for variable in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH", "LD_LIBRARY_PATH"):
    os.environ.pop(variable, None)
if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
    os.environ["LD_LIBRARY_PATH"] = before

sys.exit(main())
