"""Whose a sweep, a core or a report is, and the tags and note that its owner gives it."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints
from sqlalchemy import Connection, Text, cast, delete, func, select
from sqlalchemy.dialects.postgresql import insert

from lutsweep.db.accounts import AnnotationRecord
from lutsweep.db.revisions import RevisionRecord
from lutsweep.db.tables import SweepRecord
from lutsweep.domain.accounts import ForbiddenError
from lutsweep.domain.base import Model
from lutsweep.errors import NotFoundError
from lutsweep.services import users
from lutsweep.services.views import Page, Paging

MAX_TAGS = 50
MAX_NOTE = 20_000

Kind = Literal["sweep", "core", "report"]
Tag = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=60, pattern=r"^[^\x00-\x1f\x7f]+$"),
]


class Annotation(Model):
    tags: Annotated[list[Tag], Field(max_length=MAX_TAGS)] = []
    note: Annotated[str, StringConstraints(max_length=MAX_NOTE, pattern=r"^[^\x00]*$")] = ""


class Tagged(Annotation):
    kind: Kind
    subject: str
    title: str


def sweep_owner(connection: Connection, sweep_id: int) -> str:
    if owner := connection.scalar(select(SweepRecord.owner).where(SweepRecord.id == sweep_id)):
        return owner
    raise NotFoundError(f"There is no sweep {sweep_id}.")


def core_owner(connection: Connection, core: str) -> str | None:
    """Whoever first uploaded it."""
    owners = select(RevisionRecord.owner).where(RevisionRecord.core == core)
    return connection.scalar(owners.order_by(RevisionRecord.id).limit(1))


def claim_core(connection: Connection, core: str, uploader: str) -> None:
    """Call it in the transaction that adds a revision."""
    connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(core), 0)))
    owner = core_owner(connection, core)
    if owner and not users.caller_named(connection, uploader).may_change(owner):
        raise ForbiddenError(f"The core {core} belongs to {owner}. Give yours another name.")


def annotation(connection: Connection, kind: Kind, subject: str) -> Annotation:
    query = select(AnnotationRecord.tags, AnnotationRecord.note).filter_by(
        kind=kind, subject=subject
    )
    return Annotation(**connection.execute(query).mappings().one_or_none() or {})


def annotate(connection: Connection, kind: Kind, subject: str, new: Annotation) -> None:
    connection.execute(delete(AnnotationRecord).filter_by(kind=kind, subject=subject))
    if new.tags or new.note:
        values = {"tags": list(dict.fromkeys(new.tags)), "note": new.note}
        record = insert(AnnotationRecord).values(kind=kind, subject=subject, **values)
        connection.execute(
            record.on_conflict_do_update(index_elements=["kind", "subject"], set_=values)
        )


def tagged(connection: Connection, tag: str | None, paging: Paging) -> Page[Tagged]:
    has_it = [AnnotationRecord.tags.contains([tag])] if tag else []
    is_sweep = (AnnotationRecord.kind == "sweep") & (
        AnnotationRecord.subject == cast(SweepRecord.id, Text)
    )
    title = func.coalesce(SweepRecord.name, AnnotationRecord.subject).label("title")
    found = connection.execute(
        select(AnnotationRecord.__table__, title)
        .outerjoin(SweepRecord, is_sweep)
        .where(*has_it)
        .order_by(AnnotationRecord.kind, SweepRecord.id.desc(), AnnotationRecord.subject)
        .limit(paging.limit)
        .offset(paging.offset)
    )
    total = connection.execute(
        select(func.count(AnnotationRecord.kind)).where(*has_it)
    ).scalar_one()
    return paging.page([Tagged(**each) for each in found.mappings()], total)
