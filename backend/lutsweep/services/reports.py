"""The papers' reports, and those that users save."""

from collections import defaultdict

from sqlalchemy import Connection, select, tuple_

from lutsweep.catalog import atlas
from lutsweep.catalog.libraries import load_targets
from lutsweep.catalog.papers import papers, published_figures, published_rows
from lutsweep.context import Context
from lutsweep.db.tables import ReportRecord, ResultRecord
from lutsweep.domain.accounts import Caller
from lutsweep.domain.requests import CoreSelection, SweepRequest
from lutsweep.errors import InvalidRequestError
from lutsweep.reporting import claims, plots
from lutsweep.reporting.document import Report, ReportSummary
from lutsweep.reporting.reproduction import STRATEGY, Reproduction
from lutsweep.reporting.table import Note
from lutsweep.reporting.view import View
from lutsweep.services import cores, ownership, sweeps
from lutsweep.services.comparisons import Explorer
from lutsweep.services.named import Shelf, name_of
from lutsweep.services.results import Rows
from lutsweep.services.views import MAX_PAGE, SweepView

SHELF = Shelf("report", ReportRecord, papers())


def summaries(connection: Connection) -> list[ReportSummary]:
    own = select(*ReportRecord.__table__.c["name", "title", "owner", "view"]).order_by("name")
    return [summary(connection, name) for name in papers()] + [
        ReportSummary(**record) for record in connection.execute(own).mappings()
    ]


def summary(connection: Connection, given: str) -> ReportSummary:
    if paper := papers().get(name := name_of(given)):
        return ReportSummary(name=name, title=paper.title, summary=paper.summary)
    saved = SHELF.get(connection, given)
    return ReportSummary(name=saved.name, title=saved.title, owner=saved.owner, view=saved.view)


def save(context: Context, title: str, view: View, by: Caller, replace: bool) -> ReportSummary:
    with context.engine.begin() as connection:
        explorer = Explorer(connection, context, view)
        explorer.page(0, 1)  # a view that cannot be shown is refused now, not when it is opened
        plots.axes_of(view)
        view = view.model_copy(update={"literature": list(map(name_of, view.literature))})
        stored = view.model_dump(mode="json", exclude_defaults=True)
        name = SHELF.save(connection, title, by, replace=replace, view=stored)
        return summary(connection, name)


def remove(connection: Connection, given: str, by: Caller) -> None:
    name = SHELF.remove(connection, given, by)
    ownership.annotate(connection, "report", name, ownership.Annotation())


def report(connection: Connection, context: Context, about: ReportSummary) -> Report:
    """A user's report comes with the first lines of its table, and says if there are more."""
    if about.view:
        page = Explorer(connection, context, about.view).page(0, MAX_PAGE)
        cut = [Note(text=f"Only the first {MAX_PAGE:,} lines.")] * (page.total > MAX_PAGE)
        table = page.table.model_copy(
            update={"title": about.title, "notes": page.table.notes + cut}
        )
        return Report(**dict(about), tables=[table])
    filled = _reproduction(connection, context, about.name)
    return Report(
        **dict(about),
        citation=filled.paper.citation,
        tables=filled.tables(),
        claims=[claims.check(claim, filled) for claim in filled.paper.claims],
        to_run=len(filled.to_run),
        running=filled.running,
    )


def plot(connection: Connection, context: Context, about: ReportSummary) -> plots.Plot:
    if about.view:
        return Explorer(connection, context, about.view).plot()
    rows = list(_reproduction(connection, context, about.name).rows.values())
    return plots.plot(View(log_x=True, log_y=True), rows)


def run(context: Context, given: str, seeds: int, owner: str) -> list[SweepView]:
    """One sweep for each target, because each target needs other variants."""
    with context.engine.connect() as connection:
        about = summary(connection, given)
        if about.view:
            raise InvalidRequestError(f"{about.name} shows the rows there are, and runs none.")
        missing = _reproduction(connection, context, about.name).to_run
    by_target: dict[str, list[CoreSelection]] = defaultdict(list)
    for wanted in missing:
        by_target[wanted.target.name].append(
            CoreSelection(core=wanted.core.name, params=wanted.params)
        )
    requests = (
        SweepRequest(name=f"{about.title} on {target}", cores=chosen, targets=[target], seeds=seeds)
        for target, chosen in by_target.items()
    )
    return [sweeps.submit(context, request, owner) for request in requests]


def _reproduction(connection: Connection, context: Context, name: str) -> Reproduction:
    filled = Reproduction(
        papers()[name],
        published_rows(name) + published_figures(name),
        cores.available(context),
        load_targets(context.settings.cell_libraries).by_name,
    )
    design = tuple_(ResultRecord.core, ResultRecord.variant, ResultRecord.target)
    where = [
        design.in_({key[:3] for key in filled.wanted}),
        ResultRecord.strategy == STRATEGY,
        ~ResultRecord.superseded,
    ]
    shipped = atlas.records(name) if context.settings.atlas else []
    filled.take([*shipped, *Rows(connection, where).all()])
    return filled
