"""Answers that stop short, each in another way, and answers that only look as if they did."""

import gzip
import socket
import struct
import time

from tests.support.pages import article
from tests.support.site import Reply

BODY = article("The whole story").encode()
HALF = BODY[: len(BODY) * 3 // 4]


def without_length(body, *, reset):
    def answer(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + body)
        if reset:
            time.sleep(0.1)  # or the reset may discard what was sent
            handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            socket.close(handler.connection.detach())

    return answer


def _partial(body):
    return Reply(body, 206, {"Content-Range": f"bytes 0-{len(body) - 1}/{len(BODY)}"})


CUT = {
    "/cut/gzip": Reply(gzip.compress(BODY)[:-40], headers={"Content-Encoding": "gzip"}),
    "/cut/range": _partial(HALF),
    "/cut/reset": without_length(HALF, reset=True),
}
WHOLE = {
    "/whole/range": _partial(BODY),
    "/whole/closed": without_length(BODY, reset=False),
    "/whole/long-header": Reply(BODY, headers={"Content-Security-Policy": "img-src " + "a.example " * 2_000}),
}
