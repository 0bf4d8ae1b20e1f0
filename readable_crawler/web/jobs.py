"""What runs in a worker process. It stands apart so that workers do not import the web framework."""

from .._extract import extract
from ..archive.json import json_line
from ..extraction.options import ExtractOptions
from ..extraction.saved import SavedPage, unpack_saved


def extract_record(page: str | bytes, url: str | None, options: ExtractOptions, saved_pictures: bool = False) -> bytes:
    saved = unpack_saved(page, options.encoding) if isinstance(page, bytes) else SavedPage(page, None)
    url = url or saved.url
    article = extract(saved.html, options, url=url)
    record = article.to_dict()
    if saved_pictures:
        found = {image.url: saved.picture_as_data_url(image.url) for image in article.images}
        record["saved_pictures"] = {address: data for address, data in found.items() if data}
    return saved.with_local_pictures(json_line(record).decode(), url).encode()
