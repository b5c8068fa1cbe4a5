"""Unpacks what was sent, in memory, and refuses what is unsafe or too large."""

import codecs
import gzip
import io
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from lutsweep.errors import InvalidRequestError
from lutsweep.uploads import kinds

MB = 2**20
MAX_FILES = 5000
MAX_FILE_MB = 16
MAX_TOTAL_MB = 64
MAX_DEPTH = 32
MAX_PATH_BYTES = 1000

_DAMAGED = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
)

Files = dict[str, bytes]


@dataclass(frozen=True)
class _Entry:
    name: str
    size: int
    open: Callable[[], IO[bytes] | None] | None
    """None for a folder."""


def receive(sent: Iterable[tuple[str, bytes]]) -> Files:
    """The files by path, without the one folder that holds them all, if there is one."""
    entries, total = [], 0
    files: Files = {}
    try:
        # Every entry is judged by its header, before any is unpacked.
        for name, content in sent:
            for entry in _entries(name, content):
                entries.append((_path(entry.name), entry))
                total += entry.size
                _check_size(entry, len(entries), total)
        for path, entry in entries:
            if entry.open and not any(map(kinds.is_hidden, path.parts)):
                stream = entry.open()
                assert stream
                content = _as_saved_on_linux(stream.read(entry.size))
                if files.setdefault(str(path), content) != content:
                    raise InvalidRequestError(f"The upload has two files named {path}.")
    except _DAMAGED as error:
        raise InvalidRequestError(f"An archive cannot be unpacked: {error}") from None

    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents}
    if both := folders & files.keys():
        raise InvalidRequestError(f"The upload has both a file and a folder named {min(both)!r}.")
    if len({path.partition("/")[0] for path in files}) == 1 and "/" in next(iter(files)):
        return {path.partition("/")[2]: content for path, content in files.items()}
    return files


def _entries(name: str, content: bytes) -> Iterator[_Entry]:
    if kinds.ends(name, ".zip"):
        return _zip_entries(content)
    if kinds.ends(name, *kinds.ARCHIVES):
        return _tar_entries(content, compressed=not kinds.ends(name, ".tar"))
    return iter([_Entry(name, len(content), partial(io.BytesIO, content))])


def _zip_entries(content: bytes) -> Iterator[_Entry]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    for info in archive.infolist():
        if stat.S_IFMT(info.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise _link(info.filename)
        # With the other methods, Python unpacks a chunk whole before it looks at its size.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InvalidRequestError(f"{info.filename!r} is neither stored nor deflated.")
        is_folder = info.filename.endswith(("/", "\\"))
        yield _Entry(
            info.filename, info.file_size, None if is_folder else partial(archive.open, info)
        )


def _tar_entries(content: bytes, *, compressed: bool) -> Iterator[_Entry]:
    if compressed:
        # Its headers lie inside the stream, and may themselves be of any size.
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_TOTAL_MB * MB + 1)
        if len(content) > MAX_TOTAL_MB * MB:
            raise _too_large()
    archive = tarfile.TarFile(fileobj=io.BytesIO(content))
    for info in archive:
        if not (info.isfile() or info.isdir()):
            raise _link(info.name)
        yield _Entry(
            info.name, info.size, None if info.isdir() else partial(archive.extractfile, info)
        )


def _path(name: str) -> PurePosixPath:
    path = PurePosixPath(name.replace("\\", "/"))
    shown = repr(name[:200])
    if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:", name):
        raise InvalidRequestError(f"The path {shown} leads out of the upload.")
    if not name.isprintable():
        raise InvalidRequestError(f"The path {shown} has a character that cannot be printed.")
    if len(path.parts) > MAX_DEPTH or len(name.encode()) > MAX_PATH_BYTES:
        raise InvalidRequestError(
            f"The path {shown} is deeper than {MAX_DEPTH} folders, or longer than "
            f"{MAX_PATH_BYTES:,} bytes."
        )
    return path


def _check_size(entry: _Entry, count: int, total: int) -> None:
    if count > MAX_FILES:
        raise InvalidRequestError(f"The upload has more than {MAX_FILES:,} files.")
    if not 0 <= entry.size <= MAX_FILE_MB * MB:
        raise InvalidRequestError(f"{entry.name!r} is larger than the limit of {MAX_FILE_MB} MiB.")
    if total > MAX_TOTAL_MB * MB:
        raise _too_large()


def _too_large() -> InvalidRequestError:
    return InvalidRequestError(f"The upload unpacks to more than the limit of {MAX_TOTAL_MB} MiB.")


def _link(name: str) -> InvalidRequestError:
    return InvalidRequestError(f"{name!r} is a link or a device. Send ordinary files only.")


def _as_saved_on_linux(content: bytes) -> bytes:
    """So that the editor that saved a file changes neither its revision nor its figures."""
    if b"\0" in content:
        return content
    return re.sub(rb"\r\n?", b"\n", content.removeprefix(codecs.BOM_UTF8))
