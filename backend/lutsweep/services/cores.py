"""The cores that a sweep can name: the bundled ones, and every revision of the uploaded ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from sqlalchemy import Select, select
from sqlalchemy.dialects.postgresql import distinct_on

from lutsweep import catalog
from lutsweep.artifacts import ArtifactStore
from lutsweep.context import Context
from lutsweep.db.revisions import RevisionRecord
from lutsweep.db.tables import Json
from lutsweep.domain.base import Model, choose
from lutsweep.domain.cores import Core, Manifest, Parameter, Value
from lutsweep.errors import InvalidRequestError, NotFoundError

_STORED = select(
    RevisionRecord.core, RevisionRecord.revision, RevisionRecord.manifest, RevisionRecord.digests
)


class CoreView(Model):
    name: str
    title: str
    summary: str
    paper: str
    revision: str
    uploaded: bool
    top: str
    clocks: list[str]
    parameters: list[Parameter]
    algorithms: list[str]
    presets: dict[str, dict[str, list[Value]]]
    exclude: list[dict[str, list[Value]]]
    """A variant that matches every parameter of an entry is never built."""

    @classmethod
    def of(cls, core: Core) -> "CoreView":
        manifest, upload = core.manifest, core.manifest.upload
        return cls(
            name=core.name,
            revision=core.revision,
            uploaded=core.uploaded,
            clocks=upload.clocks if upload else list(filter(None, [manifest.clock])),
            algorithms=list(dict.fromkeys(w.algorithm for w in manifest.workloads)),
            exclude=upload.exclude if upload else [],
            **manifest.model_dump(include=set(cls.model_fields)),
        )


class RevisionView(Model):
    revision: str
    owner: str
    created_at: datetime


@dataclass(frozen=True)
class _StoredFiles(Mapping[str, bytes]):
    store: ArtifactStore
    digests: dict[str, str]

    def __getitem__(self, path: str) -> bytes:
        return self.store.get(self.digests[path])

    def __iter__(self) -> Iterator[str]:
        return iter(self.digests)

    def __len__(self) -> int:
        return len(self.digests)


@dataclass(frozen=True)
class _StoredCore(Core):
    """Reads a file only when it is asked for."""

    files: _StoredFiles
    stored_revision: str

    @cached_property
    def digests(self) -> dict[str, str]:
        return self.files.digests

    @cached_property
    def revision(self) -> str:
        return self.stored_revision


def available(context: Context) -> dict[str, Core]:
    """The newest revision of each."""
    bundled = catalog.load_cores(context.settings.hdl)
    newest = _STORED.ext(distinct_on(RevisionRecord.core)).order_by(
        RevisionRecord.core, RevisionRecord.uploaded_at.desc()
    )
    return bundled | {c.name: c for c in _load(context, newest) if c.name not in bundled}


def find(context: Context, name: str, revision: str | None = None) -> Core:
    """`revision` is a hash or the start of one."""
    return at_revision(context, choose("core", name, available(context)), revision)


def at_revision(context: Context, newest: Core, revision: str | None) -> Core:
    start = (revision or "").strip().lower()
    if (
        not start
        or newest.revision == start
        or (not newest.uploaded and newest.revision.startswith(start))
    ):
        return newest
    matching = RevisionRecord.revision.startswith(start, autoescape=True)
    found = _load(context, _STORED.where(RevisionRecord.core == newest.name, matching).limit(2))
    if not found or not newest.uploaded:
        raise NotFoundError(f"{newest.name} has no revision {revision}.")
    if len(found) > 1:
        raise InvalidRequestError(f"Several revisions of {newest.name} start with {revision}.")
    return found[0]


def revisions(context: Context, name: str) -> list[RevisionView]:
    """Newest first. A bundled core keeps none but the one in its folder."""
    query = (
        select(RevisionRecord.revision, RevisionRecord.owner, RevisionRecord.created_at)
        .where(RevisionRecord.core == name)
        .order_by(RevisionRecord.uploaded_at.desc())
    )
    with context.engine.connect() as connection:
        return [RevisionView(**row) for row in connection.execute(query).mappings()]


def _load(context: Context, query: Select[str, str, Json, Json]) -> list[Core]:
    with context.engine.connect() as connection:
        return [
            _StoredCore(
                name,
                Manifest.model_validate(manifest),
                _StoredFiles(context.store, digests),
                revision,
            )
            for name, revision, manifest, digests in connection.execute(query)
        ]
