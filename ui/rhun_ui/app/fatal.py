"""The last words of a command, or of a window that never opened."""

from rhun_desktop import FileError, Refusal
from rhun_ui.control.trouble import StartError, complain, log_bug


def report_fatal(error: Exception, window: bool = True) -> None:
    """Only the `window` may show a box: a program that runs a command would wait for it."""
    from rhun_ui.app import failed_start

    message = str(error)
    logged = ""
    if isinstance(error, ImportError):
        message = str(StartError.missing_library(message, of_system=".so" in message))
    elif not isinstance(error, FileError | Refusal | StartError):
        logged = log_bug(error)
        message = f"Something went wrong inside Rhun Desktop ({type(error).__name__}). {logged}"
    complain(message)
    if window and failed_start.unseen():
        failed_start.show(message if logged else f"{message}\n\n{log_bug(error)}")
