"""The result of extraction, and its form as a JSON record."""

from dataclasses import dataclass, field, fields
from typing import Any

SCHEMA_VERSION = 1


@dataclass(frozen=True, slots=True)
class Image:
    url: str
    alt: str | None = None
    caption: str | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class Comment:
    """A reader's comment on an article."""

    author: str | None
    published: str | None
    text: str
    html: str
    parent: int | None  # the index in `Article.comments` of the comment that it answers


@dataclass(kw_only=True, slots=True)
class Metadata:
    """What a page says about itself. Unknown is None; dates are ISO 8601 strings."""

    author: str | None = None
    description: str | None = None
    published: str | None = None
    modified: str | None = None
    canonical_url: str | None = None
    domain: str | None = None
    site_name: str | None = None
    language: str | None = None
    image: str | None = None
    favicon: str | None = None
    tags: list[str] = field(default_factory=list)
    schema_org: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Removal:
    """One thing that was left out: where it stood, why it went, and how it began."""

    selector: str
    reason: str
    text: str


@dataclass(kw_only=True, slots=True)
class Debug:
    retries: int = 0
    site_extractor: str | None = None
    container: str | None = None
    removals: list[Removal] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)  # the selectors behind the warning `selector_missed`


@dataclass(kw_only=True, slots=True)
class Article:
    title: str | None
    content_html: str
    content_markdown: str | None
    text_content: str
    length: int
    word_count: int
    score: float
    quality_score: float
    parse_time_ms: float
    images: list[Image]
    next_page_url: str | None
    pages: list[str]
    complete: bool
    warnings: list[str]
    metadata: Metadata
    debug: Debug | None
    comments: list[Comment] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """The JSON record: these fields under the same names, and `schema_version`."""
        record = {"schema_version": SCHEMA_VERSION, **_shallow(self)}
        record["images"] = [_shallow(image) for image in self.images]
        record["comments"] = [_shallow(comment) for comment in self.comments]
        record["metadata"] = _shallow(self.metadata)
        if self.debug:
            record["debug"] = _shallow(self.debug) | {"removals": [_shallow(gone) for gone in self.debug.removals]}
        return record


def _shallow(record: Any) -> dict[str, Any]:
    # `dataclasses.asdict` would copy all of `schema_org`, value by value.
    return {each.name: getattr(record, each.name) for each in fields(record)}
