"""One real crawl, in which a site does what it can to pass its secrets on."""

import gzip
from base64 import b64encode
from itertools import pairwise

from tests.support.commands import crawl, records
from tests.support.pages import article
from tests.support.site import Reply, redirect

SECRETS = {"URL_KEY": "url-s3cret+1", "HEADER_KEY": "header-s3cret", "PROXY_KEY": "proxy-s3cret"}
KEY = "key=url-s3cret%2B1"


def feed(urls):
    items = "".join(f"<item><link>{url}</link></item>" for url in urls)
    xml = f"<rss version='2.0'><channel>{items}</channel></rss>"
    return Reply(gzip.compress(xml.encode()), content_type="application/gzip")


def everything_stored(folder):
    for path in folder.rglob("*"):
        if path.is_file():
            data = path.read_bytes()
            yield path.name, gzip.decompress(data) if path.suffix == ".gz" else data


def test_secrets_reach_their_own_site_and_nothing_else(serve, tmp_path):
    own, other, proxy = serve(), serve(), serve()
    echo = f"<p>You came with {SECRETS['HEADER_KEY']}, and you are most welcome to read on.</p>"
    picture = f'<img src="{other.url(f"/photo.png?{KEY}")}" width="800" height="600">'
    entries = [own.url(path) for path in (f"/moved?{KEY}", f"/broken?{KEY}")] + [other.url(f"/entry?{KEY}")]
    own.pages |= {
        f"/feed?{KEY}": feed(entries),
        f"/moved?{KEY}": Reply(status=302, headers={"Location": f"/story?{KEY}", "Set-Cookie": "hop=1"}),
        f"/story?{KEY}": Reply(article("Own story", inside=echo + picture), headers={"X-Echo": SECRETS["HEADER_KEY"]}),
        f"/broken?{KEY}": lambda _: None,
    }
    other.pages |= {
        f"/{name}?key={spelling}": article(name)
        for name in ("entry", "landing")
        for spelling in ("${URL_KEY}", "$%7BURL_KEY%7D")
    }
    moving = serve({f"/leaves?{KEY}": redirect(other.url(f"/landing?{KEY}"))})
    behind_proxy = serve()
    proxy.pages[behind_proxy.url("/story")] = article("Proxied")
    (tmp_path / "cookies.txt").write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\tcookie-s3cret\n")
    (tmp_path / "sites.toml").write_text(f"""
        [[source]]
        url = "{own.url("/feed?key=${URL_KEY}").replace("//", "//me:login-s3cret@")}"
        headers = {{ X-Key = "${{HEADER_KEY}}" }}
        user_agent = "mine/1.0"
        cookies = "cookies.txt"
        language = "ja"
        delay = 0.2
        [[source]]
        url = "nowhere"
        [[source]]
        url = "{moving.url("/leaves?key=${URL_KEY}")}"
        headers = {{ X-Key = "${{HEADER_KEY}}" }}
        cookies = "cookies.txt"
        [[source]]
        url = "{behind_proxy.url("/story")}"
        proxy = "{proxy.origin.replace("//", "//me:${PROXY_KEY}@")}"
    """)
    (out := tmp_path / "out").mkdir()
    arguments = {"sources": "../sites.toml", "archive": "archive", "report": "report.json", "images": "download"}
    flags = ["-o", "articles.jsonl", "-L", "DEBUG", "-s", "COOKIES_DEBUG=true"]
    done = crawl(out, *flags, env=SECRETS, render="never", **arguments)

    assert sorted(record["title"] for record in records(out / "articles.jsonl")) == [
        "Own story",
        "Proxied",
        "entry",
        "landing",
    ]
    assert "sites.toml, line 10: 'nowhere'" in done.stderr
    login = f"Basic {b64encode(b'me:login-s3cret').decode()}"
    for seen in own.requests:
        sent = [seen.headers[name] for name in ("x-key", "authorization", "user-agent", "accept-language")]
        assert sent == ["header-s3cret", login, "mine/1.0", "ja"]
        assert "session=cookie-s3cret" in seen.headers["cookie"]
    assert "hop=1" in own.requests[own.paths.index(f"/story?{KEY}")].headers["cookie"]
    # Twisted itself asks again at once when a connection that it kept open breaks.
    times = [seen.time for seen in own.requests if "broken" not in seen.path]
    assert min(later - earlier for earlier, later in pairwise(times)) >= 0.2

    assert any(path.startswith("/photo.png") for path in other.paths)
    assert "s3cret" not in repr(other.requests)
    assert not any("authorization" in seen.headers for seen in other.requests)
    assert behind_proxy.requests == []
    assert {seen.headers["proxy-authorization"] for seen in proxy.requests} == {"Basic bWU6cHJveHktczNjcmV0"}

    assert "/broken?key=${URL_KEY}" in done.stderr
    assert "s3cret" not in done.stdout + done.stderr
    assert [name for name, data in everything_stored(out) if b"s3cret" in data] == []
