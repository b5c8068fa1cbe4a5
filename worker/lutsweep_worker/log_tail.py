"""Reads the end of a log while a tool is still writing it."""

import os
from contextlib import suppress
from pathlib import Path

from lutsweep.db.live_logs import TAIL_BYTES


class LogTail:
    def __init__(self) -> None:
        self._path: Path | None = None
        self._size = 0

    def follow(self, path: Path) -> None:
        self._path = path

    def if_grown(self) -> bytes | None:
        """The last whole lines, unless nothing was added since the last call."""
        if self._path:
            with suppress(FileNotFoundError), self._path.open("rb") as log:  # gone as the job ends
                if (size := log.seek(0, os.SEEK_END)) != self._size:
                    self._size, start = size, log.seek(max(size - TAIL_BYTES, 0))
                    tail = log.read(size - start)
                    return tail[tail.find(b"\n") + 1 :] if start else tail
        return None
