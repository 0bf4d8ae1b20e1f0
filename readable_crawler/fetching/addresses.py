"""The address policy: which IP addresses a fetch may connect to, checked after DNS resolution."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal

from .errors import AddressRefusedError

LookUp = Callable[[str], Awaitable[Sequence[str]]]
"""Gives a name's addresses; none if it does not resolve."""

SECONDS_BEFORE_NEXT_ADDRESS = 5

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Not reachable across the internet, though `is_global` says so in some or all versions of Python.
_ALSO_PRIVATE = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "3fff::/20")))


@lru_cache(maxsize=4096)
def is_public(address: str) -> bool:
    """Whether an IP address belongs to the internet at large. One that wraps an IPv4 address is judged by that."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        wrapped = IPv4Address(parsed.packed[-4:]) if parsed in _NAT64 else parsed.ipv4_mapped or parsed.sixtofour
        if wrapped is not None:
            parsed = wrapped
        elif parsed not in _GLOBAL_UNICAST:
            return False
    return parsed.is_global and not parsed.is_multicast and not any(parsed in network for network in _ALSO_PRIVATE)


@lru_cache(maxsize=4096)
def literal_address(host: str) -> str | None:
    """The address that a host spells out, also as `0x7f.1` or `2130706433`; None for a name."""
    with suppress(ValueError):
        return str(ip_address(host.strip("[]")))
    with suppress(OSError, ValueError):
        return socket.inet_ntoa(socket.inet_aton(host.removesuffix(".")))
    return None


async def look_up(host: str) -> list[str]:
    """Ask the system's resolver. IPv4 comes first, since IPv6 is more often configured and broken."""
    try:
        answers = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        return []
    return sorted(dict.fromkeys(str(answer[4][0]) for answer in answers), key=lambda address: ":" in address)


@dataclass(frozen=True, slots=True)
class AddressPolicy:
    """When a fetch may reach private addresses. By default, only if the URL that the user gave is private itself."""

    private: Literal["allow", "refuse", "if_started_there"] = "if_started_there"
    is_public: Callable[[str], bool] = is_public
    look_up: LookUp = look_up


def default_policy() -> AddressPolicy:
    allowed = os.environ.get("READABLE_ALLOW_PRIVATE", "").lower() in ("1", "true")
    return AddressPolicy("allow" if allowed else "if_started_there")


class AddressGuard:
    """Applies a policy to every request that follows from one start URL. Connect to the addresses that it returns."""

    def __init__(self, policy: AddressPolicy, start_host: str) -> None:
        self._policy = policy
        self._start_host = start_host
        self._start_addresses: Sequence[str] = ()

    async def is_strict(self) -> bool:
        """Whether private addresses are refused. A start that does not resolve, as behind a proxy, counts as public."""
        if self._policy.private != "if_started_there":
            return self._policy.private == "refuse"
        if not self._start_addresses:
            found = await self._resolve(self._start_host)
            self._start_addresses = self._start_addresses or found  # concurrent look-ups keep the first answer
        return not self._start_addresses or any(map(self._policy.is_public, self._start_addresses))

    async def admit(self, host: str) -> Sequence[str]:
        """The addresses of `host` that may be used; none if it does not resolve. Raises if all are refused."""
        strict = await self.is_strict()
        # Reuse the first DNS answer for the start host. Otherwise it could resolve to a private address once, which
        # turns the guard off, and then serve a public page.
        judged_already = host == self._start_host and self._policy.private == "if_started_there"
        addresses = self._start_addresses if judged_already else await self._resolve(host)
        if not strict or not addresses:
            return addresses
        if public := [address for address in addresses if self._policy.is_public(address)]:
            return public
        named = host if host == addresses[0] else f"{host} ({addresses[0]})"
        raise AddressRefusedError(f"{named} is a private address")

    async def _resolve(self, host: str) -> Sequence[str]:
        if literal := literal_address(host):
            return [literal]
        addresses = await self._policy.look_up(host)
        # Browsers and proxies take these names for loopback without asking DNS.
        if not addresses and host.removesuffix(".").rpartition(".")[2] == "localhost":
            return ["127.0.0.1"]
        return addresses
