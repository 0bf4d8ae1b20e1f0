"""The parts of the ledger's migrations that must read the files. Each runs in the transaction of its script."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from .errors import ArchiveError
from .ledger import Ledger
from .records import Original
from .revision_store import index_sentences
from .revisions import reason_to_refetch
from .segments import SegmentSpan, read_record, read_span
from .warc import unpack

_PAGE_ROWS = 1000


def _review_articles(ledger: Ledger) -> None:
    """Index each article's sentences, and try again those that may be a notice or lack something."""
    find = """SELECT serial, lead, record_segment, record_offset, record_length, warc_segment, warc_offset, warc_length
        FROM revisions CROSS JOIN articles ON id = article AND articles.revision = revisions.revision
        WHERE serial > ? ORDER BY serial LIMIT ?"""
    retry = "UPDATE urls SET state = 'incomplete', reason = ?, due = 1 WHERE key = ? AND state = 'stored'"
    after = 0
    while rows := ledger.rows(find, after, _PAGE_ROWS):
        for serial, lead, *spans in rows:
            with suppress(ArchiveError):  # `verify` names what is damaged
                record = read_record(ledger, SegmentSpan(*spans[:3]))
                index_sentences(ledger, record, serial)
                if reason := reason_to_refetch(record):
                    ledger.write(retry, reason, lead)
                elif may_lack_its_end(unpack(read_span(ledger, SegmentSpan(*spans[3:])))):
                    ledger.write(retry, "next_page", lead)
        after = rows[-1][0]


def may_lack_its_end(pages: list[Original]) -> bool:
    """Whether a page breaks off, or the last links to one more. A guess will do, as it only costs a request."""
    if any(b"</head>" in page.body and b"</body>" not in page.body and b"</html>" not in page.body for page in pages):
        return True
    if not pages:
        return False
    slug = re.escape(PurePosixPath(urlsplit(pages[0].url).path).stem).encode()
    numbers = re.findall(
        rb"""href=["']?(?:[^"'<> ]{0,200}%b[^"'<> \d]{1,12}|\?\w{1,8}=)(\d\d?)\b""" % slug, pages[-1].body
    )
    return bool(slug) and b"%d" % (len(pages) + 1) in numbers


STEPS: dict[int, Callable[[Ledger], None]] = {2: _review_articles}
