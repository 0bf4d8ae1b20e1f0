"""Archive 100 loopback sites of 200 articles, then run again with nothing new and count the requests.

python -m benchmarks.nightly
"""

import argparse
import tempfile
from datetime import date, timedelta
from pathlib import Path

from tests.support.pages import article, listing

from ._runs import NO_DELAYS, count_lines, measure, scrapy_crawl
from ._sites import origin, serving

ARTICLES = 200
LISTED_A_PAGE = 20
HTML = "text/html; charset=utf-8"


def page(host: int, path: str) -> tuple[str, bytes] | None:
    """Each site has a home page with nine next pages, a feed and a sitemap. Story 0 is the newest."""
    if path.startswith("/news/"):
        number = int(path.rpartition("-")[2])
        return HTML, article(f"Story {number} of site {host}", published=day(number)).encode()
    if path == "/" or path.startswith("/page/"):
        number = int(path.split("/")[2]) if path != "/" else 1
        stories = map(story, range((number - 1) * LISTED_A_PAGE, number * LISTED_A_PAGE))
        pager = f"<a rel='next' href='/page/{number + 1}/'>Next</a>" if number * LISTED_A_PAGE < ARTICLES else ""
        feed = "<link rel='alternate' type='application/atom+xml' href='/feed'>"
        return HTML, listing(stories, head=feed, after=pager).encode()
    if path == "/feed":
        entries = (f"<entry><link href='{story(n)}'/><updated>{day(n)}</updated></entry>" for n in range(LISTED_A_PAGE))
        return "application/atom+xml", f"<feed xmlns='http://www.w3.org/2005/Atom'>{''.join(entries)}</feed>".encode()
    if path == "/sitemap.xml":
        urls = (f"<url><loc>{origin(host)}{story(n)}</loc><lastmod>{day(n)}</lastmod></url>" for n in range(ARTICLES))
        return (
            "text/xml",
            f"<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{''.join(urls)}</urlset>".encode(),
        )
    return ("text/plain", f"Sitemap: {origin(host)}/sitemap.xml".encode()) if path == "/robots.txt" else None


def story(number: int) -> str:
    return f"/news/story-number-{number}"


def day(number: int) -> str:
    return (date(2026, 3, 4) - timedelta(number)).isoformat()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=100)
    sites = parser.parse_args().sites
    with tempfile.TemporaryDirectory() as name, serving(page, sites) as served:
        folder, requests = Path(name), []
        (folder / "sites.txt").write_text("\n".join(f"{origin(host)}/" for host in range(sites)))
        arguments = ["-a", "sources=sites.txt", "-a", "archive=archive", "-o", "out.jsonl", "-o", "vault/:markdown"]
        for run in ("first", "second"):
            served.requests.value = 0
            cost = measure(scrapy_crawl("news", *arguments, *NO_DELAYS), folder)
            requests.append(served.requests.value)
            print(
                f"{run} run: {requests[-1]:,} requests, {cost.seconds:.0f} s, {cost.megabytes:.0f} MB;"
                f" {count_lines(folder / 'out.jsonl'):,} records in the feed"
            )
        print(f"the second run made {requests[1] / requests[0]:.1%} of the first one's requests")


if __name__ == "__main__":
    main()
