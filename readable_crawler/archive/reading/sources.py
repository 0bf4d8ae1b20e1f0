"""Each source's health, and the pages that it dropped or failed on."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..health import HealthStatus
from ..reports import read_status
from .stored import StoredArticles

_REPORTS_READ = 20  # sources may be crawled in separate runs
_URLS_A_REASON = 25


@dataclass(frozen=True, slots=True)
class MissedUrls:
    outcome: str  # `dropped` or `failed`
    reason: str
    count: int
    urls: list[str]  # the first few


def source_overview(folder: Path) -> dict[str, Any]:
    """The sources, those in trouble first, each with the counts from the last run that included it."""
    status = read_status(folder)
    entries = _latest_report_entries(folder, {health.source for health in status.sources})
    sources = [
        {name: getattr(health, name) for name in ("source", "status", "reason", "articles", "last_new", "last_run")}
        | {name: entries.get(health.source, {}).get(name, {}) for name in ("dropped", "failed")}
        for health in sorted(status.sources, key=lambda health: health.status is HealthStatus.OK)
    ]
    problems = [f"The run of {status.interrupted} did not end."] if status.interrupted else []
    problems += status.last_run["output_errors"] if status.last_run else []
    return {"sources": sources, "last_run": status.last_run, "problems": problems}


def _latest_report_entries(folder: Path, sources: set[str]) -> dict[str, dict[str, Any]]:
    entries: dict[str, dict[str, Any]] = {}
    for path in sorted(folder.glob("reports/*.json"), reverse=True)[:_REPORTS_READ]:
        with suppress(OSError, ValueError, KeyError):  # the user may delete or edit reports
            entries = {entry["source"]: entry for entry in json.loads(path.read_bytes())["sources"]} | entries
        if sources <= entries.keys():
            break
    return entries


def missed_urls(stored: StoredArticles, source: str) -> list[MissedUrls]:
    """Over all runs, by reason, the commonest first."""
    rows = stored.rows(
        """SELECT state, reason, max(total), json_group_array(url) FROM (
            SELECT state, reason, url, count(*) OVER same AS total, row_number() OVER same AS place
            FROM urls WHERE source = ? AND state IN ('dropped', 'failed') WINDOW same AS (PARTITION BY state, reason)
        ) WHERE place <= ? GROUP BY state, reason ORDER BY 3 DESC""",
        *(source, _URLS_A_REASON),
    )
    return [MissedUrls(state, reason or "unknown", count, json.loads(urls)) for state, reason, count, urls in rows]
