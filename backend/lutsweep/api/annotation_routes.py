from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query

from lutsweep.api.dependencies import CurrentCaller, CurrentContext, Snapshot, Transaction, sweep_id
from lutsweep.domain.base import Name
from lutsweep.services import cores, ownership, reports
from lutsweep.services.ownership import Annotation, Kind, Tag, Tagged
from lutsweep.services.views import Page, Paging

router = APIRouter(prefix="/annotations", tags=["tags and notes"])


class TagQuery(Paging):
    tag: Tag | None = None


class AnnotationView(Annotation):
    owner: str | None
    editable: bool


@dataclass(frozen=True)
class _Subject:
    kind: Kind
    name: str
    owner: str | None


def _subject(context: CurrentContext, kind: Kind, subject: Annotated[Name, Path()]) -> _Subject:
    name = cores.find(context, subject).name if kind == "core" else subject
    with context.engine.connect() as connection:
        if kind == "core":
            return _Subject(kind, name, ownership.core_owner(connection, name))
        if kind == "sweep":
            sweep = sweep_id(name)
            return _Subject(kind, str(sweep), ownership.sweep_owner(connection, sweep))
        report = reports.summary(connection, name)
        return _Subject(kind, report.name, report.owner)


Subject = Annotated[_Subject, Depends(_subject)]


@router.get("")
def list_annotations(connection: Snapshot, query: Annotated[TagQuery, Query()]) -> Page[Tagged]:
    """The sweeps, cores and reports that have this tag; without one, any tag or note."""
    return ownership.tagged(connection, query.tag, query)


@router.get("/{kind}/{subject}")
def get_annotation(caller: CurrentCaller, of: Subject, connection: Snapshot) -> AnnotationView:
    """The owner, tags and note of a sweep (by its id), a core or a report."""
    found = ownership.annotation(connection, of.kind, of.name)
    return AnnotationView(**dict(found), owner=of.owner, editable=caller.may_change(of.owner))


@router.put("/{kind}/{subject}", status_code=204)
def annotate(new: Annotation, caller: CurrentCaller, of: Subject, connection: Transaction) -> None:
    """Replace the tags and the note."""
    caller.require_own(of.owner, f"the {of.kind} {of.name}")
    ownership.annotate(connection, of.kind, of.name, new)
