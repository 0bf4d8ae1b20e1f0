"""Turn a page's bytes into text. Cheap to import: settings and commands use it before the process is tuned."""

import re
from urllib.parse import quote

from w3lib.encoding import html_to_unicode

from .errors import LimitError

MAX_PAGE_BYTES = 32 * 2**20


def decode(html: str | bytes, content_type: str | None = None, encoding: str | None = None) -> str:
    """The page as text, decided as a browser does unless the user names an `encoding`."""
    return decode_with_encoding(html, content_type, encoding)[1]


def decode_with_encoding(html: str | bytes, content_type: str | None, encoding: str | None = None) -> tuple[str, str]:
    """The name of the page's encoding, and its text."""
    if len(html) > MAX_PAGE_BYTES:
        raise LimitError(f"the page is larger than {MAX_PAGE_BYTES // 2**20} MiB")
    if isinstance(html, str):
        return "utf-8", html
    return html_to_unicode(f"text/html; charset={encoding}" if encoding else content_type, html)


def encode_query(url: str, encoding: str) -> str:
    """Escape the query's non-ASCII characters in the encoding of the page that holds the link, as browsers do."""
    if encoding.startswith("utf"):
        return url
    address, hash_sign, fragment = url.partition("#")
    path, question_mark, query = address.partition("?")
    query = re.sub(r"[^\x00-\x7f]+", lambda run: quote(run[0].encode(encoding, "xmlcharrefreplace"), safe=""), query)
    return path + question_mark + query + hash_sign + fragment
