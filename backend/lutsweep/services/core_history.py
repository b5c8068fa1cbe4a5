"""A core's design as last synthesised, and how its figures and sources moved across revisions."""

import re
from collections import defaultdict
from datetime import datetime

from pydantic import Field
from sqlalchemy import Connection, select

from lutsweep.catalog.papers import papers
from lutsweep.context import Context
from lutsweep.db import history
from lutsweep.db.tables import JobRecord, PointJob
from lutsweep.domain.base import Model
from lutsweep.domain.cores import Core
from lutsweep.domain.origins import ORIGINS
from lutsweep.domain.rows import Status
from lutsweep.domain.source_diff import SourceDiff, diff_sources
from lutsweep.errors import NotFoundError
from lutsweep.services import anatomy, cores, details
from lutsweep.services.anatomy import Hierarchy
from lutsweep.services.views import ResultView

MAX_REVISIONS = 30
ROWS_A_REVISION = 300

ByForm = dict[str | None, dict[str, str]]


class Diagram(Hierarchy):
    row: ResultView = Field(description="The result whose synthesis it was drawn from.")


class Citation(Model):
    text: str
    report: str = Field(description="The report that reproduces the paper's tables.")


class Overview(Model):
    citations: list[Citation]
    sources: list[str]
    diagram: Diagram | None = Field(description="Null until this revision has been synthesised.")


class Revision(Model):
    revision: str
    current: bool
    since: datetime | None = Field(description="When it was uploaded, or else first measured.")


class Sample(Model):
    id: int
    revision: str
    luts: int | None
    kge: float | None
    fmax_mhz: float | None
    fmax_min_mhz: float | None
    fmax_max_mhz: float | None


class Track(Model):
    """One variant on one target, by one strategy."""

    variant: str
    target: str
    strategy: str
    samples: list[Sample] = Field(description="One for each revision that has it, oldest first.")


class History(Model):
    revisions: list[Revision] = Field(description=f"The last {MAX_REVISIONS}, oldest first.")
    series: list[Track] = Field(
        description=f"Longest first, from each revision's newest {ROWS_A_REVISION} rows."
    )


class RevisionDiff(Model):
    before: str
    after: str
    series: list[Track] = Field(description="Those that both revisions have.")
    sources: SourceDiff


def _current(context: Context, name: str) -> Core:
    if (core := cores.available(context).get(name)) is None:
        raise NotFoundError(f"There is no core named {name!r}.")
    return core


def source(context: Context, name: str, path: str) -> bytes:
    files = _current(context, name).files
    if path not in files:
        raise NotFoundError(f"{name} has no file named {path!r}.")
    return files[path]


def overview(context: Context, connection: Connection, name: str) -> Overview:
    core = _current(context, name)
    rows = history.newest_rows(name, core.revision, ROWS_A_REVISION).subquery()
    drawable = connection.execute(
        select(rows.c.id, rows.c.params)
        .join(PointJob, PointJob.point_key == rows.c.point_key)
        .join(JobRecord)
        .where(rows.c.luts.is_not(None), JobRecord.artifacts.has_key(ORIGINS))
        .order_by(rows.c.id.desc())
    ).all()
    diagram = None
    if drawable:
        defaults = [(p.name, p.default) for p in core.manifest.parameters]
        nearest = max(drawable, key=lambda row: sum(row.params.get(n) == v for n, v in defaults))
        result = details.measurement(connection, nearest.id)
        diagram = Diagram(**dict(anatomy.hierarchy(context.store, result)), row=result.row)
    named = re.sub(r"[^a-z0-9,]", "", core.manifest.paper.lower()).split(",")
    citations = [Citation(text=papers()[n].citation, report=n) for n in named if n in papers()]
    return Overview(citations=citations, sources=list(core.files), diagram=diagram)


def _revisions(context: Context, connection: Connection, core: Core) -> dict[str, datetime | None]:
    if core.uploaded:
        return {r.revision: r.created_at for r in reversed(cores.revisions(context, core.name))}
    times = history.revisions(connection, core.name)
    times[core.revision] = times.pop(core.revision, None)  # last, even if an edit was taken back
    return times


def core_history(context: Context, connection: Connection, name: str) -> History:
    core = _current(context, name)
    current, times = core.revision, _revisions(context, connection, core)
    shown = list(times)[-MAX_REVISIONS:]
    return History(
        revisions=[Revision(revision=r, current=r == current, since=times[r]) for r in shown],
        series=_series(connection, name, shown),
    )


def _series(connection: Connection, name: str, revisions: list[str]) -> list[Track]:
    found: dict[tuple[str, str, str], dict[str, Sample]] = defaultdict(dict)
    for revision in revisions:
        rows = connection.execute(history.newest_rows(name, revision, ROWS_A_REVISION)).all()
        # Of a point that was measured again, the run with the most seeds is the surest.
        for row in sorted(rows, key=lambda row: (row.variant_rank, row.seeds or 0, row.id)):
            if row.status == Status.OK and row.target:
                sample = Sample.model_validate(row, from_attributes=True)
                found[row.variant, row.target, row.strategy][revision] = sample
    return [
        Track(variant=variant, target=target, strategy=strategy, samples=list(samples.values()))
        for (variant, target, strategy), samples in sorted(found.items(), key=lambda s: -len(s[1]))
    ]


def diff_revisions(
    context: Context, connection: Connection, name: str, before: str, after: str
) -> RevisionDiff:
    core = _current(context, name)
    known = list(_revisions(context, connection, core))
    before, after = (_revision(name, prefix, known) for prefix in (before, after))
    if core.uploaded:
        old, new = (cores.at_revision(context, core, r).digests for r in (before, after))
    else:
        old, new = _comparable(*(_sources_by_form(connection, core, r) for r in (before, after)))
    unstored = {digest: path for path, digest in core.digests.items()}

    def read(digest: str) -> bytes:
        return core.files[unstored[digest]] if digest in unstored else context.store.get(digest)

    return RevisionDiff(
        before=before,
        after=after,
        series=[s for s in _series(connection, name, [before, after]) if len(s.samples) == 2],
        sources=diff_sources(old, new, read),
    )


def _revision(name: str, prefix: str, known: list[str]) -> str:
    matches = [revision for revision in known if revision.startswith(prefix.lower())]
    if len(matches) != 1:
        count = "several revisions that start" if matches else "no revision that starts"
        raise NotFoundError(f"{name} has {count} with {prefix!r}.")
    return matches[0]


def _comparable(old: ByForm, new: ByForm) -> list[dict[str, str]]:
    """A form that only one side was built in would show as files that came or went."""
    forms = [form for form in old if form in new] or [*old, *new]
    return [
        {path: digest for form in forms for path, digest in side.get(form, {}).items()}
        for side in (old, new)
    ]


def _sources_by_form(connection: Connection, core: Core, revision: str) -> ByForm:
    """The HDL and bench of a bundled core, as digests by path. An old one is known by its jobs."""
    if revision != core.revision:
        rows = connection.execute(history.newest_rows(core.name, revision, ROWS_A_REVISION))
        by_form = {row.form: row.id for row in rows}
        return {form: details.measurement(connection, id_).sources for form, id_ in by_form.items()}
    shared = [*core.manifest.sources, *(path for path in core.digests if path.endswith(".py"))]
    forms: dict[str | None, list[str]] = {f.name: f.models + f.sources for f in core.manifest.forms}
    return {
        form: {path: core.digests[path] for path in shared + own}
        for form, own in (forms or {None: []}).items()
    }
