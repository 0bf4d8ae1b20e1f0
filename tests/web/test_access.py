"""Who may ask, and what a request may make the server do."""

import json
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import httpx
import pytest
from starlette.datastructures import Headers

from readable_crawler import UsageError
from readable_crawler.extraction.decoding import MAX_PAGE_BYTES
from readable_crawler.web.gate import Access
from readable_crawler.web.problems import MAX_BODY_BYTES, Refusal
from tests.support.browsers import needs_chromium
from tests.support.pages import article
from tests.support.server import TOKEN, refusal

pytestmark = pytest.mark.xdist_group("web")

PAGE = article("A story")


@pytest.mark.parametrize("host", ["localhost:{}", "LOCALHOST", "127.0.0.1:{}", "[::1]:{}", "localhost:9000"])
def test_loopback_names_are_answered_on_any_forwarded_port(server, host):
    host = host.format(server.port)
    response = server.client.post("/extract", json={"html": PAGE}, headers={"Host": host, "Origin": f"http://{host}"})
    assert response.status_code == 200


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Host", "other.example:{}"),
        ("Host", "127.0.0.1.other.example"),
        ("Host", "localhost@other.example"),
        ("Host", ""),
        ("Origin", "https://other.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "http://127.0.0.1:{}.other.example"),
        ("Origin", "null"),
    ],
)
def test_other_sites_are_refused(server, name, value):
    headers = {name: value.format(server.port)}
    for method, path in (("POST", "/extract"), ("OPTIONS", "/extract"), ("GET", "/")):
        response = server.client.request(method, path, json={"html": PAGE}, headers=headers)
        assert refusal(response) == (403, "forbidden")
        assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "192.0.2.7"])
def test_any_other_address_needs_a_token_and_then_answers_to_any_name(address):
    with pytest.raises(UsageError, match="READABLE_TOKEN"):
        Access.for_listener("localhost", address, None)
    access = Access.for_listener(address, address, TOKEN)
    access.check_site(Headers({"Host": "box.example", "Origin": "https://box.example"}))
    with pytest.raises(Refusal, match="Origin"):
        access.check_site(Headers({"Host": "box.example", "Origin": "https://other.example"}))
    with pytest.raises(Refusal, match="token"):
        access.check_token(Headers({}))


def test_the_token_is_needed_to_extract_and_for_nothing_else(guarded_server):
    assert guarded_server.extract(html=PAGE).status_code == 200
    with httpx.Client(base_url=guarded_server.url, trust_env=False) as stranger:
        for given in (None, TOKEN, f"Basic {TOKEN}", "Bearer", f"Bearer {TOKEN[:-1]}", "Bearer é".encode()):
            response = stranger.post("/extract", json={"html": PAGE}, headers={"Authorization": given} if given else {})
            assert refusal(response) == (401, "unauthorized")
            assert response.headers["WWW-Authenticate"] == "Bearer"
        for path in ("/", "/health", "/openapi.json"):
            assert TOKEN not in stranger.get(path).raise_for_status().text


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_private_addresses_are_not_fetched_by_default(guarded_server, serve, host):
    site = serve({"/": PAGE})
    response = guarded_server.extract(url=site.url().replace("127.0.0.1", host))
    assert refusal(response) == (403, "private_address")
    assert "--allow-private" in response.json()["error"]
    assert site.paths == []


@needs_chromium
def test_nor_are_they_rendered(guarded_server, serve):
    site = serve({"/": PAGE})
    response = guarded_server.extract(url=site.url(), dynamic_options={"render": "always"})
    assert refusal(response) == (403, "private_address")
    assert site.paths == []


def test_a_request_names_neither_a_file_nor_a_browser(server, serve, server_rules):
    site = serve({"/": PAGE})
    for request in (
        {"options": {"rules": str(server_rules)}},
        {"options": {"cdp": site.origin}},
        {"dynamic_options": {"cdp_endpoint": site.origin}},
    ):
        assert refusal(server.extract(url=site.url(), **request)) == (400, "bad_request")
    assert site.paths == []


def test_the_servers_own_rules_apply_as_they_are_edited(guarded_server, server_rules):
    request = {"html": article("A story", after="<p id=only>Just this.</p>"), "url": "https://ruled.example/a"}
    assert guarded_server.extract(**request).json()["text_content"] != "Just this."
    server_rules.write_text('["ruled.example"]\ncontent = "#only"\n')
    assert guarded_server.extract(**request).json()["text_content"] == "Just this."


@pytest.mark.parametrize("chunked", [False, True])
def test_too_large_a_body_is_refused_before_it_ends(server, chunked):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.putrequest("POST", "/extract")
    connection.putheader("Content-Type", "application/json")
    connection.putheader(*("Transfer-Encoding", "chunked") if chunked else ("Content-Length", MAX_BODY_BYTES + 1))
    connection.endheaders()
    for _ in range(MAX_BODY_BYTES // 2**20 + 1 if chunked else 0):
        connection.send(b"100000\r\n" + b" " * 2**20 + b"\r\n")
    with connection.getresponse() as response:
        assert (response.status, json.load(response)["error"]) == (413, "the request body is larger than 48 MiB")
    connection.close()


@pytest.mark.parametrize("size", [MAX_PAGE_BYTES + 1, MAX_BODY_BYTES])
def test_a_client_that_sends_everything_before_it_listens_gets_the_refusal_too(server, size):
    body = b'{"html": "%s"}' % (b"a" * size)
    with pytest.raises(HTTPError) as refused:
        build_opener(ProxyHandler({})).open(Request(server.url + "extract", body, {"Content-Type": "application/json"}))
    assert (refused.value.status, json.load(refused.value)["code"]) == (413, "too_large")
