"""Command lines that run a program under bubblewrap."""

from collections.abc import Iterable
from pathlib import Path

# Not the whole of /usr: checkouts and data often lie in /usr/src or /usr/local/var.
SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec"),
    *("/usr/local/lib", "/etc/alternatives", "/etc/ld.so.cache"),
)
# The kernel's backstop between two looks at a job. Before Linux 5.14 it counts all of the user's.
MAX_THREADS = 4096
MAX_OPEN_FILES = 1024
SIGNALLED = 128
"""A program that signal N ended has this status plus N."""


def command(bwrap: Path, folder: Path, readable: Iterable[Path], file_bytes: int) -> list[str]:
    """What goes before a program that may write only in `folder`, and reach no network."""
    paths = dict.fromkeys([*SYSTEM, *map(str, readable)])
    return [
        str(bwrap),
        *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
        *("--die-with-parent", "--new-session"),
        *(word for path in paths for word in ("--ro-bind-try", path, path)),
        *("--proc", "/proc", "--dev", "/dev", "--bind", str(folder), str(folder)),
        *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"),
        *("--chdir", str(folder)),
        # bubblewrap does not wait for an init of its own. It waits for this shell, which the
        # kernel ends last: nothing is running afterwards, and the CPU time is accounted for.
        *("--as-pid-1", "/bin/sh", "-c", '"$@"; exit $?', "sh"),
        *("prlimit", "--core=0", f"--fsize={file_bytes}"),
        *(f"--nproc={MAX_THREADS}", f"--nofile={MAX_OPEN_FILES}", "--"),
    ]


def installation(program: Path) -> list[Path]:
    """What a program needs of the prefix that it lies in, which may well be a home folder."""
    parts = ("bin", "lib", "lib64", "libexec", "pyvenv.cfg", "share/yosys", "share/nextpnr")
    places = (program, program.resolve())
    needed = [place.parents[1] / part for place in places for part in parts]
    return needed + [place for place in places if place.parent.name != "bin"]
