"""Records and archives made without a crawl, a news site to crawl, and readers for what a run leaves."""

import hashlib
import json
from pathlib import Path

import yaml
from warcio.archiveiterator import ArchiveIterator

from readable_crawler.archive.archive import Archive
from readable_crawler.archive.records import Capture, Original, content_hash
from tests.support.commands import records
from tests.support.pages import article, paragraphs
from tests.support.site import Reply

SOURCE = "https://news.example/"
FETCHED = "2026-03-05T06:07:08+00:00"


def record(name="bridge", *, text=None, **changes):
    url, text = SOURCE + name, text or "\n\n".join(paragraphs(name))
    made = {
        "schema_version": 1,
        "id": hashlib.sha256(url.encode()).hexdigest()[:32],
        "url": url,
        "source": SOURCE,
        "fetched_at": FETCHED,
        "title": f"About the {name}",
        "content_markdown": text,
        "text_content": text,
        "length": len(text),
        "word_count": len(text.split()),
        "quality_score": 0.9,
        "images": [],
        "next_page_url": None,
        "pages": [url],
        "complete": True,
        "warnings": [],
        "metadata": {"published": "2026-03-04"},
    } | changes
    return made | {"content_hash": content_hash(made)}


def capture(made, *, body=None, aliases=(), **changes):
    body = article(made["title"]).encode() if body is None else body
    headers = (("Content-Type", "text/html; charset=utf-8"),)
    fields = {"url": made["url"], "status": 200, "headers": headers, "body": body, "fetched_at": made["fetched_at"]}
    return Capture(originals=(Original(**fields | changes),), aliases=tuple(aliases))


def fill(folder, *made):
    archive = Archive.open(folder)
    outcomes = [archive.store(each, capture(each)) for each in made]
    archive.close()
    return outcomes


def newsroom(serve, count, **options):
    """A site whose `/feed` lists every page under `/story/`."""
    site = serve({f"/story/{number}": article(f"Report number {number}") for number in range(count)}, **options)

    def feed(_):
        links = [site.url(path) for path in site.pages if path.startswith("/story/") and "?" not in path]
        items = "".join(f"<item><title>A story</title><link>{link}</link></item>" for link in links)
        return Reply(f'<rss version="2.0"><channel>{items}</channel></rss>', content_type="application/rss+xml")

    site.pages["/feed"] = feed
    return site


def revisions(found):
    return sorted((each["id"], each["revision"]) for each in found)


def archived(folder):
    return [each for path in sorted(Path(folder, "records").iterdir()) for each in records(path)]


def warc_records(folder):
    """Each as its type, URL and body, once its digests have been verified."""
    found = []
    for path in sorted(Path(folder, "responses").iterdir()):
        with path.open("rb") as file:
            for entry in ArchiveIterator(file, check_digests="raise"):
                found.append((entry.rec_type, entry.rec_headers["WARC-Target-URI"], entry.content_stream().read()))
                assert entry.digest_checker.passed
    return found


def notes(folder):
    """Each note's text, by its name within the folder."""
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in sorted(Path(folder).rglob("*.md"))}


def properties(note):
    return yaml.safe_load(note.split("\n---\n")[0])


def last_report(folder):
    return json.loads(max(Path(folder, "reports").iterdir()).read_bytes())
