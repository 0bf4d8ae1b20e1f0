"""Decide whether a fresh copy of a stored article becomes its next revision."""

from enum import StrEnum

from .records import Record

# A correction changes a few lines. A copy this much shorter is a teaser or an error page that passed for an article.
MIN_LENGTH_SHARE = 0.4
# So is one somewhat shorter that the extractor is far less sure of.
DOUBTFUL_LENGTH_SHARE = 0.8
MAX_QUALITY_DROP = 0.3
PICTURE_WEIGHT = 200  # characters that a picture counts for, so that picture stories are judged too
_PARTIAL_WARNINGS = {"paywall", "needs_rendering"}


class StoreResult(StrEnum):
    """The last two are also the reasons under which a crawl counts the dropped copy."""

    STORED = "stored"
    UNCHANGED = "unchanged"
    WORSE = "worse_than_stored"


def compare(fresh: Record, stored: Record) -> StoreResult:
    if fresh["content_hash"] == stored["content_hash"]:
        return StoreResult.STORED if fresh["complete"] and not stored["complete"] else StoreResult.UNCHANGED
    return StoreResult.WORSE if _is_worse(fresh, stored) else StoreResult.STORED


def _is_worse(fresh: Record, stored: Record) -> bool:
    share = _size(fresh) / max(_size(stored), 1)
    if not fresh["complete"] and len(fresh["pages"]) < len(stored["pages"]):
        return True
    if share < 1 and not fresh["complete"] and stored["complete"]:
        return True
    if _PARTIAL_WARNINGS.intersection(fresh["warnings"]).difference(stored["warnings"]):
        return True
    doubtful = fresh["quality_score"] < stored["quality_score"] - MAX_QUALITY_DROP
    return share < (DOUBTFUL_LENGTH_SHARE if doubtful else MIN_LENGTH_SHARE)


def _size(record: Record) -> int:
    return int(record["length"]) + PICTURE_WEIGHT * len(record["images"])
