"""What runs in a worker process. It stands apart so that workers do not import the web framework."""

from .._extract import extract
from ..archive.json import json_line
from ..extraction.options import ExtractOptions
from ..extraction.saved import unpack_saved


def extract_record(page: str | bytes, url: str | None, options: ExtractOptions) -> bytes:
    if isinstance(page, bytes):
        saved = unpack_saved(page, options.encoding)
        page, url = saved.html, url or saved.url
    return json_line(extract(page, options, url=url).to_dict())
