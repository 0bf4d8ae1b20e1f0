"""Make Scrapy's HTTP client connect to a given address, while TLS and `Host` keep the name."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from twisted.internet.endpoints import TCP4ClientEndpoint, TCP6ClientEndpoint, wrapClientTLS

# Scrapy has no way to pass a value from a request to the connection pool.
_pin: ContextVar[tuple[str, float] | None] = ContextVar("pin", default=None)


@contextmanager
def pinned_to(address: str, timeout: float) -> Iterator[None]:
    token = _pin.set((address, timeout))
    try:
        yield
    finally:
        _pin.reset(token)


class PinningPool:
    """Wraps Twisted's `HTTPConnectionPool`. A connection is reused only for the address that it was made to."""

    def __init__(self, pool: Any, tls_policy: Any) -> None:
        self._pool = pool
        self._tls_policy = tls_policy

    def getConnection(self, key: tuple[Any, ...], endpoint: Any) -> Any:
        if (pin := _pin.get()) is None:
            return self._pool.getConnection(key, endpoint)
        return self._pool.getConnection((*key, pin[0]), _PinnedEndpoint(key, *pin, self._tls_policy))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._pool, name)


@dataclass(frozen=True, slots=True)
class _PinnedEndpoint:
    key: tuple[Any, ...]
    address: str
    timeout: float
    tls_policy: Any

    def connect(self, factory: Any) -> Any:
        from twisted.internet import reactor

        scheme, host, port, bind_address = self.key
        kind: Any = TCP6ClientEndpoint if ":" in self.address else TCP4ClientEndpoint
        endpoint = kind(reactor, self.address, port, self.timeout, bind_address)
        if scheme == b"https":
            endpoint = wrapClientTLS(self.tls_policy.creatorForNetloc(host, port), endpoint)
        return endpoint.connect(factory)
