"""`status`: show the health of each source in an archive."""

import argparse
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from .._values import duration
from ..archive.health import HealthStatus, SourceHealth
from ..archive.times import moment_of
from ..extraction.errors import UsageError
from .terminal import harmless, harmless_json

STATUS_VERSION = 1
# A source that the archive's runs have left out for this long has been taken off the list, and raises no alarm.
_RETIRED_AFTER = timedelta(days=14)
_SOURCE_FIELDS = ("source", "status", "reason", "since", "last_run", "last_new", "articles")
_RUN_TROUBLE, _SOURCE_TROUBLE = 1, 3
_EXAMPLES = """examples:
  readable-crawler status archive
  readable-crawler status archive --check --max-age 26h     for monitoring: silent while all is well
"""


def add_commands(subparsers: Any) -> None:
    purpose = "show the health of an archive's sources"
    parser = subparsers.add_parser("status", help=purpose, description=purpose, epilog=_EXAMPLES)
    parser.add_argument("archive", type=Path, metavar="DIR", help="the archive; a run may be using it")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--check",
        action="store_true",
        help="print only problems; exit 1 if the last run's output was not stored, 3 if a source is in trouble",
    )
    parser.add_argument("--max-age", metavar="AGE", help="it is a problem if no run has ended within, say, 26h")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from ..archive.reports import read_status

    last_run, interrupted, sources = read_status(args.archive)
    run_problems = _run_problems(last_run, args.max_age)
    if interrupted:
        run_problems.append(f"the run of {_time(interrupted)} UTC did not end: it was killed, or could not write")
    source_problems = [
        health.line for health in sources if health.status is not HealthStatus.OK and _is_current(health, last_run)
    ]
    problems = run_problems + source_problems
    if args.json:
        entries = [{name: fields[name] for name in _SOURCE_FIELDS} for fields in map(asdict, sources)]
        status = {"ok": not problems, "problems": problems, "last_run": last_run, "sources": entries}
        print(harmless_json({"schema_version": STATUS_VERSION, **status}))
    else:
        for line in problems if args.check else [*_table(sources), _last_run_line(last_run), *problems]:
            print(harmless(line))
    if args.check and problems:
        return _RUN_TROUBLE if run_problems else _SOURCE_TROUBLE
    return 0


def _run_problems(last_run: dict[str, Any] | None, max_age: str | None) -> list[str]:
    oldest = _parse_age(max_age) if max_age else None
    if not last_run:
        return ["no run has ended yet"]
    problems = [f"the last run's output was not stored: {line}" for line in last_run["output_errors"]]
    if oldest and moment_of(last_run["finished"]) < oldest:
        problems.append(f"no run has ended since {_time(last_run['finished'])} UTC")
    return problems


def _parse_age(text: str) -> datetime:
    try:
        return datetime.now(UTC) - duration(text)
    except ValueError as expected:
        raise UsageError(f"--max-age must be {expected}, not {text!r}") from None


def _is_current(health: SourceHealth, last_run: dict[str, Any] | None) -> bool:
    if not (last_run and health.last_run):
        return True
    return moment_of(last_run["finished"]) - moment_of(health.last_run) < _RETIRED_AFTER


def _table(sources: list[SourceHealth]) -> list[str]:
    """Sources in trouble come last, so that they stay in view in a terminal."""
    rows = [("STATUS", "ARTICLES", "QUALITY", "LAST NEW (UTC)", "LAST RUN (UTC)", "SOURCE")]
    for health in sorted(sources, key=lambda health: health.status is not HealthStatus.OK):
        quality = f"{health.usual_quality:.2f}" if health.sample else "-"
        times = _time(health.last_new), _time(health.last_run)
        rows.append((health.status, f"{health.articles:,}", quality, *times, health.source))
    return ["{:<7}  {:>9}  {:>7}  {:<16}  {:<16}  {}".format(*row) for row in rows]


def _last_run_line(last_run: dict[str, Any] | None) -> str:
    if not last_run:
        return ""
    counts = "{found:,} found, {new:,} new, {changed:,} changed".format_map(last_run)
    return f"\nThe last run ended {_time(last_run['finished'])} UTC ({last_run['finish_reason']}): {counts}."


def _time(text: str | None) -> str:
    return text[: len("2026-03-04T05:06")].replace("T", " ") if text else "-"
