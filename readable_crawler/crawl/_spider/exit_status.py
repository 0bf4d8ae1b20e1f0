"""A run's exit status, and the lines that explain it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ...archive.records import RunReport

OK, NOTHING_STORED, WRONG_CALL, SOURCE_IN_TROUBLE = range(4)
_NAMED_SOURCES = 10


@dataclass(frozen=True, slots=True)
class ExitStatus:
    code: int
    problems: list[str]


def exit_status(report: RunReport, troubles: list[str], *, has_history: bool, discovers: bool) -> ExitStatus:
    """`troubles` has a line for each source that is down, blocked or quiet."""
    if report.output_errors:
        return ExitStatus(
            NOTHING_STORED, [*troubles, *(f"Output was not stored: {why}" for why in report.output_errors)]
        )
    if troubles and has_history and discovers:
        return ExitStatus(SOURCE_IN_TROUBLE, troubles)
    # A shard may have no source at all.
    if report.sources and not any(source.found or (source.not_modified and has_history) for source in report.sources):
        return ExitStatus(NOTHING_STORED, _why_nothing(report))
    return ExitStatus(OK, troubles[:_NAMED_SOURCES])


def total(counters: Iterable[Counter[str]]) -> Counter[str]:
    summed: Counter[str] = Counter()
    for counter in counters:
        summed.update(counter)
    return summed


def by_reason(counts: Counter[str]) -> str:
    return ", ".join(f"{reason} {count:,}" for reason, count in counts.most_common())


def _why_nothing(report: RunReport) -> list[str]:
    lines = []
    for source in report.sources[:_NAMED_SOURCES]:
        if source.start_failure:
            why = source.start_failure.detail
        elif report.finish_reason != "finished":
            why = f"the run was stopped ({report.finish_reason})"
        elif source.warnings["needs_rendering"]:
            why = "its pages are built by script, and no browser rendered them"
        elif left_out := source.dropped + source.failed:
            why = f"every page was left out ({by_reason(left_out)})"
        else:
            why = "it lists none"
        lines.append(f"No article found at {source.source}: {why}")
    return lines
