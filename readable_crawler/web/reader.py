"""The routes behind the reader page. They are private to that page, and only read."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi import Query as Parameter

from ..archive.json import json_line
from ..archive.pictures import MEDIA_TYPES, is_picture_path, picture_paths
from ..archive.reading import ArchiveReader, Query, Selection, compare_revisions
from ..archive.reading.sources import missed_urls, source_overview
from ..extraction.sanitize import sanitize
from .gate import ARCHIVE_PREFIX
from .problems import Problem, Refusal

_PAGE_SIZE = 30
_LINK = re.compile(r'<a [^>]*?href="(https?://[^"]+)"')
# Opened on its own, an SVG picture is a document. This keeps it from running script or loading anything.
_PICTURE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_Count = Annotated[int, Parameter(ge=0, le=10**9)]


def reader_routes(folder: Path) -> APIRouter:
    router = APIRouter(prefix=ARCHIVE_PREFIX, include_in_schema=False)

    def open_reader() -> Iterator[ArchiveReader]:
        with closing(ArchiveReader(folder)) as reader:
            yield reader

    Reader = Annotated[ArchiveReader, Depends(open_reader)]

    @router.get("/articles")
    def articles(reader: Reader, request: Request, q: str = "", skip: _Count = 0) -> Response:
        given = {name: value for name, value in request.query_params.items() if name not in ("q", "skip") and value}
        return _json(_page_of_articles(reader, q, Selection.parse(given, _label), skip))

    @router.get("/facets")
    def facets(reader: Reader) -> Response:
        return _json(reader.facets())

    @router.get("/article")
    def article(reader: Reader, name: str, revision: _Count | None = None) -> Response:
        return _json(_article(reader, name, revision))

    @router.get("/changes")
    def changes(reader: Reader, name: str, old: _Count, new: _Count) -> Response:
        return _json(asdict(compare_revisions(reader.stored.require(name, old), reader.stored.require(name, new))))

    @router.get("/sources")
    def sources() -> Response:
        return _json(source_overview(folder))

    @router.get("/missed")
    def missed(reader: Reader, source: str) -> Response:
        return _json({"groups": [asdict(group) for group in missed_urls(reader.stored, source)]})

    @router.get("/images/{group}/{name}")
    def picture(group: str, name: str) -> Response:
        if not (is_picture_path(path := f"images/{group}/{name}") and (folder / path).is_file()):
            raise Refusal(Problem.NOT_FOUND, "the archive has no such picture")
        media_type = MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        return Response((folder / path).read_bytes(), 200, {"Content-Security-Policy": _PICTURE_POLICY}, media_type)

    return router


def _json(value: dict[str, Any]) -> Response:
    return Response(json_line(value), media_type="application/json")


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _page_of_articles(reader: ArchiveReader, words: str, selection: Selection, skip: int) -> dict[str, Any]:
    end = skip + _PAGE_SIZE
    selection = replace(selection, limit=end + 1 if selection.limit is None else min(end + 1, selection.limit))
    query = Query.parse(words, unfinished=True)
    if query.phrases:
        serials = reader.best(query, selection)
        found = [asdict(hit.summary) | {"snippet": hit.snippet.pieces} for hit in reader.hits(serials[skip:end], query)]
    else:
        serials = reader.newest(selection)
        found = [asdict(summary) for summary in reader.summaries(serials[skip:end])]
    return {"articles": found, "has_more": len(serials) > end, "page_size": _PAGE_SIZE, "problems": reader.problems}


def _article(reader: ArchiveReader, name: str, revision: int | None) -> dict[str, Any]:
    stored = reader.stored
    record = stored.require(name, revision)
    # The records are plain files, and a user's pipeline may have changed them: trust none of their HTML.
    record["content_html"] = sanitize(record.get("content_html") or "")
    for comment in record.get("comments") or ():
        comment["html"] = sanitize(comment.get("html") or "")
    urls = {url.replace("&amp;", "&") for url in _LINK.findall(record["content_html"])}
    return {
        "record": record,
        "revisions": [each._asdict() for each in stored.history(record["id"])],
        "pictures": {url: path for url, path in picture_paths(record).items() if (stored.folder / path).is_file()},
        "links": {url: article_id for url in urls if (article_id := stored.id_at(url))},
    }
