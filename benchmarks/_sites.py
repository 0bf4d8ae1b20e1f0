"""Many sites on loopback, served from a process of their own: each at its own address in 127.0.0.0/8."""

import asyncio
import hashlib
import multiprocessing
import resource
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.sharedctypes import Synchronized

PORT = 18_765

# Takes a host's number and a path; gives the content type and the body, or None for a 404.
Pages = Callable[[int, str], tuple[str, bytes] | None]


@dataclass(frozen=True)
class Served:
    requests: "Synchronized[int]"
    process_id: int


def address(host: int) -> str:
    return f"127.1.{host // 250}.{host % 250 + 1}"


def origin(host: int) -> str:
    return f"http://{address(host)}:{PORT}"


@contextmanager
def serving(pages: Pages, hosts: int, latency: float = 0) -> Iterator[Served]:
    context = multiprocessing.get_context("fork")
    ready, requests = context.Event(), context.Value("i", 0)

    async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        *_, high, low = writer.get_extra_info("sockname")[0].split(".")
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while head := await reader.readuntil(b"\r\n\r\n"):
                requests.value += 1
                await asyncio.sleep(latency)
                writer.write(_answer(head, pages(int(high) * 250 + int(low) - 1, head.split()[1].decode())))
                await writer.drain()
        writer.close()

    async def serve() -> None:
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        server = await asyncio.start_server(talk, [address(host) for host in range(hosts)], PORT)
        ready.set()
        await server.serve_forever()

    process = context.Process(target=lambda: asyncio.run(serve()), daemon=True)
    process.start()
    try:
        if not ready.wait(60) or not process.pid:
            raise SystemExit(f"cannot serve on port {PORT}")
        yield Served(requests, process.pid)
    finally:
        process.kill()
        process.join()


def _answer(head: bytes, page: tuple[str, bytes] | None) -> bytes:
    content_type, body = page or ("text/plain", b"")
    tag = f'"{hashlib.md5(body[:4096] + str(len(body)).encode()).hexdigest()}"'
    status = "404 Not Found" if page is None else "304 Not Modified" if tag.encode() in head else "200 OK"
    body = body if status == "200 OK" else b""
    headers = f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\nETag: {tag}"
    return f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body
