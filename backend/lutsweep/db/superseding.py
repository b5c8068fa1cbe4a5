"""Of the rows that measure one thing, keeps one current, so that a table shows it once."""

from collections.abc import Collection

from sqlalchemy import Connection, and_, case, func, or_, select, update

from lutsweep.db.connection import among
from lutsweep.db.tables import ResultRecord as Result
from lutsweep.domain.rows import UNFINISHED, Status


def mark_superseded(connection: Connection, point_keys: Collection[str]) -> None:
    """For points whose rows have just ended.

    The sources and strategy that were last asked for count. Among their rows, a sound one
    with the most seeds does. A cancelled row gives way to any other. An imported row gives way to
    one measured here, and never the reverse.
    """
    ended = among(Result.point_key, point_keys)
    designs = select(Result.core, Result.variant, Result.target).where(ended).distinct().subquery()
    identity = ("core", "variant", "target", "algorithm", "operation", "strategy")
    version = (*identity, "revision", "strategy_version", "imported_from")
    columns = Result.__table__.c
    rivals = (
        select(*columns["id", "status", "seeds", "last_sweep", *identity])
        .add_columns(
            func.max(Result.last_sweep).over(partition_by=columns[version]).label("last_asked"),
            Result.imported_from.is_not(None).label("imported"),
        )
        .join(designs, and_(*(columns[column.name] == column for column in designs.c)))
        .where(Result.status.not_in(UNFINISHED), or_(~Result.superseded, ended))
        .subquery()
    )
    order = [
        rivals.c.status == Status.CANCELLED,
        rivals.c.imported,
        rivals.c.last_asked.desc(),
        rivals.c.status != Status.OK,
        rivals.c.seeds.desc().nulls_last(),
        rivals.c.last_sweep.desc(),
        rivals.c.id.desc(),
    ]
    overall, among_its_kind = (
        func.row_number().over(partition_by=rivals.c[names], order_by=order)
        for names in (identity, (*identity, "imported"))
    )
    place = case((rivals.c.imported, overall), else_=among_its_kind).label("place")
    ranked = select(rivals.c.id, place).subquery()
    connection.execute(
        update(Result)
        .where(Result.id == ranked.c.id, Result.superseded != (ranked.c.place > 1))
        .values(superseded=ranked.c.place > 1)
    )
