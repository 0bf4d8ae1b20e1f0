"""The browser's proxy, spoken to directly."""

import asyncio

from hypothesis import given
from hypothesis import strategies as st

from readable_crawler.fetching.addresses import AddressGuard
from readable_crawler.fetching.browser.relay import Relay, RequestHead
from tests.support.addresses import PRIVATE, PUBLIC, named, pretend_policy


def talk(*messages):
    """Send each message on one connection, after the answer to the last; returns the answers."""

    async def conversation():
        async with Relay(AddressGuard(pretend_policy("refuse"), "")) as relay:
            reader, writer = await asyncio.open_connection("127.0.0.1", relay.url.rpartition(":")[2])
            answers = []
            for message in messages:
                writer.write(message.encode())
                try:
                    answers.append(await reader.readuntil(b"\r\n\r\n"))
                except (asyncio.IncompleteReadError, ConnectionError):
                    answers.append(None)
            writer.close()
            return answers

    return asyncio.run(conversation())


def test_a_connection_serves_one_plain_request_so_the_next_cannot_go_to_the_wrong_host(serve):
    def keeps_listening(handler):
        handler.wfile.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        heard.append(handler.rfile.read(1))

    heard = []
    site = serve({"/?q=1": keeps_listening}, host=PUBLIC)
    first, second = talk(
        f"GET {named(site, 'news.test', '?q=1')} HTTP/1.1\r\nProxy-Connection: keep-alive\r\n\r\n",
        "GET http://other.test/ HTTP/1.1\r\nCookie: secret\r\n\r\n",
    )
    assert (first.split()[1], second) == (b"204", None)
    assert site.requests[0].headers == {"connection": "close"}
    assert not any(heard)


def test_a_tunnel_opens_only_to_a_public_address(serve):
    for host, expected in ((PUBLIC, ["/"]), (PRIVATE, [])):
        site = serve({"/": ""}, host=host)
        talk(f"CONNECT {site.origin.removeprefix('http://')} HTTP/1.1\r\n\r\n", "GET / HTTP/1.1\r\n\r\n")
        assert site.paths == expected


_TARGET = st.lists(st.sampled_from(["http://", "a.test", ":", "80", "99999", "/", "[", "]", "@", "\xff"])).map("".join)


@given(st.sampled_from(["GET", "CONNECT"]), _TARGET, st.sampled_from([b"", b"Content-Length: "]), st.binary())
def test_any_head_is_read_or_turned_away(method, target, name, value):
    head = RequestHead.parse(f"{method} {target} HTTP/1.1\r\n".encode("latin-1") + name + value + b"\r\n\r\n")
    if head:
        assert head.host
        assert 0 < head.port < 65536
        assert head.for_next_hop(None).endswith(b"\r\n\r\n")
