"""A small HTTP proxy on loopback, through which a browser makes all its connections for one page.

Playwright's request hooks see neither redirect hops nor WebSockets, and the browser would look each name up again.
Here each connection goes to the address that the guard checked.
"""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from ...extraction.urls import is_web_url, origin_of
from ..addresses import SECONDS_BEFORE_NEXT_ADDRESS, AddressGuard
from ..credentials import Proxy
from ..errors import FetchError, cause_of

_CHUNK_BYTES = 64 * 1024
_REQUEST_LINE = re.compile(r"([A-Z]+) (\S+) HTTP/1\.[01]")
_HOP_BY_HOP_HEADERS = ("connection", "proxy-connection", "proxy-authorization", "keep-alive")
_TUNNEL_OPEN = b"HTTP/1.1 200 Connection established\r\n\r\n"

_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]


@dataclass(frozen=True, slots=True)
class RequestHead:
    method: str
    target: str  # HOST:PORT for a tunnel, else a whole URL
    host: str
    port: int
    headers: list[str]
    body_bytes: int

    @classmethod
    def parse(cls, data: bytes) -> Self | None:
        first, *lines = data.decode("latin-1").removesuffix("\r\n\r\n").split("\r\n")
        if not (request := _REQUEST_LINE.fullmatch(first)):
            return None
        method, target = request.groups()
        url = f"https://{target}" if method == "CONNECT" else target
        if not is_web_url(url):
            return None
        _, host, port = origin_of(url)
        fields = [(line.partition(":")[0].lower(), line) for line in lines]
        length = next((line.partition(":")[2].strip() for name, line in fields if name == "content-length"), "0")
        if not port or not re.fullmatch("[0-9]{1,12}", length):
            return None
        return cls(
            method, target, host, port, [line for name, line in fields if name not in _HOP_BY_HOP_HEADERS], int(length)
        )

    def for_next_hop(self, proxy: Proxy | None) -> bytes:
        """The request as the next hop takes it."""
        target = self.target if proxy else re.sub(r"^\w+://[^/?]*/?", "/", self.target)
        lines = [f"{self.method} {target} HTTP/1.1", *self.headers]
        if self.method != "CONNECT":
            lines.append("Connection: close")
        if proxy and proxy.authorization:
            lines.append(f"Proxy-Authorization: {proxy.authorization}")
        return "\r\n".join([*lines, "", ""]).encode("latin-1")


class Relay:
    """Listens while it is entered. With `proxy`, what the guard admits goes on through that."""

    def __init__(self, guard: AddressGuard, proxy: Proxy | None = None) -> None:
        self._guard = guard
        self._proxy = proxy
        self._tasks: set[asyncio.Task[None]] = set()
        self.failures: dict[str, FetchError] = {}  # by host; the browser only learns that a connection closed

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(self._serve((reader, writer)))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: writer.close())

    async def _serve(self, browser: _Streams) -> None:
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            if (head := RequestHead.parse(await browser[0].readuntil(b"\r\n\r\n"))) is None:
                return
            try:
                server = await self._connect(head)
            except FetchError as error:
                self.failures[head.host] = error
                return
            try:
                await self._exchange(head, browser, server)
            finally:
                server[1].close()

    async def _connect(self, head: RequestHead) -> _Streams:
        addresses = await self._guard.admit(head.host)
        try:
            if self._proxy:
                scheme, host, port = origin_of(self._proxy.url)
                return await asyncio.open_connection(host, port, ssl=scheme == "https" or None)
            if not addresses:
                raise FetchError(f"the name {head.host} does not resolve")
            for address in addresses[:-1]:
                with suppress(OSError):
                    async with asyncio.timeout(SECONDS_BEFORE_NEXT_ADDRESS):
                        return await asyncio.open_connection(address, head.port)
            return await asyncio.open_connection(addresses[-1], head.port)
        except OSError as error:
            cause = cause_of(error)
            raise FetchError(f"the proxy failed: {cause}" if self._proxy else cause) from None

    async def _exchange(self, head: RequestHead, browser: _Streams, server: _Streams) -> None:
        is_tunnel = head.method == "CONNECT"
        if is_tunnel and not self._proxy:
            browser[1].write(_TUNNEL_OPEN)
        else:
            server[1].write(head.for_next_hop(self._proxy))
        # A second plain request on this connection could be for another host. It ends the connection instead,
        # and the browser sends it again on a new one.
        upward = asyncio.create_task(_copy(browser[0], server[1], None if is_tunnel else head.body_bytes))
        downward = asyncio.create_task(_copy(server[0], browser[1], None))
        try:
            await asyncio.wait((upward, downward), return_when=asyncio.FIRST_COMPLETED)
        finally:
            upward.cancel()
            downward.cancel()


async def _copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter, limit: int | None) -> None:
    """Pass bytes on until the source closes, or sends more than `limit`."""
    copied = 0
    with suppress(OSError):
        while piece := await source.read(_CHUNK_BYTES):
            copied += len(piece)
            if limit is not None and copied > limit:
                return
            sink.write(piece)
            await sink.drain()
