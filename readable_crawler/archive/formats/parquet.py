"""Records as a Parquet table with one fixed, flat schema."""

import json
from collections.abc import Iterator
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..records import Record
from ..times import earliest_moment
from .spool import Order, Spool

_ROW_GROUP_CHARACTERS = 32 * 2**20
_TEXT, _TEXTS, _MOMENT = pa.string(), pa.list_(pa.string()), pa.timestamp("us", tz="UTC")
_DATES = ("published", "modified", "fetched_at", "first_seen")  # each also as `NAME_utc`
_AS_JSON = ("images", "comments", "schema_org")
_FROM_METADATA = {
    **dict.fromkeys(("author", "description", "published", "modified", "canonical_url", "domain"), _TEXT),
    **dict.fromkeys(("site_name", "language", "image", "favicon"), _TEXT),
    "tags": _TEXTS,
    "schema_org": _TEXT,
}
# Users' programs rely on these columns. New ones go at the end.
SCHEMA = pa.schema(
    {
        "schema_version": pa.int64(),
        "id": _TEXT,
        "revision": pa.int64(),
        **dict.fromkeys(("url", "source", "title", "text_content", "content_markdown", "content_html"), _TEXT),
        **_FROM_METADATA,
        **dict.fromkeys(("fetched_at", "first_seen", "content_hash"), _TEXT),
        **{f"{name}_utc": _MOMENT for name in _DATES},
        **dict.fromkeys(("length", "word_count"), pa.int64()),
        **dict.fromkeys(("score", "quality_score", "parse_time_ms", "position"), pa.float64()),
        "complete": pa.bool_(),
        **dict.fromkeys(("pages", "warnings"), _TEXTS),
        **dict.fromkeys(("next_page_url", "images", "comments"), _TEXT),
    }
)


def write_parquet(spool: Spool, file: IO[bytes]) -> None:
    with pq.ParquetWriter(file, SCHEMA, compression="zstd") as writer:
        for rows in _row_groups(spool):
            writer.write_table(pa.Table.from_pylist(rows, SCHEMA))


def _row_groups(spool: Spool) -> Iterator[list[dict[str, Any]]]:
    rows, size = [], 0
    for row in map(_row, spool.records(Order.STORED)):
        rows.append(row)
        size += sum(len(value) if isinstance(value, str) else 50 for value in row.values())
        if size >= _ROW_GROUP_CHARACTERS:
            yield rows
            rows, size = [], 0
    if rows:
        yield rows


def _row(record: Record) -> dict[str, Any]:
    row = {name: (record["metadata"] if name in _FROM_METADATA else record).get(name) for name in SCHEMA.names}
    row |= {name: json.dumps(row[name], ensure_ascii=False) for name in _AS_JSON if row[name] is not None}
    row["id"] = row["id"] and str(row["id"])
    return row | {f"{name}_utc": earliest_moment(row[name]) for name in _DATES}
