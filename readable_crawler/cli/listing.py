"""Print articles: a table on a terminal, plain lines in a pipe, or JSON Lines."""

import sys
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

from .terminal import harmless_json, one_line

if TYPE_CHECKING:
    from ..archive.reading import Snippet, Summary

Row = tuple["Summary", "Snippet | None"]
_SHORT_ID = 10


def print_articles(rows: Iterable[Row], *, as_json: bool = False) -> None:
    if sys.stdout.isatty() and not as_json:
        _print_table(rows)
        return
    for summary, snippet in rows:
        if as_json:
            print(harmless_json(asdict(summary) | ({"snippet": str(snippet)} if snippet else {})))
        else:
            cells = (summary.id[:_SHORT_ID], _day(summary), summary.state, summary.url, summary.title or "")
            print(*map(one_line, (*cells, str(snippet)) if snippet else cells), sep="\t")


def _print_table(rows: Iterable[Row]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        Column("ID", style="cyan", width=_SHORT_ID),
        Column("DATE", width=len("2026-03-04")),
        Column("SITE", style="green", max_width=24),
        Column("TITLE", overflow="fold"),
        box=None,
        pad_edge=False,
    )
    for summary, snippet in rows:
        title = Text.assemble((one_line(summary.title or summary.url), "bold" if snippet else ""))
        if summary.state == "gone":
            title.append(" (gone)", "red")
        if snippet:
            pieces = ((one_line(text), "bold yellow" if is_match else "dim") for text, is_match in snippet.pieces)
            title = Text.assemble(title, "\n", *pieces)
        table.add_row(*(Text(one_line(cell)) for cell in (summary.id[:_SHORT_ID], _day(summary), summary.site)), title)
    if table.rows:
        Console().print(table)


def _day(summary: "Summary") -> str:
    return (summary.published or summary.first_seen)[: len("2026-03-04")]
