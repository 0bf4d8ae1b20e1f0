"""Listen on an address, run the application there, and stop without leaving anything behind."""

import asyncio
import os
import socket
from collections.abc import Callable
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path

import uvicorn

from ..archive.reading import ArchiveReader
from ..extraction.errors import ReadableError, UsageError
from ..sites.registry import check_rules
from .app import create_app
from .gate import Access
from .service import Service

_SECONDS_TO_FINISH = 2  # for requests that are under way at Ctrl-C
_SECONDS_TO_CLEAN_UP = 10  # for those that were then cancelled, to close their browsers


def serve(
    host: str,
    port: int,
    *,
    token: str | None,
    allow_private: bool,
    rules: str | None,
    archive: Path | None,
    on_ready: Callable[[str], None],
) -> None:
    """Serve until a signal comes. `on_ready` is given the page's URL."""
    family, address = _resolve(host, port)
    access = Access.for_listener(host, address, token)
    if rules is not None:
        check_rules(rules)
    if archive is not None:
        ArchiveReader(archive).close()  # a wrong folder is refused now
    with _listen(family, address, port) as listener, closing(Service(allow_private, rules)) as service:
        config = uvicorn.Config(
            create_app(service, access, archive),
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="critical",  # the gate logs what fails
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        url = _page_url(address, listener.getsockname()[1])
        _Server(config, service, lambda: on_ready(url)).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, service: Service, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._service = service
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._warming = asyncio.create_task(self._service.warm_up())
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._warming.cancel()
        await super().shutdown(sockets)
        if self.server_state.tasks and not self.force_exit:
            await asyncio.wait(self.server_state.tasks, timeout=_SECONDS_TO_CLEAN_UP)
        self._service.close()  # uvicorn now raises the signal again, and SIGTERM runs no `finally`


def _resolve(host: str, port: int) -> tuple[socket.AddressFamily, str]:
    if port not in range(2**16):
        raise UsageError(f"--port must be from 0 to 65535, not {port}")
    try:
        answers = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise UsageError(f"--host must be an address or a name of this machine, not {host!r}") from None
    family, *_, address = min(answers, key=lambda answer: answer[0] != socket.AF_INET)
    return family, str(address[0])


def _listen(family: socket.AddressFamily, address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else error
        raise ReadableError(f"cannot listen on {address}, port {port}: {cause}") from None
    # Connections inherit this. Without it, each small answer waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _page_url(address: str, port: int) -> str:
    if ip_address(address).is_unspecified:
        address = "::1" if ":" in address else "127.0.0.1"
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
