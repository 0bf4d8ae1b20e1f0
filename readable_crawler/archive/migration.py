"""The parts of the ledger's migrations that must read the records. Each runs in the transaction of its script."""

from collections.abc import Callable
from contextlib import suppress

from .errors import ArchiveError
from .ledger import Ledger
from .revision_store import index_sentences
from .revisions import reason_to_refetch
from .segments import SegmentSpan, read_record

_PAGE_ROWS = 1000


def _review_articles(ledger: Ledger) -> None:
    """Index each article's sentences, and try again those that may be a notice, a teaser or short of a picture."""
    find = """SELECT serial, lead, record_segment, record_offset, record_length
        FROM revisions CROSS JOIN articles ON id = article AND articles.revision = revisions.revision
        WHERE serial > ? ORDER BY serial LIMIT ?"""
    after = 0
    while rows := ledger.rows(find, after, _PAGE_ROWS):
        for serial, lead, *span in rows:
            with suppress(ArchiveError):  # `verify` names damaged records
                record = read_record(ledger, SegmentSpan(*span))
                index_sentences(ledger, record, serial)
                if reason := reason_to_refetch(record):
                    ledger.write(
                        "UPDATE urls SET state = 'incomplete', reason = ?, due = 1 WHERE key = ? AND state = 'stored'",
                        *(reason, lead),
                    )
        after = rows[-1][0]


STEPS: dict[int, Callable[[Ledger], None]] = {2: _review_articles}
