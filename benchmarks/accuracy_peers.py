"""Other extractors' results, in the form that the corpus's scoring script reads.

Asking for pictures makes the text of both Trafilaturas worse, so each of them runs twice.
"""

import json
import logging
from collections.abc import Callable, Iterable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any
from unittest import mock

Result = dict[str, Any]

CACHE = Path(__file__).resolve().parent.parent / "build" / "peers"


def _trafilatura(html: str, url: str) -> Result:
    from trafilatura import bare_extraction, extract

    result: Result = {"text": extract(html, url=url, include_comments=False)}
    found = bare_extraction(html, url=url, with_metadata=True, include_comments=False, include_images=True)
    if found is None or isinstance(found, dict):
        return result
    images = [graphic.get("src", "") for graphic in found.body.iter("graphic")]
    return result | {"title": found.title, "author": found.author, "published": found.date, "images": images}


def _rs_trafilatura(html: str, url: str) -> Result:
    from rs_trafilatura import extract

    found = extract(html, url=url, include_images=True)
    images = [image.src for image in found.images]
    return {
        "text": extract(html, url=url).main_content,
        "title": found.title,
        "author": found.author,
        "published": found.date,
        "images": images,
    }


def _readability(html: str, url: str) -> Result:
    from lxml.html import fromstring
    from readability import Document

    document = Document(html, url=url)
    tree = fromstring(document.summary())
    for block in tree.iter("p", "div", "br", "li", "td", "th", "pre", "h1", "h2", "h3", "h4", "h5", "h6"):
        block.tail = "\n" + (block.tail or "")
    images = [image.get("src", "") for image in tree.iter("img")]
    return {"text": tree.text_content(), "title": document.short_title(), "images": images}


PEERS: dict[str, Callable[[str, str], Result]] = {
    "trafilatura": _trafilatura,
    "rs-trafilatura": _rs_trafilatura,
    "readability-lxml": _readability,
}


def peer_results(
    name: str, keys: set[str], pages: Iterable[tuple[str, str, str]]
) -> tuple[str, dict[str, Result]] | None:
    """A peer's version, and its results for pages given as key, HTML and URL.

    None if it is neither installed nor cached. The cache lets a peer run under another Python.
    """
    cache = CACHE / f"{name}.json"
    stored = json.loads(cache.read_text(encoding="utf-8")) if cache.exists() else {"version": None, "results": {}}
    try:
        installed = version(name)
    except PackageNotFoundError:
        installed = None
    if keys <= stored["results"].keys() and installed in (None, stored["version"]):
        return stored["version"], stored["results"]
    if installed is None:
        return None
    logging.disable(logging.CRITICAL)
    # The pages link to real sites, which no peer may contact.
    with (
        mock.patch("socket.getaddrinfo", side_effect=OSError),
        mock.patch("socket.socket.connect", side_effect=OSError),
    ):
        results = {key: _attempt(PEERS[name], html, url) for key, html, url in pages}
    CACHE.mkdir(parents=True, exist_ok=True)
    cache.write_text(json.dumps({"version": installed, "results": results}), encoding="utf-8")
    return installed, results


def _attempt(peer: Callable[[str, str], Result], html: str, url: str) -> Result:
    try:
        return peer(html, url)
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}
