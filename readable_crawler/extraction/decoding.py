"""Turn a page's bytes into text. Cheap to import: settings and commands use it before the process is tuned."""

from w3lib.encoding import html_to_unicode

from .errors import LimitError

MAX_PAGE_BYTES = 32 * 2**20


def decode(html: str | bytes, content_type: str | None = None, encoding: str | None = None) -> str:
    """The page as text, decided as a browser does unless the user names an `encoding`."""
    if len(html) > MAX_PAGE_BYTES:
        raise LimitError(f"the page is larger than {MAX_PAGE_BYTES // 2**20} MiB")
    if isinstance(html, str):
        return html
    return html_to_unicode(f"text/html; charset={encoding}" if encoding else content_type, html)[1]
