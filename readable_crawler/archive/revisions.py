"""Decide whether a fresh copy of a stored article becomes its next revision."""

from enum import StrEnum

from ..extraction.notice_text import hints_at_removal, may_be_notice, says_removed
from .pictures import picture_paths
from .records import Record
from .similarity import EDIT_OVERLAP, date_of, fingerprint, sentences, share_found, shares_topic

# A correction changes a few lines. A copy this much shorter may be a teaser or an error page.
MIN_LENGTH_SHARE = 0.4
# So may one somewhat shorter that has lost pages, or that the extractor is far less sure of.
DOUBTFUL_LENGTH_SHARE = 0.8
MAX_QUALITY_DROP = 0.3
PICTURE_WEIGHT = 200  # characters that a picture counts for, so that picture stories are judged too
_LONGEST_NOTICE = 1500  # characters
_PARTIAL_WARNINGS = {"paywall", "needs_rendering"}


class StoreResult(StrEnum):
    """All but the first are also the reasons under which a crawl counts the dropped copy."""

    STORED = "stored"
    UNCHANGED = "unchanged"
    WORSE = "worse_than_stored"
    UNCONFIRMED = "unconfirmed"  # it becomes a revision if the next run gets the same
    REMOVED = "removed"  # a notice that the article was taken down


def compare(fresh: Record, stored: Record, reextracted: Record | None = None) -> StoreResult:
    """`reextracted` is what today's extractor makes of the stored responses. What it finds there is no change."""
    baseline = reextracted or stored
    if fingerprint(fresh) in (fingerprint(stored), fingerprint(baseline)):
        return StoreResult.STORED if _completes(fresh, stored) else StoreResult.UNCHANGED
    if _is_removal_notice(fresh, baseline):
        return StoreResult.REMOVED
    if _is_partial(fresh, baseline):
        return StoreResult.WORSE
    if is_notice_like(baseline) and not is_notice_like(fresh):
        return StoreResult.STORED
    if share_found(fresh["text_content"], baseline["text_content"]) < EDIT_OVERLAP:
        return _judge_new_text(fresh, baseline)
    return _judge_edit(fresh, baseline)


def is_notice_like(record: Record) -> bool:
    return may_be_notice(record["url"], record["title"], record["text_content"], record["metadata"].get("published"))


def reason_to_refetch(record: Record, *, signed_in: bool = False) -> str | None:
    """Why a stored copy may not be the whole article, so that later runs ask for it again."""
    warnings = record["warnings"]
    if not record["complete"]:
        return "page_failed" if "page_failed" in warnings else "page_cap"
    if "paywall" in warnings:
        return "paywall" if signed_in else "teaser"
    if "image_failed" in warnings:
        return "image_failed"
    return "short_page" if is_notice_like(record) else None


def _completes(fresh: Record, stored: Record) -> bool:
    gains_pictures = len(picture_paths(fresh)) > len(picture_paths(stored))
    return gains_pictures or (fresh["complete"] and not stored["complete"])


def _is_removal_notice(fresh: Record, stored: Record) -> bool:
    text, before = fresh["text_content"], f"{stored['title']}\n{stored['text_content']}"
    if fresh["length"] > _LONGEST_NOTICE or share_found(stored["text_content"], text) >= EDIT_OVERLAP:
        return False
    if says_removed(f"{fresh['title']}\n{text}"):
        return not says_removed(before[:_LONGEST_NOTICE])
    is_own_post = date_of(fresh) not in (None, date_of(stored)) or (
        is_notice_like(stored) and not is_notice_like(fresh)
    )
    return hints_at_removal(text) and not (is_own_post or fresh["warnings"] or shares_topic(text, before))


def _is_partial(fresh: Record, stored: Record) -> bool:
    if _PARTIAL_WARNINGS.intersection(fresh["warnings"]).difference(stored["warnings"]):
        return True
    has_less = len(fresh["pages"]) < len(stored["pages"]) or (stored["complete"] and _size(fresh) < _size(stored))
    return has_less and not fresh["complete"]


def _judge_new_text(fresh: Record, stored: Record) -> StoreResult:
    """Most sentences are new: the article was rewritten, or another page stands in its place."""
    if date_of(stored) and not date_of(fresh) and fresh["title"] != stored["title"]:
        return StoreResult.WORSE
    if fresh["length"] > _LONGEST_NOTICE or date_of(fresh) not in (None, date_of(stored)):
        return _judge_edit(fresh, stored)
    if shares_topic(fresh["text_content"], f"{stored['title']}\n{stored['text_content']}"):
        return _judge_edit(fresh, stored)
    is_as_long = _size(fresh) >= DOUBTFUL_LENGTH_SHARE * _size(stored)
    return StoreResult.UNCONFIRMED if is_as_long or is_notice_like(stored) else StoreResult.WORSE


def _judge_edit(fresh: Record, stored: Record) -> StoreResult:
    share, text = _size(fresh) / max(_size(stored), 1), fresh["text_content"]
    is_less_sure = fresh["quality_score"] < stored["quality_score"] - MAX_QUALITY_DROP
    has_lost_pages = len(fresh["pages"]) < len(stored["pages"])
    if share >= (1 if has_lost_pages else DOUBTFUL_LENGTH_SHARE if is_less_sure else MIN_LENGTH_SHARE):
        return StoreResult.STORED
    # An editor cuts anywhere. A teaser, or a first page on its own, has lost the whole ending.
    stored_sentences = sentences(stored["text_content"])
    ending = "\n".join(stored_sentences[-max(len(stored_sentences) // 4, 1) :])
    if share_found(ending, text) > 0 and fresh["length"] < stored["length"]:
        return StoreResult.STORED
    return StoreResult.WORSE if text.endswith(("…", "...", "…]")) else StoreResult.UNCONFIRMED


def _size(record: Record) -> int:
    return int(record["length"]) + PICTURE_WEIGHT * len(record["images"])
