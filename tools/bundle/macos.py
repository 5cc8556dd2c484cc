"""Which macOS a download needs."""

from collections.abc import Iterable

from macholib import mach_o
from macholib.MachO import MachO


def oldest_system(libraries: Iterable[str]) -> str:
    """The oldest macOS on which all of these run, such as "14.4". Each records its own."""
    needs = []
    for library in libraries:
        for header in MachO(library, allow_unknown_load_commands=True).headers:
            for load, command, _ in header.commands:
                if load.cmd == mach_o.LC_BUILD_VERSION:
                    needs.append(command.minos)
                elif load.cmd == mach_o.LC_VERSION_MIN_MACOSX:
                    needs.append(command.version)
    major, minor, _ = max(needs).to_bytes(3, "big")
    return f"{major}.{minor}"
