"""A real HTTP server on loopback, whose pages a test sets and whose requests it reads."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    content_type: str = "text/html; charset=utf-8"


@dataclass
class Seen:
    path: str
    headers: dict
    time: float


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


class Site:
    """`pages` maps a path with its query to HTML, a `Reply`, or a function of the handler.

    A function returns one of the first two, or None once it has written to the socket itself.
    """

    def __init__(self, pages=None, host="127.0.0.1"):
        self.pages = dict(pages or {})
        self.requests = []
        self._server = ThreadingHTTPServer((host, 0), _Handler)
        self._server.site = self
        self._server.handle_error = lambda *_: None  # clients hang up on purpose in many tests
        self.origin = f"http://{host}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, path="/"):
        return self.origin + path

    @property
    def paths(self):
        return [seen.path for seen in self.requests]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server.site
        site.requests.append(Seen(self.path, {k.lower(): v for k, v in self.headers.items()}, time.monotonic()))
        reply = site.pages.get(self.path, Reply("<h1>Not found</h1>", 404))
        if callable(reply) and (reply := reply(self)) is None:
            self.close_connection = True
            return
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        for name, value in {"Content-Type": reply.content_type, "Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
