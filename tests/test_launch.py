"""Where Qt cannot start, the command says what to do."""

import os
import subprocess
import sys

import pytest

from tests.support import RHUN, python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="about Linux displays and libraries")


def rhun(**environment):
    bare = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"
    }
    return subprocess.run(RHUN, env=bare | environment, capture_output=True, text=True, timeout=60)


def test_without_a_display():
    done = rhun()
    assert done.returncode == 1 and "no display" in done.stderr and len(done.stderr.splitlines()) == 1


def test_when_the_platform_plugin_fails():
    done = rhun(QT_QPA_PLATFORM="no-such-plugin")
    assert done.returncode == 1 and "apt install libxcb-cursor0" in done.stderr


def test_when_a_library_is_missing():
    done = python(
        "import sys\n"
        "class Missing:\n"
        "    def find_spec(self, name, *_):\n"
        "        if name == 'PySide6':\n"
        "            raise ImportError('libEGL.so.1: cannot open shared object file')\n"
        "sys.meta_path.insert(0, Missing())\n"
        "from rhun_ui.__main__ import main\n"
        "sys.exit(main())"
    )
    assert done.returncode == 1 and "libegl1" in done.stderr and "Traceback" not in done.stderr
