"""Takes in a user's files as a revision of a core."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import BoundedSemaphore

from sqlalchemy import func, select
from sqlalchemy.dialects.postgresql import insert

from lutsweep import catalog, uploads
from lutsweep.confinement.tool_folder import JobFailedError, ToolFolder
from lutsweep.context import Context
from lutsweep.db.revisions import RevisionRecord
from lutsweep.domain.base import Model
from lutsweep.domain.cores import Core, Manifest
from lutsweep.domain.digest import digest_bytes, digest_data
from lutsweep.errors import InvalidRequestError, LutsweepError
from lutsweep.reading.elaboration import code_digest
from lutsweep.services import ownership
from lutsweep.services.cores import CoreView
from lutsweep.uploads import template
from lutsweep.uploads.inspection import inspect
from lutsweep.uploads.options import UploadOptions
from lutsweep.uploads.receiving import Files, receive
from lutsweep.uploads.tree import Tree

INSPECTION_S = 300
INSPECTION_LOG_MB = 100
MAX_AT_ONCE = 4
MAX_WAIT_S = 30
MAX_NAME = 64
PAGES = ("new",)
"""What /cores/NAME already means in the UI."""

_slots = BoundedSemaphore(MAX_AT_ONCE)


class BusyError(LutsweepError):
    code = "busy"
    http_status = 429


class _Findings(Model):
    notes: list[str]
    manifest: str
    """A lutsweep.toml that says all that was found."""


class UploadView(_Findings):
    core: CoreView
    sources: list[str]
    reader: str
    is_new: bool
    """False if this revision had been uploaded before."""


def upload(
    context: Context, sent: Iterable[tuple[str, bytes]], options: UploadOptions, owner: str
) -> UploadView:
    with _slot():
        files = receive(sent)
        key = _upload_key(context, files, options)
        core, findings = _recalled(context, key, files) or _inspected(context, files, options)

    columns = RevisionRecord.__table__.c
    with context.engine.begin() as connection:
        same = (columns.core == core.name) & (columns.revision == core.revision)
        is_new = connection.scalar(select(columns.id).where(same)) is None
        if not options.dry_run:
            ownership.claim_core(connection, core.name, owner)
            for content in core.files.values():
                context.store.put(content)
            latest = {
                "uploaded_at": func.now(),
                "upload_key": key,
                "findings": findings.model_dump(),
            }
            record = insert(RevisionRecord).values(
                core=core.name,
                revision=core.revision,
                manifest=core.manifest.model_dump(mode="json"),
                digests=core.digests,
                owner=owner,
                **latest,
            )
            connection.execute(
                record.on_conflict_do_update(index_elements=["core", "revision"], set_=latest)
            )
    assert core.manifest.upload
    return UploadView(
        core=CoreView.of(core),
        sources=core.manifest.sources,
        reader=core.manifest.upload.dialect.reader,
        is_new=is_new,
        **findings.model_dump(),
    )


@contextmanager
def _slot() -> Iterator[None]:
    if not _slots.acquire(timeout=MAX_WAIT_S):
        raise BusyError(f"{MAX_AT_ONCE} uploads are being inspected. Try again in a moment.")
    try:
        yield
    finally:
        _slots.release()


def _upload_key(context: Context, files: Files, options: UploadOptions) -> str:
    digests = {path: digest_bytes(content) for path, content in files.items()}
    tools = [
        context.toolchain.versions["synthesise"],
        _code(),
        catalog.core_names(context.settings.hdl),
    ]
    return digest_data([digests, options.model_dump(exclude={"dry_run"}), tools])


@cache
def _code() -> list[str]:
    folder = Path(uploads.__file__).parent
    return [code_digest(folder), code_digest(folder.with_name("reading"))]


def _recalled(context: Context, key: str, files: Files) -> tuple[Core, _Findings] | None:
    with context.engine.connect() as connection:
        query = select(RevisionRecord.__table__).where(RevisionRecord.upload_key == key)
        if (record := connection.execute(query).first()) is None:
            return None
    manifest = Manifest.model_validate(record.manifest)
    core = Core(record.core, manifest, {path: files[path] for path in record.digests})
    return core, _Findings.model_validate(record.findings)


def _inspected(context: Context, files: Files, options: UploadOptions) -> tuple[Core, _Findings]:
    # This process parses what the tools print, so they may print less than in a job.
    log_mb = min(context.settings.job_log_mb, INSPECTION_LOG_MB)
    limited = context.settings.model_copy(update={"job_log_mb": log_mb})
    try:
        with ToolFolder(limited, context.toolchain, INSPECTION_S) as folder:
            inspected = inspect(Tree(files, folder, context.toolchain), options)
    except JobFailedError as error:
        raise InvalidRequestError(str(error)) from None
    taken = [*catalog.core_names(context.settings.hdl), *PAGES]
    name = _name(inspected.project.name or inspected.manifest.top, taken, chosen=bool(options.name))
    findings = _Findings(notes=inspected.notes, manifest=template.written(name, inspected))
    return Core(name, inspected.manifest, inspected.files), findings


def _name(wanted: str, taken: list[str], *, chosen: bool) -> str:
    name = re.sub(r"[^a-z0-9_-]+", "-", wanted.lower()).strip("_-")[:MAX_NAME]
    if not name or (chosen and name != wanted.strip().lower()):
        raise InvalidRequestError(
            f"A core's name is up to {MAX_NAME} letters and digits, with - and _ between them. "
            f"{wanted!r} is not."
        )
    if name in taken and chosen:
        raise InvalidRequestError(f"The name {name} is taken by lutsweep itself. Choose another.")
    return f"my-{name}" if name in taken else name
