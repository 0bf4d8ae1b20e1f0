"""Assess a source's health by comparing one run with its earlier runs."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum

from .records import SourceReport
from .times import moment_of

# Fewer articles than this say too little about a site: any one of them may be odd.
MIN_EVIDENCE = 3
MIN_FAILING_SHARE = 0.8
MAX_QUALITY_DROP = 0.3
MIN_LENGTH_SHARE = 0.3
USUAL_ARTICLES = 200  # what is usual for a source is a mean over about this many of its latest articles
# A source has gone quiet once both have passed without an article. A slow blog takes months to get there.
MIN_SILENCE = timedelta(days=3)
MIN_MISSED_ARTICLES = 30
MIN_DAYS_FOR_PACE = 3
MAX_BARREN_RUNS = 3  # in which a source that has never given an article is reported
MIN_WALLS = 2

_BLOCKING = re.compile(r"http_(?:40[1237]|429|451)|robots_txt|challenge|consent|login|same_page|off_site")
# Links rot and single pages are odd on every site. These reasons say nothing about its health.
_ORDINARY_FAILURES = {"http_404", "http_410", "too_large", "over_limit", "stopped"}
_WALLS = {"challenge", "consent", "same_page"}
_WORSE_COPIES = {"worse_than_stored", "unconfirmed"}
_UNREADABLE = {"login", "error", "redirected", "empty", "needs_rendering", "robots_txt", *_WALLS, *_WORSE_COPIES}
_USUAL_BESIDE_ARTICLES = {"login", "robots_txt"}
_OUT_OF_BOUNDS = {"too_old", "too_new", "language", "filtered"}


class HealthStatus(StrEnum):
    OK = "ok"
    DOWN = "down"
    BLOCKED = "blocked"
    NOTHING = "nothing"
    WORSE = "worse"


@dataclass(frozen=True, kw_only=True, slots=True)
class SourceHealth:
    """A source's status, and the history that the next assessment needs."""

    source: str
    status: HealthStatus = HealthStatus.OK
    reason: str | None = None
    since: str | None = None  # when it came to have this status
    last_run: str | None = None
    last_new: str | None = None
    articles: int = 0
    usual_quality: float = 0.0
    usual_length: float = 0.0
    sample: int = 0  # articles behind the two means
    usual_misses: int = 0  # pages lost in the last run that still got articles; they are retried, and so recur
    caught_up: str | None = None  # when a run last left nothing for later, if none has since
    pace_days: float = 0.0  # days of watching it while caught up, and the new articles in them
    pace_articles: int = 0
    barren_runs: int | None = 0  # runs so far, or None once one of them has met an article

    @property
    def line(self) -> str:
        return f"{self.source} {_VERBS[self.status]}: {self.reason}"


_VERBS = {
    HealthStatus.DOWN: "is down",
    HealthStatus.BLOCKED: "has blocked the crawl",
    HealthStatus.NOTHING: "yields nothing",
    HealthStatus.WORSE: "gives much worse text",
}
_Problem = tuple[HealthStatus, str]


def assess(past: SourceHealth, run: SourceReport, now: str, *, cut_short: bool) -> SourceHealth | None:
    """The source's health after a run, or None if the run did not get far enough with it to tell."""
    trouble = _failed_start(run) or _walled_off(past, run) or _failing_pages(past, run) or _worse_text(past, run)
    if not trouble and cut_short and not run.extracted:
        return None
    is_barren = past.barren_runs is not None and not (past.articles or run.found or _filtered_out(run))
    barren_runs = (past.barren_runs or 0) + 1 if is_barren else None
    if not trouble and barren_runs and barren_runs >= MAX_BARREN_RUNS:
        trouble = HealthStatus.NOTHING, f"none of its {barren_runs} runs has found an article"
    trouble = trouble or _nothing_listed(past, run) or _long_silence(past, run, now)
    status, reason = trouble or (HealthStatus.OK, None)
    health = replace(
        past,
        status=status,
        reason=reason,
        since=past.since if status is past.status and past.since else now,
        last_run=now,
        last_new=now if run.new else past.last_new,
        articles=past.articles + run.new,
        barren_runs=barren_runs,
    )
    return health if trouble else _update_averages(health, run, now, caught_up=not (cut_short or run.deferred))


def _filtered_out(run: SourceReport) -> int:
    """Articles that the site has, and that `since`, `until` or `languages` left out."""
    return sum(run.dropped[reason] for reason in ("too_old", "too_new", "language"))


def _failed_start(run: SourceReport) -> _Problem | None:
    if not (failure := run.start_failure):
        return None
    status = HealthStatus.BLOCKED if _BLOCKING.fullmatch(failure.reason) else HealthStatus.DOWN
    return status, failure.detail or failure.reason


def _misses(run: SourceReport) -> Counter[str]:
    failed = Counter({reason: count for reason, count in run.failed.items() if reason not in _ORDINARY_FAILURES})
    dropped = {reason: count for reason, count in run.dropped.items() if reason in _UNREADABLE}
    dropped["off_site"] = run.turned_away["off_site"]  # articles only, since other links leave a site all the time
    return failed + Counter(dropped)


def _failing_pages(past: SourceHealth, run: SourceReport) -> _Problem | None:
    misses = _misses(run)
    if run.extracted:  # new articles bring links to login pages and to what robots.txt forbids
        misses = Counter({reason: count for reason, count in misses.items() if reason not in _USUAL_BESIDE_ARTICLES})
    fresh_misses = misses.total() - past.usual_misses
    successes = run.extracted + sum(run.dropped[reason] for reason in ("unchanged", "duplicate", *_OUT_OF_BOUNDS))
    # A slow blog may never have three articles waiting, and one challenge page leaves no doubt.
    evidence = 1 if misses["challenge"] else MIN_EVIDENCE
    if fresh_misses < evidence or fresh_misses < MIN_FAILING_SHARE * (fresh_misses + successes):
        return None
    commonest = misses.most_common(1)[0][0]
    if _BLOCKING.fullmatch(commonest):
        status = HealthStatus.BLOCKED
    elif commonest in _WORSE_COPIES:
        status = HealthStatus.WORSE
    else:
        status = HealthStatus.NOTHING if commonest in _UNREADABLE - {"error", "redirected"} else HealthStatus.DOWN
    reasons = ", ".join(f"{count} {reason}" for reason, count in misses.most_common(3))
    return status, f"{misses.total()} of {misses.total() + successes} pages were lost ({reasons})"


def _walled_off(past: SourceHealth, run: SourceReport) -> _Problem | None:
    """Every new article gave a challenge, consent or block page, even if the stored ones still answer."""
    walls = run.turned_away
    if run.new or min(walls.total(), _misses(run).total() - past.usual_misses) < MIN_WALLS:
        return None
    reasons = ", ".join(f"{count} {reason}" for reason, count in walls.most_common())
    return HealthStatus.BLOCKED, f"no new article could be read ({reasons})"


def _worse_text(past: SourceHealth, run: SourceReport) -> _Problem | None:
    if min(past.sample, run.extracted - len(run.short_posts)) < MIN_EVIDENCE:
        return None
    quality, length = run.quality_sum / run.extracted, run.length_sum / run.extracted
    if quality < past.usual_quality - MAX_QUALITY_DROP:
        return HealthStatus.WORSE, f"mean quality is {quality:.2f}, where {past.usual_quality:.2f} is usual"
    if length < past.usual_length * MIN_LENGTH_SHARE:
        return HealthStatus.WORSE, f"articles have {length:,.0f} characters, where {past.usual_length:,.0f} are usual"
    return None


def _nothing_listed(past: SourceHealth, run: SourceReport) -> _Problem | None:
    """On a quiet day a source still lists its old articles, or answers that nothing has changed."""
    if run.found or any(run.dropped[reason] for reason in (*_OUT_OF_BOUNDS, "unchanged", "removed", *_WORSE_COPIES)):
        return None
    # A page that is as empty as last time may well answer 304.
    if past.articles and (not run.not_modified or past.status is HealthStatus.NOTHING):
        return HealthStatus.NOTHING, f"no article was found, not even one of the {past.articles:,} stored earlier"
    return None


def _long_silence(past: SourceHealth, run: SourceReport, now: str) -> _Problem | None:
    if run.new or not past.last_new or past.pace_days < MIN_DAYS_FOR_PACE:
        return None
    silence, pace = moment_of(now) - moment_of(past.last_new), past.pace_articles / past.pace_days
    if silence < MIN_SILENCE or pace * (silence / timedelta(days=1)) < MIN_MISSED_ARTICLES:
        return None
    return HealthStatus.NOTHING, f"no new article for {silence.days} days, where {pace:.1f} a day are usual"


def _update_averages(health: SourceHealth, run: SourceReport, now: str, *, caught_up: bool) -> SourceHealth:
    """Only healthy runs update the averages, so a broken source stays reported until it is mended."""
    if not run.extracted:
        misses = health.usual_misses if health.sample else _misses(run).total()
        return replace(health, usual_misses=misses, caught_up=health.caught_up or (now if caught_up else None))
    weight = min(health.sample, USUAL_ARTICLES)
    # Working through a backlog says nothing about how often a site publishes.
    paced = health.caught_up if caught_up else None
    return replace(
        health,
        usual_quality=(health.usual_quality * weight + run.quality_sum) / (weight + run.extracted),
        usual_length=(health.usual_length * weight + run.length_sum) / (weight + run.extracted),
        sample=health.sample + run.extracted,
        usual_misses=_misses(run).total(),
        caught_up=now if caught_up else None,
        pace_days=health.pace_days + ((moment_of(now) - moment_of(paced)) / timedelta(days=1) if paced else 0),
        pace_articles=health.pace_articles + (run.new if paced else 0),
    )
