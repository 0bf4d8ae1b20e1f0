"""The page's files. They are read as resources, since the package may be a zipped egg."""

from importlib.resources import files
from pathlib import PurePath

from fastapi import HTTPException, Response

_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def page_file(name: str) -> Response:
    media_type = _MEDIA_TYPES.get(PurePath(name).suffix)
    file = next((file for file in files(__name__).iterdir() if file.name == name), None)
    if file is None or media_type is None:
        raise HTTPException(404)
    return Response(file.read_bytes(), media_type=media_type)
