"""Any number of small sites behind one loopback server, which a crawl uses as its proxy."""

import hashlib
import json
from dataclasses import replace
from itertools import count
from urllib.parse import urlsplit

from tests.support.site import Reply, Site


class Host:
    """`pages` is as a `Site`'s. For one night, `faults` answers in its place. Every page has an ETag."""

    def __init__(self, origin):
        self.origin = origin
        self.pages = {}
        self.faults = {}
        self.answers = []  # each path that was asked for, with the status that it got

    def url(self, path="/"):
        return self.origin + path

    @property
    def asked(self):
        return [path for path, _ in self.answers]

    def answer(self, path, handler):
        reply = self.faults.get(path) or self.pages.get(path) or Reply("<h1>Not found</h1>", 404)
        reply = reply(handler) if callable(reply) else reply
        reply = Reply(reply) if isinstance(reply, str) else reply
        if reply and reply.status == 200:
            tag = f'"{hashlib.sha256(repr(reply.body).encode()).hexdigest()[:16]}"'
            is_same = handler.headers["If-None-Match"] == tag
            reply = Reply(status=304) if is_same else replace(reply, headers={"ETag": tag} | reply.headers)
        self.answers.append((path, reply and reply.status))
        return reply


class Web(Site):
    def __init__(self):
        super().__init__()
        self.pages = self
        self.hosts = {}
        self.on_request = None
        self._ports = count(1001)

    def new_host(self):
        host = Host(f"http://127.0.0.1:{next(self._ports)}")
        self.hosts[host.origin] = host
        return host

    def get(self, address, default):
        if self.on_request:
            self.on_request()
        origin = f"http://{urlsplit(address).netloc}"
        host = self.hosts.get(origin)
        return (lambda handler: host.answer(address.removeprefix(origin), handler)) if host else default

    def begin_night(self):
        self.requests.clear()
        for host in self.hosts.values():
            host.answers.clear()

    def end_night(self):
        for host in self.hosts.values():
            host.faults.clear()

    def write_sources(self, path, sources):
        """Each source is a dict with its `url` and its arguments."""
        tables = ({"proxy": self.origin, "render": "never"} | source for source in sources)
        lines = (
            "[[source]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in each.items()) for each in tables
        )
        path.write_text("\n".join(lines))


def feed(entries):
    """An Atom feed. Each entry is a dict with `url` and `published`, and perhaps `updated` and `id`."""
    items = "".join(
        f"<entry><title>A story</title><id>{each.get('id', each['url'])}</id><link href='{each['url']}'/>"
        f"<published>{each['published']}T08:00:00Z</published>"
        f"<updated>{each.get('updated', each['published'])}T08:00:00Z</updated></entry>"
        for each in entries
    )
    return Reply(f"<feed xmlns='http://www.w3.org/2005/Atom'>{items}</feed>", content_type="application/atom+xml")


def sitemap(lastmods):
    urls = "".join(f"<url><loc>{url}</loc><lastmod>{day}</lastmod></url>" for url, day in lastmods.items())
    return Reply(
        f"<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{urls}</urlset>", content_type="text/xml"
    )
