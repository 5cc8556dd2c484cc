"""Starting and ending the app. Where Qt cannot start, the command says what to do."""

import os
import signal
import subprocess
import sys

import pytest

from rhun_desktop import check
from tests.support import DOCS, RHUN, file_text, posix_only, python

LINUX = sys.platform == "linux"
ADVICE = "sudo apt install" if LINUX else "install Rhun Desktop again"
# As after a double click on Windows. The box would wait for a click, so it is printed instead.
NO_CONSOLE = "from rhun_ui.app import failed_start; failed_start.show, sys.stderr = print, None\n"


def rhun(**environment):
    bare = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"
    }
    # On Windows, Qt stops for a box of its own unless there is a console.
    console = getattr(subprocess, "CREATE_NEW_CONSOLE", 0)
    return subprocess.run(
        RHUN, env=bare | environment, capture_output=True, encoding="utf-8", timeout=60, creationflags=console
    )


def without(module, *arguments, first=""):
    return python(
        f"import sys\n{first}"
        "class Missing:\n"
        "    def find_spec(self, name, *_):\n"
        f"        if name == {module!r}:\n"
        "            raise ImportError('libEGL.so.1: cannot open shared object file')\n"
        "sys.meta_path.insert(0, Missing())\n"
        "from rhun_ui.__main__ import main\n"
        "sys.exit(main())",
        *arguments,
    )


@pytest.mark.skipif(not LINUX, reason="other systems always have one")
def test_without_a_display():
    done = rhun()
    assert done.returncode == 1 and "no display" in done.stderr and len(done.stderr.splitlines()) == 1


def test_when_the_platform_plugin_fails():
    done = rhun(QT_QPA_PLATFORM="no-such-plugin")
    assert done.returncode == 1 and ADVICE in done.stderr and ("apt" in done.stderr) == LINUX


def test_when_a_library_is_missing(home):
    done = without("PySide6")
    assert done.returncode == 1 and ADVICE in done.stderr and "Traceback" not in done.stderr
    assert ("libglib2.0-0" in done.stderr) == ("apt" in done.stderr) == LINUX and not home.exists()


def test_without_a_console_a_failed_start_is_shown_and_logged(home):
    done, log = without("PySide6", first=NO_CONSOLE), home / "data" / "errors.log"
    assert done.returncode == 1 and ADVICE in done.stdout and "errors.log" in done.stdout
    assert "libEGL.so.1" in log.read_text(encoding="utf-8")


def test_so_is_a_missing_part_of_the_core(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    done = without("pydantic_core", first=NO_CONSOLE)
    assert done.returncode == 1 and "Please install it again" in done.stdout
    assert "libEGL.so.1" in next(tmp_path.glob("rhun-*.log")).read_text(encoding="utf-8")


def test_so_are_two_files_dropped_on_the_program_at_once():
    done = without("nothing", "a.json", "b.json", first=NO_CONSOLE)
    assert done.returncode == 2 and "b.json" in done.stdout


@pytest.mark.parametrize(("arguments", "status"), [(["check", "missing.json"], 1), (["check"], 2)])
def test_a_command_never_waits_for_a_box(arguments, status):
    done = without("nothing", *arguments, first=NO_CONSOLE)
    assert (done.returncode, done.stdout) == (status, "")


@pytest.mark.skipif(not LINUX, reason="about Linux desktops")
def test_started_from_a_linux_desktop_it_uses_the_desktop_s_box(tmp_path, qtbot):
    (box := tmp_path / "zenity").write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/said"\n')
    box.chmod(0o755)
    (program := tmp_path / "rhun-desktop").write_text("from rhun_ui.__main__ import main; main()")
    environment = {"PATH": str(tmp_path), "RHUN_HOME": str(tmp_path)}
    subprocess.run([sys.executable, program], env=environment, stderr=subprocess.DEVNULL, check=True)
    qtbot.waitUntil(lambda: "no display" in "".join(each.read_text() for each in tmp_path.glob("said")))


def test_a_file_that_macos_sends_opens_once_no_dialog_is_in_the_way(tmp_path):
    (file := tmp_path / "a.rhun.json").write_text(file_text())
    done = python(
        "import sys\n"
        "from PySide6.QtGui import QFileOpenEvent\n"
        "from rhun_ui.app.launch import Settings, open_window\n"
        "app, window = open_window(Settings(), None, True)\n"
        "app.sendEvent(app, QFileOpenEvent(sys.argv[1]))  # only the echo of an argument\n"
        "window.side.rename()\n"
        "app.sendEvent(app, QFileOpenEvent(sys.argv[1]))\n"
        "for step in (app.activeModalWidget().reject, window.close):\n"
        "    app.processEvents()\n"
        "    print(window.current.controller.file.path.name)\n"
        "    step()\n",
        file,
    )
    assert (done.returncode, done.stdout.splitlines()) == (0, ["Sample table.rhun.json", "a.rhun.json"])


@posix_only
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
        "window.current.controller.dispatch(EndScene())\n"
        "os.kill(os.getpid(), number)\n"
        "sys.exit(app.exec())",
        file,
        name,
    )
    assert done.returncode == 0 and check(file)["clock"]["scene"] == "day"


@posix_only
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
