"""Whether a paper's claims hold in our measurements."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby

from lutsweep.domain.base import Model
from lutsweep.domain.rows import Status
from lutsweep.reporting.engine import Entry, Figure, printed
from lutsweep.reporting.fields import PAPER_FIELDS, is_shipped
from lutsweep.reporting.paper import PaperClaim, Pick
from lutsweep.reporting.reproduction import OLD_REVISION, Reproduction
from lutsweep.reporting.table import Cell


class Verdict(StrEnum):
    HOLDS = "holds"
    SO_FAR = "holds so far"
    PARTLY = "holds in part"
    TIE = "too close to call"
    FAILS = "does not hold"
    NOT_RUN = "not run"


class Case(Model):
    name: str
    verdict: Verdict
    evidence: str = ""


class Claim(Model):
    text: str
    verdict: Verdict
    summary: str
    cases: list[Case]

    @property
    def sentence(self) -> str:
        return f"{self.text} Here: {self.verdict}. {self.summary}"


def check(claim: PaperClaim, report: Reproduction) -> Claim:
    picks = report.expand(claim.cases)
    entries = [report.entry(pick) for pick in picks]
    sound = [entry if _is_evidence(entry) else "" for entry in entries]
    measured = [(pick, printed(entry)) for pick, entry in zip(picks, sound, strict=True)]
    if claim.allows(0) is None:
        cases = list(_contests(measured))
    else:
        cases = [_bounded(claim, pick, cell) for pick, cell in measured]

    counts = Counter(case.verdict for case in cases)
    found = counts.keys() - {Verdict.NOT_RUN}
    if Verdict.HOLDS in found:
        unopposed = Verdict.SO_FAR if counts[Verdict.NOT_RUN] else Verdict.HOLDS
        verdict = unopposed if len(found) == 1 else Verdict.PARTLY
    else:
        verdict = next((v for v in (Verdict.FAILS, Verdict.TIE) if v in found), Verdict.NOT_RUN)
    one_seed = any(
        e.field.clock_power and e.record["seeds"] == 1 for e in sound if isinstance(e, Figure)
    )
    devices = ", ".join(dict.fromkeys(filter(None, map(report.device, picks))))
    tally = ", ".join(f"{v}: {counts[v]}" for v in Verdict if counts[v])
    doubt = " With one seed, a few percent of a clock mean nothing." * one_seed
    shipped = any(isinstance(e, Figure) and is_shipped(e.record) for e in sound)
    source = " It draws on the atlas that ships with lutsweep." * shipped
    summary = f"Cases on {devices} ({tally}).{doubt}{source}"
    return Claim(text=claim.text, verdict=verdict, summary=summary, cases=cases)


def _is_evidence(entry: Entry) -> bool:
    """Anyone can write a file to import, so no verdict rests on one. Nor on a stale atlas."""
    if not isinstance(entry, Figure) or entry.record["status"] != Status.OK:
        return False
    return all(
        not record.get("imported_from")
        or (is_shipped(record) and OLD_REVISION not in entry.remarks)
        for record in (entry.record, entry.base or {})
    )


def _bounded(claim: PaperClaim, pick: Pick, cell: Cell) -> Case:
    name = " ".join(pick.labels)
    if cell.low is None or cell.high is None:
        return Case(name=name, verdict=Verdict.NOT_RUN)
    met = {claim.allows(cell.low), claim.allows(cell.high)}
    verdict = Verdict.TIE if len(met) > 1 else Verdict.HOLDS if True in met else Verdict.FAILS
    return Case(name=name, verdict=verdict, evidence=cell.text)


def _contests(measured: list[tuple[Pick, Cell]]) -> Iterator[Case]:
    for section, members in groupby(measured, key=lambda pair: pair[0].labels[:-1]):
        picks, cells = zip(*members, strict=True)
        name = " ".join(section)
        if any(cell.value is None for cell in cells):
            yield Case(name=name, verdict=Verdict.NOT_RUN)
            continue
        sign = -PAPER_FIELDS[picks[0].field].cost_sign
        ranges = {
            pick.labels[-1]: sorted((sign * cell.low, sign * cell.high))
            for pick, cell in zip(picks, cells, strict=True)
        }
        low, high = ranges.pop(picks[0].winner)
        if low > max(high for _, high in ranges.values()):
            verdict = Verdict.HOLDS
        else:
            verdict = (
                Verdict.FAILS if high < max(low for low, _ in ranges.values()) else Verdict.TIE
            )
        figures = (f"{p.labels[-1]} {cell.text}" for p, cell in zip(picks, cells, strict=True))
        yield Case(name=name, verdict=verdict, evidence=", ".join(figures))
