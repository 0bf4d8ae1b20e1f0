"""What a caller can change about extraction."""

import math
import os
from dataclasses import dataclass, fields
from typing import Any

from w3lib.encoding import resolve_encoding

from .errors import UsageError
from .selectors import compile_selector


@dataclass(frozen=True, kw_only=True, slots=True)
class ExtractOptions:
    """Options of `extract()`, also taken by the spiders, the command line and the HTTP API."""

    markdown: bool = False
    decode_embeds_as_urls: bool = False
    standardize: bool = True
    content_selector: str | None = None
    remove_hidden_elements: bool = True
    remove_exact_selectors: bool = True
    remove_partial_selectors: bool = True
    remove_low_scoring: bool = True
    remove_small_images: bool = True
    include_images: bool = True
    min_candidate_text: int = 120
    min_output_text: int = 200
    sibling_score_ratio: float = 0.22
    merge_paginated_content: bool = True
    max_paginated_pages: int = 25
    language: str | None = None
    encoding: str | None = None
    rules: str | os.PathLike[str] | None = None
    debug: bool = False
    include_comments: bool = False

    def __post_init__(self) -> None:
        for name, kind in OPTION_TYPES.items():
            _check_type(name, getattr(self, name), kind)
        if self.max_paginated_pages < 1:
            raise UsageError("max_paginated_pages must be at least 1")
        if self.content_selector is not None:
            compile_selector(self.content_selector)
        if self.encoding is not None and resolve_encoding(self.encoding) is None:
            raise UsageError(f"unknown encoding {self.encoding!r}")
        if self.language is not None and not (self.language.isascii() and self.language.isprintable()):
            raise UsageError(f"language must be a tag such as en or zh-CN, not {self.language!r}")


OPTION_TYPES: dict[str, type] = {
    field.name: str if field.default is None else type(field.default) for field in fields(ExtractOptions)
}


def _check_type(name: str, value: Any, kind: type) -> None:
    if kind is bool:
        valid, expected = isinstance(value, bool), "true or false"
    elif kind is str:
        valid = value is None or isinstance(value, str) or (name == "rules" and isinstance(value, os.PathLike))
        expected = "text"
    else:
        valid = type(value) in (int, kind) and 0 <= value < math.inf
        expected = "a whole number, 0 or more" if kind is int else "a number, 0 or more"
    if not valid:
        raise UsageError(f"{name} must be {expected}, not {value!r}")


def changed_options(options: ExtractOptions) -> dict[str, Any]:
    """The options that differ from the defaults, as JSON values."""
    values = {field.name: (getattr(options, field.name), field.default) for field in fields(options)}
    return {
        name: os.fspath(value) if isinstance(value, os.PathLike) else value
        for name, (value, default) in values.items()
        if value != default
    }
