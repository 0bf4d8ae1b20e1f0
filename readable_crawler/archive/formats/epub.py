"""Records as an EPUB 3 book: one chapter an article, with a table of contents and the downloaded pictures."""

import hashlib
import uuid
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lxml import etree

from ...extraction.urls import is_web_url, url_key
from ..pictures import picture_paths
from ..records import Record
from .epub_chapter import STYLESHEET, chapter, new_document
from .epub_pictures import read_for_epub
from .naming import CollectionTitle, title_of
from .spool import Order, Spool
from .xml_text import add, language_tag

_FOLDER = "EPUB"
_XHTML = "application/xhtml+xml"
_DC = "http://purl.org/dc/elements/1.1/"
_OPF = "http://www.idpf.org/2007/opf"
_OPS = "http://www.idpf.org/2007/ops"
_CONTAINER = f"""<?xml version="1.0" encoding="utf-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="{_FOLDER}/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"""


@dataclass(frozen=True, slots=True)
class _Chapter:
    name: str
    title: str


def write_epub(spool: Spool, file: IO[bytes], *, title: str | None, pictures: Path | None) -> None:
    """`pictures` is the folder that the records' picture paths are relative to."""
    with ZipFile(file, "w", ZIP_DEFLATED) as container:
        container.writestr("mimetype", "application/epub+zip", ZIP_STORED)
        container.writestr("META-INF/container.xml", _CONTAINER)
        book = _Book(container, pictures)
        for record in spool.records(Order.READING):  # first, so that a chapter can link to a later one
            book.list_chapter(record)
        for listed, record in zip(book.chapters, spool.records(Order.READING), strict=True):
            book.write_chapter(listed, record)
        book.finish(title)


class _Book:
    def __init__(self, container: ZipFile, pictures: Path | None) -> None:
        self.chapters: list[_Chapter] = []
        self._container = container
        self._pictures = pictures
        self._chapter_of_url: dict[str, str] = {}
        self._media_types: dict[str, str] = {}  # of every file written, by name
        self._naming = CollectionTitle()
        self._languages: Counter[str] = Counter()
        self._authors: set[str | None] = set()
        self._identity = hashlib.sha256()

    def list_chapter(self, record: Record) -> None:
        name = f"chapter-{len(self.chapters) + 1:05}.xhtml"
        self.chapters.append(_Chapter(name, title_of(record)))
        for url in (record.get("url"), record["metadata"].get("canonical_url"), *(record.get("pages") or ())):
            if is_web_url(str(url)):
                self._chapter_of_url.setdefault(url_key(str(url)), name)
        self._naming.add(record)
        self._languages.update(filter(None, [language_tag(record["metadata"].get("language"))]))
        self._authors.add(record["metadata"].get("author"))
        self._identity.update(str(record.get("id") or title_of(record)).encode())

    def write_chapter(self, listed: _Chapter, record: Record) -> None:
        paths = picture_paths(record)
        document = chapter(
            record,
            picture_at=lambda url: self._picture(paths[url]) if url in paths else None,
            chapter_at=lambda url: self._chapter_of_url.get(url_key(url)),
        )
        self._write(listed.name, _serialized(document), _XHTML)

    def _picture(self, path: str) -> str | None:
        if path not in self._media_types:
            if not (self._pictures and (picture := read_for_epub(self._pictures / path))):
                return None
            self._write(path, picture.data, picture.media_type)
        return path

    def finish(self, title: str | None) -> None:
        title = title or self._naming.title
        language = next((language for language, _ in self._languages.most_common(1)), "und")
        self._write(STYLESHEET, files(__package__).joinpath("epub.css").read_bytes(), "text/css")
        self._write("contents.xhtml", _serialized(self._contents(title, language)), _XHTML)
        self._container.writestr(f"{_FOLDER}/package.opf", _serialized(self._package(title, language)))

    def _contents(self, title: str, language: str) -> etree._Element:
        document, body = new_document(title, language)
        nav = etree.SubElement(body, etree.QName(etree.QName(body).namespace, "nav"), nsmap={"epub": _OPS})
        nav.set(f"{{{_OPS}}}type", "toc")
        add(nav, "h1", title, dir="auto")
        entries = add(nav, "ol")
        for listed in self.chapters or [_Chapter("contents.xhtml", title)]:  # the list must not be empty
            add(add(entries, "li", dir="auto"), "a", listed.title, href=listed.name)
        return document

    def _package(self, title: str, language: str) -> etree._Element:
        package = etree.Element(f"{{{_OPF}}}package", version="3.0", nsmap={None: _OPF, "dc": _DC})
        package.set("unique-identifier", "id")
        metadata = add(package, "metadata")
        add(metadata, f"{{{_DC}}}identifier", uuid.uuid5(uuid.NAMESPACE_URL, self._identity.hexdigest()).urn, id="id")
        add(metadata, f"{{{_DC}}}title", title)
        add(metadata, f"{{{_DC}}}language", language)
        if len(self._authors) == 1 and (author := next(iter(self._authors))):
            add(metadata, f"{{{_DC}}}creator", author)
        add(metadata, "meta", f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", property="dcterms:modified")
        manifest, spine = add(package, "manifest"), add(package, "spine")
        ids = {name: f"item-{number}" for number, name in enumerate(self._media_types)}
        for name, media_type in self._media_types.items():
            properties = "nav" if name == "contents.xhtml" else None
            add(manifest, "item", id=ids[name], href=name, properties=properties, **{"media-type": media_type})
        for name in ("contents.xhtml", *(listed.name for listed in self.chapters)):
            add(spine, "itemref", idref=ids[name])
        return package

    def _write(self, name: str, data: bytes, media_type: str) -> None:
        self._container.writestr(f"{_FOLDER}/{name}", data)
        self._media_types[name] = media_type


def _serialized(root: etree._Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="utf-8")
