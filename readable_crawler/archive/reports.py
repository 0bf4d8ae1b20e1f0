"""Write run reports, and keep each source's health in the ledger."""

import json
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from .._version import __version__
from .errors import ArchiveError
from .health import HealthStatus, SourceHealth, assess
from .json import json_line
from .ledger import Ledger, open_for_reading
from .lock import is_locked
from .records import RunReport, SourceReport

REPORT_VERSION = 1
_RUN_FIELDS = ("started", "finished", "finish_reason", "shard", "source_errors", "output_errors")
_COUNTS = ("found", "new", "changed", "deferred", "not_modified", "fetched")


def assess_sources(report: RunReport, ledger: Ledger | None) -> list[SourceHealth | None]:
    """Each source's health, in the report's order. Without a ledger there is no past to judge by."""
    verdicts = []
    for run in report.sources:
        state = ledger.value("SELECT state FROM health WHERE source = ?", run.source) if ledger else None
        past = _health(state) if state else SourceHealth(source=run.source)
        # A source that was done before the deadline is judged like any other.
        cut_short = report.finish_reason != "finished" and bool(run.deferred or not run.fetched)
        health = assess(past, run, report.finished, cut_short=cut_short)
        if health and ledger:
            ledger.write(
                "REPLACE INTO health VALUES (?, ?)", run.source, json.dumps(_fields(health, SourceHealth.__slots__))
            )
        verdicts.append(health)
    return verdicts


def report_json(report: RunReport, verdicts: list[SourceHealth | None]) -> bytes:
    """One source a line, as there may be many thousands."""
    run = {
        "schema_version": REPORT_VERSION,
        "software": f"readable-crawler/{__version__}",
        **_fields(report, (*_RUN_FIELDS, "edited_notes")),
    }
    sources = b",".join(map(json_line, map(_source_entry, report.sources, verdicts)))
    return json_line(run).removesuffix(b"}\n") + b', "sources": [\n' + sources.replace(b"\n,", b",\n") + b"]}\n"


def _source_entry(run: SourceReport, health: SourceHealth | None) -> dict[str, Any]:
    return {
        "source": run.source,
        "status": health and health.status,
        "reason": health and health.reason,
        **_fields(run, (*_COUNTS, "dropped", "failed", "warnings")),
        "mean_quality": round(run.quality_sum / run.extracted, 3) if run.extracted else None,
        "mean_length": round(run.length_sum / run.extracted) if run.extracted else None,
        "failures": list(map(asdict, run.failures)),
    }


def record_run(report: RunReport, ledger: Ledger) -> None:
    totals = {name: sum(getattr(run, name) for run in report.sources) for name in ("found", "new", "changed")}
    ledger.set_fact("last_run", json.dumps(_fields(report, _RUN_FIELDS) | totals))
    ledger.write("DELETE FROM facts WHERE name = 'unreported_since'")


class ArchiveStatus(NamedTuple):
    last_run: dict[str, Any] | None  # the last that ended
    interrupted: str | None  # the time of a later run that was killed, or could no longer write
    sources: list[SourceHealth]


def read_status(folder: Path) -> ArchiveStatus:
    """This takes no lock, so it works during a run."""
    with closing(open_for_reading(folder)) as ledger:
        was_busy = is_locked(folder)
        last_run, unreported = ledger.fact("last_run"), ledger.fact("unreported_since")
        states = ledger.rows("SELECT state FROM health ORDER BY source")
    if ledger.failure:
        raise ArchiveError(ledger.failure)
    interrupted = None if was_busy or is_locked(folder) else unreported
    return ArchiveStatus(last_run and json.loads(last_run), interrupted, [_health(state) for (state,) in states])


def _health(state: str) -> SourceHealth:
    fields = json.loads(state)
    return SourceHealth(**fields | {"status": HealthStatus(fields["status"])})


def _fields(record: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
