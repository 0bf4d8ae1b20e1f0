import re
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readable_crawler import UsageError
from readable_crawler.crawl._sources import read_arguments, redact
from readable_crawler.fetching.credentials import may_receive_secrets
from readable_crawler.fetching.secrets import fill_url

A, B = "https://a.example/feed?x=1&y=2", "https://b.example/ニュース"
OPML = f"""<?xml version="1.0"?><opml version="2.0"><head><title>Mine</title></head><body>
<outline text="Folder"><outline type="rss" text="A & co" xmlUrl="{A}" htmlUrl="https://a.example/"/></outline>
<outline text="B&nbsp;" xmlurl="{B}"/></body></opml>"""
SPELLINGS = [
    ("list.txt", f"# mine\n\n  {A}  # daily\n{B}\tThe B paper\n{A}\n"),
    ("list.txt", f'"{A}",\n<{B}>'),
    ("list.txt", f"Name\tURL\nA\t{A}\nB\t{B}\n"),
    ("list", f"{A} {B}"),
    ("list.csv", f"{A}\n{B}\n"),
    ("list.csv", f"name,url\nA,{A}\n,\nB,{B}\n"),
    ("list.CSV", f'sep=;\nMy sites, 2026;;\n\nName; URL ;Notes\n"A; the first";{A};"two\nlines"\nB;{B};\n'),
    ("list.csv", f"Site,Website,Feed URL\nA,https://a.example/,{A}\nB,{B},\n"),
    ("list.csv", f"名前,アドレス\nA,{A}\nB,{B}\n"),
    ("list.csv", f"A, the first;{A};x\nB, the second;{B};y\n"),
    ("list.tsv", f"A\t{A}\nB\t{B}\n"),
    ("list.opml", OPML),
    ("subscriptions", OPML.replace("&y", "&amp;y")),
    ("list.toml", f'[[source]]\nname = "A"\nurl = "{A}"\n[[source]]\nstart = "{B}"\n'),
    ("list.toml", f'[[Sources]]\nURL = "{A}"\n\n[[Sources]]\nURL = "{B}"\n'),
    ("list.toml", f'sources = [\n  "{A}",\n  {{ url = "{B}" }},\n]\n'),
    ("list.toml", f'urls = ["{A}", "{B}"]\n'),
    ("list.toml", f'[sources.a]\nurl = "{A}"\n[sources.b]\nurl = "{B}"\n'),
    ("list.conf", f'[[source]]\nstart = ["{A}", "{B}"]\n'),
]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **arguments):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_arguments({"sources": str(tmp_path / name)} | arguments, spider="news")

    return read


def urls(plan):
    return [source.url for source in plan.sources]


@pytest.mark.parametrize(("name", "text"), SPELLINGS)
def test_each_spelling_gives_the_same_sources(read, name, text):
    for encoding, line_end in [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]:
        plan = read(name, text.replace("\n", line_end).encode(encoding))
        assert (urls(plan), plan.errors) == ([A, B], [])


def test_a_table_may_bound_its_sources(read):
    first, second = read("list.csv", f"URL;Max articles;Delay\n{A};20;0,5\n{B};;").sources
    assert [(each.max_articles, each.delay) for each in (first, second)] == [(20, 0.5), (1000, None)]


def test_a_table_from_a_japanese_spreadsheet(read):
    assert urls(read("list.csv", f"名前,アドレス\n朝の新聞,{A}\n夕方のお知らせ,{B}\n".encode("cp932"))) == [A, B]


def test_a_comma_in_a_lone_url_column_is_part_of_the_url(read):
    assert urls(read("list.csv", "url\nhttps://a.example/0,1518,7.html\n")) == ["https://a.example/0,1518,7.html"]
    assert urls(read("list.csv", "https://a.example/0,1518,7.html\nhttps://b.example/\n"))[0].endswith("7.html")


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("list.txt", f"{A}\n\nc.example\n{B}", "line 3: 'c.example' is not an http or https URL; did you mean https:"),
        ("list.txt", f"{A}\nhttps://c.example/${{NOT_SET}}\n{B}", "line 2: .* is read only in a TOML file"),
        ("list.toml", f'urls = ["{A}",\n"${{NOT_SET}}", "{B}"]', "line 2: the environment variable NOT_SET is not set"),
        ("list.csv", f"name,url\nA,{A}\nC,ftp://c.example\nB,{B}", "line 3: 'ftp://c.example' is not"),
        ("list.csv", f"name,url\nA,{A}\nC,\nB,{B}", "line 3: 'C' is not"),
        ("list.csv", f'name,url\nA,{A}\n"C,https://c.example\nB,{B}', "line 3: a quotation mark is not closed"),
        ("list.csv", f"url,depth\n{A},1\nhttps://c.example,deep\n{B},", "line 3: depth must be a whole number"),
        ("list.opml", OPML.replace('<outline text="B', '<outline xmlUrl="nowhere"/>\n<outline text="B'), "line 3"),
        (
            "list.opml",
            OPML.replace('<outline text="B', '<outline text="a "b"" xmlUrl="http://c.example"/>\n<outline text="B'),
            "line 3: broken XML",
        ),
        ("list.toml", f'sources = [\n"{A}",\n"nowhere",\n"{B}"]', "line 3: 'nowhere' is not"),
        *(
            ("list.toml", f'[[source]]\nurl = "{A}"\n[[source]]\n{slip}\n[[source]]\nurl = "{B}"', error)
            for slip, error in [
                ("url = https://c.example", "line 4: not valid TOML"),
                ('url = "https://c.example"\nallow = "\\d"', "line 5: not valid TOML.*single quotes"),
                ("depth = 1", "line 3: this source has no url"),
                ('url = "https://c.example"\ndepht = 1', "line 5: unknown argument 'depht'; did you mean 'depth'"),
                ('url = "https://c.example"\narchive = "x"', "line 5: archive holds for the whole run"),
                ('url = "https://c.example"\ncookies = "gone.txt"', "line 4: cannot read the cookies file"),
                ('url = "https://c.example"\nproxy = "socks5://p.example"', "line 4: proxy must be an http"),
                ('url = "https://c.example"\nheaders = { X = "a\\nb" }', "line 4: the header X holds a line break"),
                ('url = "https://c.example"\n[headers]\nX = "y"', r"line 5: .*write \[source.headers\]"),
                (f'url = "{A}"\ndepth = 1', "line 4: .* listed before"),
            ]
        ),
    ],
)
def test_a_bad_line_is_reported_by_number_and_the_others_run(read, name, text, error):
    plan = read(name, text)
    assert urls(plan) == [A, B]
    (reported,) = plan.errors
    assert re.search(f"{name}, {error}", reported)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("list.txt", "# nothing yet\n", "lists no source"),
        ("list.txt", "nowhere\n", "no usable source in .*line 1"),
        ("list.txt", b"\xef\xbb\xbfhttps://a.example/caf\xe9", "save the file as UTF-8"),
        ("list.xlsx", b"PK\x03\x04\x14\x00\x00\x00", "is not text"),
        ("list.xml", "<urlset/>", "not OPML"),
        ("list.toml", f'depth = "deep"\n[[source]]\nurl = "{A}"', "depth must be"),
        ("list.toml", f'depth = \n[[source]]\nurl = "{A}"', "line 1: not valid TOML"),
    ],
)
def test_a_file_that_cannot_be_used_is_a_wrong_call(read, name, content, message):
    with pytest.raises(UsageError, match=message):
        read(name, content)


def test_a_source_overrides_the_command_line_which_overrides_the_file(read):
    text = f"""
        depth = 1
        max_articles = 10
        [defaults]
        delay = 2
        headers = {{ accept = "text/html", X-Team = "all" }}
        [[source]]
        url = "{A}"
        [[source]]
        url = "{B}"
        max_articles = 30
        since = 2026-03-01
        deny = ["/tag/", "/author/"]
        User-Agent = "mine/1.0"
        include_images = false
        [source.headers]
        x-team = "b"
    """
    first, second = read("list.toml", text, max_articles="20").sources
    assert [(each.depth, each.max_articles, each.delay) for each in (first, second)] == [(1, 20, 2), (1, 30, 2)]
    assert (first.headers["X-Team"], second.headers) == ("all", {"Accept": "text/html", "X-Team": "b"})
    assert (second.since, second.user_agent) == (datetime(2026, 3, 1, tzinfo=UTC), "mine/1.0")
    assert second.deny.search("/author/x")
    assert (first.options.include_images, second.options.include_images) == (True, False)


def test_paths_are_relative_to_the_file_and_a_site_gets_only_its_own_cookies(read, tmp_path):
    (tmp_path / "rules.toml").write_text("")
    (tmp_path / "jar.txt").write_bytes(
        b"\xef\xbb\xbf#HttpOnly_.a.example\tTRUE\t/\tTRUE\t0\tsession\tone two\r\n\r\n"
        b"www.a.example FALSE / FALSE 4102444800.5 empty\r\n"
        b"other.example\tFALSE\t/\tFALSE\t0\tforeign\tx\r\nnota.example\tTRUE\t/\tFALSE\t0\tforeign\tx\r\n"
    )
    (source,) = read("list.toml", f'[[source]]\nurl = "{A}"\ncookies = "jar.txt"\nrules = "rules.toml"').sources
    assert source.options.rules == str(tmp_path / "rules.toml")
    assert {cookie.name: cookie.value for cookie in source.cookies} == {"session": "one two", "empty": ""}


def test_an_odd_cookie_matters_only_to_its_own_site(read, tmp_path):
    lines = [
        ".a.example\tTRUE\t/\tFALSE\t0\t\tnameless",
        "a.example\tFALSE\t/\tFALSE\t\tmy name\tone",
        "b.example\tFALSE\tno-slash\tmaybe\tnever\tname\ta value that",
        "goes on in the next line",
    ]
    (tmp_path / "jar.txt").write_text("\n".join(lines))
    plan = read("list.txt", f"{A}\nhttps://b.example/", cookies=str(tmp_path / "jar.txt"))
    (source,), (error,) = plan.sources, plan.errors
    assert {cookie.name: cookie.value for cookie in source.cookies} == {"nameless": None, "my name": "one"}
    assert "line 3 of" in error


def test_a_bad_cookie_is_not_quoted(read, tmp_path):
    (tmp_path / "jar.txt").write_text("# cookies\nsession=very-private")
    with pytest.raises(UsageError, match=r"line 2 of .* Netscape") as raised:
        read("list.txt", A, cookies=str(tmp_path / "jar.txt"))
    assert "very-private" not in str(raised.value)


def test_secrets_show_nowhere_but_in_what_is_sent(read, monkeypatch):
    monkeypatch.setenv("KEY", "k3y+with/signs")
    monkeypatch.setenv("HOST", "a.example")
    text = """[[source]]
        url = "https://me:plain-word@${HOST}/feed?key=${KEY}"
        headers = { X-Key = "Key ${KEY}" }
        proxy = "http://user:${KEY}@proxy.example:3128"
        [[source]]
        url = "htp://me:plain-word@c.example/"
    """
    plan = read("list.toml", text)
    (source,) = plan.sources
    assert source.name == "https://a.example/feed?key=${KEY}"
    assert source.headers == {"X-Key": "Key k3y+with/signs", "Authorization": "Basic bWU6cGxhaW4td29yZA=="}
    assert source.proxy == "http://user:k3y%2Bwith%2Fsigns@proxy.example:3128"
    assert len(plan.errors) == 1
    assert not any(secret in repr(plan) for secret in ("k3y", "plain-word", "bWU6"))
    assert redact("k3y+with/signs, k3y%2Bwith%2Fsigns on a.example") == "${KEY}, ${KEY} on a.example"


def test_a_variable_may_hold_a_site_or_a_whole_url(read, monkeypatch):
    whole = "https://a.example/private/feed?user=7&key=a-long-k3y"
    monkeypatch.setenv("FEED", whole)
    monkeypatch.setenv("SITE", "https://b.example")
    private, public = read("list.toml", 'urls = ["${FEED}", "${SITE}/news"]').sources
    assert (private.name, public.name, public.secrets) == ("https://a.example/${FEED}", "https://b.example/news", {})
    assert fill_url(private.url, private.secrets) == whole
    assert redact(f"{whole} and /story?key=a-long-k3y") == "https://a.example/${FEED} and /story?key=${FEED_1}"


def test_secrets_stay_on_the_very_same_site(read):
    (source,) = read("list.txt", "https://www.a.example/").sources
    assert may_receive_secrets(source.url, "https://a.example/x")
    elsewhere = ["http://a.example/", "https://a.example:8443/", "https://img.a.example/", "https://a.example.test/"]
    assert not any(may_receive_secrets(source.url, url) for url in elsewhere)


def test_another_shards_secrets_are_not_needed(read):
    text = 'urls = ["https://a.example/?key=${NOT_SET}", "https://b.example/"]'
    plans = [read("list.toml", text, shard=f"{number}/5") for number in range(1, 6)]
    assert sum(len(plan.errors) for plan in plans) == 1


PIECES = st.sampled_from([*"\"'\n,;\t[]{}=<>&#\\\x00@:", "${", "[[source]]\n", "url", "http://"]) | st.text(max_size=3)


@given(st.sampled_from(SPELLINGS), st.lists(st.tuples(st.integers(0, 300), st.integers(0, 5), PIECES), max_size=5))
def test_a_damaged_file_gives_sources_or_a_usage_error(tmp_path_factory, spelling, edits):
    name, text = spelling
    for position, length, piece in edits:
        position %= len(text) + 1
        text = text[:position] + piece + text[position + length :]
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(text.encode())
    with suppress(UsageError):
        plan = read_arguments({"sources": str(path)}, spider="news")
        assert all(url.startswith(("http://", "https://")) for url in urls(plan))
        assert all(", line " in error and "\n" not in error for error in plan.errors)


@given(st.lists(st.sampled_from([".a.example", "TRUE", "/", "0", "\t", "\t", " ", "\n", "#", ".", "x"]), max_size=20))
def test_a_damaged_cookie_file_gives_cookies_or_a_usage_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "jar.txt"
    path.write_text("".join(pieces[:2]) + "\tTRUE\t/\tTRUE\t0\t" + "".join(pieces[2:]))
    with suppress(UsageError):
        (source,) = read_arguments({"start": A, "cookies": str(path)}, spider="news").sources
        assert all(cookie.name and cookie.domain.endswith("example") for cookie in source.cookies)
