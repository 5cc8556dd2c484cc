"""Where Qt cannot start, the command says what to do."""

import os
import signal
import subprocess
import sys

import pytest

from rhun_desktop import check
from tests.support import DOCS, RHUN, file_text, python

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


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_saves_the_last_change(tmp_path, name):
    (file := tmp_path / "a.rhun.json").write_text(file_text())
    done = python(
        "import os, signal, sys\n"
        "from pathlib import Path\n"
        "from rhun_desktop.rules.actions import EndScene\n"
        "from rhun_ui.app.launch import Settings, open_window\n"
        "number = getattr(signal, sys.argv[2])\n"
        "signal.signal(number, signal.SIG_DFL)\n"
        "app, window = open_window(Settings(), Path(sys.argv[1]), False)\n"
        "window.desk.controller.dispatch(EndScene())\n"
        "os.kill(os.getpid(), number)\n"
        "sys.exit(app.exec())",
        file,
        name,
    )
    assert done.returncode == 0 and check(file)["clock"]["scene"] == "day"


def test_run_py_waits_for_the_app_to_finish_after_ctrl_c(tmp_path):
    slow_app = tmp_path / "python"
    slow_app.write_text(
        "#!/bin/sh\ntrap 'sleep 0.5; echo saved; exit 0' INT\necho ready\nwhile :; do sleep 0.05; done\n"
    )
    slow_app.chmod(0o755)
    code = "import run, signal, sys; signal.signal(2, signal.default_int_handler); "
    code += "run.PYTHON, run.set_up = sys.argv[1], lambda _: None; run.main([])"
    command = [sys.executable, "-c", code, slow_app]
    with subprocess.Popen(
        command, cwd=DOCS.parent, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        assert process.stdout.readline() == b"ready\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"saved\n", 0)
