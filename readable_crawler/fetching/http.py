"""Fetch a page without a browser, within limits of size and time, from admitted addresses only."""

import asyncio
import os
import ssl
import zlib
from collections.abc import Callable
from functools import cache

import httpx

from ..extraction.decoding import MAX_PAGE_BYTES
from ..extraction.errors import LimitError
from .addresses import SECONDS_BEFORE_NEXT_ADDRESS, AddressGuard
from .credentials import Proxy
from .errors import FetchError, cause_of
from .page import FetchedPage
from .redirects import follow_redirects
from .site_access import SiteAccess

_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"


class PlainClient:
    """Fetches the pages of one article, keeping cookies and connections between them."""

    def __init__(self, guard: AddressGuard, language: str, access: SiteAccess) -> None:
        self._access = access
        self._client = httpx.AsyncClient(
            transport=_GuardedTransport(guard, access.proxy_for),
            headers={
                "Accept": _ACCEPT,
                "Accept-Encoding": "gzip",
                "Accept-Language": language,
                "User-Agent": access.user_agent,
            },
            timeout=None,
            trust_env=False,
        )

    async def get(self, url: str, timeout: float) -> FetchedPage:
        """The page at the end of the redirects. `timeout` covers all of them, and the last byte."""
        try:
            async with asyncio.timeout(timeout):
                return await follow_redirects(url, self._get_once)
        except TimeoutError:
            raise FetchError(f"no complete answer within {timeout:g} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, ssl.SSLError, UnicodeError) as error:
            raise FetchError(_cause(error)) from error
        except zlib.error as error:
            raise FetchError("the compressed answer is damaged") from error

    async def close(self) -> None:
        await self._client.aclose()

    async def _get_once(self, url: str) -> FetchedPage:
        headers = [(name.encode(), value.encode()) for name, value in self._access.headers.for_url(url).items()]
        if cookies := self._access.cookie_header(url):
            headers.append((b"Cookie", cookies.encode()))
        self._client.cookies.clear()  # `SiteAccess` keeps them
        response = await self._client.send(self._client.build_request("GET", url, headers=headers), stream=True)
        try:
            httpx.Cookies(self._access.jar_for(url)).extract_cookies(response)
            if response.next_request:
                return FetchedPage(url, response.status_code, {"location": str(response.next_request.url)}, b"")
            if not response.is_success:
                return FetchedPage(url, response.status_code, {}, b"")
            return FetchedPage(url, response.status_code, dict(response.headers), await _read_body(response))
        finally:
            await response.aclose()


class _GuardedTransport(httpx.AsyncBaseTransport):
    """Connects to the address that the guard checked. TLS and the `Host` header still use the host name."""

    def __init__(self, guard: AddressGuard, proxy_for: Callable[[str], Proxy | None]) -> None:
        self._guard = guard
        self._proxy_for = proxy_for
        self._tls = _tls_context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
        # One for each name: a connection that was verified for one name must not serve another at that address.
        self._transports: dict[tuple[str, str], httpx.AsyncHTTPTransport] = {}

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        host = request.url.raw_host.decode("ascii")
        addresses = await self._guard.admit(host)
        proxy = self._proxy_for(str(request.url))
        key = (host, proxy.url if proxy else "")
        if key not in self._transports:
            credentials = {"Proxy-Authorization": proxy.authorization} if proxy and proxy.authorization else None
            try:
                via = httpx.Proxy(proxy.url, headers=credentials) if proxy else None
                self._transports[key] = httpx.AsyncHTTPTransport(verify=self._tls, proxy=via)
            except (ValueError, ImportError):
                raise FetchError(f"the proxy {key[1]} is not an http or https proxy") from None
        transport = self._transports[key]
        if proxy:
            return await transport.handle_async_request(request)
        if not addresses:
            raise FetchError(f"the name {host} does not resolve")
        for address in addresses[:-1]:
            try:
                return await transport.handle_async_request(_pinned(request, address, SECONDS_BEFORE_NEXT_ADDRESS))
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                if isinstance(_first_cause(error), ssl.SSLCertVerificationError):
                    raise
        return await transport.handle_async_request(_pinned(request, addresses[-1], None))

    async def aclose(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()


def _pinned(request: httpx.Request, address: str, connect_timeout: float | None) -> httpx.Request:
    extensions = {"sni_hostname": request.url.raw_host.decode("ascii"), "timeout": {"connect": connect_timeout}}
    return httpx.Request("GET", request.url.copy_with(host=address), headers=request.headers, extensions=extensions)


@cache
def _tls_context(*_trust_settings: str | None) -> ssl.SSLContext:
    """Loading the certificates takes longer than most fetches, so it is done once for each setting."""
    context = httpx.create_ssl_context()
    httpx.AsyncHTTPTransport(verify=context)  # the first one imports much, which is better done here, off the loop
    return context


async def _read_body(response: httpx.Response) -> bytes:
    # httpx would unpack each piece whole, and a small piece can hold gigabytes.
    packed = response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip", "deflate")
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    body = bytearray()
    async for piece in response.aiter_raw():
        body += unpacker.decompress(piece, MAX_PAGE_BYTES + 1 - len(body)) if packed else piece
        if max(len(body), response.num_bytes_downloaded) > MAX_PAGE_BYTES:
            raise LimitError(f"the page is larger than {MAX_PAGE_BYTES // 2**20} MiB")
    if packed and response.num_bytes_downloaded and not unpacker.eof:
        raise FetchError("the compressed answer is cut short")
    return bytes(body)


def _first_cause(error: BaseException) -> BaseException:
    while earlier := error.__cause__ or error.__context__:
        if isinstance(error, ssl.SSLError):
            break
        error = earlier
    return error


def _cause(error: BaseException) -> str:
    first = _first_cause(error)
    if isinstance(first, ssl.SSLCertVerificationError):
        return f"its TLS certificate is not trusted: {first.verify_message}"
    if isinstance(first, ssl.SSLError):
        reason = (getattr(first, "reason", None) or "unknown cause").lower().replace("_", " ")
        return f"no TLS connection could be made ({reason}); the site may speak only http"
    return cause_of(first if isinstance(first, OSError) else error)
