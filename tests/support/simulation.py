"""A seeded site that changes and misbehaves, and a plain model of what its archive should hold."""

import json
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count

from readable_crawler import open_archive
from readable_crawler.archive.verify import verify
from tests.support.archives import archived, notes, properties, revisions
from tests.support.commands import records
from tests.support.pages import listing, page, paragraphs
from tests.support.site import Reply, redirect
from tests.support.web import feed, sitemap

FEEDS = "all.jsonl", "vault/:markdown"
PER_LISTING = 4
MAINTENANCE = page("One moment", "<h1>One moment</h1><p>We are upgrading our site. Please come again later.</p>")
# In words that no list of phrases knows.
UNKNOWN_NOTICE = page("Ilmoitus", "<h1>Ilmoitus</h1><p>Sivusto on hetken poissa käytöstä. Palaamme pian takaisin.</p>")
CHALLENGE = "<title>Just a moment...</title><h1>Checking your browser before accessing the site.</h1>"
JSON = Reply(json.dumps({"error": "backend timed out"}), content_type="application/json")
EXPIRED = (
    "<p>This article has expired. Our licence for it has run out, and we hope that you will find others to enjoy.</p>"
)


def cut(handler):
    handler.send_response(200)
    handler.send_header("Content-Type", "text/html")
    handler.send_header("Content-Length", "5000")
    handler.end_headers()
    handler.wfile.write(b"<html><body><h1>A story</h1><p>It begins")


def picture(text):
    return Reply(f'<svg xmlns="http://www.w3.org/2000/svg"><title>{text}</title></svg>', content_type="image/svg+xml")


@dataclass
class Post:
    number: int
    published: str
    pages: list  # each a list of paragraphs
    has_picture: bool
    updated: str = ""
    author: str = "Ada Quill"
    slugs: list = field(default_factory=lambda: ["first"])
    removed: str | None = None  # how its page answers since

    @property
    def title(self):
        return f"Report number {self.number}"

    @property
    def text(self):
        return "\n\n".join(paragraph for each in self.pages for paragraph in each)

    def path(self, index=0, slug=None):
        return f"/news/report-{self.number}-{slug or self.slugs[-1]}" + (f"?page={index + 1}" if index else "")

    def html(self, index=0, *, body=None, pager=True):
        body = body or "".join(f"<p>{paragraph}</p>" for paragraph in self.pages[index])
        if self.has_picture and not index and not self.removed:
            body += f'<p><img src="/pictures/{self.number}.svg" width="800" height="600" alt="A view"></p>'
        onward = f'<nav><a rel="next" href="{self.path(index + 1)}">Next page</a></nav>'
        head = f"""<meta property="og:type" content="article"><meta name="author" content="{self.author}">
            <meta property="article:published_time" content="{self.published}">"""
        after = onward if pager and index + 1 < len(self.pages) else ""
        return page(self.title, f"<article><h1>{self.title}</h1><div>{body}</div></article>{after}", head)


class Simulation:
    """The seed also chooses how the site shows its articles, and whether the crawl rechecks them."""

    def __init__(self, seed, web, runner, folder):
        self.chance = random.Random(seed)
        self.counts = Counter()
        self._web, self._runner, self._folder = web, runner, folder
        self._host, self._elsewhere = web.new_host(), web.new_host()
        self._start = self._host.url()
        self._former_hosts = []
        self._elsewhere.pages["/closed"] = UNKNOWN_NOTICE
        self._announces = ("feed", "sitemap", None)[seed % 3]
        self._rechecks = self._announces is None or seed % 2 == 0
        self._oldest_first = seed % 4 == 1
        self._posts, self._numbers, self._day = [], count(1), date(2026, 1, 1)
        self._versions = {}  # by title, each text and author that the site has really published
        self._ids = {}  # by title, for the posts that the archive has had whole
        self._last_faults = set()
        for _ in range(6):
            self._publish()

    def run(self, nights, *, kill_share=0.0):
        """Rounds of up to three eventful nights and two good ones. A wrong archive raises `AssertionError`."""
        while (left := nights - self.counts["nights"]) > 0:
            for _ in range(left - 2 if left <= 5 else self.chance.randint(1, min(3, left - 4))):
                self._change_site()
                self._night(faulty=True, killed=self.chance.random() < kill_share)
                self._check_nothing_is_lost()
            for _ in range(2):
                self._night()
                self._check_nothing_is_lost()
            self._check_all_is_there()
        assert not verify(self._folder / "archive").problems
        return self.counts

    # The site

    def _publish(self):
        number = next(self._numbers)
        pages = [paragraphs(f"{self.chance.random()}") for _ in range(self.chance.choice([1, 1, 1, 3]))]
        self._posts.append(Post(number, self._day.isoformat(), pages, has_picture=self.chance.random() < 0.3))
        self._day += timedelta(1)

    def _change_site(self):
        chance = self.chance
        for _ in range(chance.randint(1, 3)):
            post = chance.choice([post for post in self._posts if not post.removed] or self._posts)
            event = chance.choices(
                ["publish", "edit", "shorten", "credit", "move", "remove", "restore", "move_host"],
                [6, 3, 1, 1, 2, 2, 1, 0.2],
            )[0]
            self.counts[event] += 1
            self._day += timedelta(1)
            if event == "publish":
                self._publish()
            elif event == "move_host":
                self._former_hosts.append(self._host)
                self._host = self._web.new_host()
            elif event == "restore":
                for post in [post for post in self._posts if post.removed][:1]:
                    post.removed, post.updated = None, self._day.isoformat()
            elif not post.removed:
                self._change_post(post, event)

    def _change_post(self, post, event):
        post.updated = self._day.isoformat()
        part = self.chance.choice(post.pages)
        if event == "remove":
            post.removed = self.chance.choice(["404", "410", "notice"])
        elif event == "credit":
            post.author = "Bo Lindqvist" if post.author == "Ada Quill" else "Ada Quill"
        elif event == "shorten" and len(part) > 3:
            del part[1]
        else:
            part[-1] += f" A correction was made on day {self._day.toordinal() % 1000}."
            if event == "move":
                post.slugs.append(f"take{len(post.slugs)}")

    def _build_site(self):
        host, pages = self._host, {}
        for post in self._posts:
            self._versions.setdefault(post.title, set()).add((post.text, post.author))
            pages[f"/pictures/{post.number}.svg"] = picture(post.number)
            for index in range(len(post.pages)):
                pages |= {post.path(index, slug): redirect(post.path(index), 301) for slug in post.slugs[:-1]}
                gone = post.html(body=EXPIRED, pager=False) if post.removed == "notice" else None
                pages[post.path(index)] = (
                    (gone or Reply(status=int(post.removed))) if post.removed else post.html(index)
                )
        live = [post for post in self._posts if not post.removed]
        ordered = live if self._oldest_first else live[::-1]
        groups = [ordered[at : at + PER_LISTING] for at in range(0, len(ordered), PER_LISTING)]
        announced = {"feed": "/feed", "sitemap": "/sitemap.xml"}.get(self._announces)
        head = "<link rel='alternate' type='application/atom+xml' href='/feed'>" if announced == "/feed" else ""
        for number, group in enumerate(groups, 1):
            pager = f"<a rel='next' href='/page/{number + 1}/'>Next page</a>" if number < len(groups) else ""
            path = f"/page/{number}/" if number > 1 else "/"
            pages[path] = listing([post.path() for post in group], head=head, after=pager)
        if announced == "/feed":
            dates = ({"published": post.published, "updated": post.updated or post.published} for post in live)
            entries = ({"url": host.url(post.path()), "id": f"urn:{post.number}"} for post in live)
            pages[announced] = feed(entry | when for entry, when in zip(entries, dates, strict=True))
        elif announced:
            pages[announced] = sitemap({host.url(post.path()): post.updated or post.published for post in live})
            pages["/robots.txt"] = Reply(f"Sitemap: {host.url(announced)}", content_type="text/plain")
        host.pages = pages
        for former in self._former_hosts:
            former.pages = {path: redirect(host.url(path), 301) for path in pages}

    def _choose_faults(self):
        """No URL misbehaves two nights running: a wrong answer that persists may be taken for the truth."""
        chance, host = self.chance, self._host
        live = [post for post in self._posts if not post.removed]
        recent = [path for post in live if post.title not in self._ids or post.updated for path in self._paths(post)]
        for path in {
            *chance.sample(sorted(host.pages), 3),
            *chance.sample(recent, min(2, len(recent))),
        } - self._last_faults:
            faults = {
                "maintenance": MAINTENANCE,
                "unknown notice": UNKNOWN_NOTICE,
                "json": JSON,
                "challenge": CHALLENGE,
                "403": Reply(status=403),
                "404": Reply(status=404),
                "503": Reply(status=503),
                "cut": cut,
                "to a section": redirect("/page/2/" if path == "/" else "/"),
                "to another host": redirect(self._elsewhere.url("/closed")),
            }
            if other := next((post for post in live if path not in self._paths(post)), None):
                faults["to another article"] = redirect(other.path())
            for post in (post for post in live if post.path() == path):
                teaser = f"<p>{post.pages[0][0]}</p><p class='paywall'>Subscribe to continue reading.</p>"
                faults["paywall"] = post.html(body=teaser, pager=False)
                faults["expired"] = post.html(body=EXPIRED, pager=False)
                if post.title in self._ids:  # at first sight, nothing shows that pages are missing
                    faults["page 1 alone"] = post.html(pager=False)
            if path.startswith("/pictures/"):
                del faults["to another host"]
            name = random.Random(f"{chance.getstate()[1][-1]} {path} {self._day}").choice(sorted(faults))
            host.faults[path] = faults[name]
            self.counts["faults"] += 1

    def _paths(self, post):
        return [*map(post.path, range(len(post.pages))), *[f"/pictures/{post.number}.svg"] * post.has_picture]

    def _night(self, *, faulty=False, killed=False):
        self._build_site()
        if faulty:
            self._choose_faults()
        self._last_faults = set(self._host.faults)
        self._web.begin_night()
        if killed:
            requests, last = count(1), self.chance.randint(1, 12)
            self._web.on_request = lambda: next(requests) == last and self._runner.kill()
        source = {"url": self._start, "images": "download", **({"recheck": "3650d"} if self._rechecks else {})}
        self._web.write_sources(self._folder / "sites.toml", [source])
        night = self._runner.crawl(self._folder, *FEEDS, sources="sites.toml", archive="archive")
        self._web.on_request = None
        self.counts.update(nights=1, kills=night.status is None, requests=len(self._web.requests))
        self._web.end_night()
        assert "Traceback" not in night.summary and (faulty or night.status == 0), night

    # The model

    def _latest(self):
        if not (self._folder / "archive/ledger.sqlite").exists():
            return {}
        by_title = {}
        with open_archive(self._folder / "archive") as archive:
            for record in archive.articles():
                assert record["title"] not in by_title or record["title"] not in self._versions, (
                    f"twice: {record['url']}"
                )
                by_title[record["title"]] = record
        return by_title

    def _is_whole(self, record):
        is_published = (record["text_content"], record["metadata"]["author"]) in self._versions[record["title"]]
        return is_published and record["complete"]

    def _check_nothing_is_lost(self):
        """A post that was once whole keeps its id, and a whole copy as its latest."""
        latest = self._latest()
        for title, article_id in self._ids.items():
            assert title in latest and latest[title]["id"] == article_id, f"{title} lost its id"
            assert self._is_whole(latest[title]), f"a worse copy replaced {title}"
        self._ids |= {
            title: each["id"] for title, each in latest.items() if title in self._versions and self._is_whole(each)
        }

    def _check_all_is_there(self):
        latest = self._latest()
        for post in self._posts:
            record = latest.get(post.title)
            if not post.removed:
                assert record and self._is_whole(record) and "state" not in record, f"{post.title} is not there whole"
                assert (record["text_content"], record["metadata"]["author"]) == (post.text, post.author), post.title
                stored = [
                    (self._folder / "archive" / image["path"]).read_text()
                    for image in record["images"]
                    if "path" in image
                ]
                assert stored == [picture(post.number).body] * post.has_picture, f"{post.title} lacks its picture"
                self.counts["articles checked"] += 1
            elif self._rechecks and post.title in self._ids:
                assert record.get("state") == "gone", f"{post.title} is not gone"
        stored = revisions(archived(self._folder / "archive"))
        assert revisions(records(self._folder / "all.jsonl")) == stored and len(set(stored)) == len(stored)
        written = {each["id"]: each for each in map(properties, notes(self._folder / "vault").values())}
        for record in latest.values():
            note = written[record["id"]]
            assert (note["revision"], note.get("state")) == (record["revision"], record.get("state")), record["title"]
