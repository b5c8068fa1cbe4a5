"""What a search has found."""

from pydantic import Field
from sqlalchemy import Connection, select

from lutsweep.db.searches import SearchRecord
from lutsweep.domain.base import Model
from lutsweep.domain.goals import Goal
from lutsweep.errors import NotFoundError
from lutsweep.reporting.plots import Plot
from lutsweep.reporting.table import Table
from lutsweep.search import outcomes
from lutsweep.search.outcomes import Outcome
from lutsweep.services import searches, sweeps
from lutsweep.services.searches import Ending

ENDINGS = {
    None: "It is still searching.",
    Ending.CONVERGED: "It ended when no further try was likely to gain.",
    Ending.BUDGET: "The budget ended it: a larger one goes on from here.",
    Ending.CANCELLED: "It was cancelled.",
    Ending.FAILED: "It ended on an error of the service, which the API's log has.",
}


class Findings(Model):
    goal: Goal
    spent_cpu_s: float
    ending: Ending | None
    summary: str
    outcomes: list[Outcome] = Field(description="One for each candidate, the best first.")
    table: Table
    plot: Plot | None


def findings(connection: Connection, sweep_id: int) -> Findings:
    sweeps.require(connection, sweep_id)
    record = connection.execute(select(SearchRecord.ending).filter_by(sweep_id=sweep_id)).first()
    if record is None:
        raise NotFoundError(f"Sweep {sweep_id} is no search.")
    search, ending = searches.load(connection, sweep_id), record.ending and Ending(record.ending)
    found = outcomes.outcomes(search)
    routes = len({key for t in search.tries if t.measured for key in t.routes})
    screened = len({t.step.candidate for t in search.tries if t.ok})
    summary = (
        f"Synthesised {screened:,} of {len(found):,} candidates and ran {routes:,} routes, in "
        f"{search.spent_s:,.0f} of {search.goal.budget_cpu_s:,.0f} CPU seconds. {ENDINGS[ending]}"
    )
    return Findings(
        goal=search.goal,
        spent_cpu_s=search.spent_s,
        ending=ending,
        summary=summary,
        outcomes=found,
        table=outcomes.table(search, found),
        plot=outcomes.plot(search, found),
    )
