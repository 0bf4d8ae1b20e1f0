"""The site that the stored data in `data/` was crawled from. Its pages must stay as they are.

The stored URLs name a fixed origin. So the site is served on any free port, as the crawl's proxy.
"""

import json
from urllib.parse import urlsplit

from tests.support.site import Reply, Site, redirect

ORIGIN = "http://127.0.0.1:8"
FEEDS = ["-o", "all.jsonl", "-o", "vault/:markdown"]
DATES = {
    "bridge": "2026-03-01",
    "ferry": "2026-03-02",
    "market": "2026-03-03",
    "lighthouse": "2026-03-04",
    "orchard": "2026-03-05",
    "quarry": "2026-03-06",
    "harbour": "2026-03-07",
}
_SENTENCES = (
    "The town met on a wet Monday to talk about the {0}, and the hall was full before the doors had closed.",
    "Two engineers had measured the {0} during the spring, and their report ran to more than forty pages.",
    "Few neighbours objected to the plan for the {0}, although several asked who would pay for its upkeep.",
    "Work on the {0} is to begin after the harvest, and should be over well before the first hard frost.",
)
_JAPANESE = (
    "岬の灯台に小さな図書館が開き、初日には町の内外から多くの人が訪れた。",
    "蔵書はおよそ三千冊で、その半分は海と船についての本だという。住民が二年をかけて集めた。",
    "館長は「嵐の日にも明かりをともし続けたい」と話し、冬の間も毎日開館する考えを示した。",
)


def url(name):
    return f"{ORIGIN}/news/{name}-report"


def picture(colour):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 6"><path d="M0 0h8v6H0z" fill="{colour}"/></svg>'
    return Reply(svg, content_type="image/svg+xml")


def story(name, *, topic=None, title=None, sentences=_SENTENCES, language="en", inside="", head="", after=""):
    title = title or f"A plan for the {name}"
    text = "".join(f"<p>{sentence.format(topic or name)}</p>" for sentence in sentences)
    return f"""<!DOCTYPE html><html lang="{language}"><head><meta charset="utf-8"><title>{title} | The Courier</title>
<meta property="og:type" content="article"><meta property="og:site_name" content="The Courier">
<meta name="author" content="Ada Quill"><meta property="article:published_time" content="{DATES[name]}">{head}</head>
<body><nav><a href="/">Front page</a></nav><main><article><h1>{title}</h1><div>{text}{inside}</div></article>{after}
</main><footer>All rights reserved</footer></body></html>"""


def ferry_page(number):
    following = f"/news/ferry-report?page={number + 1}"
    return story(
        "ferry",
        topic=("ferry", "ferry's landing stage", "ferry's winter timetable")[number - 1],
        head=f'<link rel="next" href="{following}">' if number < 3 else "",
        after=f'<nav class="pagination"><a rel="next" href="{following}">Next page</a></nav>' if number < 3 else "",
    )


def first_night():
    figures = "".join(
        f'<figure><img src="/pictures/{colour}.svg" width="800" height="600" alt="A {colour} stall">'
        f"<figcaption>The {colour} stall at dawn.</figcaption></figure>"
        for colour in ("red", "green")
    )
    return {
        "/news/bridge-report": story("bridge"),
        "/news/ferry-report": ferry_page(1),
        **{f"/news/ferry-report?page={number}": ferry_page(number) for number in (2, 3)},
        "/news/market-report": story("market", inside=figures),
        **{f"/pictures/{colour}.svg": picture(colour) for colour in ("red", "green")},
        "/news/lighthouse-report": story("lighthouse", title="灯台に図書館", sentences=_JAPANESE, language="ja"),
    }


def second_night():
    """One article is corrected. Two new ones give a wrong answer, which the release took as final."""
    teasers = "".join(
        f'<li><h2><a href="{url(name)}">Read the whole report on the {name} here</a></h2></li>'
        for name in list(DATES)[:4]
    )
    return first_night() | {
        "/news/bridge-report": story("bridge", inside="<p>The mayor has since said that the cost will be shared.</p>"),
        "/news/orchard-report": Reply(json.dumps({"error": "try later"}), content_type="application/json"),
        "/news/quarry-report": redirect("/news/"),
        "/news/": f"<title>News</title><main><h1>Latest news</h1><ul>{teasers}</ul></main>",
    }


class Courier(Site):
    """`/feed` lists the reports among `content`."""

    def __init__(self, content):
        super().__init__()
        self.content = content
        self.pages = self

    def get(self, address, default):
        path = address.removeprefix(ORIGIN)
        if path != "/feed":
            return self.content.get(path, default)
        names = [name for name in DATES if urlsplit(url(name)).path in self.content]
        items = "".join(f"<item><title>The {name}</title><link>{url(name)}</link></item>" for name in names)
        return Reply(f'<rss version="2.0"><channel>{items}</channel></rss>', content_type="application/rss+xml")

    def arguments(self, folder):
        (folder / "sites.toml").write_text(f'[[source]]\nurl = "{ORIGIN}/feed"\nproxy = "{self.origin}"\n')
        return {"sources": "sites.toml", "archive": "archive", "images": "download", "render": "never"}
