"""Access control and security headers for every request. It also turns every exception into a JSON error."""

import asyncio
import hmac
import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..extraction.errors import UsageError
from .problems import BODY_TOO_LARGE, MAX_BODY_BYTES, Problem, Refusal, refusal_for

logger = logging.getLogger(__name__)

ARCHIVE_PREFIX = "/archive"  # of every route that reads the archive
_SECONDS_TO_DISCARD = 10
_HOST = re.compile(r"(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?")
_TOKEN = re.compile(r"[!-~]+")
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src http: https: data:",  # an article's pictures come from its site
    "frame-src 'self'",
    "frame-ancestors 'self'",
    "base-uri 'none'",
    "form-action 'none'",
)
_ANSWER_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, a browser may send the page's own `Origin` as null
    "Cache-Control": "no-store",
}


@dataclass(frozen=True, slots=True, repr=False)
class Access:
    token: str | None
    local_name: str | None  # None if other machines can connect: they know this one by names that we cannot list

    @classmethod
    def for_listener(cls, host: str, address: str, token: str | None) -> "Access":
        """The rules for a server that was told to listen on `host`, which resolved to `address`."""
        if token is not None and not _TOKEN.fullmatch(token):
            raise UsageError("READABLE_TOKEN must be printable ASCII without spaces, as it travels in a header")
        if _is_loopback(address):
            return cls(token, host.lower())
        if token is None:
            raise UsageError(f"other machines can reach {host}, so set READABLE_TOKEN to a secret that they must send")
        return cls(token, None)

    def check_site(self, headers: Headers) -> None:
        """Keep out other sites' pages, also those whose name has been pointed at this machine."""
        host = headers.get("host", "").lower()
        named = _HOST.fullmatch(host)
        if not (named and self._answers_to(named[1] or named[2])):
            raise Refusal(Problem.FORBIDDEN, f"the Host header, {host!r}, does not name this server")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Refusal(Problem.FORBIDDEN, f"the Origin header, {origin!r}, is another site's")

    def check_token(self, headers: Headers) -> None:
        if self.token is None:
            return
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            cause = "this server needs its token, as `Authorization: Bearer TOKEN`"
        elif not hmac.compare_digest(given.strip().encode(), self.token.encode()):
            cause = "the token is wrong"
        else:
            return
        raise Refusal(Problem.UNAUTHORIZED, cause, {"WWW-Authenticate": "Bearer"})

    def _answers_to(self, name: str) -> bool:
        return self.local_name is None or name in (self.local_name, "localhost") or _is_loopback(name)


class Gate:
    """Middleware. It judges by the headers alone, so the body of a refused request is never held."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = _Exchange(receive, send)
        try:
            self._admit(scope)
            await self._app(scope, exchange.receive, exchange.send)
            return
        except asyncio.CancelledError:
            refusal = Refusal(Problem.STOPPING, Problem.STOPPING.meaning)
        except Exception as error:
            refusal = refusal_for(error)
            if refusal.problem is Problem.INTERNAL_ERROR:
                logger.exception("A request failed")
        await refusal.response()(scope, exchange.receive, exchange.send)

    def _admit(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        self._access.check_site(headers)
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            raise Refusal(Problem.TOO_LARGE, BODY_TOO_LARGE)
        # The pages themselves must load, so that they can ask for the token.
        if scope["method"] not in ("GET", "HEAD") or scope["path"].startswith(ARCHIVE_PREFIX):
            self._access.check_token(headers)
        is_json = headers.get("content-type", "").partition(";")[0].strip().lower() == "application/json"
        if (scope["method"], scope["path"]) == ("POST", "/extract") and not is_json:
            raise Refusal(Problem.NOT_JSON, "send the body as JSON, with `Content-Type: application/json`")


class _Exchange:
    """One request's messages. Each answer gets our headers, and an early one waits for the body's end."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive = receive
        self._send = send
        self._is_received = False

    async def receive(self) -> Message:
        message = await self._receive()
        self._is_received = not message.get("more_body")
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _ANSWER_HEADERS.items():
                headers.setdefault(name, value)
        elif not (self._is_received or message.get("more_body")):
            # The whole answer goes out now. But if the connection closed, a client that sends all before it listens
            # would see only a broken pipe.
            await self._send({**message, "more_body": True})
            with suppress(TimeoutError, asyncio.CancelledError):
                async with asyncio.timeout(_SECONDS_TO_DISCARD):
                    while not self._is_received:
                        await self.receive()
            message = {"type": "http.response.body"}
        await self._send(message)


def _is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ip_address(address).is_loopback
    return False
