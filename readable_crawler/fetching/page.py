"""A page as it was downloaded or rendered."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class FetchedPage:
    url: str  # after redirects
    status: int
    content_type: str | None
    body: bytes
