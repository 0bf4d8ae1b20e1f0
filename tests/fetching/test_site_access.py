"""`DynamicOptions.headers`, `cookies` and `proxy`, and where their secrets may go."""

import pytest

from readable_crawler import DynamicOptions, FetchError, UsageError, extract_from_url
from tests.support.browsers import needs_chromium, scripted_article
from tests.support.commands import cli
from tests.support.pages import article
from tests.support.site import Reply, redirect

TOKEN = "token-s3cret"


@pytest.fixture
def login(tmp_path, monkeypatch):
    monkeypatch.setenv("PAPER_TOKEN", TOKEN)
    jar = tmp_path / "cookies.txt"
    jar.write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\tone\nother.example\tFALSE\t/\tFALSE\t0\tforeign\tx\n")
    return {"headers": {"x-key": "${PAPER_TOKEN}", "User-Agent": "mine/1"}, "cookies": jar}


def sent(seen):
    return [seen.headers.get(name) for name in ("x-key", "cookie", "user-agent")]


def test_secrets_go_to_their_own_site_and_into_no_result(serve, login):
    own, other = serve(), serve()
    own.pages["/"] = Reply(status=302, headers={"Location": other.url(), "Set-Cookie": "session=two"})
    other.pages["/"] = redirect(own.url("/story"))
    own.pages["/story"] = article("Story", inside=f"<p>You are signed in with the key {TOKEN}, as the log shows.</p>")
    own.pages["/bad"] = redirect(f"gopher://127.0.0.1/{TOKEN}")

    found = extract_from_url(own.url(), DynamicOptions(**login))

    assert list(map(sent, own.requests)) == [[TOKEN, "session=one", "mine/1"], [TOKEN, "session=two", "mine/1"]]
    assert list(map(sent, other.requests)) == [[None, None, "mine/1"]]
    assert "the key ${PAPER_TOKEN}," in found.text_content and TOKEN not in str(found.to_dict())
    with pytest.raises(FetchError, match=r"gopher://127\.0\.0\.1/\$\{PAPER_TOKEN\}"):
        extract_from_url(own.url("/bad"), DynamicOptions(**login))


@needs_chromium
def test_the_same_holds_in_a_browser_behind_a_proxy(serve, login):
    own, other = serve(), serve()
    proxy = serve({own.url(): scripted_article("Story", head=f'<script src="{other.url("/a.js")}"></script>')})

    options = DynamicOptions(render="always", proxy=proxy.origin.replace("//", "//u:p@"), **login)
    assert extract_from_url(own.url(), options).title == "Story"

    assert sent(proxy.requests[0]) == [TOKEN, "session=one", "mine/1"]
    assert proxy.requests[0].headers["proxy-authorization"] == "Basic dTpw"
    assert all(sent(seen)[:2] == [None, None] for seen in proxy.requests if other.origin in seen.path)
    assert not own.requests and not other.requests


def test_the_flags(serve, login, tmp_path):
    url = serve().url()
    proxy = serve({url: article("By proxy")})
    flags = ["--header", "X-Key: ${PAPER_TOKEN}", "--header", "User-Agent:mine/1", "--cookies", str(login["cookies"])]
    assert cli(tmp_path, url, *flags, "--proxy", proxy.origin, "--property", "title").stdout == "By proxy\n"
    assert list(map(sent, proxy.requests)) == [[TOKEN, "session=one", "mine/1"]]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"headers": ["X-Key: s3cret"]}, "headers must map"),
        ({"headers": {"X-Key: s3cret": ""}}, "cannot be the name"),
        ({"headers": {"X-Key": "s3cret\r\nHost: a"}}, "line break"),
        ({"headers": {"X-Key": "${NOT_SET_ANYWHERE}"}}, "NOT_SET_ANYWHERE is not set"),
        ({"cookies": {"session": "s3cret"}}, "path of a cookies.txt"),
        ({"cookies": "missing.txt"}, "cannot read the cookies file"),
        ({"proxy": "socks5://me:s3cret@127.0.0.1:1080"}, "http or https URL"),
    ],
)
def test_wrong_calls_quote_no_secret(serve, given, message):
    site = serve()
    with pytest.raises(UsageError, match=message) as raised:
        extract_from_url(site.url(), DynamicOptions(**given))
    assert "s3cret" not in str(raised.value) and not site.requests


def test_the_options_show_no_secret_and_stay_hashable():
    options = DynamicOptions(headers={"X-Key": "s3cret"}, proxy="http://me:s3cret@127.0.0.1:3128")
    assert "s3cret" not in repr(options)
    assert options in {options}
