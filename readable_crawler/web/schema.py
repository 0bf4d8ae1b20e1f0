"""The shapes of requests and answers. The OpenAPI description comes from here, and the page's form from that."""

import base64
from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, Self, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, create_model, model_validator, with_config

from ..extraction.article import Article
from ..extraction.options import ExtractOptions
from ..extraction.urls import is_web_url
from ..fetching.options import DynamicOptions

MAX_TIMEOUT_SECONDS = 120
_TEXT: dict[str, Any] = {"max_length": 2000}  # selectors are compiled on the event loop

# What a caller may set. `rules` names a file of the server and `cdp_endpoint` an address for it to connect to.
_OPTIONS: dict[str, Any] = {
    "content_selector": Field(title="Content selector", description="CSS (div.story) or XPath (//article)", **_TEXT),
    "include_images": Field(title="Include pictures"),
    "include_comments": Field(title="Include comments", description="Readers' comments, apart from the body"),
    "standardize": Field(title="Repair the markup", description="Code, footnotes, formulas and headings"),
    "decode_embeds_as_urls": Field(title="Embeds as plain URLs", description="Tweets, videos and link cards"),
    "remove_hidden_elements": Field(title="Remove hidden blocks"),
    "remove_exact_selectors": Field(title="Remove known clutter", description="Named by a whole selector"),
    "remove_partial_selectors": Field(title="Remove likely clutter", description="By a word in its class or id"),
    "remove_low_scoring": Field(title="Remove low-scoring blocks"),
    "remove_small_images": Field(title="Remove icons and pixels"),
    "merge_paginated_content": Field(title="Join the article's pages", description="When a URL is fetched"),
    "markdown": Field(title="Write Markdown"),
    "debug": Field(title="Explain removals"),
    "max_paginated_pages": Field(title="Most pages", ge=1),
    "min_candidate_text": Field(
        title="Least candidate", description="Characters that a container needs for votes", ge=0
    ),
    "min_output_text": Field(title="Least result", description="Characters; less is retried more leniently", ge=0),
    "sibling_score_ratio": Field(title="Sibling ratio", description="Share of the top vote that also wins", ge=0),
    "language": Field(title="Language", description="Such as ja or de-CH", **_TEXT),
    "encoding": Field(title="Encoding", description="Overrides the page's own label", **_TEXT),
}
_FETCHING_OPTIONS: dict[str, Any] = {
    "render": Field(title="Use a browser"),
    "wait_for": Field(title="Wait for", description="A selector, in the browser", **_TEXT),
    "timeout": Field(title="Time-out", description="Seconds for each page", gt=0, le=MAX_TIMEOUT_SECONDS),
}
_NOT_FOR_CALLERS = {
    "rules": "a request cannot name a file of the server; start the server with --rules",
    "cdp_endpoint": "a request cannot choose the server's browser",
    "headers": "a request cannot set headers, which could be made to hold the server's environment",
    "cookies": "a request cannot name a file of the server",
    "proxy": "a request cannot choose the server's proxy",
}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _without_server_settings(cls, given: Any) -> Any:
        """A client may send a whole record of options, with these left at null."""
        if isinstance(given, dict):
            for name, why in _NOT_FOR_CALLERS.items():
                if given.pop(name, None) is not None:
                    raise ValueError(f"{name}: {why}")
        return given


def _model_of(record: type[ExtractOptions | DynamicOptions], offered: dict[str, Any]) -> Any:
    """The `offered` fields of a record, with its own types and defaults."""
    types = get_type_hints(record)
    defaults = {field.name: field.default for field in fields(record)}
    model_fields: Any = {name: (Annotated[types[name], about], defaults[name]) for name, about in offered.items()}
    return create_model(record.__name__, __base__=_Strict, **model_fields)


_Options = _model_of(ExtractOptions, _OPTIONS)
_FetchingOptions = _model_of(DynamicOptions, _FETCHING_OPTIONS)


class ExtractRequest(_Strict):
    """A page as `html` or `html_base64`, with `url` as its address; or `url` alone, to be fetched."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"url": "https://example.com/story"}]})

    html: str | None = Field(None, description="The page, as text")
    html_base64: str | None = Field(None, description="A saved file's bytes, read in the encoding that it declares")
    url: str | None = Field(None, description="An http or https URL", max_length=8000)
    saved_pictures: bool = Field(
        False, description="Add `saved_pictures` to the answer: an MHTML file's pictures as data URLs, by URL"
    )
    options: _Options | None = None  # type: ignore[valid-type]
    dynamic_options: _FetchingOptions | None = None  # type: ignore[valid-type]
    _bytes: bytes | None = PrivateAttr(None)

    @property
    def page(self) -> str | bytes | None:
        return self.html if self._bytes is None else self._bytes

    def given(self, group: Literal["options", "dynamic_options"]) -> dict[str, Any]:
        return dict(getattr(self, group) or {})

    @model_validator(mode="after")
    def _names_one_page(self) -> Self:
        if self.html_base64 is not None:
            if self.html is not None:
                raise ValueError("give html or html_base64, not both")
            try:
                self._bytes = base64.b64decode("".join(self.html_base64.split()), validate=True)
            except ValueError as error:
                raise ValueError(f"html_base64 is not base64: {error}") from None
        self.url = (self.url or "").strip() or None
        if self.url is None and self.page is None:
            raise ValueError("give html, or a url to fetch")
        if self.url is not None and not is_web_url(self.url):
            raise ValueError(f"url must be an http or https URL, not {self.url!r}")
        fetching = self.given("dynamic_options")
        if self.page is not None and (fetching.get("render") == "always" or fetching.get("wait_for")):
            raise ValueError("only a fetched URL can be rendered: render and wait_for do not apply to html")
        return self


@with_config(ConfigDict(json_schema_serialization_defaults_required=True))
@dataclass(kw_only=True, slots=True)
class Record(Article):
    """An article. Unknown values are null."""

    schema_version: int


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Error(BaseModel):
    error: str = Field(description="The cause, in one line")
    code: str = Field(description="The kind of error, for programs")
    upstream_status: int | None = Field(description="The status that the fetched site answered with, if it did")
