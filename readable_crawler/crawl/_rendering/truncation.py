"""Fail a download that was cut short, which Scrapy would pass on as a whole response."""

from scrapy import Request
from scrapy.exceptions import ResponseDataLossError
from scrapy.http import Response

from ...fetching.truncation import is_cut_picture, is_partial_content
from .._compression import STREAM_ERRORS, decompressed


def require_whole(request: Request, response: Response, max_size: int) -> Response:
    """Raises `ResponseDataLossError`, which Scrapy retries. A 206 that holds everything becomes a 200."""
    if not 200 <= response.status < 300 or request.method == "HEAD" or "Range" in request.headers:
        return response
    if "download_stopped" in response.flags:
        return response
    if is_partial_content(response.status, (response.headers.get("Content-Range") or b"").decode("latin-1")):
        raise ResponseDataLossError("the server sent only a part of it (HTTP 206)")
    encoding = (response.headers.get("Content-Encoding") or b"").rpartition(b",")[2].strip().lower()
    if response.body and not _stream_ends(encoding, response.body, max_size):
        raise ResponseDataLossError("the compressed answer is cut short or damaged")
    if is_cut_picture(response.body):
        raise ResponseDataLossError("the picture is cut short")
    return response.replace(status=200) if response.status == 206 else response


def _stream_ends(encoding: bytes, body: bytes, max_size: int) -> bool:
    """Also true past `max_size`, where Scrapy refuses the response for its size."""
    size = 0
    try:
        for chunk in decompressed(encoding, body):
            size += len(chunk)
            if 0 < max_size < size:
                break
    except STREAM_ERRORS:
        return False
    return True
