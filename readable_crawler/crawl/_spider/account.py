"""The account of a run: one line for each URL that it met, with what became of it."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from ...archive.errors import cause
from ...archive.files import write_whole
from ...archive.json import json_line
from ...extraction.errors import UsageError
from .._sources import redact
from .scratch import ScratchDatabase, State

ARCHIVED_ACCOUNT = "urls.jsonl"
_SAMPLES = 3


def check_account_path(path: Path) -> None:
    """Refuse, before anything is fetched, a file that could not be written."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        existed = path.exists()
        path.open("ab").close()
        if not existed:
            path.unlink()
    except OSError as error:
        raise UsageError(f"urls: cannot write to {path}: {cause(error)}") from None


def write_account(scratch: ScratchDatabase, path: Path) -> str | None:
    """Replace the file. Returns the error, if there is one."""
    try:
        if path.exists() and not path.is_file():  # such as /dev/stdout
            with path.open("wb") as stream:
                stream.writelines(map(json_line, account_lines(scratch)))
        else:
            write_whole(path, map(json_line, account_lines(scratch)))
    except OSError as error:
        return f"cannot write to {path}: {cause(error)}"
    return None


def skipped_by_reason(scratch: ScratchDatabase) -> Counter[str]:
    """Of the URLs that no source has fetched."""
    sql = """SELECT reason, count(*) FROM (SELECT reason, max(state) AS best FROM urls GROUP BY key)
    WHERE best = ? GROUP BY reason"""
    return Counter(dict(scratch.rows(sql, State.SKIPPED)))


def sample_urls(scratch: ScratchDatabase, reason: str) -> list[str]:
    sql = "SELECT DISTINCT url FROM urls WHERE reason = ? AND state != ? ORDER BY key LIMIT ?"
    return [url for (url,) in scratch.rows(sql, reason, State.FAILED, _SAMPLES)]


def account_lines(scratch: ScratchDatabase) -> Iterator[dict[str, str | None]]:
    rows = scratch.rows("SELECT key, state, url, reason, found_on, id FROM urls ORDER BY key")
    for _, of_one_key in groupby(rows, lambda row: row[0].partition("\n")[0]):
        # Several sources may have met a URL, and the best outcome counts.
        best = {row[2]: row for row in sorted(of_one_key, key=itemgetter(1))}
        for _, state, url, reason, found_on, article_id in best.values():
            yield {
                "url": redact(url),
                "outcome": State(state).name.lower(),
                "reason": reason if state <= State.DROPPED else None,
                "found_on": found_on and redact(found_on),
                "id": article_id or None,
            }
