"""A flag for each field of `ExtractOptions` and `DynamicOptions`."""

import argparse
from dataclasses import fields
from typing import Any, get_args

from ..extraction.options import OPTION_TYPES, ExtractOptions
from ..fetching.options import DynamicOptions, RenderMode

# `markdown` and `debug` choose the output, and stand with those flags.
_EXTRACTION_HELP = {
    "content_selector": "where the content is: CSS, or XPath if it begins with / or (",
    "rules": "a TOML file of site rules",
    "encoding": "read the page in this encoding, whatever it declares",
    "language": "the preferred language, such as ja or de-CH",
    "include_images": "leave the pictures out",
    "include_comments": "also extract readers' comments, apart from the body",
    "decode_embeds_as_urls": "write tweets, videos and link cards as their plain URL",
    "standardize": "make no repairs to the markup; it is still sanitized",
    "remove_hidden_elements": "keep what the page hides",
    "remove_exact_selectors": "keep clutter that a whole selector names",
    "remove_partial_selectors": "keep doubtful blocks whose class or id holds a clutter word",
    "remove_low_scoring": "keep everything inside the winning containers",
    "remove_small_images": "keep icons and pixels",
    "min_output_text": "a shorter result is tried again more leniently",
    "min_candidate_text": "the least text for a container to receive votes",
    "sibling_score_ratio": "a sibling with this share of the winner's vote wins too",
    "merge_paginated_content": "do not fetch an article's other pages",
    "max_paginated_pages": "the most pages of one article to fetch",
}
_METAVARS = {"content_selector": "SELECTOR", "rules": "FILE", "encoding": "NAME", "language": "TAG"}
_SHORTER_FLAGS = {"include_images": ["--no-images"]}


def add_option_flags(parser: argparse.ArgumentParser) -> None:
    defaults = ExtractOptions()
    group = parser.add_argument_group("extraction", argument_default=argparse.SUPPRESS)
    for name, meaning in _EXTRACTION_HELP.items():
        flag, default = name.replace("_", "-"), getattr(defaults, name)
        if default is True:
            flags = [*_SHORTER_FLAGS.get(name, []), f"--no-{flag}"]
            group.add_argument(*flags, dest=name, action="store_false", help=meaning)
        elif default is False:
            group.add_argument(f"--{flag}", action="store_true", help=meaning)
        else:
            shown = meaning if default is None else f"{meaning} (default: {default})"
            group.add_argument(f"--{flag}", type=OPTION_TYPES[name], metavar=_METAVARS.get(name, "N"), help=shown)

    group = parser.add_argument_group("fetching a URL", argument_default=argparse.SUPPRESS)
    group.add_argument(
        "--render", choices=get_args(RenderMode), help="use a browser (default: auto; with --cdp, always)"
    )
    group.add_argument(
        "--cdp", dest="cdp_endpoint", metavar="ADDRESS", help="a running browser, such as 127.0.0.1:9222"
    )
    group.add_argument("--wait-for", metavar="SELECTOR", help="in a browser, wait until this appears")
    timeout = f"for each page (default: {DynamicOptions().timeout})"
    group.add_argument("--timeout", type=float, metavar="SECONDS", help=timeout)
    group.add_argument(
        "--header",
        "--headers",
        dest="headers",
        action=_AddHeader,
        metavar="'NAME: VALUE'",
        help="send this to the URL's own site; ${NAME} is read from the environment; may be repeated",
    )
    group.add_argument("--cookies", metavar="FILE", help="a cookies.txt; only the site's own cookies are sent")
    group.add_argument("--proxy", metavar="URL", help="an http or https proxy, with user:password@ if needed")


class _AddHeader(argparse.Action):
    def __call__(self, _parser: object, namespace: argparse.Namespace, written: Any, _flag: object = None) -> None:
        name, colon, value = written.partition(":")
        if not colon:
            raise argparse.ArgumentError(self, "expected 'NAME: VALUE'")  # not quoted, since it may be secret
        namespace.headers = getattr(namespace, "headers", {}) | {name.strip(): value.strip()}


def given_for(record: type[ExtractOptions | DynamicOptions], arguments: argparse.Namespace) -> dict[str, Any]:
    """The flags that the user gave for the fields of `record`."""
    return {field.name: getattr(arguments, field.name) for field in fields(record) if field.name in arguments}
